"""The standard normal distribution, on flint's error functions."""

import math
from statistics import NormalDist

from flint import arb

from crosscheck.referee.kernels import incomplete_gamma
from crosscheck.referee.kernels.balls import HALF, ONE, Precision, Tails, goal

rough_quantile = NormalDist().inv_cdf


def rough_score(below: arb, above: arb) -> float:
    """About the quantile, as a double."""
    z = rough_quantile(max(min(float(below), float(above)), math.ulp(0)))
    return z if float(below) <= 0.5 else -z


def log_density(z: arb) -> arb:
    return -(z * z + (2 * arb.pi()).log()) / 2


def tails(z: arb) -> Tails:
    rough = float(z)
    distance = -z if rough < 0 else z
    if abs(rough) < 1000:
        scaled = distance * HALF.sqrt()
        with Precision(goal() + 3):
            far = scaled.erfc() * HALF
    else:  # flint's erfc may give only an upper bound
        far = incomplete_gamma.tails(z * z / 2, HALF)[1] * HALF
    return (far, ONE - far) if rough < 0 else (ONE - far, far)


def quantile(below: arb, above: arb) -> arb:
    """The z with P(Z <= z) = below and P(Z > z) = above; the two are above 0 and add up to 1."""
    if float(below) < float(above):
        return -quantile(above, below)
    return ((below - above).erfinv() if float(above) > 0.25 else (2 * above).erfcinv()) / HALF.sqrt()
