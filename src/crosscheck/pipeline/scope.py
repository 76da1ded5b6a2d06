"""The cases that a check may send: those that its dtype can hold, in the domain that the code claims."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from crosscheck import cases as sources
from crosscheck.errors import InputError
from crosscheck.judge.regions import Region
from crosscheck.model import Cases, Mask, Quantity
from crosscheck.model.columns import distinct, holds_samples, join, size, take
from crosscheck.model.dtypes import FLOAT64, Dtype
from crosscheck.model.generator import CaseSource
from crosscheck.model.regimes import Regime

_DRAWS = 30  # before a sweep makes do with the cases that it has
_FRUITLESS_DRAWS = 8
_LEAST_DRAWN = 50
_NUMBER = r"([-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)"


@dataclass(frozen=True)
class Scope:
    dtype: Dtype = FLOAT64
    where: Region | None = None
    """A condition binds the quantities that have its feature."""
    where_text: str = ""

    @classmethod
    def of(cls, quantities: Sequence[Quantity], dtype: Dtype, where: str | None) -> Self:
        if where is None:
            return cls(dtype)
        if not isinstance(where, str):
            raise InputError(f"where: a region is text such as 'n <= 170, a >= 1', not {where!r}")
        names = dict.fromkeys(name for quantity in quantities for name in quantity.feature_names)
        try:
            return cls(dtype, Region.parse(_closed(where, dtype), list(names)), " ".join(where.split()))
        except (InputError, ValueError) as error:
            raise InputError(f"where: {error}") from None

    @property
    def narrows(self) -> bool:
        return self.where is not None or self.dtype != FLOAT64

    def claims(self, quantity: Quantity, cases: Cases) -> Mask:
        """Which cases lie in `where`."""
        if self.where is None:
            return np.ones(size(cases), dtype=bool)
        with np.errstate(all="ignore"):
            features = quantity.features(cases)
        return np.any([box.contains(features) for box in self._boxes(quantity)], axis=0)

    def contains(self, quantity: Quantity, cases: Cases) -> Mask:
        """Which generated cases may be sent as they are."""
        inside = self.claims(quantity, cases)
        if self.dtype == FLOAT64:
            return inside
        own = {}
        with np.errstate(all="ignore"):
            for name, rounded in self.dtype.rounded_cases({n: cases[n] for n in quantity.names}).items():
                inside &= rounded == cases[name]
                own[name] = rounded if holds_samples(rounded) else rounded.astype(self.dtype.name)
                if not holds_samples(rounded):
                    least, most = self.dtype.rounded([self.dtype.zero, 1 / self.dtype.zero])
                    inside &= (rounded == 0) | ((np.abs(rounded) >= least) & (np.abs(rounded) <= most))
            for rule in quantity.generator.rules:  # such as an exact difference, in the dtype's arithmetic
                inside &= rule.holds(own)
            return inside & quantity.admits(cases)

    def fit(self, quantity: Quantity, cases: Cases) -> Cases:
        """Generated cases, rounded, without those that may not be sent."""
        if not self.narrows:
            return cases
        rounded = self.dtype.rounded_cases(cases)
        return take(rounded, self.contains(quantity, rounded))

    def drawn_as(self, regime: Regime) -> Regime:
        """The regime for the generators, whose tails end where the dtype does."""
        return replace(regime, zero=max(regime.zero, self.dtype.zero), tail=max(regime.tail, self.dtype.zero))

    def fixed(self, quantity: Quantity, regime: Regime, *, with_fixtures: bool = True) -> Cases:
        cases = sources.fixed(quantity, self.drawn_as(regime), with_fixtures=with_fixtures)
        return distinct(self.fit(quantity, cases)) if self.narrows else cases

    def sweep(self, quantity: Quantity, regime: Regime, rng: np.random.Generator, count: int) -> Cases:
        """`count` random cases, or fewer if the scope leaves hardly any."""
        source = CaseSource(quantity, self.drawn_as(regime), rng)
        if not self.narrows:
            return source.sweep(count)
        found = []
        for draws in range(1, _DRAWS + 1):
            drawn = source.sweep(max(count, _LEAST_DRAWN))
            if self.where is not None:
                strays = take(drawn, ~self.claims(quantity, drawn))
                moved = [_moved_into(box, source, strays) for box in self._boxes(quantity)]
                drawn = join([drawn, *moved])
            found.append(self.fit(quantity, take(drawn, rng.permutation(size(drawn)))))
            cases = distinct(join(found))
            if size(cases) >= count or (draws == _FRUITLESS_DRAWS and not size(cases)):
                break
        return take(cases, slice(count))

    def _boxes(self, quantity: Quantity) -> list[Region]:
        """Their ends are rounded as the cases are, so that `p = 0.1` still holds one."""
        assert self.where is not None
        names = quantity.feature_names
        return [
            Region({n: tuple(self.dtype.rounded(ends)) for n, ends in box.ranges.items() if n in names})
            for box in self.where.boxes
        ]


EVERYTHING = Scope()


def _closed(region: str, dtype: Dtype) -> str:
    """Libraries state open ends, as in `0 < p < 1`. They move in by a last place, to be a closed region."""

    def past(found: re.Match[str], towards: float) -> str:
        return repr(dtype.after(float(found[1]), towards))

    region = re.sub(rf"(?<![\w.+/-]){_NUMBER} *<(?!=)", lambda found: f"{past(found, math.inf)} <=", region)
    region = re.sub(rf"< *{_NUMBER}", lambda found: f"<= {past(found, -math.inf)}", region)
    return re.sub(rf"> *{_NUMBER}", lambda found: f">= {past(found, math.inf)}", region)


def _moved_into(box: Region, source: CaseSource, cases: Cases) -> Cases:
    """New cases whose parameters lie in the box. A narrow one would hardly be met by chance."""
    pins = {}
    for parameter in source.quantity.parameters:
        if parameter.name in box.ranges and size(cases):
            domain, values = parameter.domain, cases[parameter.name]
            low, high = ends = np.clip(box.ranges[parameter.name], *domain.span(source.regime))
            start, stop = domain.to_line(ends)
            # A third are spread evenly, and the others over the sizes; some fall on the ends.
            shares = np.clip(source.rng.uniform(-0.05, 1.05, len(values)), 0, 1)
            even = source.rng.random(len(values)) < 1 / 3
            fresh = np.where(
                even, low + (high - low) * shares, domain.from_line(start + (stop - start) * shares)
            )
            pins[parameter.name] = np.where(
                (values >= low) & (values <= high), values, np.clip(fresh, low, high)
            )
    moved = source.pin(pins) if pins else cases
    return take(moved, source.quantity.may_send(moved))
