"""Two numbers whose sum, difference, product or ratio meets a limit exactly."""

import math
from fractions import Fraction
from random import Random

RELATIONS = ("sum", "difference", "product", "ratio", "inverse ratio")
_ROUND = (1, 2, 4, 5, 8, 10, 16, 20, 25, 40, 50, 80, 100, 200, 250, 400, 500, 1000)


def firsts(relation: str, limit: float, whole: bool, random: Random) -> list[float]:
    """Numbers that are likely to have a partner."""
    if relation == "sum":
        return [round(limit * random.random(), None if whole or limit > 4 else 2) for _ in range(4)]
    if relation.endswith("ratio"):
        fraction = Fraction(limit).limit_denominator(1000)
        part = fraction.numerator if relation == "ratio" else fraction.denominator
        return [part * times for times in (1, 2, 3, 4, 5, 7, 10, 25)]
    return [*_ROUND, *(1 / size for size in _ROUND)]


def partner(relation: str, limit: float, first: float) -> float:
    if relation == "sum":
        exact = limit - first
    elif relation == "difference":
        exact = first + limit if first % 2 < 1 else first - limit
    elif relation == "inverse ratio":
        exact = first * limit
    else:
        exact = (limit / first if first else math.nan) if relation == "product" else first / limit
    return float(f"{exact:.14g}")
