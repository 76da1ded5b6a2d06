"""The geometric distribution: the failures before the first success."""

from flint import arb

from crosscheck.referee.kernels.balls import INFINITY, ONE, Tails, log_power


def log_density(k: int, p: arb) -> arb:
    return p.log() + log_power(log_failure(p), k)


def tails(k: int, p: arb) -> Tails:
    log_upper = (k + 1) * log_failure(p)
    return -log_upper.expm1(), log_upper.exp()


def log_failure(p: arb) -> arb:
    return -INFINITY if p == ONE else (-p).log1p()
