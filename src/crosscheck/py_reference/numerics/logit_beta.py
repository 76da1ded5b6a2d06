"""A Beta variable on the scale t = logit x.

There its density and both its tails are log-concave for any shapes, and nothing is lost next to 0 or 1.
"""

from math import exp, expm1, lgamma, log, log1p, pi

from scipy.special import betainc, betaincc

# Beyond |t| = EDGE the density is exp(a t) or exp(-b t) times a constant, to 20 digits.
EDGE = 80.0


class LogitBeta:
    def __init__(self, a: float, b: float) -> None:
        self.a, self.b = a, b
        self.mode = log(a / b)
        self._p, self._q = a / (a + b), b / (a + b)
        stirling = _stirling_error(a + b) - _stirling_error(a) - _stirling_error(b)
        self._log_peak = log(a * self._q / (2 * pi)) / 2 + stirling

    def mirrored(self) -> "LogitBeta":
        """The distribution of -t, that is of 1 - x."""
        return LogitBeta(self.b, self.a)

    def pdf(self, t: float) -> float:
        """x^a (1 - x)^b / B(a, b), measured from its peak so that large shapes do not cancel."""
        down, up = self._p * (self.mode - t), self._q * (t - self.mode)
        excess = self._q * (expm1(down) - down) + self._p * (expm1(up) - up)
        return exp(self._log_peak - (self.a + self.b) * log1p(excess))

    def cdf(self, t: float) -> float:
        return _below(t, self.a, self.b)

    def sf(self, t: float) -> float:
        return _below(-t, self.b, self.a)


def _below(t: float, a: float, b: float) -> float:
    if t < -EDGE:
        return _below(-EDGE, a, b) * exp(a * (t + EDGE))
    if t > EDGE:
        return _below(EDGE, a, b) - _below(-EDGE, b, a) * expm1(b * (EDGE - t))
    if t <= 0:
        return float(betainc(a, b, 1 / (1 + exp(-t))))
    return float(betaincc(b, a, 1 / (1 + exp(t))))


def _stirling_error(z: float) -> float:
    """log Γ(z) less Stirling's formula."""
    if z < 15:
        return lgamma(z) - (z - 0.5) * log(z) + z - log(2 * pi) / 2
    r = 1 / (z * z)
    return (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / z
