"""A one-sided test, read through the two-sided one that the referee knows."""

from collections.abc import Iterator

import numpy as np

from crosscheck.calls.recognition.reading import Reading, require

TWO_SIDED = ("two-sided", "two.sided")
_FINITE_END = {"greater": "lower", "less": "upper"}


def sided(reading: Reading, side: object, lean: float = 0.0) -> Iterator[Reading]:
    """`reading` is made as if the test were two-sided. `lean` is positive if the data favour "greater".

    The statistic's law is symmetric, so a tail is half the two-sided p-value, or 1 less that half.
    """
    if side in TWO_SIDED:
        yield reading
        return
    require(side in _FINITE_END, f"alternative is {side}")
    end, case = _FINITE_END[str(side)], reading.case
    if "level" in case:  # a one-sided 95% bound is an end of the 90% interval
        require(case["level"] > 0.5 or end not in reading.got, "a one-sided level of 0.5 or less")
        case = case | {"level": 2 * case["level"] - 1} if end in reading.got else case
    if p_values := [name for name in reading.got if name.endswith("p_value")]:
        near = lean > 0 if side == "greater" else lean < 0
        tail = _only(reading, p_values)
        yield tail._replace(stretch=0.5) if near else tail._replace(shift=1.0, stretch=-0.5)
    if others := [name for name in reading.got if name == end or name not in (*p_values, "lower", "upper")]:
        yield _only(reading, others)._replace(case=case)


def ranked(reading: Reading, side: object) -> Iterator[Reading]:
    """As `sided`, for a rank test. Its far tail also holds the observed point, and cannot be had so."""
    if side in TWO_SIDED:
        return sided(reading, side)
    x = reading.case["x"].values
    counted = np.count_nonzero(x)
    greatest = x.size * reading.case["y"].size if "y" in reading.case else counted * (counted + 1) / 2
    lean = reading.got["statistic"] - greatest / 2
    require(lean > 0 if side == "greater" else lean < 0, "a one-sided rank test that the data lean against")
    return sided(reading, side, lean)


def _only(reading: Reading, outputs: list[str]) -> Reading:
    got, fields = {n: reading.got[n] for n in outputs}, {n: reading.fields[n] for n in outputs}
    return reading._replace(got=got, fields=fields)
