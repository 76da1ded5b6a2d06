"""The odds ratios at which a 2x2 table's first cell has a given mean or tail, its margins being fixed.

With the odds ratio e^u, the table (a + j, b - j, c - j, d + j) has a weight of e^(ju) over the product of
its cells' factorials. The weights are log-concave, so those outside a window are under a geometric series.

A wide distribution is summed at every h-th j only, which takes some 300 terms at any size. The weights'
polynomial has real roots, so j is a sum of independent trials, and its characteristic function is at most
exp(-2 (variance - 1/4) sin²(θ/2)), even with one trial left out, as in its derivative. A sum in strides
of h is thus all but exact for any function that has no frequency above π/h, and higher ones add nothing.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul

from flint import acb, arb, arb_poly, ctx

from crosscheck.referee.kernels.balls import LN2, ONE, ZERO, Imprecise, Precision, goal, unit
from crosscheck.referee.kernels.roots import newton

Table = tuple[int, int, int, int]
LEAST_STRIDE = 6  # a term in strides takes four log-gammas, and any other one a product


def most_likely(table: Table) -> arb:
    """The odds ratio at which the mean of j is 0. No cell may be 0."""
    window = Window(table, 0.0, 0.5)
    above = [arb(max(j, 0)) for j in window.offsets]
    return window.balance(above, [arb(max(-j, 0)) for j in window.offsets])


def lower_end(table: Table, tail: arb) -> arb:
    """The odds ratio at which P(j >= 0) = tail, for a tail up to 1/2. Neither a nor d may be 0."""
    window = Window(table, math.sqrt(-2 * math.log(2 * float(tail))), float(tail))
    with Precision(window.precision):
        step = window.step()
        return window.balance([s * (ONE - tail) for s in step], [(ONE - s) * tail for s in step])


class Window:
    """The tables that matter while the mean of j is within `score` standard deviations of 0."""

    def __init__(self, table: Table, score: float, tail: float) -> None:
        a, b, c, d = self.table = table
        self.bits, self.total = goal(), sum(table)
        sd = sum(1 / (cell + 0.5) for cell in table) ** -0.5
        self.start = math.log((a + 0.5) * (d + 0.5) / ((b + 0.5) * (c + 0.5))) - score / sd
        spare = math.ceil(math.log2(16 * self.total * (sd + 1) / tail))
        self.precision = ctx.prec + spare
        depth = (self.bits + spare) * LN2
        far = math.sqrt(2 * depth) + score
        reach = far * sd + far * far / 3  # a small cell has the longer tail of a Poisson count
        least_sd = max(0, sd * sd - 2 * reach) ** 0.5
        stride = int(math.pi * least_sd / math.sqrt(2 * depth))
        self.stride = stride if stride >= LEAST_STRIDE else 1
        nodes = math.ceil(reach / self.stride)
        self.reach = self.stride * (nodes if self.stride == 1 else 16 * math.ceil(nodes / 16))
        self.offsets = range(-min(self.reach, a, d), min(self.reach, b, c) + 1, self.stride)

    def step(self) -> Sequence[arb]:
        """At each offset, the function that is 1 from j = 0 on, less its frequencies above π/h."""
        if self.stride == 1:
            return [ONE if j >= 0 else ZERO for j in self.offsets]
        return _smooth_step(self.stride, len(self.offsets) - 1, ctx.prec)

    def balance(self, rising: Sequence[arb], falling: Sequence[arb]) -> arb:
        """The odds ratio at which two functions of j have the same mean.

        Newton's method solves this for the window alone. The proof is that, with all that the window
        leaves out, the difference changes its sign right there.
        """
        with Precision(self.precision):
            weights = self._weights()
            up, down = (arb_poly(list(map(mul, weights, side))) for side in (rising, falling))
            root = self._solve(up, down).mid()
            width = unit(self.bits)
            for side in (-1, 1):
                z = (self.stride * (root + side * width)).exp()
                if not side * (up(z) - down(z)) > self._error(weights, z):
                    raise Imprecise
            return (root + arb(0, width)).exp()

    def _solve(self, up: arb_poly, down: arb_poly) -> arb:
        stride, up_slope, down_slope = self.stride, up.derivative(), down.derivative()

        def slope(u: arb) -> arb:
            z = (stride * u).exp()
            return stride * z * (up_slope(z) / up(z) - down_slope(z) / down(z))

        def probe(u: arb) -> tuple[arb, arb]:
            z = (stride * u).exp()
            value = (up(z) / down(z)).log()
            return value, -value / slope(u)

        return newton(probe, slope, arb(self.start))

    def _weights(self) -> list[arb]:
        a, b, c, d = self.table
        if self.stride == 1:
            ratios = (arb((b - j) * (c - j)) / ((a + j + 1) * (d + j + 1)) for j in self.offsets[:-1])
            return list(accumulate(ratios, mul, initial=ONE))
        cells = ((a + j, b - j, c - j, d + j) for j in self.offsets)
        return [(-sum((arb(cell + 1).lgamma() for cell in four), ZERO)).exp() for four in cells]

    def _error(self, weights: list[arb], z: arb) -> arb:
        """A bound on what the window and its strides miss of a function that is at most `total` in size."""
        a, b, c, d = self.table
        outside, last = ZERO, len(weights) - 1
        for edge, inner, cut in ((0, 1, min(a, d) > self.reach), (last, last - 1, min(b, c) > self.reach)):
            if cut:
                height = weights[edge] * z**edge
                ratio = height / (weights[inner] * z**inner)
                if not ratio < 1:
                    raise Imprecise
                outside += height / (ONE - ratio)
        if self.stride > 1:
            outside += 2 * (arb_poly(weights)(z) + outside) * self._ripple()
        return 4 * self.stride * self.total * outside

    def _ripple(self) -> arb:
        """The most that is left of the characteristic function from the frequency π/h on.

        With q = AD - e^u BC for the four cells, E (j - mean) q = E AD, and the third cumulant is at most the
        variance. So 1 / variance is at most the sum of 1 / (a cell's mean - 1). The mean of j is within
        1 of the mode, which lies in the window.
        """
        least = [cell - self.reach - 2 for cell in self.table]
        if min(least) < 1:
            raise Imprecise
        variance = ONE / sum((ONE / cell for cell in least), ZERO)
        return (-2 * (variance - 0.25) * (ONE / (2 * self.stride)).sin_pi() ** 2).exp()


@lru_cache(maxsize=4)
def _smooth_step(stride: int, nodes: int, bits: int) -> list[arb]:
    """A square wave of `nodes` strides, by the low half of its Fourier series, from one end to the other."""
    period = stride * nodes
    terms = [acb((arb(r) / period).cot_pi(), 1) if r % 2 and 2 * r < nodes else acb(0) for r in range(nodes)]
    wave = [value.imag * 2 * nodes / period + 0.5 for value in acb.dft(terms, inverse=True)]
    return wave[nodes // 2 :] + wave[: nodes // 2 + 1]
