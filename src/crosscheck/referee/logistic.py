"""The logistic distribution."""

from flint import arb

from crosscheck.referee.kernels.balls import ONE, Tails


def log_density(x: arb, location: arb, scale: arb) -> arb:
    z = abs(x - location) / scale
    return -z - (scale * (ONE + (-z).exp()) ** 2).log()


def tails(x: arb, location: arb, scale: arb) -> Tails:
    odds = (-abs(x - location) / scale).exp()
    far, near = odds / (ONE + odds), ONE / (ONE + odds)
    return (far, near) if x < location else (near, far)


def inverse(below: arb, above: arb, location: arb, scale: arb) -> arb:
    return location + scale * (below / above).log()
