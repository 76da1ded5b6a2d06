"""Student's t. T^2 / df is the odds of a Beta(1/2, df / 2) variable."""

import math

from flint import arb

from crosscheck.referee.kernels import incomplete_beta
from crosscheck.referee.kernels.balls import HALF, ONE, ZERO, Tails, log_beta
from crosscheck.referee.kernels.inverse_beta import log_odds
from crosscheck.referee.kernels.normal import rough_score


def log_density(t: arb, df: arb) -> arb:
    return -((df + ONE) * (t * t / df).log1p() + df.log()) / 2 - log_beta(HALF, df / 2)


def tails(t: arb, df: arb) -> Tails:
    square = t * t
    total = square + df
    far = incomplete_beta.tails(square / total, df / total, HALF, df / 2)[1] / 2
    return (far, ONE - far) if t.mid() < 0 else (ONE - far, far)


def quantile(below: arb, above: arb, df: arb) -> arb:
    """The t with P(T <= t) = below and P(T > t) = above; the two are above 0 and add up to 1."""
    inside = below - above
    if inside.mid() < 0:
        return -quantile(above, below, df)
    if inside.is_zero():
        return ZERO
    guess = _guess(rough_score(below, above), float(df))
    return (df * log_odds(inside, 2 * above, HALF, df / 2, guess).exp()).sqrt()


def _guess(z: float, df: float) -> float | None:
    """log(t^2 / df) from the normal quantile: (df - 1/2) log(1 + t^2 / df) is about z^2."""
    square, shape = z * z, df - 0.5
    if df < 1.5 or not 0 < square < 6 * shape:
        return None
    corrected = square / (1 + (square + 3) / (48 * shape * shape + 0.4 * square * square + 100)) ** 2
    return math.log(math.expm1(corrected / shape))
