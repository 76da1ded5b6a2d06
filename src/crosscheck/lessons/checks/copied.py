"""Results that were copied into later code or into its comments."""

import re
from collections.abc import Iterator
from dataclasses import replace

from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.slips.keystrokes import MOST_UNITS
from crosscheck.lessons.checks.value_index import Hit, Value
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.document import Chunk, Document
from crosscheck.lessons.extracting.mentions import in_chunk
from crosscheck.lessons.extracting.numbers import Number, in_code
from crosscheck.lessons.extracting.outputs import printed_numbers
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import Outcome, Run, Trust

_RESULT = re.compile(r"([^#]+)#+ *(?:=>|->|=|\[1\])? *(-?\d*\.\d+) *")
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"
_SETTING = re.compile(rf"(?P<name>[^\W\d]\w{{0,30}}) ?= ?(?P<value>{_NUMBER})")
_MOST_UNITS_COPIED = 1.5
_FELLOWS = 2  # a constant counts as copied if this many beside it come from the same result


def check(document: Document, run: Run, values: Values, *, complete: bool) -> Iterator[Claim]:
    for chunk in document.chunks:
        if chunk.borrowed or not run[chunk].ran:
            continue
        constants, remarks = ([n for n in part if n.digits > 2 and not n.whole] for part in in_chunk(chunk))
        yield from _constants(document, chunk, constants, values)
        yield from _settings_in_comments(document, chunk)
        pasted = chunk.stored is not None and chunk.stored.start == chunk.start
        if complete and not pasted:
            yield from _remarks(document, chunk, remarks, values, _results(chunk, run[chunk]))


def _constants(document: Document, chunk: Chunk, numbers: list[Number], values: Values) -> Iterator[Claim]:
    """Coefficients typed in from a printed table, say."""
    sources = {
        number: {v.source for v in values.salient.shown_as(number) if v.shown and v.start < chunk.start}
        for number in numbers[:100]
    }
    for number in (number for number, found in sources.items() if not found):
        size, reach = abs(number.value), _MOST_UNITS_COPIED * number.unit
        for value in values.salient.between(size - reach, size + reach):
            fellows = {other.value for other, found in sources.items() if value.source in found}
            if (
                len(fellows) >= _FELLOWS
                and value.shown
                and value.start < chunk.start
                and not number.shows(value.number)
            ):
                yield _suspect(document, number, Hit(value))
                break


def _results(chunk: Chunk, outcome: Outcome) -> dict[int, Value]:
    """What a line prints, if that is one number, by the place of the number that is its whole comment."""
    lines, found = chunk.code.split("\n"), {}
    for step in outcome.steps:
        remark = _RESULT.fullmatch(lines[step.line]) if step.line < len(lines) else None
        if remark and step.trust is Trust.EXACT and len(printed := printed_numbers(step.output)) == 1:
            place = chunk.start + chunk.line_starts[step.line] + remark.start(2)
            found[place] = Value(
                printed[0].value, remark[1].strip()[:80], chunk.start, slack=printed[0].unit / 2
            )
    return found


def _remarks(
    document: Document, chunk: Chunk, numbers: list[Number], values: Values, results: dict[int, Value]
) -> Iterator[Claim]:
    """A comment such as `# 0.6457`, against its own chunk's values."""
    for number in numbers:
        size, reach = abs(number.value), MOST_UNITS * number.unit
        if size in values.literals:
            continue
        if found := values.repeatable.shown_as(number):
            yield document.claim(number.span, Kind.CODE, Status.MATCHED, source=found[0].source)
            continue
        near = values.salient.between(size - min(reach, size / 50), size + min(reach, size / 50))
        hits = [
            Hit(v)
            for v in near
            if v.start == chunk.start
            and not v.typed_unit
            and v.trust is Trust.EXACT
            and v.slack < number.reach
        ]
        if hits and not values.may_be_simulated(number):
            yield _suspect(document, number, min(hits, key=lambda hit: hit.units_from(number)))
        elif (value := results.get(number.span.start)) and value.slack < number.reach:
            yield _suspect(document, number, Hit(value))


def _suspect(document: Document, number: Number, hit: Hit) -> Claim:
    right, value = hit.right_for(number), hit.value
    claim = document.claim(
        number.span, Kind.CODE, Status.SUSPECT, right=number.printed(right), source=value.source
    )
    detail = f"{value.source} gives {value.number:.7g} ({document.place(value.start)})"
    return replace(claim, cause=likely_cause(number, right), detail=detail)


def _settings_in_comments(document: Document, chunk: Chunk) -> Iterator[Claim]:
    """Of lines that differ only in numbers, one whose comment does not repeat its setting as others do."""
    alike: dict[str, list[tuple[Number, str]]] = {}
    for start, line in zip(chunk.line_starts, chunk.code.split("\n"), strict=False):
        code, _, comment = line[:200].partition("#")
        said = _SETTING.search(comment)
        settings = [
            s["value"] for s in _SETTING.finditer(code) if said and s["name"].startswith(said["name"])
        ]
        if said and len(settings) == 1:
            for number in in_code(said["value"], chunk.start + start + len(code) + 1 + said.start("value")):
                alike.setdefault(re.sub(rf"{_NUMBER}|\s", "", line), []).append((number, settings[0]))
    for lines in alike.values():
        differing = [(number, given) for number, given in lines if not number.shows(float(given))]
        for number, given in differing if len(differing) < len(lines) else ():
            claim = document.claim(number.span, Kind.CODE, Status.SUSPECT, right=given, cause="stale comment")
            yield replace(claim, detail=f"its line has {given}, and a line like it repeats its own number")
