"""The audit's baseline: wrong answers that are accepted, each with its input.

A call is known by its file and its text, never by its line, so code may move freely within a file.
"""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from crosscheck.audit.report import CallFinding
from crosscheck.calls import Place, Ruling
from crosscheck.errors import InputError
from crosscheck.judge import guard
from crosscheck.model.sample import Sample
from crosscheck.stored import TomlFormat

DEFAULT_PATH = Path("crosscheck-audit.toml")
_TOML = TomlFormat(
    1,
    "# Wrong answers that `crosscheck audit` still shows, but does not fail on.\n"
    "# A worse answer fails, and so does a wrong one at another input,"
    " unless its entry has any_input = true.\n",
    most_bytes=64 * 2**20,
)
_NUMBERS = ("worst_relative_error", "worst_absolute_error")


class _Key(NamedTuple):
    where: str
    call: str
    function: str
    quantity: str
    output: str


@dataclass(frozen=True)
class _Entry:
    reason: str
    any_input: bool
    worst_relative_error: float
    worst_absolute_error: float
    answers: dict[str, float]


class AuditBaseline:
    def __init__(self, path: Path, *, may_be_new: bool = False) -> None:
        """Raises InputError if the file is damaged or from a newer crosscheck."""
        self._path = path
        self._entries = self._entries_in(_TOML.read(path, may_be_new=may_be_new))

    def applied(self, findings: Iterable[CallFinding]) -> Iterator[CallFinding]:
        """Each finding, split into the answers that are listed and those that are new."""
        for finding in findings:
            complaints: dict[int, str] = {}
            reason = ""
            for key, rows in self._by_output(finding).items():
                entry = self._entries.get(key)
                failures = [finding.failures[row] for row in rows]
                found = _complaints(entry, key.output, failures) if entry else [""] * len(rows)
                complaints |= {row: text for row, text in zip(rows, found, strict=True) if text is not None}
                reason = entry.reason if entry else reason
            new = [finding.failures[row] for row in sorted(complaints)]
            known = [each for row, each in enumerate(finding.failures) if row not in complaints]
            if new:
                count = len(new) if known else finding.count
                yield replace(finding, failures=new, count=count, note=complaints[min(complaints)])
            if known:
                yield replace(finding, failures=known, count=finding.count - len(new), reason=reason)

    def fixed(self, refereed: Iterable[tuple[Place, str, str]], findings: Iterable[CallFinding]) -> list[str]:
        made = {(self._where(place), place.code, *names) for place, *names in refereed}
        failing = {key for finding in findings for key in self._by_output(finding)}
        return [
            f"{key.where} · {key.call} · {key.quantity}" + f" {key.output}" * (key.output != "value")
            for key in self._entries
            if key[:-1] in made and key not in failing
        ]

    def accept(self, findings: Iterable[CallFinding], reason: str) -> None:
        """List the new findings' answers. Comments, and the reasons of older entries, stay."""
        fresh: defaultdict[_Key, list[Ruling]] = defaultdict(list)
        for finding in self.applied(findings):
            for key, rows in {} if finding.known else self._by_output(finding).items():
                fresh[key] += [finding.failures[row] for row in rows]

        def change(document: Any) -> None:
            places = {key: index for index, key in enumerate(self._entries_in(document.unwrap()))}
            for key, failures in fresh.items():
                if key not in places:
                    entry = key._asdict() | {"reason": reason, "any_input": False}
                    entry |= dict.fromkeys(_NUMBERS, 0.0) | {"answers": {}}
                    document["known"].append(entry)
                _list_answers(document["known"][places.get(key, -1)], key.output, failures)

        self._entries = self._entries_in(_TOML.update(self._path, change))

    def _by_output(self, finding: CallFinding) -> dict[_Key, list[int]]:
        rows: defaultdict[_Key, list[int]] = defaultdict(list)
        start = (self._where(finding.place), finding.place.code, finding.function, finding.quantity.name)
        for row, failure in enumerate(finding.failures):
            for output in failure.wrong:
                rows[_Key(*start, output)].append(row)
        return rows

    def _where(self, place: Place) -> str:
        """A package's function by its name, since its file lies elsewhere on each machine."""
        if place.inside or not place.file or place.file.startswith("<"):
            return place.inside or place.file
        return os.path.relpath(Path(place.file).resolve(), self._path.resolve().parent)

    def _entries_in(self, content: dict[str, Any]) -> dict[_Key, _Entry]:
        entries = {}
        for number, entry in enumerate(content["known"], 1):
            key, entry = _read_entry(entry, f"{self._path}, entry {number}")
            if key in entries:
                raise InputError(f"{self._path}, entry {number}: an earlier entry is for the same call")
            entries[key] = entry
        return entries


