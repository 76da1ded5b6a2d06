"""The Beta distribution."""

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO
from crosscheck.referee.kernels.incomplete_beta import kernel, tails
from crosscheck.referee.kernels.inverse_beta import quantile


def beta_pdf(x: float, a: float, b: float) -> arb:
    if x in (0, 1):
        near, far = (b, a) if x else (a, b)
        return arb(far) if near == 1 else ZERO if near > 1 else arb.pos_inf()
    return kernel(arb(x), ONE - x, arb(a), arb(b)) / (x * (ONE - x))


def beta_cdf(x: float, a: float, b: float) -> arb:
    return tails(arb(x), ONE - x, arb(a), arb(b))[0]


def beta_sf(x: float, a: float, b: float) -> arb:
    return tails(arb(x), ONE - x, arb(a), arb(b))[1]


def beta_quantile(p: float, a: float, b: float) -> arb:
    return quantile(arb(p), ONE - p, arb(a), arb(b))


def beta_upper_quantile(p: float, a: float, b: float) -> arb:
    return quantile(ONE - p, arb(p), arb(a), arb(b))
