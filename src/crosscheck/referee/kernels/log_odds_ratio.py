"""The chance that D = logit B - logit A is positive, from its moment generating function.

M(s) = E e^(sD) = Γ(a2 + s) Γ(b1 + s) Γ(a1 - s) Γ(b2 - s) / (Γ(a2) Γ(b1) Γ(a1) Γ(b2)), and
P(D > t) <= M(s) e^(-st) for 0 <= s < min(a1, b2) (Chernoff).
"""

import math

from flint import acb, arb, ctx

from crosscheck.referee.kernels.balls import LN2, ZERO, Imprecise, Precision, up_to

MOST_NODES = 2000


class LogOddsRatio:
    def __init__(self, a1: arb, b1: arb, a2: arb, b2: arb) -> None:
        self.shapes = a1, b1, a2, b2
        self.pole = min(float(a1), float(b2))
        # Near the minimum of M, and the scale on which M changes there.
        saddle = float((a1 * b2 - a2 * b1) / (a1 + b1 + a2 + b2))
        self.saddle = max(0.0, min(saddle, self.pole - 0.5))
        self.width = sum(1 / float(shape) for shape in self._tilted(arb(self.saddle))) ** -0.5

    def rate(self) -> float:
        """About the density of D at 0 over P(D > 0)."""
        return self.saddle + self.width

    def positive(self, tolerance: arb) -> arb:
        """P(D > 0), to about that absolute error."""
        bound = self.log_mgf(self.saddle).exp()
        if bound < tolerance:
            return up_to(bound)
        line = self.saddle + min(4 * self.width, (self.pole - self.saddle) / 3)
        log_tolerance = float(tolerance.log())
        # The terms cancel from about M(line) down to the tolerance, and log-gamma is large.
        size = max(float(shape) for shape in self.shapes) + 2
        needed = (float(self.log_mgf(line)) - log_tolerance) / LN2 + math.log2(size * math.log(size)) + 8
        if not needed < 4 * ctx.prec:
            raise Imprecise
        with Precision(max(ctx.prec, int(needed))):
            period, aliases = self.aliasing(line, log_tolerance)
            return self.trapezoid(line, period, tolerance) - up_to(aliases)

    def aliasing(self, line: float, log_tolerance: float) -> tuple[arb, arb]:
        """A period T for `trapezoid`, and a bound on its terms with k other than 0.

        Chernoff's bound at a point s on either side of the line makes each half a geometric series,
        with the sum M(s) / (e^(|s - line| T) - 1).
        """
        reach = self.width * math.sqrt(2 * max(1.0, float(self.log_mgf(self.saddle)) - log_tolerance))
        sides = max(0.0, line - reach), min(line + reach, (line + self.pole) / 2)
        bounds = [(self.log_mgf(side), abs(arb(side) - line)) for side in sides]
        period = arb(max(max(1.0, float(log) - log_tolerance) / float(gap) for log, gap in bounds))
        return period, sum((log.exp() / (gap * period).expm1() for log, gap in bounds), ZERO)

    def trapezoid(self, line: float, period: arb, tolerance: arb) -> arb:
        """The sum over all whole k of e^(line k T) P(D > k T), for the period T.

        By Poisson's formula it is the sum of M(s) / (s T) over s = line + 2 pi i j / T. From any
        height v up, log |Γ(x + iv)| falls at a rate of at least atan(v / x), so the rest of the
        sum is under a geometric series.
        """
        step, centre = 2 * arb.pi() / period, arb(line)
        a1, b1, a2, b2 = (acb(shape) for shape in self.shapes)
        scale = self._log_gammas(ZERO)
        total, small = self.log_mgf(line).exp() / (2 * centre), tolerance * period / 8
        for index in range(1, MOST_NODES):
            s = acb(centre, step * index)
            log = (a2 + s).lgamma() + (b1 + s).lgamma() + (a1 - s).lgamma() + (b2 - s).lgamma()
            term = (log - scale).exp() / s
            total += term.real
            if not term.abs_lower() > small:
                break
        decay = sum(((s.imag / shape).atan() for shape in self._tilted(centre)), ZERO)
        return 2 * (total + arb(0, abs(term) / (decay * step).expm1())) / period

    def log_mgf(self, s: float) -> arb:
        return self._log_gammas(arb(s)) - self._log_gammas(ZERO) if s else ZERO

    def _log_gammas(self, s: arb) -> arb:
        tilted = self._tilted(s)
        if not all(shape > 0 for shape in tilted):
            raise Imprecise
        return sum((shape.lgamma() for shape in tilted), ZERO)

    def _tilted(self, s: arb) -> tuple[arb, arb, arb, arb]:
        a1, b1, a2, b2 = self.shapes
        return a1 - s, b1 + s, a2 + s, b2 - s
