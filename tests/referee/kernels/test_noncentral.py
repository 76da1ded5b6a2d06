"""The noncentral kernels, cut off early at a high working precision, so that only their bounds save them."""

import itertools
from contextlib import suppress

import mpmath
import pytest
from flint import acb, arb
from mpmath import mpf

from crosscheck import right
from crosscheck.referee import ncchisq
from crosscheck.referee.kernels import far_chisquare, mixture
from crosscheck.referee.kernels.balls import ONE, ZERO, Goal, Imprecise, Precision
from crosscheck.referee.kernels.chi_average import Integral
from crosscheck.referee.kernels.mixture import Mixture, betas, gammas


def direct_sums(components, mean, offset):
    """The sums of w L, w U and w K, each term from its own tails."""
    sums = [ZERO] * 3
    for j in range(int(3 * mean) + 150):
        shape = components.a + j
        weight = arb(mean) ** (j + offset) / arb(mean).exp() / arb(j + offset + 1).gamma()
        front = components.kernel(shape)
        sums = [s + weight * v for s, v in zip(sums, (*components.tails(shape, front), front), strict=True)]
    return sums


def beta_at(x, a, b):
    return betas(arb(x), ONE - x, arb(a), arb(b))


@pytest.mark.parametrize(
    ("components", "mean", "offset"),
    [
        (lambda: gammas(arb(60), arb(0.5)), 60, 0),
        (lambda: gammas(arb(10), arb(0.01)), 60, 0),
        (lambda: gammas(arb(200), arb(3)), 30, 0),
        (lambda: gammas(arb(500), arb(1000)), 40, 0),
        (lambda: gammas(arb(0.5), arb(2)), 0.3, 0),
        (lambda: beta_at(0.5, 1, 0.01), 80, 0.5),
        (lambda: beta_at(0.99, 0.5, 3), 80, 0),
        (lambda: beta_at(0.5, 1, 200), 20, 0.5),
    ],
)
def test_a_mixture_cut_short_still_holds_its_sums(monkeypatch, components, mean, offset):
    monkeypatch.setattr(mixture, "BLOCK", 1)
    truths = direct_sums(components(), mean, offset)

    def exact_tails(shape, front):
        with Goal(128):
            return components().tails(shape, front)

    sharp = components()._replace(tails=exact_tails)
    for bits, edge_bits in itertools.product([-3, 0, 4, 30], [-4, 0, 30]):
        with Goal(bits):
            mixed = Mixture(sharp, arb(mean), offset)
        mixed.bits = edge_bits
        for method, truth in zip((mixed.lower, mixed.upper, mixed.kernel), truths, strict=True):
            try:
                ball = method()
            except Imprecise:
                assert edge_bits < 0
                continue
            assert ball.overlaps(truth), (method, bits, edge_bits)
    assert (mixed.lower() if mixed.leans_low() else mixed.upper()).rel_accuracy_bits() >= 29
    assert mixed.kernel().rel_accuracy_bits() >= 29


@pytest.mark.parametrize("x", [10, 40, 90])
def test_a_mixture_that_starts_anywhere_and_stops_at_once_is_not_wrong(monkeypatch, x):
    monkeypatch.setattr(mixture, "BLOCK", 1)
    mixed = Mixture(gammas(arb(x), arb(3)), arb(30))
    truths, mixed.small = (mixed.lower(), mixed.upper(), mixed.kernel()), arb(1e30)
    for start in range(0, 100, 5):
        monkeypatch.setattr(mixed, "_edge", lambda _, start=start: start)
        for method, truth in zip((mixed.lower, mixed.upper, mixed.kernel), truths, strict=True):
            with suppress(Imprecise):
                assert method().overlaps(truth), (method, start)


@pytest.mark.parametrize(
    ("x", "a", "line", "period"),
    [(20, 0.5, 0.02, 20), (110, 100, 0.99, 2000)],
    ids=["nodes that fall slowly and keep their sign", "nodes close to the pole"],
)
def test_the_far_tail_s_first_node_bounds_the_others(x, a, line, period):
    x, a, mean, line, period = map(arb, (x, a, 1e-3, line, period))

    def shifted(k):
        tail = Mixture(gammas(x + k * period, a), mean).tails()[1] if x + k * period > 0 else ONE
        return ((1 - line) * k * period).exp() * tail

    whole = sum(map(shifted, range(-40, 41)))
    assert far_chisquare.trapezoid(x, a, mean, line, period, arb(1e30)).contains(whole)


