"""The negative binomial distribution: the failures before `size` successes. P(K <= k) = I_p(size, k + 1)."""

from flint import arb

from crosscheck.referee.geom import log_failure
from crosscheck.referee.kernels import incomplete_beta
from crosscheck.referee.kernels.balls import ONE, Tails, log_beta


def log_density(k: int, size: arb, p: arb) -> arb:
    if k == 0:
        return size * p.log()
    return size * p.log() + k * log_failure(p) - log_beta(size, arb(k)) - arb(k).log()


def tails(k: int, size: arb, p: arb) -> Tails:
    return incomplete_beta.tails(p, ONE - p, size, arb(k + 1))
