import pytest

from crosscheck.lessons.check import check_lessons

R_CALLS = """dbeta(0.3, shape2 = 3, shape1 = 2, log = TRUE)
stats::pbeta(0.3, 2, 3, lower.tail = FALSE)
qbeta(c(0.1, 0.9), 2, 3, lower.tail = FALSE)
dbinom(0:100, 100, 0.3)
pbinom(3, 10, 0.3)
qbinom(0.5, 11, 0.5)
t.test(c(1, 2, 4, 8), mu = 1)
pt(-2.1, 18, log.p = TRUE)
sapply(1:3, function(df) qchisq(0.95, df))
binom.test(3, 10, alternative = "less")
binom.test(c(3, 7), conf.level = 0.9)
prop.test(3, 10, correct = FALSE)
integrate(dbeta, 0.2, 0.4, 2, 3)
integrate(function(x) dbeta(x, 31, 96) * pbeta(x, 19, 103), 0, 1)"""
PYTHON_CALLS = """stats.beta.logpdf(0.3, b=3, a=2)
stats.beta(2, 3).isf(q=[0.1, 0.9])
stats.beta.interval(0.9, 2, 3)
stats.binom(10, p=0.3).median()
stats.betabinom.cdf(3, 10, 2, 3)
special.betaincinv(2, 3, 0.4)
stats.ttest_ind([1, 2, 4], [3, 5, 9])
stats.norm(100, 15).sf(130)
stats.binomtest(3, n=10, p=0.4)
proportion_confint(3, 10, 0.1, method='wilson')
integrate.quad(stats.beta(2, 3).pdf, 0.2, 0.4)
integrate.quad(lambda x, a: stats.beta.pdf(x, a, 9) * (1 - stats.beta.cdf(x, 3, 6)), 0, 1, args=2)"""
IMPORTS = "from scipy import integrate, special, stats\n"
IMPORTS += "from statsmodels.stats.proportion import proportion_confint\n"


@pytest.mark.parametrize(
    ("language", "start", "code"), [("r", "", R_CALLS), ("python", IMPORTS, PYTHON_CALLS)]
)
def test_each_call_is_refereed_where_it_stands(check, language, start, code):
    report = check(f"'''{language}\n{start}{code}\n'''")
    first = 2 + start.count("\n")
    assert [(c.line, c.status) for c in report.claims] == [
        (first + index, "verified") for index in range(code.count("\n") + 1)
    ]


def test_other_distributions_and_integrals_are_not_the_referees(check):
    report = check(
        f"""'''r\npbeta(0.3, 2, 3, ncp = 1)\nptukey(3, 3, 10)
integrate(function(x) x * dbeta(x, 2, 3), 0, 1)
integrate(function(x) dbeta(x, 2, 3) * pbeta(x + 0.01, 3, 3), 0, 1)
integrate(function(x) dbeta(x, 2, 3) * pbeta(x, 3, 3), 0, 0.5)\n'''
'''python\n{IMPORTS}stats.pareto.cdf(3, 2)\n'''"""
    )
    assert report.claims == ()
    assert report.chunks_run == 2


def test_the_textbook_integral_is_flagged_though_both_languages_agree(root):
    report = check_lessons([root / "examples/lessons/flawed/large_ab_test.md"])
    assert [(c.kind, c.status, c.right) for c in report.claims if c.finding] == [
        ("call", "wrong", "0.9032442")
    ] * 2
    assert {c.kind for c in report.claims if c.status == "matched"} == {"output", "languages"}


def test_prose_that_repeats_a_wrong_integral_is_wrong(check, findings):
    text = """
        '''r
        beats <- function(a, b)
          integrate(function(x) dbeta(x, a, 97001) * pbeta(x, b, 96901, lower.tail = FALSE), 0, 1)
        beats(3001, 3101)$value
        '''
        It is 2.04e-15.
    """
    assert [(status, right) for _, status, right in findings(check(text))] == [
        ("wrong", "0.9032442"),
        ("wrong", "9.03e-1"),
    ]


def test_a_log_is_judged_as_a_log_even_at_one_end_of_a_long_vector(check):
    code = "from scipy.stats import binom\nx = 1 + binom.logcdf(10, 100000, 0.5)\n"
    code += "x = binom.logcdf([*range(49_000, 51_000), 10], 100000, 0.5)"
    report = check(f"'''python\n{code}\n'''")
    assert [(c.status, c.right, c.line, c.column) for c in report.claims] == [
        ("wrong", "-69214.69", 3, 9),
        ("wrong", "-69214.69", 4, 5),
    ]


