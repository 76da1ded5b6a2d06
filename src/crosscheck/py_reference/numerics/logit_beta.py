"""A Beta variable on the scale t = logit x.

There its density and both its tails are log-concave for any shapes, and nothing is lost next to 0 or 1.
"""

from functools import cached_property
from math import exp, expm1, inf, lgamma, log, log1p, nextafter, pi

try:
    from scipy.special import betainc, betaincc
except ImportError:  # scipy 1.11 has Boost's functions only behind scipy.stats
    from scipy.stats import beta

    def betainc(a: float, b: float, x: float) -> float:
        return beta._cdf(x, a, b)

    def betaincc(a: float, b: float, x: float) -> float:
        return beta._sf(x, a, b)


# Beyond |t| = EDGE the density is exp(a t) or exp(-b t) times a constant, to 20 digits.
EDGE = 80.0
# Below this, scipy's tails lose digits at shapes past 4e10 and near underflow, and a short fraction is exact.
FAR_TAIL = 1e-12


class LogitBeta:
    def __init__(self, a: float, b: float) -> None:
        self.a, self.b = a, b
        self._p, self._q = a / (a + b), b / (a + b)
        self._mode = log(a / b)
        # scipy has shortcuts for whole and for equal shapes, which keep 7 digits at 1e9 and 3 at 1e12.
        # The next double up takes its general route.
        self._shapes = (nextafter(a, inf) if a + b > 1e4 and (a == b or a % 1 == 0) else a), b

    @cached_property
    def mirrored(self) -> "LogitBeta":
        """The distribution of -t, that is of 1 - x."""
        return LogitBeta(self.b, self.a)

    def pdf(self, t: float) -> float:
        """x^a (1 - x)^b / B(a, b), measured from its peak so that large shapes do not cancel."""
        down, up = self._p * (self._mode - t), self._q * (t - self._mode)
        excess = self._q * (expm1(down) - down) + self._p * (expm1(up) - up)
        return exp(self._log_peak - (self.a + self.b) * log1p(excess))

    def cdf(self, t: float) -> float:
        if t < -EDGE:
            return self.cdf(-EDGE) * exp(self.a * (t + EDGE))
        if t > EDGE:
            return self.cdf(EDGE) - self.sf(EDGE) * expm1(self.b * (EDGE - t))
        if t == 0 and self.a == self.b:
            return 0.5
        a, b = self._shapes
        tail = float(betainc(a, b, 1 / (1 + exp(-t))) if t <= 0 else betaincc(b, a, 1 / (1 + exp(t))))
        return tail if tail > FAR_TAIL else self._far_tail(t)

    def sf(self, t: float) -> float:
        return self.mirrored.cdf(-t)

    @cached_property
    def _log_peak(self) -> float:
        stirling = _stirling_error(self.a + self.b) - _stirling_error(self.a) - _stirling_error(self.b)
        return log(self.a * self._q / (2 * pi)) / 2 + stirling

    def _far_tail(self, t: float) -> float:
        """The density over Didonato and Morris's continued fraction, evaluated by Lentz's method."""
        density = self.pdf(t)
        if density == 0:
            return 0.0
        a, b, x = self.a, self.b, 1 / (1 + exp(-t))
        distance = a / (1 + exp(t)) - b * x + 1
        fraction = c = a * distance / (a + 1)
        d = 0.0
        for m in range(1, 200):
            shared = m * (b - m) * x / (a + (2 * m - 1))
            numerator = shared * (a + (m - 1)) * (a + b + (m - 1)) * x / (a + (2 * m - 1))
            denominator = m + shared + (a + m) * (distance + m * (2 - x)) / (a + 2 * m + 1)
            c, d = denominator + numerator / c, 1 / (denominator + numerator * d)
            fraction *= c * d
            if abs(c * d - 1) < 1e-15:
                return density / fraction
        raise ArithmeticError(f"the tail of Beta({a}, {b}) did not converge at logit x = {t}")


def _stirling_error(z: float) -> float:
    """log Γ(z) less Stirling's formula."""
    if z < 15:
        return lgamma(z) - (z - 0.5) * log(z) + z - log(2 * pi) / 2
    r = 1 / (z * z)
    return (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / z
