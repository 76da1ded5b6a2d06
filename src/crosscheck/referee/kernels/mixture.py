"""Poisson mixtures of Beta or Gamma laws, as sums of positive terms.

Component j has the first shape a + j, the tails L(j) and U(j), and the kernel K(j). Its weight is
w(j) = e^-mean mean^(j + offset) / Γ(j + offset + 1). All bounds rest on three facts:

- L(j) - L(j + 1) = U(j + 1) - U(j) = K(j) / (a + j), so L is summed downwards and U upwards;
- K(j + 1) / K(j) = (top + j step) / (a + j) falls, as does w's ratio, so w K is log-concave;
- L / K falls with j and U / K rises, as each is an integral of (t / x)^j over one side of x.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from flint import arb

from crosscheck.referee.kernels import incomplete_beta, incomplete_gamma
from crosscheck.referee.kernels.balls import LN2, ONE, ZERO, Imprecise, Tails, goal, unit, up_to

BLOCK = 16  # terms between two looks at a sum's progress
MOST_BLOCKS = 20_000


class Components(NamedTuple):
    """The laws at one point. `kernel` and `tails` take the first shape."""

    a: arb
    top: arb
    step: arb
    kernel: Callable[[arb], arb]
    tails: Callable[[arb, arb], Tails]


def gammas(x: arb, a: arb) -> Components:
    def tails(shape: arb, front: arb) -> Tails:
        return incomplete_gamma.tails(x, shape, front)

    return Components(a, x, ZERO, lambda shape: incomplete_gamma.kernel(x, shape), tails)


def betas(x: arb, y: arb, a: arb, b: arb) -> Components:
    if not x > 0:  # a ball around 0
        raise Imprecise

    def tails(shape: arb, front: arb) -> Tails:
        return incomplete_beta.tails(x, y, shape, b, front)

    return Components(a, (a + b) * x, x, lambda shape: incomplete_beta.kernel(x, y, shape, b), tails)


class Mixture:
    """The components at one point, and their weights. The mean is above 0."""

    def __init__(self, components: Components, mean: arb, offset: float = 0) -> None:
        self.components, self.mean, self.offset = components, mean, offset
        self.bits = goal()
        self.small = unit(self.bits + 3)

    def peak(self) -> float:
        """About the j of the largest w K: the root of (j + offset + 1) (a + j) = mean (top + j step)."""
        a, top, step = self.components[:3]
        half = ((a + self.offset + 1 - self.mean * step) / 2).mid()
        product = (self.mean * top - a * (self.offset + 1)).mid()
        square = (half * half + product).mid()
        return max(0.0, float(square.sqrt() - half)) if square > 0 else 0.0

    def leans_low(self) -> bool:
        """Whether the point lies below the middle, so that the lower tail is the one to sum."""
        a, top, step = self.components[:3]
        return float(top + self.mean * step) <= float(a + self.mean)

    def tails(self) -> Tails:
        """Both tails of the mixture, if its weights add up to 1."""
        if self.leans_low():
            lower = self.lower()
            return lower, ONE - lower
        upper = self.upper()
        return ONE - upper, upper

    def kernel(self) -> arb:
        """The sum of w K."""
        j = self._edge(-1)
        count, shape, top, weight, front = self._at(j)
        step, term = self.components.step * self.mean, weight * front
        total = self._before(j, term)
        top *= self.mean
        for _ in range(MOST_BLOCKS):
            for _ in range(BLOCK):
                total += term
                count += ONE
                term *= top / (count * shape)
                top += step
                shape += ONE
            ratio = top / ((count + ONE) * shape)
            if ratio < ONE and not term.abs_lower() > self.small * total * (ONE - ratio):
                return total + up_to(term / (ONE - ratio))
        raise Imprecise

    def upper(self) -> arb:
        """The sum of w U.

        From m on it is U(m) times the weights, plus each later K(i) / (a + i) times the weights past i.
        """
        j = self._edge(-1)
        count, shape, top, weight, front = self._at(j)
        tail = self.components.tails(shape, front)[1]
        total, mean, step, one = self._before(j, weight * tail), self.mean, self.components.step, ONE
        for _ in range(MOST_BLOCKS):
            for _ in range(BLOCK):
                total += weight * tail
                front /= shape
                tail += front
                front *= top
                top += step
                shape += one
                count += one
                weight *= mean / count
            fall = mean / (count + one)
            ratio = fall * top / shape
            if fall < one and ratio < one:
                rest = weight * (tail + front * fall / (shape * (one - ratio))) / (one - fall)
                if not rest.abs_lower() > self.small * total:
                    return total + up_to(rest)
        raise Imprecise

    def lower(self) -> arb:
        """The sum of w L.

        Below m it is L(m) times the weights, plus each earlier K(i) / (a + i) times the weights up to i.
        """
        j = self._edge(1)
        count, shape, top, weight, front = self._at(j)
        tail = self.components.tails(shape, front)[0]
        mean, step, one = self.mean, self.components.step, ONE
        total = weight * tail * (one + _geometric(mean * top / ((count + one) * shape)))
        for _ in range(MOST_BLOCKS):
            for _ in range(min(BLOCK, j)):
                weight *= count / mean
                count -= one
                shape -= one
                top -= step
                front /= top
                tail += front
                front *= shape
                total += weight * tail
            j -= BLOCK
            if j <= 0:
                return total
            fall = count / mean
            ratio = fall * (shape - one) / (top - step)
            if fall < one and ratio < one:
                rest = (
                    weight
                    * (tail * fall + front * ratio / (self.components.a * (one - ratio)))
                    / (one - fall)
                )
                if not rest.abs_lower() > self.small * total:
                    return total + up_to(rest)
        raise Imprecise

    def _at(self, j: int) -> tuple[arb, arb, arb, arb, arb]:
        """j + offset, the shape, the numerator of K's ratio, w and K."""
        a, top, step, kernel, _ = self.components
        count = arb(j + self.offset)
        weight = (count * self.mean.log() - self.mean - (count + ONE).lgamma()).exp()
        return count, a + j, top + step * j, weight, kernel(a + j)

    def _before(self, j: int, term: arb) -> arb:
        """The terms before the jth, if they fall at least as fast as w K."""
        if j == 0:
            return ZERO
        a, top, step = self.components[:3]
        return term * _geometric((j + self.offset) * (a + (j - 1)) / (self.mean * (top + step * (j - 1))))

    def _edge(self, side: int) -> int:
        """A j on one side of the peak at which w K is negligible, or else 0."""
        peak, a = self.peak(), float(self.components.a)
        drop = (self.bits + 6) * LN2
        # The curvature of -log(w K) is 1 / j + 1 / (a + j) - 1 / (a + b + j), so at least 1 / j.
        step = self.components.step
        whole = math.inf if step.is_zero() else float(self.components.top / step)
        variance = 1 / (1 / (peak + 1) + 1 / (a + peak + 1) - 1 / (whole + peak + 1))
        reach = math.sqrt(2 * drop * variance)
        return max(0, math.floor(peak - reach)) if side < 0 else math.ceil(peak + reach + drop / 2)


def _geometric(ratio: arb) -> arb:
    """A ball that holds any sum of terms under ratio, ratio^2 and so on."""
    if not ratio < ONE:
        raise Imprecise
    return up_to(ratio / (ONE - ratio))
