"""The two sides of an example: which files are twins, and what each language prints."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from crosscheck.lessons.checks.value_index import Index, Value
from crosscheck.lessons.checks.values import unrounded
from crosscheck.lessons.document import Chunk, Document, Language, Span
from crosscheck.lessons.extracting.mentions import in_chunk
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.outputs import is_word, printed_results
from crosscheck.lessons.running.record import Run, Trust

_LANGUAGE_WORD = re.compile(r"(?i)(?<![a-z0-9])(?:r|py|python)(?![a-z0-9])")
_ROW_NUMBERS = re.compile(r"(?m)^\s*[01] +\S.*(?:\n\s*[12] +\S|\n?\Z|\n\D)")


@dataclass(frozen=True)
class _Part:
    """A chunk's constants, and the numbers that it prints which are not whole."""

    literals: set[float]
    numbers: list[Number]


@dataclass(frozen=True)
class Side:
    """What one language prints for an example. Simulated numbers are left out, as the generators differ."""

    document: Document
    language: Language
    places: dict[Number, Span]
    results: dict[Number, Span]  # those, and words such as TRUE and NA
    known: Index
    literals: set[float]
    complete: bool
    has_rows: bool
    parts: list[_Part]


def family(path: Path) -> tuple[str, ...]:
    """Twins have the same."""
    return tuple(re.findall(r"[^\W_]+", _LANGUAGE_WORD.sub("", str(path.resolve().with_suffix("")))))


def twins(runs: Mapping[Document, Run]) -> Iterator[tuple[Document, Document]]:
    """An R and a Python lesson whose paths differ only in a language's name or in their suffix."""
    families: dict[tuple[str, ...], dict[Language, list[Document]]] = {}
    for document in runs:
        languages = {chunk.language for chunk in document.chunks if not runs[document][chunk].passed_over}
        if len(languages) == 1:
            families.setdefault(family(document.path), {}).setdefault(languages.pop(), []).append(document)
    for members in families.values():
        yield from product(members.get("r", ()), members.get("python", ()))


def side(document: Document, run: Run, language: Language, chunks: Sequence[Chunk]) -> Side:
    results: dict[Number, Span] = {}
    parts: list[_Part] = []
    steps, literals, complete, offset = [], set(), True, 0
    for chunk in (chunk for chunk in chunks if chunk.language == language):
        parts.append(_Part({abs(number.value) for number in in_chunk(chunk)[0]}, []))
        literals |= parts[-1].literals
        complete &= run[chunk].ran and run[chunk].trust is Trust.EXACT
        for step in (step for step in run[chunk].steps if step.trust is Trust.EXACT):
            span = chunk.span_of_line(step.line)
            for number in printed_results(step.output, offset):
                if number.percent and not number.whole:
                    number = replace(number, value=number.value / 100, places=number.places + 2)
                results[number] = span
                parts[-1].numbers.extend([number] * (not number.whole))
            offset += len(step.output)
            steps.append(step)
    places = {number: span for number, span in results.items() if not is_word(number)}
    printed = [Value(number.value, "", 0, slack=number.unit / 2) for number in places]
    known = Index([*unrounded(steps).values, *printed])
    has_rows = any("\n" in step.output.strip() and _ROW_NUMBERS.search(step.output) for step in steps)
    return Side(document, language, places, results, known, literals, complete, has_rows, parts)
