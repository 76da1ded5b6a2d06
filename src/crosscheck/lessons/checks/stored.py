"""Stored output against fresh output, number by number."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crosscheck.lessons.checks import messages, other_layout, swapped_labels
from crosscheck.lessons.checks.alignment import align, close
from crosscheck.lessons.checks.value_index import Index
from crosscheck.lessons.checks.values import Correction, unrounded
from crosscheck.lessons.document import Chunk, Document, Span, Stored, blank
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.outputs import is_word, meaning, printed_numbers, printed_results, wording
from crosscheck.lessons.reading.pasted import shows_error
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import RESTS_ON_FAILURE, Outcome, Run, Trust
from crosscheck.text import one_line, shorten

_NOISE = (1e-19, 1e-13)  # what is left when doubles of ordinary size cancel
_MOST_CORRECTIONS = 500
_WORD = re.compile(r"[^\W\d_]{2,}")
_ASKS_FORMAT = re.compile(r"is_(?:latex|html)_output|pandoc[._]to")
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
            unseen = max((printed_numbers(one.text) for one in (stored, *stored.others)), key=len)
            unseen = [] if stored.guess == "comments" else unseen
            left_out.setdefault("its code failed", []).extend(place.start for _ in unseen)
            continue
        source = document.body[slice(*place)]
        for file, (number, status, fresh, cause) in _of_each_rendering(stored, item.code, outcome, place):
            detail = f"a fresh run prints {fresh.text}" if fresh and status is Status.STALE else ""
            if file and status is Status.STALE:
                detail = f"{file} has {number.text}; {detail or 'a fresh run does not'}"
            span = place if file else number.span
            right = fresh.text if fresh else None
            claims.append(
                document.claim(
                    span, Kind.OUTPUT, status, text=number.text, right=right, cause=cause, detail=detail
                )
            )
            if cause and status is Status.UNCHECKED:
                left_out.setdefault(cause, []).append(span.start)
            replaced = cause == "stale" and not number.whole and len(corrections) < _MOST_CORRECTIONS
            if fresh and replaced and not is_word(fresh):
                behind = unrounded(outcome.steps).shown_as(fresh)
                value = next((v.number for v in behind if v.number != fresh.value), fresh.value)
                corrections.append(Correction(number.value, number.unit / 2, value, status, "stale", source))
    notes = [
        note
        for cause, places in left_out.items()
        for note in document.not_compared("stored number", cause, places)
    ]
    return claims, corrections, notes


def _of_each_rendering(
    stored: Stored, code: str, outcome: Outcome, place: Span
) -> Iterator[tuple[str, Ruling]]:
    """With the file that holds it. What an earlier rendering has alike is not said again."""
    said: Counter[tuple[float | str, Status]] = Counter()
    for one in (stored, *stored.others):
        rulings = _rulings(one, outcome) if one is stored else _rendered_otherwise(one, code, outcome)
        here: Counter[tuple[float | str, Status]] = Counter()
        for ruling in (*rulings, *messages.compared(one.messages, outcome, place)):
            key = ruling[0].text if is_word(ruling[0]) else ruling[0].value, ruling[1]
            here[key] += 1
            if here[key] > said[key]:
                yield one.elsewhere, ruling
        said |= here


def _rendered_otherwise(stored: Stored, code: str, outcome: Outcome) -> Iterator[Ruling]:
    """It may show more than the fresh output does, so it is stale only where the two are laid out alike."""
    if stored.rich and any(step.rich for step in outcome.steps):
        outcome = replace(outcome, steps=tuple(replace(step, output=step.rich) for step in outcome.steps))
    texts = stored.text, "\n".join(step.output for step in outcome.steps)
    same_words = wording(texts[0]) == wording(texts[1])
    same_decimals = len({sum(not number.whole for number in printed_numbers(text)) for text in texts}) == 1
    for old, status, new, cause in _rulings(stored, outcome):
        paired = new and (is_word(new) or not close(old, new))
        alike = same_words or (same_decimals and not old.whole)
        if status is Status.STALE and (not (paired and alike) or _ASKS_FORMAT.search(code)):
            yield old, Status.UNCHECKED, None, f"{stored.elsewhere or 'its HTML'} may show other things"
        else:
            yield old, status, new, cause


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
    else:
        yield from _against_fresh(stored, kept, outcome)


def _against_fresh(stored: Stored, kept: Sequence[Number], outcome: Outcome) -> Iterator[Ruling]:
    trust: dict[Number, Trust] = {}
    output = ""
    for step in outcome.steps:
        trust |= dict.fromkeys(printed_results(step.output, len(output)), step.trust)
        output += step.output + "\n"
    fresh = [result for result in trust if not is_word(result)]
    words = wording(stored.text), wording(output)
    in_step = words[0] == words[1] and len(words[0]) == len(trust) + 1
    pairs = list(_in_step(stored, list(trust)) if in_step else other_layout.paired(kept, fresh, outcome))
    swapped = swapped_labels.found(stored, output, pairs)
    unlabelled = not stored.guess and not any(map(any, words))  # else a whole number may be a row's label
    worst, cut_short = outcome.trust, any(step.cut_short for step in outcome.steps)
    skipped, computed = any(step.skipped for step in outcome.steps), unrounded(outcome.steps)
    for old, new in pairs:
        level = trust.get(new, worst) if new else worst
        if level in _UNREPEATABLE:
            status, cause = _UNREPEATABLE[level]
            yield old, status, None, cause
        elif old in swapped and trust.get(swapped[old], worst) < Trust.UNSEEDED and new and close(old, new):
            yield old, Status.STALE, swapped[old], "labels swapped"
        elif new and _same(old, new, computed):
            yield old, Status.MATCHED, new, None
        elif cut_short:
            yield old, Status.NOT_RUN, None, "one statement prints over 1 MB, and the rest is not compared"
        elif outcome.lacks_package and not in_step:
            yield old, Status.NOT_RUN, None, "printed otherwise, perhaps for want of a package"
        elif new and _is_noise(old, new):
            yield old, Status.UNCHECKED, None, "rounding noise"
        elif new or (trust and (unlabelled or not old.whole) and not skipped):
            yield old, Status.STALE, new, "stale"
        else:
            status, cause = _why_gone(stored, outcome)
            yield old, status, None, cause


def _why_gone(stored: Stored, outcome: Outcome) -> tuple[Status, str]:
    error = next((step.error for step in outcome.steps if step.error), "")
    if error and not stored.guess and not shows_error(stored.text):
        return Status.NOT_RUN, f"its code may fail, and now does: {shorten(one_line(error), 200)}"
    return Status.UNCHECKED, "a fresh run prints nothing in its place"


def _in_step(stored: Stored, fresh: Sequence[Number]) -> Iterator[tuple[Number, Number]]:
    """A word that is still the same is left out, since only numbers are counted."""
    for old, new in zip(printed_results(stored.text, stored.start), fresh, strict=True):
        if not is_word(old) or meaning(old) != meaning(new):
            yield old, new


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