def test_a_library_s_error_that_no_author_can_see_or_mend_is_neither_verified_nor_a_finding(check):
    grid = "dt(seq(-50, 10, 0.5), 98, ncp = 2.5)"
    report = check(
        f"'''r\ny <- {grid}\n{grid}\ny <- dt(-50, 98, ncp = 2.5)\nfisher.test(matrix(c(3, 1, 2, 5), 2))\n'''"
    )
    assert [claim.status for claim in report.claims] == ["unchecked", "wrong", "wrong", "unchecked"]


def test_calls_in_the_lesson_s_own_modules_are_refereed(check, write):
    write("from scipy.stats import t\ndef critical(df):\n    return t.ppf(0.975, df)", "helper.py")
    report = check("'''python\nimport helper\nhelper.critical(9)\n'''")
    assert [(c.text, c.status, c.line) for c in report.claims] == [("t.ppf(0.975, df)", "verified", 3)]


R_SPELLINGS = """integrate(function(x) dbeta(x, 3001, 97001) * (1 - pbeta(x, 3101, 96901)), 0, 1)
integrate(function(x) dbeta(x, 3001, 97001) * pbeta(1 - x, 96901, 3101), 0, 1)
do.call(integrate, list(function(x) dbeta(x, 3101, 96901) * pbeta(x, 3001, 97001), 0, 1))
integrate(Vectorize(function(x) dbeta(x, 3001, 97001) * integrate(dbeta, x, 1, 3101, 96901)$value), 0, 1)"""
PYTHON_START = """from scipy.integrate import dblquad, quad, quad as area
from scipy.special import betainc
from scipy.stats import beta
A, B = beta(3001, 97001), beta(3101, 96901)
density, below = B.pdf, A.cdf
"""
PYTHON_SPELLINGS = """area(lambda x: A.pdf(x) * B.sf(x), 0, 1)
quad(lambda x: density(x) * below(x), 0, 1)
quad(lambda x: A.pdf(x) * (1 - betainc(3101, 96901, x)), 0, 1)
quad(lambda x: B.pdf(x) * quad(A.pdf, 0, x)[0], 0, 1)
quad(lambda x: A.pdf(x) * B.sf(x), 1e-9, 0.9)
dblquad(lambda y, x: A.pdf(x) * B.pdf(y), 0, 1, lambda x: x, 1)"""


@pytest.mark.parametrize(
    ("language", "start", "code"), [("r", "", R_SPELLINGS), ("python", PYTHON_START, PYTHON_SPELLINGS)]
)
def test_the_textbook_integral_is_flagged_however_it_is_written(check, language, start, code):
    report = check(f"```{language}\n{start}{code}\n```")
    assert [(c.status, c.right) for c in report.claims] == [("wrong", "0.9032442")] * (code.count("\n") + 1)


def test_a_density_times_an_indicator_is_not_the_whole_mass(check):
    report = check(
        "```r\nintegrate(function(x) dbeta(x, 7, 10) * (x > 0.2), 0, 1)\n```\n"
        f"```python\n{IMPORTS}integrate.quad(lambda x: stats.beta.pdf(x, 2, 10) * (x < 0.5), 0, 1)\n```"
    )
    assert (report.claims, report.chunks_run) == ((), 2)


def test_limits_that_cut_off_a_little_mass_are_neither_verified_nor_wrong(check):
    report = check(
        f"```python\n{PYTHON_START}quad(lambda x: A.pdf(x) * B.sf(x), 0.028, 0.032)\n"
        "quad(lambda x: A.pdf(x) * B.sf(x), 0.028, 1000)\n```"
    )
    assert [claim.status for claim in report.claims] == ["unchecked", "wrong"]


def test_a_small_result_is_not_verified_by_the_absolute_tolerance(check):
    call = "integrate(function(x) dbeta(x, 3001, 97001) * pbeta(x, {}, 97001, lower.tail = FALSE), 0, 1)\n"
    report = check(f"```r\n{call.format(2700)}{call.format(2400)}```")
    assert [claim.status for claim in report.claims] == ["wrong", "unchecked"]
