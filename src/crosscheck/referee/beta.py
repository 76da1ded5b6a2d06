"""The Beta distribution."""

from flint import arb

from crosscheck.referee.kernels import incomplete_beta
from crosscheck.referee.kernels.balls import INFINITY, ONE, Tails, log_beta
from crosscheck.referee.kernels.inverse_beta import quantile as inverse
from crosscheck.referee.kernels.unit_densities import Powers, zero_if_one

__all__ = ["inverse", "log_density", "tails"]


def log_density(x: arb, a: arb, b: arb) -> arb:
    if x.is_zero() or x == ONE:
        near, far = (a, b) if x.is_zero() else (b, a)
        return far.log() if near == ONE else -INFINITY if near > ONE else INFINITY

    def powers() -> Powers:
        return [(x.fmpq(), a.fmpq() - 1), (1 - x.fmpq(), b.fmpq() - 1)]

    return zero_if_one((a - ONE) * x.log() + (b - ONE) * (-x).log1p() - log_beta(a, b), a, b, powers)


def tails(x: arb, a: arb, b: arb) -> Tails:
    return incomplete_beta.tails(x, ONE - x, a, b)
