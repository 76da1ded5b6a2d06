"""The far upper tail of a Poisson mixture of Gamma laws, where its sum would have too many terms.

With w = 1 - s, the moment generating function is w^-a exp(mean (1 / w - 1)). Let M(w) be that times
e^(-sx). Then P(X > x + t) <= M(w) e^(-st) for any 0 < w <= 1 (Chernoff). The saddle may lie within
1e-300 of the pole, so even the steering is done in balls.
"""

from flint import acb, arb

from crosscheck.referee.kernels.balls import LN2, ONE, ZERO, Imprecise, goal, unit, up_to

MOST_NODES = 2000


def upper_tail(x: arb, a: arb, mean: arb) -> arb:
    """P(X > x), for x well above the mean, by the trapezoid rule along a vertical line."""
    line = ((a + (a * a + 4 * mean * x).sqrt()) / (2 * x)).mid()
    width = (line / (a + 2 * mean / line).sqrt()).mid()
    drop = (goal() + 4) * LN2 - float(width.log())  # the tail is about M(line) times the width
    gap = (width * (2 * drop) ** 0.5).mid()
    period = (2 * drop / gap).mid() * 1.1
    tolerance = log_transform(line, x, a, mean).exp() * width * unit(goal() + 4)
    return trapezoid(x, a, mean, line, period, tolerance) - up_to(aliases(x, a, mean, line, period, gap))


def log_transform(w: arb, x: arb, a: arb, mean: arb) -> arb:
    return mean / w + x * w - a * w.log() - mean - x


def aliases(x: arb, a: arb, mean: arb, line: arb, period: arb, gap: arb) -> arb:
    """A bound on the terms of `trapezoid` with k other than 0: Chernoff's, at `gap` from the line."""
    if not (gap < line and line + gap < ONE):
        raise Imprecise
    return (
        sum((log_transform(line + side, x, a, mean).exp() for side in (-gap, gap)), ZERO)
        / (gap * period).expm1()
    )


def trapezoid(x: arb, a: arb, mean: arb, line: arb, period: arb, tolerance: arb) -> arb:
    """The sum over all whole k of e^(s k T) P(X > x + k T), for the period T and s = 1 - line.

    By Poisson's formula it is the sum of M(w) / ((1 - w) T) over w = line + 2 pi i j / T. Above a height
    V, |M| stays under |M(V)| min(1, (R / v)^a) with R = |line + iV|, and |1 - w| >= v. So the rest is
    under |M(V)| (log(R / V) + 1 / a) / pi.
    """
    step = 2 * arb.pi() / period
    total, shift = log_transform(line, x, a, mean).exp() / (2 * (ONE - line)), mean + x
    for index in range(1, MOST_NODES):
        w = acb(line, step * index)
        value = (mean / w + x * w - a * w.log() - shift).exp()
        total += (value / (1 - w)).real
        rest = abs(value) * ((abs(w) / w.imag).log() + ONE / a) / arb.pi()
        if not rest.abs_lower() > tolerance:
            break
    return 2 * total / period + arb(0, rest)
