"""Changes a baseline's two files, keeping what people and other processes have written there."""

import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from crosscheck.files import locked, read_text, replace_file
from crosscheck.judge.baseline import record
from crosscheck.judge.baseline.entry import Entry, fields
from crosscheck.judge.baseline.implementation import Implementation
from crosscheck.judge.baseline.reading import TOML, Baseline, entries_in, read, record_path
from crosscheck.judge.origins import identities
from crosscheck.judge.outcomes import Outcomes, Subject


@dataclass(frozen=True)
class Amendment:
    """What `--accept` changes for one subject."""

    subject: Subject
    answers: Outcomes | None
    added: Sequence[Entry] = ()
    changed: Sequence[tuple[Entry, Entry]] = ()
    dropped: Sequence[Entry] = ()

    def stamped(self, implementation: Implementation) -> "Amendment":
        added = [replace(entry, implementation=implementation) for entry in self.added]
        changed = [(old, replace(new, implementation=implementation)) for old, new in self.changed]
        return replace(self, added=added, changed=changed)


def amend(seen: Baseline, amendments: Sequence[Amendment]) -> None:
    """Apply them to the files as they are now, which may not be as they were `seen` before the check."""
    path, beside = seen.path, record_path(seen.path)
    amendments = [each.stamped(seen.key(each.subject)[1]) for each in amendments]
    with locked(path):
        current = read(path, accepting=True)
        before = read_text(path) if path.exists() else ""
        text = _edited(before, list(current.entries), amendments)
        answers = dict(current.record)
        for amendment in amendments:
            subject, ours = amendment.subject, amendment.answers
            if ours is not None:
                key = seen.key(subject)
                theirs = current.answers(key) if answers.get(key) != seen.record.get(key) else None
                answers[key] = record.pack(subject, _merged(subject, ours, theirs))
        needed = {entry.key for entry in entries_in(text, path) if entry.recorded}
        # A reader, or a process killed here, must never find an entry without its answers.
        if answers != current.record:
            replace_file(beside, record.text_of(answers))
        if text != before:
            replace_file(path, text)
        if not needed:
            beside.unlink(missing_ok=True)
        elif answers.keys() - needed:
            replace_file(beside, record.text_of({key: answers[key] for key in answers.keys() & needed}))


def _merged(subject: Subject, ours: Outcomes, theirs: Outcomes | None) -> Outcomes:
    if theirs is None:
        return ours
    others = ~np.isin(identities(subject.quantity, theirs), identities(subject.quantity, ours))
    return Outcomes.join([ours, theirs.take(others)])


def _edited(text: str, entries: list[Entry], amendments: Sequence[Amendment]) -> str:
    import tomlkit

    document = TOML.editable(text)
    tables = document["known"]
    inline = isinstance(tables, tomlkit.items.Array)
    faults = [replace(entry, reason="") for entry in entries]  # a reason may have been edited meanwhile

    def places(entry: Entry) -> list[int]:
        return [at for at, fault in enumerate(faults) if fault == replace(entry, reason="")]

    gone = {at for amendment in amendments for entry in amendment.dropped for at in places(entry)}
    for amendment in amendments:
        for old, new in amendment.changed:
            for at in places(old):
                _write(tables[at], fields(new), fields(old))
        for entry in amendment.added:
            if not any(entries[at] == entry for at in set(places(entry)) - gone):
                table = tomlkit.inline_table() if inline else tomlkit.table()
                _write(table, fields(entry), {})
                table.trivia.indent = "" if inline else "\n"
                tables.append(table)
    mark = f"dropped_{uuid.uuid4().hex}"
    for at in sorted(gone, reverse=True):
        if inline:
            del tables[at]
            continue
        # Deleting the table would take the comments above the next one with it.
        for key in [key for key in tables[at] if key != "engine"]:
            del tables[at][key]
        tables[at]["engine"] = f"{mark} {entries[at].subject.quantity_name}"
    return _without(document.as_string(), mark)


def _write(table: Any, new: dict[str, Any], old: dict[str, Any]) -> None:
    import tomlkit

    for key, value in new.items():
        if value == old.get(key):
            continue
        if value is None:
            table.pop(key, None)
        elif isinstance(value, dict):
            inner = tomlkit.inline_table()
            inner.update(value)
            table[key] = inner
        else:
            table[key] = tomlkit.value(f"{value:.2g}") if key == "worst_error" else value


def _without(text: str, mark: str) -> str:
    """Take out the marked entries. Their comment lines stay, with a word on what they were about."""
    comments = r"(?:[ \t]*#.*\n)*"
    header = r"[ \t]*\[\[.*\]\].*\n"
    entry = rf"^(?:\n(?!\n))?({comments}){header}((?:[ \t]*(?:#.*)?\n)*).*{mark} (\w+).*\n?"

    def remains(found: re.Match[str]) -> str:
        notes = (found[1] + found[2]).strip("\n")
        return (
            f"\n{notes}\n# (The entry for {found[3]} that stood here no longer applies.)\n" if notes else ""
        )

    return re.sub(entry, remains, text, flags=re.MULTILINE) if mark in text else text
