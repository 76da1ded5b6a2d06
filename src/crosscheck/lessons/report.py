"""The record of one `crosscheck docs` run. Every report is a view of it."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    VERIFIED = "verified"  # refereed, annotated, or written arithmetic that holds
    MATCHED = "matched"  # equals something that the lesson computes, possibly by chance
    UNCHECKED = "unchecked"
    NOT_RUN = "not_run"
    SUSPECT = "suspect"  # narrowly misses a computed value
    WRONG = "wrong"
    STALE = "stale"
    MISMATCH = "mismatch"  # R against Python


FINDINGS = (Status.WRONG, Status.SUSPECT, Status.STALE, Status.MISMATCH)
WRONG_CALL = "the library is wrong at these inputs"
CHECKED = (Status.VERIFIED, Status.MATCHED, *FINDINGS)


class Kind(StrEnum):
    """What a claim is about."""

    PROSE = "prose"  # a number in the text or in a table
    INLINE = "inline"  # inline code
    OUTPUT = "output"  # a number in stored output
    LANGUAGES = "languages"  # a number that both R and Python print
    CALL = "call"  # a call in the code that the referee knows
    CODE = "code"  # a chunk that did not run, or a result copied into code


@dataclass(frozen=True)
class Claim:
    """`line` and `column` count from 1, in characters of the document's `text`; `length` stays on that line.

    `right` is the right value as the lesson should print it. `cause` is a few words on why the claim is
    a finding or was not checked, `detail` a sentence of evidence, and `source` the code behind the value.
    `known` marks a finding that the baseline lists. `cell` counts a notebook's cells from 1.
    """

    file: str
    line: int
    column: int
    length: int
    text: str
    kind: Kind
    status: Status
    right: str | None = None
    cause: str | None = None
    detail: str = ""
    source: str = ""
    cell: int | None = None
    known: bool = False

    @property
    def finding(self) -> bool:
        return self.status in FINDINGS


@dataclass(frozen=True)
class DocumentReport:
    """`text` is the file as it was read (a notebook's is its JSON); `error` says why it could not be."""

    file: str
    text: str
    claims: tuple[Claim, ...] = ()
    chunks: int = 0
    chunks_run: int = 0
    skipped_chunks: int = 0  # switched off, or pseudo-code
    skipped_lines: int = 0  # shell lines, magics and package installs
    notes: tuple[str, ...] = ()
    error: str | None = None
    # Numbers in prose that match nothing and look like no result. Only a baseline can make them findings.
    others: tuple[Claim, ...] = ()
    included_in: tuple[str, ...] = ()  # the lessons as part of which it was checked

    @property
    def counts(self) -> Counter[Status]:
        return Counter(claim.status for claim in self.claims)

    @property
    def nothing_checked(self) -> bool:
        return not any(claim.status in CHECKED for claim in self.claims)

    @property
    def exit_status(self) -> int:
        if any(claim.finding and not claim.known for claim in self.claims):
            return 1
        return 2 if self.error or self.counts[Status.NOT_RUN] else 0


@dataclass(frozen=True)
class LessonReport:
    """`passed_over` lists the files in a folder that hold no code and nothing else to check."""

    documents: tuple[DocumentReport, ...]
    passed_over: tuple[str, ...] = ()

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(claim for document in self.documents for claim in document.claims)

    @property
    def counts(self) -> Counter[Status]:
        return Counter(claim.status for claim in self.claims)

    @property
    def nothing_checked(self) -> bool:
        return all(document.nothing_checked for document in self.documents)

    @property
    def exit_status(self) -> int:
        statuses = {document.exit_status for document in self.documents}
        return 1 if 1 in statuses else max(statuses, default=2)
