import copy
import math
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from itertools import product
from pkgutil import iter_modules

import numpy as np
import pytest
from flint import arb, ctx

from crosscheck import referee, right
from crosscheck.cases import fixed, sweep
from crosscheck.cases.fixtures import records
from crosscheck.errors import InputError, UndecidedError
from crosscheck.families import QUANTITIES, lookup
from crosscheck.model import Cost
from crosscheck.model.columns import join, row, size, take
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import REGIMES
from crosscheck.model.sample import Sample
from crosscheck.model.sample_domain import WholeSample
from crosscheck.referee import Certified, certify, doubles, loop
from crosscheck.referee.kernels.balls import Precision


@pytest.mark.parametrize("record", records(), ids=lambda record: record["quantity"])
def test_fixtures_are_reproduced_to_the_last_digit(record):
    found = right(record["quantity"], **record["args"])
    assert {name: Decimal(found[name].text) for name in record["right"]} == {
        name: Decimal(text) for name, text in record["right"].items()
    }


@pytest.mark.parametrize("quantity", QUANTITIES.values(), ids=QUANTITIES)
def test_every_regime_is_decided_and_fewer_digits_hold_the_same_value(quantity):
    count = 2 if quantity.cost is Cost.HEAVY else 12
    for regime in REGIMES.values():
        swept = sweep(quantity, regime, stream(1, quantity.name), count)
        cases = join([take(fixed(quantity, regime), slice(count)), swept])
        centres, radii = doubles(quantity, cases, 10)
        for index in range(size(cases)):
            case = row(cases, index)
            for name, value in certify(quantity, case).items():
                centre, radius = centres[name][index], radii[name][index]
                assert centre == value or abs(centre - value) <= radius + math.ulp(value), case
                assert radius <= 1e-10 * abs(value) + 5e-324, case


@pytest.mark.parametrize("quantity", QUANTITIES.values(), ids=QUANTITIES)
def test_every_corner_of_the_domain_is_decided(quantity):
    def corners(parameter):
        if isinstance(parameter.domain, WholeSample):
            return Sample([0, 1, 1, 0]), Sample([1e13, 1, 1, 1e13])
        if parameter.domain.is_sample:
            tiny, huge = np.array([1, -2, 3, 5]) * 5e-324, np.array([1, -2, 3, 5]) * 3e307
            return Sample(tiny), Sample(huge), Sample([1e-323, 1e308, 1.5e-323, 1e308]), Sample([1, 2, 3, 4])
        if parameter.domain.high == 1:
            return 5e-324, 1 - 2**-53
        return parameter.domain.low, 1001 if parameter.name == "points" else parameter.domain.high

    for values in product(*map(corners, quantity.parameters)):
        case = dict(
            zip(quantity.names, (v if isinstance(v, Sample) else float(v) for v in values), strict=True)
        )
        assert quantity.complaint(case) or certify(quantity, case), case


@pytest.mark.parametrize(
    ("name", "arguments", "text"),
    [
        ("betabinom_pmf", (6, 15, 1, 1), "0.062500000000000000000"),
        ("betabinom_cdf", (0, 9, 1, 1), "0.10000000000000000000"),
        ("betabinom_cdf", (6, 19, 1, 1), "0.35000000000000000000"),
        ("beta_cdf", (0.5, 1e13, 1e13), "0.50000000000000000000"),
        ("beta_cdf", (0.5, 100_000, 1), "1.0009989037986941668e-30103"),
        ("beta_cdf", (0, 2, 3), "0"),
        ("binom_quantile", (0.5, 10**13, 1), "10000000000000"),
    ],
)
def test_text(name, arguments, text):
    value = right(name, **dict(zip(lookup(name).names, arguments, strict=True)))["value"]
    assert value.text == str(value) == repr(value) == f"{value}" == text
    assert value == float(text)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_ball_just_narrow_enough_rounds_to_the_short_decimal_it_holds(side):
    radius = 0.99 * 2.0 ** -loop.accuracy(20) / 2
    assert loop.rounded(arb(1 + arb(side * radius), radius)).text == "1.0000000000000000000"


@pytest.mark.parametrize("ball", [arb(1, 1e-20), arb(0, 1e-300), arb.nan(), arb(0, math.inf)])
def test_a_wide_ball_gives_no_digits(ball):
    assert not loop.narrow(ball, loop.accuracy(20))


def test_one_wide_output_leaves_a_case_undecided(monkeypatch):
    monkeypatch.setattr(loop, "_function", lambda _: lambda *_: (arb(0.5), arb(0.5, 1e-9)))
    assert certify(lookup("wald"), {"k": 1, "n": 2, "level": 0.9}) is None


def test_the_double_is_the_nearest_one():
    half_way = 1 + arb(2.0**-53)
    assert loop.rounded(half_way + 2.0**-80) == 1 + 2.0**-52
    assert loop.rounded(half_way - 2.0**-80) == 1
    assert loop.rounded(arb(5e-324) * (2.5 + arb(2.0**-58))) == 3 * 5e-324


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_certified_value_survives_copying(clone):
    twin = clone(Certified("1.0000000000000001110", 1 + 2.0**-52))
    assert (type(twin), twin.text, twin) == (Certified, "1.0000000000000001110", 1 + 2.0**-52)


def test_fewer_digits_can_be_asked_for():
    assert certify(lookup("beta_cdf"), {"x": 0.25, "a": 2, "b": 2}, 8)["value"].text == "0.15625000"


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match="k must not exceed n"):
        right("binom_pmf", k=3, n=2, p=0.5)


def test_past_the_work_limit_there_is_no_value(monkeypatch):
    monkeypatch.setattr(loop, "PRECISIONS", (32, 64))
    assert certify(lookup("beta_cdf"), {"x": 0.3, "a": 7.5, "b": 9.5}) is None
    assert np.isnan(doubles(lookup("beta_cdf"), dict.fromkeys("xab", np.array([0.3])))[0]["value"][0])
    with pytest.raises(UndecidedError, match=r"beta_cdf at x=0\.3 a=7\.5 b=9\.5"):
        right("beta_cdf", x=0.3, a=7.5, b=9.5)


def test_threads_get_the_same_digits_and_the_caller_keeps_its_precision():
    def work(index):
        return repr(right("expected_loss", a1=500 + index, b1=1e9, a2=3, b2=1e9))

    interval = sys.getswitchinterval()
    with Precision(17):
        alone = list(map(work, range(300)))
        sys.setswitchinterval(1e-6)
        try:
            with ThreadPoolExecutor(4) as pool:
                assert list(pool.map(work, range(300))) == alone
        finally:
            sys.setswitchinterval(interval)
        assert ctx.prec == 17


def test_the_referee_loads_no_engine_s_library():
    families = ", ".join(f"crosscheck.referee.{module.name}" for module in iter_modules(referee.__path__))
    script = (
        f"import sys, {families}; sys.exit(bool({{'scipy', 'statsmodels', 'mpmath'}} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
