"""R against Python: the two sides of an example, or two files that are twins."""

from collections.abc import Iterator, Sequence
from itertools import product

from crosscheck.lessons.checks.alignment import Gap, align, close
from crosscheck.lessons.checks.sides import Side, side
from crosscheck.lessons.document import NAMES, Chunk, Document
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.outputs import is_word, meaning
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import Run

# Two optimisers, or two integrators, agree to about here.
_AGREEMENT = 1e-6
_SHORT = 12


def check(document: Document, run: Run) -> tuple[list[Claim], list[str]]:
    """The claims, and notes on what was not compared."""
    examples: dict[int, list[Chunk]] = {}
    for chunk in document.chunks:
        if chunk.tabs is not None:
            examples.setdefault(chunk.tabs, []).append(chunk)
    claims: list[Claim] = []
    left_out: dict[str, list[int]] = {}
    for chunks in (chunks for chunks in examples.values() if len({chunk.language for chunk in chunks}) == 2):
        sides = side(document, run, "r", chunks), side(document, run, "python", chunks)
        found = list(compare(*sides))
        claims += found
        if reason := why_not_compared(*sides, found):
            left_out.setdefault(reason, []).append(chunks[0].start)
    return claims, [
        note
        for reason, places in left_out.items()
        for note in document.not_compared("R and Python example", reason, places)
    ]


def why_not_compared(r: Side, python: Side, claims: Sequence[Claim]) -> str:
    """Empty if all that both sides print was compared."""
    if not (r.complete and python.complete):
        return "some of its code failed, is switched off or draws at random"
    if not claims and (r.places or python.places):
        return "the two sides print no number that lines up"
    alone = [
        sum(not n.whole and not _accounted_for(n, own, other) for n in own.places)
        for own, other in ((r, python), (python, r))
    ]
    return (
        "each side prints numbers that the other does not"
        if min(alone) > sum(c.finding for c in claims)
        else ""
    )


def compare(r: Side, python: Side) -> Iterator[Claim]:
    """Claims on the Python side."""
    pairs, gaps = _aligned(r, python)
    for theirs, ours in pairs:
        detail = f"R prints {theirs.text}"
        yield python.document.claim(
            python.places[ours], Kind.LANGUAGES, Status.MATCHED, text=ours.text, detail=detail
        )
    # Files with the same name may still work through different examples.
    shared = len(r.literals & python.literals) >= 0.5 * len(r.literals | python.literals)
    if r.document is not python.document and not shared and not any(n.digits > 2 for n, _ in pairs):
        return
    differing: dict[Number, Number] = {}
    for in_r, in_python in gaps:
        in_r = [number for number in in_r if not _accounted_for(number, r, python)]
        in_python = [number for number in in_python if not _accounted_for(number, python, r)]
        differing |= {
            ours: theirs
            for theirs, ours in _counterparts(in_r, in_python, complete=r.complete and python.complete)
        }
    for ours, theirs in (dict(_other_answers(r, python)) | dict(_other_words(r, python)) | differing).items():
        where = r.document.place(r.results[theirs].start)
        if r.document is not python.document:
            where += f" of {r.document.path}"
        yield python.document.claim(
            python.results[ours],
            Kind.LANGUAGES,
            Status.MISMATCH,
            text=ours.text,
            cause=f"{NAMES['r']} and {NAMES['python']} differ",
            detail=f"Python prints {ours.text} here, and R prints {theirs.text} at {where}",
        )


def _other_answers(r: Side, python: Side) -> Iterator[tuple[Number, Number]]:
    """Of two chunks in step and with the same constants, one prints one number, which the other lacks."""
    in_r, in_python = ([part for part in side.parts if part.numbers] for side in (r, python))
    if not (r.complete and python.complete and len(in_r) == len(in_python)):
        return
    for theirs, ours in zip(in_r, in_python, strict=True):
        results = [
            [number for number in part.numbers if abs(number.value) not in part.literals]
            for part in (theirs, ours)
        ]
        if theirs.literals != ours.literals or len(ours.literals) < 2 or min(map(len, results)) != 1:
            continue
        own, other, (number,) = (python, r, results[1]) if len(results[1]) == 1 else (r, python, results[0])
        if not _accounted_for(number, own, other):
            pairs = product(results[1], results[0])
            yield min(pairs, key=lambda pair: abs(pair[0].value - pair[1].value))


def _other_words(r: Side, python: Side) -> Iterator[tuple[Number, Number]]:
    """In short outputs of one length: TRUE against False, or NaN where the other side has an answer."""
    if not (r.complete and python.complete and len(r.results) == len(python.results) <= _SHORT):
        return
    for theirs, ours in zip(r.results, python.results, strict=True):
        if not r.places and not python.places and meaning(theirs) != meaning(ours):
            yield ours, theirs
        for word, number, own, other in ((theirs, ours, python, r), (ours, theirs, r, python)):
            failed = is_word(word) and meaning(word) not in ("true", "false")
            if failed and not number.whole and not _accounted_for(number, own, other):
                yield ours, theirs


def mirrored(r: Side, python: Side) -> list[Claim]:
    """The agreements again, as claims on the R side, for a twin that is a file of its own."""
    return [
        r.document.claim(
            r.places[ours],
            Kind.LANGUAGES,
            Status.MATCHED,
            text=ours.text,
            detail=f"Python prints {theirs.text}",
        )
        for ours, theirs in _aligned(r, python)[0]
    ]


def _aligned(r: Side, python: Side) -> tuple[list[tuple[Number, Number]], list[Gap]]:
    """Labels and row names add whole numbers, so those count only in short outputs of one length."""
    in_step = len(r.places) == len(python.places) <= _SHORT and not r.has_rows and not python.has_rows
    in_r, in_python = ([n for n in side.places if in_step or not n.whole] for side in (r, python))
    return align(in_r, in_python, _agree)


def _agree(first: Number, second: Number) -> bool:
    coarse, fine = (first, second) if first.unit > second.unit else (second, first)
    rounds = not coarse.whole and coarse.unit > fine.unit and coarse.digits >= 2
    if rounds and abs(coarse.value - fine.value) <= coarse.reach + fine.unit / 2:
        return True
    return close(first, second) or abs(first.value - second.value) <= _AGREEMENT * abs(first.value)


def _accounted_for(number: Number, own: Side, other: Side) -> bool:
    """The other language has the number too, printed or not; or it is only an input in a label."""
    if number.whole:
        return False
    size = abs(number.value)
    reach = max(number.reach, _AGREEMENT * size)
    near = other.known.between(0.9 * size - reach, 1.1 * size + reach)
    same = any(
        abs(v.number - number.value) <= reach + (v.slack if v.slack != number.unit / 2 else 0) for v in near
    )
    label = len(own.places) != len(other.places) and size in own.literals and size in other.literals
    return same or label or size < 1e-13


def _counterparts(
    in_r: list[Number], in_python: list[Number], *, complete: bool
) -> Iterator[tuple[Number, Number]]:
    if complete and len(in_r) == len(in_python):
        yield from zip(in_r, in_python, strict=True)
    elif complete and 0 < min(len(in_r), len(in_python)) <= 3 and len(in_r) + len(in_python) <= 12:
        for ours in in_python:
            theirs = min(in_r, key=lambda number: abs(number.value - ours.value))
            if abs(theirs.value - ours.value) < 0.05 * abs(ours.value):
                yield theirs, ours
