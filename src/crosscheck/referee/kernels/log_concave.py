"""Proved quantiles of a log-concave density f, mostly from one or two values of its tail F.

The curvature c = -(log f)'' must change by at most a factor e^r over a distance r. That holds for the
logit of a Beta variable and for the log of a Gamma variable.
"""

from collections.abc import Callable

from flint import arb

from crosscheck.referee.kernels.balls import ONE, Imprecise, goal, unit, up_to

MOST_STEPS = 100

# At a point: F, f, (log f)' and c.
Probe = Callable[[arb], tuple[arb, arb, arb, arb]]


def solve(probe: Probe, p: arb, start: float, floor: float) -> arb:
    """The u with F(u) = p, which is at least about `floor`.

    Far from it the steps are Halley's, on log F. That is concave, so they find the root from any start.
    """
    point, small = arb(start), unit(goal() - 2)
    for _ in range(MOST_STEPS):
        tail, density, slope, curvature = probe(point)
        gap = (p - tail) / density
        if not gap.is_finite():
            break
        step = proved_step(gap, slope, curvature)
        if step is None:
            # More steps cannot help once the gap is mostly its own radius.
            if gap.rel_accuracy_bits() < 4:
                break
            hazard = density / tail
            step = (p / tail).log() / hazard
            bend = step * (slope - hazard) / 2
            if abs(float(bend)) < 0.7:
                step /= ONE + bend
            elif not point + step > floor:
                step = floor - point
        elif step.rad() < 4 * gap.rad() + small or gap.rel_accuracy_bits() < 4:
            return point + step
        point = (point + step.mid()).mid()
    raise Imprecise


def proved_step(gap: arb, slope: arb, curvature: arb) -> arb | None:
    """A ball around the t with ∫ f(u + v) / f(u) dv = gap, from 0 to t. None if t is too far.

    The integral is `damping(t)` (e^(slope t) - 1) / slope. Solving for the t in the exponent gives a map,
    and a ball that it takes into itself holds the root.
    """
    first = _without_curvature(gap, slope)
    bend = curvature * first * first
    if not bend < 0.25:
        return None
    around = arb(first.mid(), 2 * first.rad() + (bend * first).abs_upper())
    step = _without_curvature(gap / damping(around, slope, curvature), slope)
    return step if step.is_finite() and around.contains(step) else None


def damping(t: arb, slope: arb, curvature: arb) -> arb:
    """The mean of e^-q from 0 to t under the weights e^(slope v), where q = c(w) v^2 / 2 for a w in between.

    As 1 - q <= e^-q <= 1 - q + q^2 / 2, it lies in 1 - C t^2 / 6 + [0, (C t^2)^2 / 8], for
    C = c e^(±(1 + |slope|) |t|).
    """
    reach = t.abs_upper()
    bent = curvature * arb(0, (ONE + abs(slope)) * reach).exp()
    far = bent * reach * reach
    return ONE - bent * t * t / 6 + up_to(far * far / 8)


def _without_curvature(gap: arb, slope: arb) -> arb:
    """The t with (e^(slope t) - 1) / slope = gap."""
    z = slope * gap
    if abs(z) < unit(goal() // 2 + 2):  # the slope may be 0
        return gap * (ONE - z / 2 + arb(0, z * z))
    return z.log1p() / slope
