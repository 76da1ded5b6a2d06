"""The lesson baseline: findings that are accepted, and numbers that once matched and should go on doing so.

A number is known by its text and the words around it, never by its line, so text may move freely.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from crosscheck.errors import InputError
from crosscheck.lessons.report import WRONG_CALL, Claim, DocumentReport, Kind, LessonReport, Status
from crosscheck.stored import TomlFormat

DEFAULT_PATH = Path("crosscheck-lessons.toml")
_TOML = TomlFormat(
    1,
    "# [[known]] findings are still reported, but do not fail a run.\n"
    "# A number under [matched] that stops matching is a finding.\n",
    sections=("known", "matched"),
)
_KNOWN_KEYS = ("file", "status", "text", "context")
_WORDS = 4  # on either side of a number
_GOOD = (Status.MATCHED, Status.VERIFIED)


class Baseline:
    def __init__(self, path: Path, *, may_be_new: bool = False) -> None:
        """Raises InputError if the file is damaged or from a newer crosscheck."""
        self._path = path
        self._content = self._validated(_TOML.read(path, may_be_new=may_be_new))

    def applied(self, report: LessonReport) -> LessonReport:
        """The report with lost matches turned into findings, and listed findings marked as known."""
        content = self._content
        known = Counter(_identity(entry) for entry in content["known"])
        documents = []
        failed = {
            name for d in report.documents if d.counts[Status.NOT_RUN] for name in (d.file, *d.included_in)
        }
        for document in report.documents:
            entries = content.get("matched", {}).get(self._name(document), [])
            complete = failed.isdisjoint((document.file, *document.included_in))
            claims = list(_with_lost_matches(document, entries, complete=complete))
            lines = document.text.split("\n")
            for index, claim in enumerate(claims):
                if claim.finding and known[key := _listed(known, self._entry(document, lines, claim), claim)]:
                    known[key] -= 1
                    claims[index] = replace(claim, known=True)
            documents.append(replace(document, claims=tuple(claims)))
        return replace(report, documents=tuple(documents))

    def accept(self, report: LessonReport, reason: str) -> None:
        """List an applied report's new findings and its matched numbers, and write the file."""
        self._content = _TOML.update(self._path, lambda content: self._add(content, report, reason))

    def _add(self, content: Any, report: LessonReport, reason: str) -> None:
        self._validated(content.unwrap())
        for document in report.documents:
            lines = document.text.split("\n")
            for claim in document.claims:
                if claim.finding and not claim.known:
                    content["known"].append(self._entry(document, lines, claim) | {"reason": reason})
            # Code that did not run says nothing about what still matches.
            held = [claim for claim in document.claims if claim.kind is Kind.PROSE and claim.status in _GOOD]
            entries = [{"text": claim.text, "context": _context(lines, claim)} for claim in held]
            before = content.unwrap().get("matched", {}).get(self._name(document), [])
            still = {
                _context(lines, c)
                for c in (*document.claims, *document.others)
                if c.kind is Kind.PROSE and c.status not in _GOOD
            }
            entries += [entry for entry in before if entry["context"] in still and entry not in entries]
            if entries != before and not document.error:
                content.setdefault("matched", tomlkit.table())[self._name(document)] = _array(entries)

    def _name(self, document: DocumentReport) -> str:
        """Relative to the baseline, so that it does not matter where the command is run."""
        return Path(os.path.relpath(Path(document.file).resolve(), self._path.resolve().parent)).as_posix()

    def _entry(self, document: DocumentReport, lines: list[str], claim: Claim) -> dict[str, str]:
        entry = {"file": self._name(document), "status": claim.status.value, "text": claim.text}
        return entry | ({"right": claim.right} if claim.right else {}) | {"context": _context(lines, claim)}

    def _validated(self, content: dict[str, Any]) -> dict[str, Any]:
        matched = content.get("matched", {})
        if not _are_tables(content.get("known", []), _KNOWN_KEYS):
            raise InputError(
                f"{self._path}: each [[known]] entry needs {', '.join(_KNOWN_KEYS)};"
                " lessons have a baseline of their own"
            )
        if not isinstance(matched, dict) or not all(
            _are_tables(v, ("text", "context")) for v in matched.values()
        ):
            raise InputError(f"{self._path}: [matched] must give each file a list of text and context")
        return content


def _are_tables(tables: object, keys: tuple[str, ...]) -> bool:
    return isinstance(tables, list) and all(
        isinstance(table, dict) and all(isinstance(table.get(key), str) for key in keys) for table in tables
    )


def _identity(entry: dict[str, str]) -> tuple[str, ...]:
    return (*(entry[key] for key in _KNOWN_KEYS), str(entry.get("right", "")))


def _listed(known: Counter[tuple[str, ...]], entry: dict[str, str], claim: Claim) -> tuple[str, ...]:
    """A library's fault is known by its call alone, since `right` is that of one sampled value among many."""
    own = _identity(entry)
    if claim.cause != WRONG_CALL or known[own]:
        return own
    return next((key for key, count in known.items() if count and key[:-1] == own[:-1]), own)


def _context(lines: list[str], claim: Claim) -> str:
    """The words on either side, with `_` for the number itself and `#` for any other."""
    line, start = lines[claim.line - 1], claim.column - 1
    sides = line[max(0, start - 200) : start], line[start + claim.length : start + claim.length + 200]
    before, after = (
        re.findall(r"[^\W\d_]+|#", re.sub(r"\d[\d.,]*|\\n", " # ", side.replace("#", ""))) for side in sides
    )
    return " ".join([*before[-_WORDS:], "_", *after[:_WORDS]])


def _with_lost_matches(
    document: DocumentReport, entries: list[dict[str, str]], *, complete: bool
) -> Iterator[Claim]:
    lines = document.text.split("\n")
    claims = sorted((*document.claims, *document.others), key=lambda claim: (claim.line, claim.column))
    others = set(document.others)
    places = {claim: _context(lines, claim) for claim in claims if claim.kind is Kind.PROSE}
    recorded = Counter((entry["text"], entry["context"]) for entry in entries)
    lost = recorded - Counter((claim.text, place) for claim, place in places.items() if claim.status in _GOOD)
    # What is neither matched nor in its old place any more was edited: either the number or its words.
    edited = lost - Counter(
        (claim.text, place) for claim, place in places.items() if claim.status not in _GOOD
    )
    by_place, by_text = {place: text for text, place in edited}, {text for text, _ in edited}
    for claim in claims:
        # With a source, it still equals a value, if only in a way that no longer counts as a match.
        unmatched = claim.status is Status.UNCHECKED and claim.cause != "marked skip" and not claim.source
        if complete and claim in places and unmatched:
            if lost[claim.text, places[claim]] or claim.text in by_text:
                detail = "it matched when the baseline was written, and no longer does"
                claim = replace(claim, status=Status.STALE, cause="stale", detail=detail)
            elif claim not in others and (was := by_place.get(places[claim])):
                detail = f"{was} stood here and matched when the baseline was written; this matches nothing"
                claim = replace(claim, status=Status.STALE, cause="edited", detail=detail)
        if claim not in others:
            yield claim


def _array(entries: list[dict[str, str]]) -> Any:
    array = tomlkit.array()
    for entry in entries:
        table = tomlkit.inline_table()
        table.update(entry)
        array.append(table)
    return array.multiline(True)