def _read_entry(entry: Any, name: str) -> tuple[_Key, _Entry]:
    kinds: dict[str, Any] = dict.fromkeys((*_Key._fields, "reason"), str) | {
        "any_input": bool,
        "answers": dict,
    }
    kinds |= dict.fromkeys(_NUMBERS, float | int)
    entry = {"any_input": False, **entry}
    for key in (*kinds, *entry):
        if key not in kinds:
            raise InputError(f"{name}: a baseline of `audit` has no key {key!r}")
        if not isinstance(entry.get(key), kinds[key]):
            raise InputError(f"{name}: {key} is {'of the wrong type' if key in entry else 'missing'}")
    if not all(isinstance(answer, float | int) for answer in entry["answers"].values()):
        raise InputError(f"{name}: each of its answers must be a number")
    return _Key(*(entry.pop(key) for key in _Key._fields)), _Entry(**entry)


def _complaints(entry: _Entry, output: str, failures: Sequence[Ruling]) -> list[str | None]:
    """For each wrong answer, why the entry does not excuse it; None if it does."""
    inputs = list(map(_input, failures))
    listed = np.array([text in entry.answers for text in inputs])
    before = np.array([entry.answers.get(text, np.nan) for text in inputs], dtype=float)
    got, right, allowed = _columns(output, failures)
    worse = np.zeros(len(inputs), dtype=bool)
    worse[listed] = guard.regressed(before[listed], got[listed], right[listed], allowed[listed])
    relative, absolute = _errors(got, right)
    within = (relative <= guard.MARGIN * entry.worst_relative_error) & np.isfinite(absolute)
    within &= absolute <= guard.MARGIN * entry.worst_absolute_error
    # An answer with no correct digit cannot get ten times worse.
    within &= relative <= max(0.1, 1.5 * entry.worst_relative_error)
    complaints: list[str | None] = []
    for row in range(len(inputs)):
        if listed[row]:
            complaints.append(f"worse than the accepted {float(before[row])!r}" if worse[row] else None)
        elif entry.any_input:
            complaints.append(None if within[row] else "worse than the errors accepted for this call")
        else:
            complaints.append("the baseline accepts this call at other inputs only")
    return complaints


def _list_answers(entry: Any, output: str, failures: Sequence[Ruling]) -> None:
    got, right, _ = _columns(output, failures)
    for key, errors in zip(_NUMBERS, _errors(got, right), strict=True):
        entry[key] = float(f"{np.max(errors[np.isfinite(errors)], initial=entry[key]):.3g}")
    for text, answer in sorted(zip(map(_input, failures), got.tolist(), strict=True)):
        entry["answers"][text] = answer


def _columns(output: str, failures: Sequence[Ruling]) -> Any:
    return np.array([[each.got[output], each.right[output], each.allowed[output]] for each in failures]).T


def _errors(got: Any, right: Any) -> tuple[Any, Any]:
    absolute = guard.errors(got, right)
    with np.errstate(all="ignore"):
        return absolute / np.abs(right), absolute


def _input(ruling: Ruling) -> str:
    """To 13 digits, since the last ones of a computed input differ between machines."""
    assert ruling.reading
    moved = {"shift": ruling.reading.shift, "stretch": ruling.reading.stretch}
    case = ruling.case | (moved if tuple(moved.values()) != (0, 1) else {})
    return " ".join(f"{name}={_rounded(value)}" for name, value in case.items())


def _rounded(value: float | Sample) -> str:
    if not isinstance(value, Sample):
        return f"{value:.13g}"
    text = ",".join(map(_rounded, value.values.tolist()))
    return text if len(text) <= 40 else f"{value.size}#{hashlib.sha256(text.encode()).hexdigest()[:12]}"
