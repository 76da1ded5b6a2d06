"""How much a test compared, so that one that compared little cannot pass."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from crosscheck.errors import CrosscheckError, InputError
from crosscheck.parity.comparing.align import Block, Place, spelled
from crosscheck.parity.comparing.compare import field_names
from crosscheck.parity.values.forms import Atomic, Floats, Labels
from crosscheck.text import one_line, shorten

_MOST_FIELDS = 50  # a longer vector's names label data


@dataclass(frozen=True)
class Parity:
    """What a passing test covered. `replayed` means that R's answers came from the snapshot alone.

    `known` counts the inputs with a known difference.
    """

    examples: int
    compared: int
    both_raised: int
    replayed: bool
    known: int = 0


class ComparisonCounts:
    """An input counts as compared if it gave a value: not an error, nothing at all, or only NA and NaN."""

    def __init__(self, fields: Iterable[str]) -> None:
        self.examples = self.compared = self.both_raised = self.known = 0
        self._known_apart = 0  # where a known difference left no values to compare
        self.turned_down = 0  # inputs that the test wanted, and that filters or `assume` kept from it
        self._errors = ("", "")
        self._present: Counter[Place] = Counter()
        self._blank: Counter[Place] = Counter()
        self._unseen_fields = set(fields)

    def count_errors(self, python: str, r: str) -> None:
        self.examples += 1
        self.both_raised += 1
        self._errors = python, r

    def count_known(self, *, compared: bool) -> None:
        self.known += 1
        self.examples += not compared
        self._known_apart += not compared

    def count_results(self, blocks: list[Block], was_empty: Callable[[str], bool]) -> None:
        """`was_empty` tells the name of an input's column that held no value, and so could give none."""
        self.examples += 1
        parts = [(place, _has_value(items), numeric) for place, items, numeric in _parts(blocks)]
        if any(valued for _, valued, _ in parts):
            self.compared += 1
            for place, valued, numeric in parts:
                self._present[place] += 1
                if numeric and not valued and not (place and was_empty(str(place[-1]))):
                    self._blank[place] += 1
        for place, ours, theirs in blocks if self._unseen_fields else ():
            self._unseen_fields.difference_update(field_names(place, ours), field_names(place, theirs))

    def summary(self, share: float, *, replayed: bool) -> Parity:
        """Raises CrosscheckError unless `share` of the inputs were compared, in every lasting part."""
        wanted = self.examples + self.turned_down
        needed = math.ceil(round(share * wanted, 9))
        cure = f"; the test needs {needed}. Draw inputs that give values, or lower min_compared="
        if not self.compared:
            raise CrosscheckError(f"nothing was compared: {self._losses(wanted)}")
        if self.compared < needed:
            raise CrosscheckError(
                f"only {self.compared} of {wanted} inputs were compared: {self._losses(wanted)}{cure}"
            )
        for place, blank in self._blank.items():
            if self._present[place] == self.compared and self.compared - blank < needed:
                raise CrosscheckError(
                    f"{spelled(place)} was compared on only {self.compared - blank} of {wanted} inputs:"
                    f" it was NA or NaN on {blank}{cure}"
                )
        if self._unseen_fields:
            names = dict.fromkeys(step for place in self._present for step in place if isinstance(step, str))
            raise InputError(
                f"digits names {min(self._unseen_fields)!r}, which no result has"
                + f"; they have {shorten(', '.join(names))}" * bool(names)
            )
        return Parity(self.examples, self.compared, self.both_raised, replayed, self.known)

    def _losses(self, wanted: int) -> str:
        def on(count: int) -> str:
            return f"all {count} inputs" if count == wanted else str(count)

        empty = self.examples - self.compared - self.both_raised - self._known_apart
        python, r = map(one_line, self._errors)
        errors = f"such as {python!r} in Python and {r!r} in R"
        losses = (
            (self.both_raised, f"both sides raised an error on {on(self.both_raised)}, {errors}"),
            (empty, f"the results were empty, NA or NaN on {on(empty)}"),
            (self._known_apart, f"a known difference left nothing to compare on {on(self._known_apart)}"),
            (self.turned_down, f"filters or assume() turned down {on(self.turned_down)}"),
        )
        return "; ".join(text for count, text in losses if count)


def _parts(blocks: list[Block]) -> Iterator[tuple[Place, Sequence[Any], bool]]:
    """Each with whether it is numeric in R. A plain NA, which is logical, is only a placeholder."""
    for place, _, theirs in blocks:
        numeric = theirs.kind == "number"
        if theirs.names and not place and len(theirs.names) <= _MOST_FIELDS:  # c(statistic = ..., p = ...)
            yield from (
                ((name,), [item], numeric) for name, item in zip(theirs.names, theirs.items, strict=True)
            )
        elif theirs.items and (columns := _column_names(theirs)):
            rows = len(theirs.items) // len(columns)
            yield from (
                ((*place, name), theirs.items[at * rows : (at + 1) * rows], numeric)
                for at, name in enumerate(columns)
            )
        elif theirs.items:
            yield place, theirs.items, numeric


def _column_names(vector: Atomic) -> Labels:
    """Those of a matrix such as a table of coefficients, whose columns are fields."""
    names = vector.dimnames[1] if vector.dimnames and len(vector.dimnames) == 2 else None
    return names if names and len(names) <= _MOST_FIELDS else None


def _has_value(items: Sequence[Any]) -> bool:
    return isinstance(items, Floats) or any(item is not None and item == item for item in items)
