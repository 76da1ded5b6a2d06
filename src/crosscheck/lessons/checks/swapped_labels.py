"""Numbers that are still printed, but under each other's labels. A renamed label is no fault."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from crosscheck.lessons.checks.alignment import close
from crosscheck.lessons.document import Stored
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.outputs import printed_numbers

_WORD = re.compile(r"(?<![\w<])[^\W\d]\w*")  # not a tibble's <dbl>
_CELL = re.compile(r"[^\s|&#\\]+")
_WIDE_CELL = re.compile(r"[^\s|&#\\]+(?: [^\s|&#\\]+)*")
_MOST_NAMESAKES = 500
Label = tuple[str, str, frozenset[str]]  # the words before a number, its column's heading, and all headings
Pair = tuple[Number, Number | None]


def found(stored: Stored, output: str, pairs: Iterable[Pair]) -> dict[Number, Number]:
    """Each such stored number, with the fresh one that has its label now."""
    old_labels, new_labels = dict(_labels(stored.text, stored.start)), dict(_labels(output, 0))
    if len(old_labels) != len(new_labels):
        return {}
    labelled: dict[Label, list[Number]] = {}
    for number, label in new_labels.items():
        labelled.setdefault(label, []).append(number)
    shared, swapped = set(old_labels.values()) & set(labelled), {}
    for old, new in pairs:
        if new is None or len({old_labels.get(old), new_labels.get(new)} & shared) < 2:
            continue
        namesakes, place = labelled[old_labels[old]], new.span.start
        if len(namesakes) <= _MOST_NAMESAKES and not any(close(old, other) for other in namesakes):
            line = range(output.rfind("\n", 0, place), output.find("\n", place))
            swapped[old] = next((other for other in namesakes if other.span.start in line), namesakes[0])
    return swapped


def _labels(output: str, start: int) -> Iterator[tuple[Number, Label]]:
    numbers, header = printed_numbers(output, start), ""
    places = [number.span.start - start for number in numbers]
    for line in re.finditer(r".+", output):
        here = numbers[bisect_left(places, line.start()) : bisect_left(places, line.end())]
        if not here:
            header = line[0] if _WORD.search(line[0]) else header
            continue
        cells = [cell.start() for cell in _CELL.finditer(output, *line.span())]
        headings = _headings(header, len(cells), len(here))
        row, end, everything = "", line.start(), frozenset(headings)
        for number in here:
            row = " ".join(_WORD.findall(output, end, number.span.start - start)) or row
            end = number.span.end - start
            behind = len(cells) - bisect_right(cells, number.span.start - start)
            yield number, (row, headings[-1 - behind] if behind < len(headings) else "", everything)


def _headings(header: str, cells: int, numbers: int) -> list[str]:
    """None unless there is one for each cell of the row, or for each but the row's own name."""
    splits = (pattern.findall(header) for pattern in (_WIDE_CELL, _CELL))
    fitting = (headings for headings in splits if len(headings) in (cells - 1, cells))
    return min(fitting, key=lambda headings: abs(len(headings) - numbers), default=[])
