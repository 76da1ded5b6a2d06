"""The shortest interval of a Beta distribution with 1 < a < b: its two ends have equal density.

Everything is on the logit scale, since with a near 1 the lower end is far below the double range.
"""

from flint import arb

from crosscheck.referee.kernels.balls import ONE, Imprecise, goal, log_beta, unit
from crosscheck.referee.kernels.incomplete_beta import kernel, tails
from crosscheck.referee.kernels.inverse_beta import expit, logit_quantile
from crosscheck.referee.kernels.roots import newton

Point = tuple[arb, arb]  # x and 1 - x


def around_mode(a: arb, b: arb, level: float) -> tuple[Point, Point]:
    """The two ends. The mass between an upper end and its partner grows with it, so there is one root."""
    density = Density(a, b)
    mode, scale = density.mode, log_beta(a, b)

    def front(u: arb) -> arb:
        return kernel(*expit(u), a, b, scale)

    # The interval holds the mode, so it ends within any stretch next to it that has more mass.
    reach = unit(goal())
    near = mode + arb(0, reach)
    if front(near) * reach > level:
        return expit(near), expit(near)

    def growth(lower: arb, upper: arb) -> arb:
        pull = density.slope(upper) / density.slope(lower)
        return front(upper) - front(lower) * pull

    def probe(upper: arb) -> tuple[arb, arb]:
        lower = density.partner(upper)
        outside = tails(*expit(lower), a, b, front(lower))[0] + tails(*expit(upper), a, b, front(upper))[1]
        step = (outside / (ONE - level)).log() * outside / growth(lower, upper)
        if upper + step < mode:
            step = (mode - upper) / 2
        return ONE - level - outside, step

    if level < 0.5:
        x, y = expit(mode)
        half = level * x * y / (2 * front(mode))
        start = ((x + half) / (y - half)).log()
    else:
        start = -logit_quantile((ONE - level) / 2, b, a)
    upper = newton(probe, lambda end: growth(density.partner(end), end), start)
    return expit(density.partner(upper)), expit(upper)


class Density:
    """The logarithm of x^(a-1) (1 - x)^(b-1), which is concave in u = logit x."""

    def __init__(self, a: arb, b: arb) -> None:
        self.rise, self.fall = a - ONE, b - ONE
        self.mode = (self.rise / self.fall).log()

    def height(self, u: arb) -> arb:
        return self.rise * u - (self.rise + self.fall) * u.exp().log1p()

    def slope(self, u: arb) -> arb:
        x, y = expit(u)
        return self.rise * y - self.fall * x

    def partner(self, upper: arb) -> arb:
        """The point below the mode that is as high as `upper`."""
        if not upper > self.mode:
            raise Imprecise
        centre = upper.mid()
        target = self.height(centre) + self.slope(upper) * (upper - centre)

        def probe(u: arb) -> tuple[arb, arb]:
            excess = self.height(u) - target
            return excess, -excess / self.slope(u)

        lower = newton(probe, self.slope, 2 * self.mode - centre)
        if not lower < self.mode:
            raise Imprecise
        return lower