def test_the_far_tail_s_bounds_hold_one_by_one():
    x, a, mean = arb(400), arb(1.5), arb(25)
    truth = Mixture(gammas(x, a), mean).upper()
    for line, period in itertools.product(map(arb, (0.22, 0.29)), map(arb, (120, 250))):
        with Precision(300):
            whole = far_chisquare.trapezoid(x, a, mean, line, period, truth * 1e-20)
        bound = far_chisquare.aliases(x, a, mean, line, period, period / 4400)
        assert 0 < whole - truth < bound
        for tolerance in (1, 1e-3):
            assert far_chisquare.trapezoid(x, a, mean, line, period, truth * tolerance).contains(whole)
    for line in map(arb, (0.3, 0.7)):
        with pytest.raises(Imprecise):  # Chernoff's bound has no such point
            far_chisquare.aliases(x, a, mean, line, arb(60), arb(0.4))


@pytest.mark.parametrize("arguments", [(1e8, 0.01, 30), (3e5, 1e4, 1e4), (1e15, 1e6, 1e-4)])
def test_the_far_tail_agrees_with_the_sum(monkeypatch, arguments):
    balls = list(map(arb, arguments))
    with Precision(192):
        far = ncchisq.tails(*balls)[1], ncchisq.log_density(*balls)
        # With all the nodes that matter, only the aliases are left to bound.
        monkeypatch.setattr(far_chisquare, "unit", lambda _: arb(1e-30))
        with Goal(0):
            rough = ncchisq.tails(*balls)[1]
        monkeypatch.setattr(ncchisq, "FAR_PEAK", 1e9)
        summed = ncchisq.tails(*balls)[1], ncchisq.log_density(*balls)
    assert all(x.overlaps(y) and x.rel_accuracy_bits() > 110 for x, y in zip(far, summed, strict=True))
    assert rough.contains(summed[0])


def test_the_density_at_the_largest_double_is_a_bessel_function():
    x, df, ncp = mpf(1e300), 7, 1e6
    with mpmath.workdps(400):
        bessel = mpmath.log(mpmath.besseli(df / 2 - 1, mpmath.sqrt(ncp * x)) / 2)
        truth = bessel - (x + ncp) / 2 + (df / 4 - 0.5) * mpmath.log(x / ncp)
        with Precision(1400), Goal(80):
            error = ncchisq.log_density(arb(1e300), arb(df), arb(ncp)) - arb(truth)
    assert error.contains(0) and error.rad() < 2.0**-70


def density_integral(t, df, ncp):
    return Integral(lambda z: (-z * z).exp(), arb(df) + 1, arb(t), arb(df), arb(ncp))


def tail_integral(t, df, ncp):
    return Integral(lambda z: z.erfc(), arb(df), arb(t), arb(df), arb(ncp))


BELOW_ZERO = [(2.1, 19, 10), (0.01, 0.05, 0.3), (300, 0.7, 40), (1, 3000, 2)]


@pytest.mark.parametrize(("t", "df", "ncp"), BELOW_ZERO)
def test_the_integral_cut_short_still_holds_a_parabolic_cylinder_function(holds, t, df, ncp):
    root, power = mpmath.sqrt(mpf(t) ** 2 + df), mpf(df) + 1
    z = mpf(t) * ncp / root
    truth = (
        mpmath.exp(z * z / 4 - mpf(ncp) ** 2 / 2) * mpmath.gamma(power) * mpmath.pcfd(-power, z) / root**power
    )
    for bits in (-2, 2, 10, 40, 80):
        ball = density_integral(t, df, ncp).value(bits)
        assert holds(ball, truth)
        assert ball.rel_accuracy_bits() >= bits - 3


@pytest.mark.parametrize("integral", [density_integral, tail_integral])
@pytest.mark.parametrize(("t", "df", "ncp"), BELOW_ZERO)
def test_the_integral_s_bounds_hold_one_by_one(integral, t, df, ncp):
    h = integral(t, df, ncp)
    scale = min(1, df**-0.5)
    start, step = h.peak.max(h.near_zero), arb(scale / 4)
    whole = h.trapezoid(start, step, 90)
    assert all(h.trapezoid(start, step, bits).contains(whole) for bits in (-3, 0, 10))
    assert h.trapezoid(start + 8 * step, step, -60).contains(whole)  # the terms still rise from there
    edge = h.near_zero + 1
    for order in (1, 2, 5):
        rest = h.by_taylor(edge, step, order)
        assert rest.contains(h.term(edge) + h.by_taylor(edge - step, step, 30))
    for height in (0.01, 0.7 * scale):
        part = sum(abs(h.term(acb(start + step * j, height))) for j in range(-100, 25)) * step
        assert part < h.modulus_bound(arb(height))


def test_the_two_sides_of_zero_meet():
    below, at, above = (right("nct_logcdf", x=x, df=0.3, ncp=900)["value"] for x in (-1e-40, 0, 1e-40))
    assert below.text == at.text == above.text
