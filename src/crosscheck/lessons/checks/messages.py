"""Stored messages and warnings against fresh ones.

They come and go with versions, so a line is compared only with a fresh one that has the same words.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from crosscheck.lessons.checks.alignment import close
from crosscheck.lessons.document import Span
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.outputs import printed_results, wording
from crosscheck.lessons.report import Status
from crosscheck.lessons.running.record import Outcome, Trust

# Progress bars, timings and sizes.
_ABOUT_THE_RUN = re.compile(
    r"(?i)\d ?(?:[mµu]?s|sec(?:ond)?s?|min(?:ute)?s?|it/s|[kmg]i?b)\b|\btime|elapsed|\d%\|"
)


def compared(
    stored: str, outcome: Outcome, place: Span
) -> Iterator[tuple[Number, Status, Number | None, str | None]]:
    """Each stored decimal, moved to `place`, with its status, the fresh number and the cause."""
    said: dict[tuple[str, ...], list[str]] = {}
    if stored and outcome.trust < Trust.UNSEEDED:
        steps = (step for step in outcome.steps if not {"library", "require"} & set(step.reads))  # greetings
        for line in (line for step in steps for line in step.messages.splitlines()):
            said.setdefault(tuple(wording(line)), []).append(line)
    for line in (line for line in stored.splitlines() if not _ABOUT_THE_RUN.search(line)):
        alike = said.get(tuple(wording(line)))
        for old, new in zip_longest(printed_results(line), printed_results(alike.pop(0)) if alike else []):
            if old.whole:
                continue
            old = replace(old, span=place)
            if new is None:
                yield old, Status.UNCHECKED, None, "in a message that a fresh run does not repeat"
            elif close(old, new):
                yield old, Status.MATCHED, new, None
            else:
                yield old, Status.STALE, new, "stale"
