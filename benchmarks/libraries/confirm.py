"""A second opinion on a fault, from mpmath and the textbook formulas of the referee's tests."""

import runpy
import signal
from pathlib import Path

import mpmath as mp
from mpmath import mpf

from crosscheck.model import Quantity

FORMULAS = runpy.run_path(str(Path(__file__).parents[2] / "tests/referee/textbook.py"))["FORMULAS"]
SECONDS = 2  # of processor time
CLOSE = mpf("1e-15")
LARGE = 1e4
KERNELS = {  # the tails as those of a gamma (x, shape) or a Beta (x, a, b), and whether they swap
    "gamma": (lambda x, shape, scale: (x / scale, shape), False),
    "chisq": (lambda x, df: (x / 2, df / 2), False),
    "poisson": (lambda k, mean: (mean, k + 1), True),
    "beta": (lambda x, a, b: (x, a, b), False),
    "f": (lambda x, m, n: (m * x / (m * x + n), m / 2, n / 2), False),
    "binom": (lambda k, n, p: (p, k + 1, n - k), True),
    "nbinom": (lambda k, size, p: (p, size, k + 1), False),
}


def confirms(quantity: Quantity, case: dict[str, float], right: str, got: str) -> bool | None:
    """Whether mpmath has the referee's value, and not the library's. None if it cannot compute one."""

    def give_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        with mp.workdps(150):
            first, *parameters = (mpf(case[name]) for name in quantity.names)
            value, margin = mpf(right), abs(mpf(right)) * CLOSE
            if abs(mpf(got) - value) <= 2 * margin:
                return False
            if quantity.function.endswith("quantile"):
                return _is_quantile(quantity, first, parameters, value, margin)
            return abs(_value(quantity, first, parameters) - value) <= margin
    except (TimeoutError, ArithmeticError, ValueError, TypeError, mp.libmp.NoConvergence):
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _tails(family: str, x: mpf, parameters: list[mpf]) -> tuple[mpf, mpf]:
    if family in ("binom", "poisson", "geom", "nbinom") and x < 0:
        return mpf(0), mpf(1)
    if family == "binom" and x >= parameters[0]:
        return mpf(1), mpf(0)
    if family in KERNELS:
        kernel, swap = KERNELS[family]
        point, *shapes = kernel(x, *parameters)
        if min(shapes) > LARGE:
            return _integrated(point, *shapes)[:: -1 if swap else 1]
    return FORMULAS[family][1](x, *parameters)


def _integrated(x: mpf, a: mpf, b: mpf | None = None) -> tuple[mpf, mpf]:
    """The density's integral from x away from the mean. With large shapes, mpmath's series are too slow."""
    if b is None:
        density, shapes, mean, sd = FORMULAS["gamma"][0], (a, 1), a, mp.sqrt(a)
    else:
        density, shapes, mean, sd = FORMULAS["beta"][0], (a, b), a / (a + b), mp.sqrt(a * b / (a + b) ** 3)
    step = sd / max(1, abs(x - mean) / sd) * (-1 if x < mean else 1)
    with mp.workdps(40):
        height = density(x, *shapes)
        area = mp.quad(lambda t: density(x + t * step, *shapes) / height, [0, 1, 4, 16, 60], maxdegree=4)
    far = area * height * abs(step)
    return (far, 1 - far) if x < mean else (1 - far, far)


def _value(quantity: Quantity, x: mpf, parameters: list[mpf]) -> mpf:
    if quantity.function.endswith("density"):
        value = FORMULAS[quantity.family][0](x, *parameters)
        return mp.log(value) if quantity.function == "log_density" else value
    tail, other = _tails(quantity.family, x, parameters)[:: -1 if quantity.function.endswith("sf") else 1]
    if not quantity.function.startswith("log"):
        return tail
    return mp.log(tail) if tail < other else mp.log1p(-other)


def _is_quantile(quantity: Quantity, p: mpf, parameters: list[mpf], x: mpf, margin: mpf) -> bool:
    """The tail passes p between the points next to x."""
    side = int(quantity.function == "upper_quantile")
    points = (x - 1, x) if quantity.names[0] == "q" else (x - margin, x + margin)
    before, after = (_tails(quantity.family, point, parameters)[side] for point in points)
    return before > p >= after if side else before < p <= after
