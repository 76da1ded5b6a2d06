"""A CI summary as GitHub Actions annotations, and as Markdown for the step summary."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from crosscheck.reports.ci_summary import CiSummary, Note, Result, State
from crosscheck.text import printable, shorten

MOST_ANNOTATIONS = 10  # of each level: GitHub drops a step's others without a word
SUMMARY_BYTES = 2**20  # GitHub drops the whole of a larger summary
_MOST_NOTES, _MOST_ROWS = 50, 300

_IN_MESSAGE, _IN_PROPERTY = "%\n", "%\n:,"
_LEVELS = {State.FAILED: "error", State.NOT_CHECKED: "warning", State.KNOWN: "notice"}
_HEADINGS = {State.FAILED: "New findings", State.NOT_CHECKED: "Not checked", State.KNOWN: "Known findings"}
_SIGNS = {
    State.FAILED: "❌",
    State.NOT_CHECKED: "⚠️",
    State.KNOWN: "📌",
    State.SKIPPED: "➖",
    State.PASSED: "✅",
}


def annotations(ci_summary: CiSummary, workspace: Path) -> Iterator[str]:
    """Workflow commands, one a line. GitHub wants a file's path from the root of the checkout."""
    for state, level in _LEVELS.items():
        notes = ci_summary.notes(state)
        if len(notes) > MOST_ANNOTATIONS:
            more = len(notes) - MOST_ANNOTATIONS + 1
            notes = [*notes[: MOST_ANNOTATIONS - 1], Note(state, f"and {more:,} more; see the log")]
        for note in notes:
            properties: dict[str, object] = {"title": f"crosscheck {ci_summary.command}: {state}"}
            if note.place:
                file = os.path.relpath(Path(note.place[0]).resolve(), workspace.resolve())
                properties = {"file": file, "line": note.place[1], "col": note.place[2], **properties}
            listed = ",".join(
                f"{name}={_escape(str(value), _IN_PROPERTY)}" for name, value in properties.items()
            )
            message = shorten(f"{note.title}\n{note.body}".strip(), 4000)
            yield f"::{level} {listed}::{_escape(message, _IN_MESSAGE)}\n"


def _escape(text: str, special: str) -> str:
    return "".join(f"%{ord(char):02X}" if char in special else char for char in printable(text, lines=True))


def summary(ci_summary: CiSummary, room: int = SUMMARY_BYTES) -> str:
    """At most `room` bytes. All text from outside stands in code spans and fences, where it is inert."""
    sign = _SIGNS[(State.PASSED, State.FAILED, State.NOT_CHECKED)[ci_summary.status]]
    counts = Counter(result.state for result in ci_summary.results)
    blocks = [
        f"## {sign} crosscheck {ci_summary.command} · {ci_summary.conclusion}",
        " · ".join(f"{_SIGNS[state]} {counts[state]:,} {state}" for state in State if counts[state]),
        " ".join(_span(f"{name} {value}") for name, value in ci_summary.facts.items()),
        _fence("\n".join(_capped(ci_summary.remarks, _MOST_NOTES))) if ci_summary.remarks else "",
    ]
    for state, heading in _HEADINGS.items():
        if notes := ci_summary.notes(state):
            texts = [_fence(_text(note)) for note in notes[:_MOST_NOTES]]
            texts += [f"And {len(notes) - _MOST_NOTES:,} more; see the log."] * (len(notes) > _MOST_NOTES)
            label = f"{heading} ({len(notes):,})"
            blocks += [_folded(label, texts)] if state is State.KNOWN else [f"### {label}", *texts]
    blocks.append(_folded(f"All results ({len(ci_summary.results):,})", [_table(ci_summary.results)]))
    return _fitted([f"{block}\n\n" for block in blocks if block], room)


def _fitted(blocks: list[str], room: int) -> str:
    kept: list[str] = []
    cut = "The rest does not fit here; see the log.\n\n"
    room -= len(cut)
    for block in blocks:
        if (room := room - len(block.encode())) < 0:
            return "".join([*kept, cut]) if kept else ""
        kept.append(block)
    return "".join(kept)


def _text(note: Note) -> str:
    place = f"{note.place[0]}:{note.place[1]}: " if note.place else ""
    return shorten(f"{place}{note.title}\n{note.body}".strip(), 4000)


def _table(results: Sequence[Result]) -> str:
    ordered = sorted(results, key=lambda result: list(State).index(result.state))
    rows = [
        [
            f"{_SIGNS[r.state]} {r.state}",
            *(_span(t).replace("|", "\\|") for t in (r.group, r.name, r.summary)),
        ]
        for r in ordered
    ]
    lines = [f"| {' | '.join(row)} |" for row in (["Result", "In", "What", "Counts"], ["---"] * 4, *rows)]
    return "\n".join(_capped(lines, _MOST_ROWS))


def _capped(lines: Sequence[str], most: int) -> list[str]:
    return [*lines[:most], *[f"and {len(lines) - most:,} more"] * (len(lines) > most)]


def _folded(label: str, blocks: Sequence[str]) -> str:
    return "\n\n".join([f"<details><summary>{label}</summary>", *blocks, "</details>"])


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _span(text: str) -> str:
    text = " ".join(printable(shorten(text, 300), lines=True).split())
    ticks, pad = _ticks(text, 1), " " * ("`" in text)
    return text and f"{ticks}{pad}{text}{pad}{ticks}"


def _fence(text: str) -> str:
    ticks = _ticks(text, 3)
    return f"{ticks}text\n{printable(text, lines=True)}\n{ticks}"
