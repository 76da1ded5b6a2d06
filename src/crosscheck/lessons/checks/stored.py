"""Stored output against fresh output, number by number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crosscheck.lessons.checks.alignment import align, close
from crosscheck.lessons.checks.value_index import Index, Value
from crosscheck.lessons.checks.values import Correction, unrounded
from crosscheck.lessons.document import Chunk, Document, Stored, blank
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.outputs import printed_numbers, wording
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import RESTS_ON_FAILURE, Outcome, Run, Trust

_NOISE = (1e-19, 1e-13)  # what is left when doubles of ordinary size cancel
_MOST_CORRECTIONS = 500
_WORD = re.compile(r"[^\W\d_]{2,}")
_UNREPEATABLE = {
    Trust.UNSEEDED: (Status.UNCHECKED, "differs from run to run (no seed, or the clock)"),
    Trust.BROKEN: (Status.NOT_RUN, RESTS_ON_FAILURE),
}
Ruling = tuple[Number, Status, Number | None, str | None]


def check(document: Document, run: Run) -> tuple[list[Claim], list[Correction], list[str]]:
    """The claims, the values that are out of date, and notes on what was not compared."""
    claims: list[Claim] = []
    corrections: list[Correction] = []
    left_out: dict[str, list[int]] = {}
    for item, outcome in run.items():
        if not (stored := item.stored):
            continue
        place = item.span_at() if isinstance(item, Chunk) else item.span
        if outcome.failure:
            unseen = [] if stored.guess == "comments" else printed_numbers(stored.text)
            left_out.setdefault("its code failed", []).extend(place.start for _ in unseen)
            continue
        source = document.body[slice(*place)]
        for number, status, fresh, cause in _rulings(stored, outcome):
            detail = f"a fresh run prints {fresh.text}" if fresh and status is Status.STALE else ""
            if stored.elsewhere and status is Status.STALE:
                detail = f"{stored.elsewhere} has {number.text}; {detail or 'a fresh run does not'}"
            span = place if stored.elsewhere else number.span
            right = fresh.text if fresh else None
            claims.append(
                document.claim(
                    span, Kind.OUTPUT, status, text=number.text, right=right, cause=cause, detail=detail
                )
            )
            if cause and status is Status.UNCHECKED:
                left_out.setdefault(cause, []).append(span.start)
            if fresh and status is Status.STALE and not number.whole and len(corrections) < _MOST_CORRECTIONS:
                behind = unrounded(outcome.steps).shown_as(fresh)
                value = next((v.number for v in behind if v.number != fresh.value), fresh.value)
                corrections.append(Correction(number.value, number.unit / 2, value, status, "stale", source))
    notes = [
        note
        for cause, places in left_out.items()
        for note in document.not_compared("stored number", cause, places)
    ]
    return claims, corrections, notes


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text))


def _reads_as_output(stored: Stored, printed: str) -> bool:
    """Whether a block that the author may have typed has the words of the output, or else its numbers."""
    words, kept, fresh = _words(stored.text), printed_numbers(stored.text), printed_numbers(printed)
    if not fresh or 2 * len(words & _words(printed)) < len(words):
        return False
    return bool(words) or len(kept) == len(fresh) or bool(align(kept, fresh)[0])


def _rulings(stored: Stored, outcome: Outcome) -> Iterator[Ruling]:
    printed = "\n".join(step.output for step in outcome.steps)
    if stored.guess == "comments":
        known = _words(printed)
        lines = [line if _words(line) <= known else blank(line) for line in stored.text.split("\n")]
        stored = replace(stored, text="\n".join(lines))
        if not _reads_as_output(stored, printed):
            return
    kept = printed_numbers(stored.text, stored.start)
    if outcome.passed_over or (stored.guess and not _reads_as_output(stored, printed)):
        reason = (
            "its code is not run"
            if outcome.passed_over
            else "it does not read as the output of the code above"
        )
        yield from ((number, Status.UNCHECKED, None, reason) for number in kept)
        return
    fresh: list[Number] = []
    trust: dict[Number, Trust] = {}
    output = ""
    for step in outcome.steps:
        numbers = printed_numbers(step.output, len(output))
        fresh += numbers
        trust |= dict.fromkeys(numbers, step.trust)
        output += step.output + "\n"
    in_step = len(kept) == len(fresh) and wording(stored.text) == wording(output)
    pairs = zip(kept, fresh, strict=True) if in_step else _loosely(kept, fresh, outcome)
    worst, cut_short = outcome.trust, any(step.cut_short for step in outcome.steps)
    computed = unrounded(outcome.steps)
    for old, new in pairs:
        level = trust.get(new, worst) if new else worst
        if level in _UNREPEATABLE:
            status, cause = _UNREPEATABLE[level]
            yield old, status, None, cause
        elif new and _same(old, new, computed):
            yield old, Status.MATCHED, new, None
        elif cut_short:
            yield old, Status.NOT_RUN, None, "one statement prints over 1 MB, and the rest is not compared"
        elif outcome.lacks_package and not in_step:
            yield old, Status.NOT_RUN, None, "printed otherwise, perhaps for want of a package"
        elif new and _is_noise(old, new):
            yield old, Status.UNCHECKED, None, "rounding noise"
        elif new or (fresh and not old.whole and not any(step.skipped for step in outcome.steps)):
            yield old, Status.STALE, new, "stale"
        else:
            yield old, Status.UNCHECKED, None, "a fresh run prints nothing in its place"


def _same(old: Number, new: Number, computed: Index) -> bool:
    if not close(old, new):
        return False
    if old.unit >= new.unit or abs(old.value - new.value) <= 1e-12 * abs(new.value):
        return True
    # The stored number has the more digits, so only an unrounded value can confirm them.
    return bool(computed.shown_as(old))


def _is_noise(old: Number, new: Number) -> bool:
    tiny = all(number.value == 0 or _NOISE[0] < abs(number.value) < _NOISE[1] for number in (old, new))
    return tiny and not (old.unit == new.unit and abs(old.value - new.value) < 10 * old.unit)


def _loosely(
    kept: Sequence[Number], fresh: Sequence[Number], outcome: Outcome
) -> Iterator[tuple[Number, Number | None]]:
    """Pair the numbers of outputs that differ in layout: other labels, a wrapped table, fewer rows."""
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
