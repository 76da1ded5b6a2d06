"""Integrals over two Beta variables, on the logit scale.

One smooth peak takes the trapezoid rule, and anything longer `quad`. Over [0, 1], that never samples a
narrow peak and reports 0. So it is told where the peak is.
"""

from collections.abc import Callable
from math import cosh, log, sqrt

from scipy.integrate import quad
from scipy.special import digamma

from crosscheck.py_reference.numerics.logit_beta import EDGE, LogitBeta

NEGLIGIBLE = 1e-17
WORST_ERROR = 1e-7
MOST_STEPS = 400  # of the trapezoid rule


def order_probabilities(first: LogitBeta, second: LogitBeta) -> tuple[float, float]:
    """P(first > second) and P(second > first), each to full relative precision."""
    # A log-concave variable exceeds its mean with a chance of at most 1 - 1/e, so the complement is safe.
    if digamma(first.a) - digamma(first.b) >= digamma(second.a) - digamma(second.b):
        upset = _upset(first, second)
        return 1 - upset, upset
    upset = _upset(second, first)
    return upset, 1 - upset


def shortfall(high: LogitBeta, low: LogitBeta) -> float:
    """E[max(low - high, 0)] = ∫ P(high < x) P(low > x) dx, for `high` with the greater mean."""
    return _integral(lambda t: high.cdf(t) * low.sf(t) / (2 + 2 * cosh(t)), high, low)


def _upset(high: LogitBeta, low: LogitBeta) -> float:
    """P(low > high): the density of the narrower one against a tail of the wider one."""
    if 1 / high.a + 1 / high.b > 1 / low.a + 1 / low.b:
        high, low = low.mirrored, high.mirrored
    middle = _integral(lambda t: high.pdf(t) * low.sf(t), high, low)
    # Small shapes put mass beyond the edges, where both variables are exponential.
    left = high.cdf(-EDGE) * (low.sf(-EDGE) + low.cdf(-EDGE) * low.a / (low.a + high.a))
    right = high.sf(EDGE) * low.sf(EDGE) * high.b / (low.b + high.b)
    return left + middle + right


def _integral(integrand: Callable[[float], float], one: LogitBeta, other: LogitBeta) -> float:
    """Integrates between the edges a log-concave function that peaks near the product of two densities."""
    a, b = one.a + other.a, one.b + other.b
    centre, width = log(a / b), min(sqrt(1 / a + 1 / b), 1.0)
    peak = integrand(centre)
    cuts = [centre]
    for direction in (-1, 1):
        step, t, height = 3 * width, centre, peak
        while abs(t) < EDGE and height > NEGLIGIBLE * peak:
            t = max(-EDGE, min(centre + direction * step, EDGE))
            height = integrand(t)
            peak = max(peak, height)
            cuts.append(t)
            step *= 3
    if peak == 0:
        return 0.0
    start, *points, stop = sorted(cuts)
    # The rule's error falls as exp(-2 (pi width / step)²), or as exp(-pi² / step) if that is more.
    step = (2.2 / (1 / a + 1 / b) + 20) ** -0.5
    if start > -EDGE and stop < EDGE and stop - start < MOST_STEPS * step:
        return _trapezoid(integrand, centre, step, start, stop)
    # Rounding t moves the integrand by about eps / width, and `quad` cannot get under that noise.
    tolerance = max(1e-11, 1e-14 / width)
    area, error, *_ = quad(
        lambda t: integrand(t) / peak, start, stop, points=points, epsabs=0, epsrel=tolerance, limit=100,
        full_output=True,
    )  # fmt: skip
    if not error <= WORST_ERROR * area and area * peak > 1e-308:
        raise ArithmeticError(f"quad did not converge: {area * peak:g} ± {error * peak:g}")
    return area * peak


def _trapezoid(
    integrand: Callable[[float], float], centre: float, step: float, start: float, stop: float
) -> float:
    total = integrand(centre)
    for stride, end in (-step, start), (step, stop):
        for index in range(1, int((end - centre) / stride) + 1):
            height = integrand(centre + index * stride)
            total += height
            if height < NEGLIGIBLE * total:
                break
    return total * step
