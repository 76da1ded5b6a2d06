"""Known faults: a short TOML file that people read, and beside it a record of the answers that guard them."""

from crosscheck.judge.baseline.entry import Entry
from crosscheck.judge.baseline.implementation import Implementation
from crosscheck.judge.baseline.reading import DEFAULT_PATH, Baseline, read, record_path
from crosscheck.judge.baseline.writing import Amendment, amend

__all__ = ["DEFAULT_PATH", "Amendment", "Baseline", "Entry", "Implementation", "amend", "read", "record_path"]
