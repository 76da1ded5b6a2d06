"""The Cauchy distribution."""

from flint import arb

from crosscheck.referee.kernels.balls import ONE, Tails


def log_density(x: arb, location: arb, scale: arb) -> arb:
    return -(arb.pi() * (scale + (x - location) ** 2 / scale)).log()


def tails(x: arb, location: arb, scale: arb) -> Tails:
    far = arb.atan2(scale, abs(x - location)) / arb.pi()
    return (far, ONE - far) if x < location else (ONE - far, far)


def inverse(below: arb, above: arb, location: arb, scale: arb) -> arb:
    tail = below if below < above else above
    # The median and the quartiles are the only rational quantiles, so the only ones that can be 0.
    distance = 2 - 4 * tail if tail in (0.25, 0.5) else tail.cot_pi()
    return location + scale * (-distance if below < above else distance)
