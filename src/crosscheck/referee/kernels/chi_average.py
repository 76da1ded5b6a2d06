"""The noncentral t at -t, for t > 0 and ncp > 0, by the trapezoid rule over u = log S.

The tail is the mean of Φ(-w) and the density that of S φ(w), where w = t S + ncp and df S^2 is
chi-square. With G for Φ(-w) or φ(w), each is a constant times the integral over u of

    h(u) = S^power G(w) exp(-df S^2 / 2),

which is entire and log-concave.
"""

import math
from collections.abc import Callable
from typing import Any

from flint import arb, arb_series, ctx

from crosscheck.referee.kernels.balls import HALF, LN2, ONE, ZERO, Imprecise, goal, unit, up_to

MOST_NODES = 20_000
NEAR_ZERO = 8  # the Taylor series takes over at 1/8 of the scale on which h / S^power changes

Weight = Callable[[Any], Any]  # takes w / sqrt 2, as a ball or as a power series


def tail_below_zero(t: arb, df: arb, ncp: arb) -> arb:
    return _constant(df) * Integral(lambda z: z.erfc(), df, t, df, ncp).value(goal()) / 2


def density_below_zero(t: arb, df: arb, ncp: arb) -> arb:
    integral = Integral(lambda z: (-z * z).exp(), df + ONE, t, df, ncp)
    return _constant(df) * integral.value(goal()) / (2 * arb.pi()).sqrt()


def _constant(df: arb) -> arb:
    """The density of log S is this times S^df exp(-df S^2 / 2)."""
    half = df / 2
    return 2 * (half * half.log() - half.lgamma()).exp()


class Integral:
    """Of h over u. The weight, at w / sqrt 2, must have a modulus of at most |exp(-w^2 / 2)| for Re w > 0."""

    def __init__(self, weight: Weight, power: arb, t: arb, df: arb, ncp: arb) -> None:
        self.weight, self.power, self.half_df = weight, power, df / 2
        self.slope, self.shift = t * HALF.sqrt(), ncp * HALF.sqrt()
        # h is at most S^power exp(-ncp^2 / 2 - linear S - square S^2 / 2).
        self.linear, self.square = t * ncp, t * t + df
        self.peak = self._peak(self.linear, self.square).log().mid()
        self.near_zero = (ONE / (NEAR_ZERO * (self.linear + self.square.sqrt()))).log().mid()

    def value(self, bits: int) -> arb:
        """With ∫ |h(u + iv)| du <= M for |v| <= V, the rule errs by at most 2 M / (e^(2 pi V / step) - 1).

        That is Trefethen and Weideman, The exponentially convergent trapezoidal rule, theorem 5.1.
        """
        start = self.peak.max(self.near_zero)
        drop = (bits + 4) * LN2
        height = arb(min(0.7, math.sqrt(drop / (2 * float(self.power)))))
        bound = self.modulus_bound(height)
        size = self.term(start) / (self.power + ONE).sqrt()
        step = (2 * arb.pi() * height / ((bound / size).log().max(ZERO) + drop)).mid()
        if not step > 0:
            raise Imprecise
        error = 2 * bound / (2 * arb.pi() * height / step).expm1()
        return step * self.trapezoid(start, step, bits) + arb(0, error)

    def term(self, u: arb) -> arb:
        s = u.exp()
        return self.weight(self.slope * s + self.shift) * (self.power * u - self.half_df * s * s).exp()

    def modulus_bound(self, height: arb) -> arb:
        """M, for V = height < pi / 4. Each S^2 / 2 lies above a tangent, which leaves a Gamma integral."""
        linear, square = self.linear * height.cos(), self.square * (2 * height).cos()
        touch = self._peak(linear, square).mid()
        log = square * touch * touch / 2 + self.power.lgamma() - self.power * (linear + square * touch).log()
        return (log - self.shift * self.shift).exp()

    def trapezoid(self, start: arb, step: arb, bits: int) -> arb:
        """The sum of h at start + j step, over all whole j. The ratios of its terms fall outwards."""
        first = self.term(start)
        total, small = first, unit(bits + 4)
        for stride in (step, -step):
            last = first
            for index in range(1, MOST_NODES):
                u = start + stride * index
                if u < self.near_zero:
                    total += self.by_taylor(u, step, bits // 3 + 2)
                    break
                term = self.term(u)
                if term < last and not (rest := term * last / (last - term)).abs_lower() > small * total:
                    total += up_to(rest)
                    break
                if not term > 0:
                    raise Imprecise
                total, last = total + term, term
            else:
                raise Imprecise
        return total

    def by_taylor(self, u: arb, step: arb, order: int) -> arb:
        """The terms from u down, where a small power would need thousands of them.

        Each power of S in the Taylor series of h / S^power gives a geometric series. The last
        coefficient is taken over the whole range of S, as in Lagrange's remainder.
        """
        edge = u.exp()
        coefficients = (
            self._taylor(ZERO, edge, order)[:order] + self._taylor(up_to(edge), edge, order)[order:]
        )
        rates = (self.power + k for k in range(order + 1))
        terms = (c / -(-rate * step).expm1() for c, rate in zip(coefficients, rates, strict=True))
        return sum(terms, ZERO) * (self.power * u).exp()

    def _taylor(self, centre: arb, scale: arb, order: int) -> list[arb]:
        before, ctx.cap = ctx.cap, order + 1
        try:
            s = arb_series([centre, scale])
            found = (self.weight(s * self.slope + self.shift) * (s * s * -self.half_df).exp()).coeffs()
        finally:
            ctx.cap = before
        return found + [ZERO] * (order + 1 - len(found))

    def _peak(self, linear: arb, square: arb) -> arb:
        """Where S^power exp(-linear S - square S^2 / 2) is largest."""
        return 2 * self.power / (linear + (linear * linear + 4 * square * self.power).sqrt())
