import itertools

import mpmath
import pytest
from flint import arb
from mpmath import mpf

from crosscheck.referee.kernels.balls import Goal, Imprecise
from crosscheck.referee.kernels.log_concave import damping, proved_step, solve


@pytest.mark.parametrize("skew", [-1, 0, 1])
@pytest.mark.parametrize(
    ("slope", "curvature"), [(0, 1), (1e-9, 1), (0, 1e4), (3, 1), (-3, 2), (300, 1e4), (0.5, 0)]
)
def test_a_step_holds_the_root_for_any_curvature_that_changes_as_allowed(holds, slope, curvature, skew):
    def density(v):
        bend = mpmath.expm1(skew * v) - skew * v if skew else v * v / 2
        return mpmath.exp(slope * v - curvature * bend)

    for size, sign in itertools.product([0.2, 0.02, 1e-4], [-1, 1]):
        root = mpf(sign * size / (1 + abs(slope) + curvature**0.5))
        with mpmath.workdps(60):
            gap = mpmath.quad(density, [0, root], method="gauss-legendre")
        for bits in (4, 80):
            with Goal(bits):
                step = proved_step(arb(gap), arb(slope), arb(curvature))
            assert holds(step, root)
        assert step.rad() < abs(root) * (size**3 + 1e-24)


@pytest.mark.parametrize(
    ("gap", "slope", "curvature"), [(2, 0, 1), (-2, 1, 0), (0.09, -10, 4), (0.2, -3, 1), (-0.9, 1, 0.04)]
)
def test_a_far_root_is_not_proved(gap, slope, curvature):
    assert proved_step(arb(gap), arb(slope), arb(curvature)) is None


def test_the_damping_holds_that_of_a_narrow_normal_density(holds):
    truth = mpmath.sqrt(mpmath.pi / 2) * mpmath.erf(0.25 / mpmath.sqrt(2)) / 0.25
    assert holds(damping(arb(2.0**-22), arb(0), arb(2.0**40)), truth)


def logistic(asked, noise=0):
    def probe(u):
        asked.append(u)
        x = 1 / (1 + (-u).exp())
        return x + arb(0, noise), x * (1 - x), 1 - 2 * x, 2 * x * (1 - x)

    return probe


@pytest.mark.parametrize(("start", "most"), [(-1.0986, 2), (-1, 3), (-500, 5), (30, 6)])
def test_a_quantile_is_found_from_any_start(holds, start, most):
    asked = []
    root = solve(logistic(asked), arb(0.25), start, -600)
    assert holds(root, -mpmath.log(3))
    assert root.rad() < 2.0**-77
    assert len(asked) <= most


def test_a_noisy_tail_gives_a_ball_around_every_root_it_may_have(holds):
    root = solve(logistic([], noise=2.0**-10), arb(0.25), 0, -9)
    assert all(
        holds(root, mpmath.log(p / (1 - p))) for p in (0.25 + side * mpf(2) ** -10 for side in (-1, 1))
    )
    with pytest.raises(Imprecise):
        solve(logistic([], noise=0.2), arb(0.25), 0, -9)
