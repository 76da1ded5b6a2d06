"""Pairing the numbers of outputs that differ in layout: other labels, a wrapped table, fewer rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crosscheck.lessons.checks.alignment import align
from crosscheck.lessons.checks.value_index import Index, Value
from crosscheck.lessons.checks.values import unrounded
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.outputs import printed_numbers
from crosscheck.lessons.running.record import Outcome


def paired(
    kept: Sequence[Number], fresh: Sequence[Number], outcome: Outcome
) -> Iterator[tuple[Number, Number | None]]:
    """Each stored number, with the fresh one that stands for it, if there is one."""
    pairs, gaps = align(kept, fresh)
    yield from pairs
    spare: dict[float, list[Number]] = {}
    for number in (number for _, news in gaps for number in news):
        spare.setdefault(number.value, []).append(number)
    moved = {old: spare[old.value].pop() for olds, _ in gaps for old in olds if spare.get(old.value)}
    yield from moved.items()
    used = set(moved.values())
    computed = unrounded(outcome.steps)
    aside = "\n".join(step.messages + step.error for step in outcome.steps)
    elsewhere = Index(Value(n.value, "", 0, slack=n.unit / 2) for n in (*fresh, *printed_numbers(aside)))
    for olds, news in gaps:
        olds, news = [old for old in olds if old not in moved], [new for new in news if new not in used]
        for position, old in enumerate(olds):
            like = [new for new in news[:200] if new.whole == old.whole]
            nearest = min(like, key=lambda new: abs(new.value - old.value), default=None)
            slipped = nearest and not old.whole and abs(nearest.value - old.value) < 10 * old.unit
            if len(olds) == len(news) and (len(kept) == len(fresh) or not old.whole):
                yield old, news[position]
            elif not slipped and (found := computed.shown_as(old) or elsewhere.shown_as(old)):
                yield old, replace(old, value=old.value if found[0].number * old.value >= 0 else -old.value)
            else:
                yield old, None if old.whole else nearest
