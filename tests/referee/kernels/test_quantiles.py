"""The general quantiles, on laws that the referee has no file for, with good and with bad steering."""

import math
from fractions import Fraction

import mpmath
import pytest
from flint import arb
from mpmath import mpf

from crosscheck.referee.kernels.balls import ONE, ZERO, Imprecise, Precision, goal, unit
from crosscheck.referee.kernels.quantiles import Target, continuous, discrete
from crosscheck.referee.kernels.steering import SupportMap

INF = math.inf


def from_log_cdf(log):
    return log.exp(), -log.expm1()


def laplace(x):
    far = (-abs(x)).exp() / 2
    return (far, 1 - far) if x < 0 else (1 - far, far)


# The support, the tails, the log density, and the quantile from the logs of its two tails.
LAWS = {
    "gumbel": (
        (-INF, INF),
        lambda x: from_log_cdf(-(-x).exp()),
        lambda x: -x - (-x).exp(),
        lambda below, above: -mpmath.log(-below),
    ),
    "laplace": (
        (-INF, INF),
        laplace,
        lambda x: -abs(x) - arb(2).log(),
        lambda below, above: below + mpmath.ln2 if below < above else -above - mpmath.ln2,
    ),
    "pareto": (
        (1, INF),
        lambda x: from_log_cdf(-x.log() / 100)[::-1],
        lambda x: -x.log() * 101 / 100 - arb(100).log(),
        lambda below, above: mpmath.exp(-100 * above),
    ),
    "reversed weibull": (
        (-INF, 0),
        lambda x: from_log_cdf(-x * x),
        lambda x: (-2 * x).log() - x * x,
        lambda below, above: -mpmath.sqrt(-below),
    ),
    "kumaraswamy": (
        (0, 1),
        lambda x: from_log_cdf((-x * x).log1p() / 64)[::-1] if x < 1 else (ONE, ZERO),
        lambda x: (x / 32).log() - (-x * x).log1p() * 63 / 64,
        lambda below, above: mpmath.sqrt(-mpmath.expm1(64 * above)),
    ),
}


def target(p, side):
    return Target(*(arb(p), ONE - p)[:: 1 - 2 * side])


@pytest.mark.parametrize("name", LAWS)
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(("centre", "spread"), [(0.5, 1), (-30, 0.01), (math.nan, INF)])
def test_any_support_has_its_quantiles(holds, name, side, centre, spread):
    support, tails, log_density, quantile = LAWS[name]
    for p in (1e-300, 1e-9, 0.2, 0.49):
        truth = quantile(*(mpmath.log(p), mpmath.log1p(-p))[:: 1 - 2 * side])
        for bits in (24, 128, 192):
            with Precision(bits):
                try:
                    ball = continuous(
                        target(p, side), tails, log_density, SupportMap(*support, centre, spread)
                    )
                except Imprecise:
                    assert bits < 192
                    continue
            assert holds(ball, truth)
        assert ball.rel_accuracy_bits() >= 100


@pytest.mark.parametrize(("p", "side", "most"), [(0.3, 0, 8), (1e-6, 0, 10), (1e-6, 1, 10), (1e-300, 0, 20)])
def test_a_good_start_needs_few_tails(p, side, most):
    support, tails, log_density, _ = LAWS["gumbel"]
    asked = []
    continuous(
        target(p, side), lambda x: asked.append(x) or tails(x), log_density, SupportMap(*support, 0.6, 1.3)
    )
    assert len(asked) <= most


@pytest.mark.parametrize("error", [-60, 0.5])
@pytest.mark.parametrize("centre", [-1, 2])
def test_a_wrong_density_cannot_move_the_quantile(holds, error, centre):
    support, tails, log_density, quantile = LAWS["gumbel"]
    ball = continuous(
        target(0.3, 0), tails, lambda x: log_density(x) + error, SupportMap(*support, centre, 1.3)
    )
    assert holds(ball, quantile(mpmath.log(0.3), None))


@pytest.mark.parametrize("centre", [0, 0.7])
def test_a_median_of_zero_is_found_exactly(centre):
    support, tails, log_density, _ = LAWS["laplace"]
    assert continuous(target(0.5, 0), tails, log_density, SupportMap(*support, centre, 1)).is_zero()


def test_a_median_next_to_zero_is_not_taken_for_zero():
    support, tails, log_density, _ = LAWS["laplace"]
    shift = arb(2.0**-100)
    assert continuous(
        target(0.5, 0), lambda x: tails(x - shift), log_density, SupportMap(*support, 0.7, 1)
    ).contains(shift)


def test_a_spread_finer_than_the_precision_does_not_shrink_the_ball():
    support, tails, log_density, _ = LAWS["laplace"]
    far = arb(2.0**200)
    line = SupportMap(*support, 2.0**200, 1)
    ball = continuous(target(0.3, 0), lambda x: tails(x - far), lambda x: log_density(x - far), line)
    with Precision(600):
        assert ball.contains(far + (2 * arb(0.3)).log())


def zipf_tails(k):
    return arb(k + 1) / (k + 2), ONE / (k + 2)


def zipf_log_mass(k):
    return -arb((k + 1) * (k + 2)).log()


@pytest.mark.parametrize("guess", [None, -5, 3, 1e30])
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("q", [1e-30, 1e-9, 0.01, 0.1, 0.125, 0.3, 0.5])
def test_a_count_is_found_from_any_guess(q, side, guess):
    above = Fraction(q) if side else 1 - Fraction(q)
    with Precision(320):
        found = discrete(
            target(q, side), zipf_tails, zipf_log_mass, (0, INF), SupportMap(-0.5, INF, 1, 2), guess
        )
    assert found == max(0, math.ceil(1 / above) - 2)


@pytest.mark.parametrize(("guess", "tails"), [(98, 1), (95.5, 1), (101, 1), (60, 3)])
def test_masses_stand_in_for_tails_near_the_count(guess, tails):
    asked = []
    line = SupportMap(-0.5, INF, 1, 2)
    found = discrete(
        target(0.01, 1), lambda k: asked.append(k) or zipf_tails(k), zipf_log_mass, (0, INF), line, guess
    )
    assert found == 98 == math.ceil(1 / mpf(0.01)) - 2
    assert len(asked) <= tails


@pytest.mark.parametrize("guess", range(4, 10))
@pytest.mark.parametrize(("nudge", "count"), [(-(2.0**-40), 7), (2.0**-40, 6)])
def test_next_to_a_tie_neither_a_rough_tail_nor_a_rough_mass_decides(guess, nudge, count):
    def tails(k):
        return tuple(tail * arb(1, unit(goal())) for tail in zipf_tails(k))

    def log_mass(k):
        return zipf_log_mass(k) + arb(0, 1e-6)

    assert (
        discrete(target(0.125 + nudge, 1), tails, log_mass, (0, INF), SupportMap(-0.5, INF, 1, 2), guess)
        == count
    )
