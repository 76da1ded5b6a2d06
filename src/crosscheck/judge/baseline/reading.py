"""Reads a baseline of any format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.files import read_text
from crosscheck.judge.baseline import entry, record
from crosscheck.judge.baseline.entry import Entry
from crosscheck.judge.baseline.implementation import UNNAMED, Implementation
from crosscheck.judge.baseline.record import FORMAT, Key, Packed
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.stored import NewerFormatError, TomlFormat

DEFAULT_PATH = Path("crosscheck-baseline.toml")
TOML = TomlFormat(
    FORMAT,
    "# Known faults. Each is still reported, but only a new or a worse one fails a run.\n"
    "# The .answers.jsonl file beside this one guards them: keep the two together.\n",
)

_REPAIR = "Restore it, or delete it and use `--accept REASON` to record today's answers"


@dataclass(frozen=True)
class Baseline:
    entries: Sequence[Entry] = ()
    record: Mapping[Key, Packed] = field(default_factory=dict)
    path: Path = DEFAULT_PATH
    checked: Implementation = UNNAMED

    def key(self, subject: Subject) -> Key:
        """Under which the checked implementation's faults in this subject are listed, or are to be."""
        return subject, self.checked.among({e.implementation for e in self.entries if e.subject == subject})

    def applies(self, entry: Entry) -> bool:
        return entry.key == self.key(entry.subject)

    def answers(self, key: Key) -> Outcomes | None:
        """The recorded cases, with what became of them then."""
        try:
            return self.record[key].unpack() if key in self.record else None
        except InputError as error:
            raise InputError(f"{record_path(self.path)}: {error}. {_REPAIR}") from None


def record_path(path: Path) -> Path:
    """Beside the file itself, if `path` is a link."""
    path = path.resolve() if path.is_symlink() else path
    return path.with_name(f"{path.name.removesuffix('.toml')}.answers.jsonl")


def read(path: Path, checked: Implementation = UNNAMED, *, accepting: bool = False) -> Baseline:
    """Raises InputError if a file is damaged or too new, or if answers are missing and not to be recorded."""
    entries = entries_in(read_text(path), path) if path.exists() or not accepting else []
    beside = record_path(path)
    text = read_text(beside, record.MOST_BYTES) if beside.exists() else ""
    try:
        answers = record.parse(text)
    except NewerFormatError as error:
        raise InputError(f"{beside}: {error}") from None
    except InputError as error:
        raise InputError(f"{beside}: {error}. {_REPAIR}") from None
    if not accepting and (lost := [e.subject for e in entries if e.recorded and e.key not in answers]):
        problem = f"lacks the answers of {lost[0].quantity_name}" if beside.exists() else "is missing"
        raise InputError(
            f"{beside} {problem}, and {path} is not safe without them: keep both files in version control."
            " `--accept REASON` records today's answers"
        )
    return Baseline(entries, answers, path, checked)


def entries_in(text: str, path: Path) -> list[Entry]:
    entries = []
    for number, table in enumerate(TOML.parse(text, path)["known"], 1):
        try:
            entries.append(entry.parse(table))
        except InputError as error:
            raise InputError(f"{path}, entry {number}: {error}") from None
    return entries
