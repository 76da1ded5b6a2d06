"""The values in one statement's record, and which of them are results."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from crosscheck.lessons.checks.value_index import Index, Value, scales
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.outputs import printed_numbers
from crosscheck.lessons.running.record import Step, Trust

_SMALL = 4  # a vector this short is a result even if it is never printed
_LOOP = 12  # code that gives values more often than this in one statement is a loop's working
_MOST_OF_A_LOOP = 200
_PART = re.compile(r"[.$][^\W\d]\w*(?![\w(.])|\.\w+(?=\.\w+(?![\w(]))")  # deep parts are an object's working
_FIRST_ROWS = re.compile(r"\b(?:head|tail|glimpse|str)\(\w*\)$")
_LONG_OUTPUT = 150  # numbers; more than that is a listing of data


def vectors(step: Step, start: int, rounded: set[float], lines: Sequence[str]) -> Iterator[list[Value]]:
    """Those that it computes, and then those that are known only as printed."""
    printed = printed_numbers(step.output)
    source = lines[step.line] if step.line < len(lines) else ""
    listing = len(printed) > _LONG_OUTPUT or bool(_FIRST_ROWS.search(source))
    computed = [(label, [n for n in numbers if n not in rounded]) for label, numbers in _without_loops(step)]
    index = Index(Value(n, "", 0) for _, numbers in computed for n in numbers if printed)
    shown: dict[float, int] = {}
    only_printed = []
    for number in printed:
        behind = index.shown_as(number) or (index.shown_as(number, 100) if number.percent else [])
        if number.whole:
            behind = [value for value in behind if abs(value.number) == abs(number.value)]
        if number.digits > 1 or len(behind) == 1:
            shown = dict.fromkeys((value.number for value in behind), number.span.start) | shown
        if not behind and number.value not in rounded:
            only_printed.append(number)
    for label, numbers in computed:
        size = len(numbers)
        small = size <= _SMALL and len(_PART.findall(label)) <= 1
        vector = Value(0, label, start, step.trust, among=size, statement=step.line, output=step.output)
        yield [
            vector._replace(number=n, shown=True, salient=small or not listing, printed_at=shown[n])
            if n in shown
            else Value(n, label, start, step.trust, salient=small, among=size, statement=step.line)
            for n in numbers
        ]
    yield as_printed(only_printed, source, start, step, listing=listing)


def as_printed(
    numbers: Sequence[Number], source: str, start: int, step: Step, *, listing: bool = False
) -> list[Value]:
    salient = not listing and len(numbers) <= _LONG_OUTPUT
    printed = Value(
        0, source, start, step.trust, shown=True, salient=salient, statement=step.line, output=step.output
    )
    return [
        printed._replace(
            number=n.value / scale, slack=0 if n.whole else n.unit / 2 / scale, printed_at=n.span.start
        )
        for n in numbers
        for scale in scales(n)[:1]
    ]


def _without_loops(step: Step) -> Iterator[tuple[str, list[float]]]:
    """A loop's many answers count as one long vector."""
    by_label: dict[str, list[list[float]]] = {}
    for label, numbers in step.values:
        by_label.setdefault(label, []).append(numbers)
    for label, passes in by_label.items():
        if len(passes) > _LOOP:
            yield label, [n for numbers in passes[:_MOST_OF_A_LOOP] for n in numbers][:_MOST_OF_A_LOOP]
        else:
            yield from ((label, numbers) for numbers in passes)


def intervals(vectors: Sequence[list[Value]]) -> Iterator[tuple[Value, Value]]:
    """Pairs that may be an interval's ends: out of one short vector, or computed one after the other."""
    scalars = list({vector[0].number: vector[0] for vector in vectors if len(vector) == 1}.values())
    pairs = [pair for vector in vectors if len(vector) <= 3 for pair in combinations(vector, 2)]
    for lower, upper in (*pairs, *pairwise(scalars)):
        repeatable = max(lower.trust, upper.trust) <= Trust.SEEDED
        if repeatable and lower.number < upper.number and not upper.number.is_integer():
            yield lower, upper
