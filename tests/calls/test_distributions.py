import pytest

from crosscheck import calls
from crosscheck.calls.recognition import synonyms
from crosscheck.calls.recorders.python_recorder.functions import UFUNCS
from crosscheck.calls.rulings import USUAL_TOLERANCE, certify_readings
from crosscheck.families import QUANTITIES
from crosscheck.judge.verdicts import Verdict

PYTHON = """
import numpy as np
from scipy import special, stats
stats.poisson.sf(10015811, 1e7)  # wrong
stats.poisson.sf(10000811, 1e7)  # right
stats.gamma(2.5, loc=1e6, scale=0.3).pdf([1e6 + 0.2, 5.0])  # right
stats.gamma(2.5, loc=-0.6527190286, scale=0.3).ppf(0.5)  # right
stats.t(4, 100, 7).interval(0.9)  # right
stats.t.logpdf(3, 4, scale=1e-3)  # right
stats.beta.cdf([-1, 2.5, 7], 2, 3, loc=2, scale=3)  # right
stats.beta.pdf([-1, 2.5], 2, 3, scale=3)  # right
stats.binom.pmf([3, 11, -1], 10, 0.3)  # right
stats.binom.cdf(3.7, 10, 0.3, loc=1)  # right
stats.geom.ppf([0.1, 0.9], 0.3)  # right
stats.nbinom.ppf([0.3, 0.68, 0.9], 1.46, 0.33, loc=0.1)  # right
stats.geom.sf([0, 1, 5], 0.3)  # right
stats.expon.cdf([1e-9, 2], scale=3)  # right
stats.expon.isf(0.3, 1, 49)  # right
stats.lognorm.sf(7, 0.5, 1, 5)  # right
stats.uniform(0.1, 0.2).pdf([0.1, 0.2, 0.3, 0.30000000000000004])  # right
stats.uniform(1e9, 1e-3).cdf(1e9 + 5e-4)  # right
stats.uniform.ppf(0.3, 0.1, 0.2)  # right
stats.hypergeom.cdf(2, 20, 7, 12)  # right
stats.norm.cdf(np.array([[0.5], [1]]), [1, 2, 3], 2)  # right
stats.norm.cdf([1, np.nan, np.inf])  # right unknown
stats.norm.cdf(1, scale=-1)  # unknown
stats.norm.cdf(np.float32(1.1), 0.3)  # unknown
stats.poisson.pmf(2.5, 1)  # unknown
stats.laplace.cdf(1)  # unknown
np.vectorize(stats.norm.sf)([1, 2])  # right
type(stats.norm)(a=0, name="norm").cdf(-1)  # unknown
stats.Normal(mu=1, sigma=2).iccdf(0.1)  # right
stats.Normal().ilogcdf(-3.0)  # right
stats.Uniform(a=1, b=3).logccdf(2.5)  # right
stats.Binomial(n=9, p=0.2).ccdf(3)  # right
stats.Normal().cdf(0.0, 1.0)  # unknown
special.chdtr(3, -1)  # unknown
special.nbdtr(3, 2, 0.5)  # right
x = np.array([0.5]); special.ndtr(x, out=x)  # unknown
special.ndtr(x, x)  # unknown
special.ndtr(1j)  # unknown
special.pdtrc(10015811, 1e7)  # wrong
special.ndtri_exp([-1e-9, -30.0])  # right
"""
INPUTS = {"at": 0.3, "a": 2.5, "b": 4, "df": 3, "dfn": 3, "dfd": 7, "nc": 1.5, "count": 9, "p": 0.2}

R = """
qf(0.037, 610, 430000)  # wrong
qf(0.037, 610, 43000)  # right
pgamma(1:4, c(2, 3), ra = 3, lower = FALSE, log = TRUE)  # right
dgamma(2, 3, scale = 7, log = TRUE)  # right
pnbinom(3, 2.5, mu = 4)  # right
qnbinom(0.3, 2.5, 0.1, lower.tail = FALSE)  # right
dnbinom(3, 1e12, mu = 4)  # unknown
pt(1, 3, ncp = 0.5)  # right
pchisq(3, 2, 1)  # right
pbeta(0.3, 1, 2, ncp = 1)  # unknown
qnorm(c(-1e-12, -50), 1, 2, log.p = TRUE)  # right
qpois(-3, 20, lower.tail = FALSE, log.p = TRUE)  # right
qnorm(-1e4, log.p = TRUE)  # unknown
pbinom(c(2.5, -1, 12), 10, 0.3)  # right
pbinom(3 - 1e-9, 10, 0.3)  # unknown
punif(0.3)  # right
pnorm(c(1, NA))  # right unknown
pnorm(1, lower.tail = 0)  # right
pnorm(matrix(1:4, 2), TRUE)  # right
pt(1, Inf)  # unknown
ptukey(3, 2, 10)  # unknown
"""


def test_scipys_calls_are_read_as_it_means_them(labelled):
    lines = [
        f"special.{name}({', '.join(str(INPUTS.get(each, 1.7)) for each in text.split()[2:])})  # right"
        for name, text in synonyms.UFUNCS.items()
        if name not in ("btdtr", "btdtri", "ndtri_exp")
    ]
    labelled("main.py", PYTHON + "\n".join(lines))
    assert set(synonyms.UFUNCS) <= set(UFUNCS)


def test_rs_calls_are_read_as_it_means_them(labelled):
    labelled("main.R", R)


@pytest.mark.parametrize(("engine", "name"), [("python", "main.py"), ("r", "main.R")])
def test_every_declared_call_is_read_back_as_its_quantity(record, engine, name):
    asked, lines = [], ["import numpy as np; from scipy import stats" * (engine == "python")]
    for quantity in QUANTITIES.values():
        if quantity.distribution and engine in quantity.calls:
            first, *rest = quantity.parameters
            case = {first.name: 3 if first.whole else 0.375}
            for place, parameter in enumerate(rest):
                choices = [value for value in (3 + place, 0.25) if parameter.domain.high >= value]
                case[parameter.name] = choices[0]
            lines.append(
                "; ".join([*(f"{key} = {value}" for key, value in case.items()), quantity.calls[engine]])
            )
            asked.append((quantity.name, pytest.approx(case, rel=1e-15), Verdict.CERTIFIED))
    process, recorded = record({name: "\n".join(lines)})
    assert process.returncode == 0, process.stderr
    rulings = [
        ruling
        for call in recorded
        for ruling in certify_readings(list(calls.recognise(call)), USUAL_TOLERANCE)
    ]
    assert [(ruling.quantity.name, ruling.case, ruling.verdict) for ruling in rulings] == asked


@pytest.mark.parametrize(
    ("function", "arguments", "right"),
    [
        ("stats::qf", {"p": 0.5, "df1": 4, "df2": 4}, [1]),
        ("punif", {"q": [0, 0.5], "min": -1}, [0.5, 0.75]),
        ("pgamma", {"q": 1, "sh": 1, "rate": 2, "low": False, "log": True}, [-2]),
        ("dbinom", {"x": [0, 1], "size": 1, "prob": 0.25}, [0.75, 0.25]),
        ("pbeta", {"q": 0.5, "shape1": 1, "shape2": 1, "ncp": 1}, None),
        ("pnorm", {"q": "a"}, None),
        ("pnorm", {"q": 1, "sd": -1}, None),
        ("paste", {"q": 1}, None),
    ],
)
def test_the_right_values_of_an_unrecorded_r_call(function, arguments, right):
    assert calls.right_values(function, arguments) == (right or [])
