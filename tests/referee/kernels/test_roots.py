import mpmath
import pytest
from flint import arb

from crosscheck.referee.kernels.balls import Imprecise, at_least, up_to
from crosscheck.referee.kernels.roots import least, newton


def exp_minus_two(damping=1, noise=0):
    def probe(u):
        value = u.exp() - 2 + arb(0, noise)
        return value, -value / u.exp() * damping

    return probe


@pytest.mark.parametrize("damping", [1, 0.6, 1.4])
def test_a_root_is_proved_however_rough_the_steps(holds, damping):
    root = newton(exp_minus_two(damping), arb.exp, arb(3))
    assert holds(root, mpmath.log(2))
    assert root.rad() < 2.0**-78


def test_a_noisy_function_gives_a_ball_around_every_root_it_may_have(holds):
    root = newton(exp_minus_two(noise=2.0**-10), arb.exp, arb(3))
    assert all(holds(root, mpmath.log(2 + side * 2.0**-10)) for side in (-1, 1))


@pytest.mark.parametrize("step", [arb(0), arb(1e-30), arb.nan()])
@pytest.mark.parametrize("radius", [0, 5])
def test_steps_that_claim_to_have_arrived_prove_nothing(step, radius):
    with pytest.raises(Imprecise):
        newton(lambda u: (u.exp() - 2 + arb(0, radius), step), arb.exp, arb(3))


def test_the_least_k_is_found_from_any_guess_without_leaving_the_range():
    for answer in range(3, 21):
        for guess in (-1e30, *range(22), 7.4, 1e30):
            asked = []
            assert least(lambda k: asked.append(k) or k >= answer, 3, 20, guess) == answer  # noqa: B023
            assert all(3 <= k < 20 for k in asked)


@pytest.mark.parametrize(("guess", "most"), [(10**12, 2), (10**12 + 100, 16), (0, 90)])
def test_the_search_costs_the_logarithm_of_the_guess_s_error(guess, most):
    asked = []
    assert least(lambda k: asked.append(k) or k >= 10**12, 0, 10**13, guess) == 10**12
    assert len(asked) <= most


def test_only_a_proved_tiny_gap_is_a_tie():
    assert at_least(arb(1, 2.0**-110), arb(1))
    assert not at_least(1 - arb(2.0**-120), arb(1))
    for unsure in (arb(1, 2.0**-90), arb.nan()):
        with pytest.raises(Imprecise):
            at_least(unsure, arb(1))
    with pytest.raises(Imprecise):
        at_least(arb(1e-60, 1e-61), arb(1e-60))


def test_a_bound_s_ball_reaches_from_zero_to_its_far_edge():
    assert all(up_to(arb(3, 1)).contains(value) for value in (0, 4))
    assert not up_to(arb.nan()).is_finite()
