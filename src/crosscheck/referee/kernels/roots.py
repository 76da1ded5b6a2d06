"""Proved roots of monotone functions, over the reals and over whole numbers."""

from collections.abc import Callable

from flint import arb

from crosscheck.referee.kernels.balls import Imprecise, goal, unit

MOST_STEPS = 100


def newton(probe: Callable[[arb], tuple[arb, arb]], slope: Callable[[arb], arb], start: arb) -> arb:
    """A ball around the only root of g. `probe(u)` gives g(u) and a step towards the root.

    `slope` encloses g' over a ball. Steps prove nothing; the proof is one interval Newton step:
    if u - g(u) / g'(U) lies in a ball U around u, it holds a root, by the mean value theorem.
    """
    point, small = start.mid(), unit(goal())
    for _ in range(MOST_STEPS):
        value, step = probe(point)
        if not step.is_finite():
            break
        # More steps cannot help once the value is mostly its own radius.
        stalled = value.rel_accuracy_bits() < 4
        if stalled or step * step < small:
            around = arb(point, 2 * step.abs_upper() + small)
            root = point - value / slope(around)
            if root.is_finite() and around.contains(root):
                if stalled or root.rad() < 4 * step.rad() + small:
                    return root
            elif stalled:
                break
        point = (point + step.mid()).mid()
    raise Imprecise


def least(holds: Callable[[int], bool], low: int, high: int, guess: float) -> int:
    """The least k from low to high at which a monotone condition holds. It is taken to hold at high.

    The search gallops away from the guess and then bisects, so a bad guess costs only a logarithm.
    """
    probe, stride = round(min(max(guess, low), high - 1)), 1
    while low < high:
        if holds(probe):
            high, probe = probe, probe - stride
        else:
            low, probe = probe + 1, probe + stride
        stride *= 2
        if not low <= probe < high:
            probe = (low + high) // 2
    return low
