"""The F distribution: X df1 / df2 is the odds of a Beta(df1 / 2, df2 / 2) variable."""

from flint import arb

from crosscheck.referee.kernels import incomplete_beta
from crosscheck.referee.kernels.balls import INFINITY, ONE, ZERO, Tails, log_beta
from crosscheck.referee.kernels.inverse_beta import log_odds
from crosscheck.referee.kernels.unit_densities import Powers, zero_if_one


def log_density(x: arb, df1: arb, df2: arb) -> arb:
    if x.is_zero():
        return ZERO if df1 == 2 else -INFINITY if df1 > 2 else INFINITY
    a, b, odds = df1 / 2, df2 / 2, x * df1 / df2
    # With df1 = 2 the other terms cancel, and the log is as small as x.
    front = ZERO if a == ONE else a * odds.log() - x.log() - log_beta(a, b)

    def powers() -> Powers:
        exact = x.fmpq() * df1.fmpq() / df2.fmpq()
        return [(exact, a.fmpq()), (1 + exact, -a.fmpq() - b.fmpq()), (1 / x.fmpq(), ONE.fmpq())]

    return zero_if_one(front - (a + b) * odds.log1p(), a, b, powers)


def tails(x: arb, df1: arb, df2: arb) -> Tails:
    return incomplete_beta.tails(*shares(x, df1, df2), df1 / 2, df2 / 2)


def inverse(below: arb, above: arb, df1: arb, df2: arb) -> arb:
    return log_odds(below, above, df1 / 2, df2 / 2).exp() * df2 / df1


def shares(x: arb, df1: arb, df2: arb) -> tuple[arb, arb]:
    """The value of that Beta variable, and 1 minus it."""
    total = x * df1 + df2
    return x * df1 / total, df2 / total
