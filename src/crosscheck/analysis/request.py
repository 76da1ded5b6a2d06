"""What a user asks of an analysis, checked once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Self

import numpy as np

from crosscheck.analysis.data import Group
from crosscheck.errors import InputError
from crosscheck.families.bayes.parameters import LEVEL, POINTS, P, prior, trials
from crosscheck.model import Case, Parameter
from crosscheck.model.columns import plain
from crosscheck.tables.numbers import quoted, readings

NAMED_PRIORS = {"flat": (1.0, 1.0), "uniform": (1.0, 1.0), "jeffreys": (0.5, 0.5)}
LEAST_DIGITS, MOST_DIGITS = 4, 12
MOST_CHOICES = 12

Number = float | str
PriorLike = str | tuple[float, float]


@dataclass(frozen=True)
class Prior:
    a: float
    b: float

    @classmethod
    def parse(cls, given: PriorLike) -> Self:
        """From "20,180", "Beta(20, 180)", "jeffreys" or (20, 180)."""
        if isinstance(given, str):
            text = given.strip().lower()
            inner = re.sub(r"^(beta)?\s*\((.*)\)$", r"\2", text)
            parts: Sequence[Number] = NAMED_PRIORS.get(text) or re.split(r"\s*,\s*|\s+", inner.strip())
        else:
            parts = list(given) if isinstance(given, Iterable) else []
        if len(parts) != 2:
            raise InputError(f"a prior is A,B (such as 20,180), flat or jeffreys, not {quoted(str(given))}")
        return cls(
            *(_number(f"the prior's {p.name}", part, p) for p, part in zip(prior(), parts, strict=True))
        )

    @property
    def label(self) -> str:
        return f"Beta({plain(self.a)}, {plain(self.b)})"

    @property
    def phrase(self) -> str:
        kind = {(1, 1): "a flat", (0.5, 0.5): "Jeffreys'"}.get((self.a, self.b), "a")
        return f"{kind} {self.label} prior"

    def with_data(self, group: Group) -> Case:
        return {"k": float(group.successes), "n": float(group.trials), "a": self.a, "b": self.b}

    def updated(self, group: Group) -> tuple[Fraction, Fraction]:
        """The posterior's shapes, exactly, with the prior taken as it was written."""
        return Fraction(repr(self.a)) + group.successes, Fraction(
            repr(self.b)
        ) + group.trials - group.successes

    def shapes(self, group: Group) -> Case:
        """The posterior's shapes as the nearest doubles."""
        return dict(zip("ab", map(float, self.updated(group)), strict=True))


@dataclass(frozen=True)
class Request:
    priors: tuple[Prior, ...]
    levels: tuple[float, ...]
    thresholds: tuple[float, ...]
    future: int | None
    grid: int | None
    coverage: tuple[float, ...]
    masses: bool
    calibration: bool
    digits: int

    @classmethod
    def parse(
        cls,
        *,
        priors: Sequence[PriorLike] = (),
        levels: Sequence[Number] = (),
        thresholds: Sequence[Number] = (),
        future: Number | None = None,
        grid: Number | None = None,
        coverage: Sequence[Number] = (),
        masses: bool = False,
        calibration: bool = False,
        digits: int = LEAST_DIGITS,
    ) -> Self:
        repeated = {"priors": priors, "levels": levels, "thresholds": thresholds, "coverage rates": coverage}
        for name, values in repeated.items():
            if len(values) > MOST_CHOICES:
                raise InputError(f"{len(values)} {name} are too many; the limit is {MOST_CHOICES}")
        return cls(
            tuple(dict.fromkeys(map(Prior.parse, priors or ["flat"]))),
            tuple(dict.fromkeys(_number("level", level, LEVEL) for level in levels or [0.95])),
            tuple(dict.fromkeys(_number("above", rate, P) for rate in thresholds)),
            None if future is None else int(_number("future", future, trials(least=1))),
            None if grid is None else int(_number("grid", grid, POINTS)),
            tuple(dict.fromkeys(_number("coverage", rate, P) for rate in coverage)),
            masses,
            calibration,
            int(_number("digits", digits, trials(least=LEAST_DIGITS, most=MOST_DIGITS))),
        )

    def new_trials(self, group: Group) -> int:
        """How many trials to predict: by default a replicate of the data."""
        return self.future or group.trials or 10


def percent(level: float) -> str:
    return f"{(Decimal(repr(level)) * 100).normalize():f}%"


def _number(name: str, given: Number, parameter: Parameter) -> float:
    found = readings(str(given))
    if not found:
        raise InputError(f"{name} must be a number, not {quoted(str(given))}")
    value = found.get(".", found.get(",", 0.0)) + 0.0
    if not parameter.admits(np.array([value]))[0]:
        share = parameter.domain.high == 1 and 1 < value < 100
        hint = f" (write {plain(value)}% or {value / 100:.10g})" if share else ""
        raise InputError(f"{name} must be {parameter.domain}, not {plain(value)}{hint}")
    return value
