"""The file of known faults."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from crosscheck.errors import InputError
from crosscheck.files import read_text, replace_file
from crosscheck.judge.features import feature_names, features
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.regions import Region
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Case, Mask
from crosscheck.model.columns import plain
from crosscheck.model.regimes import Regime, lookup_regime
from crosscheck.model.tolerance import MOST_DIGITS, Tolerance

FORMAT = 1
DEFAULT_PATH = Path("crosscheck-baseline.toml")
KINDS = {verdict.word: verdict for verdict in Verdict if verdict >= Verdict.UNDECIDED}

_HEADER = f"""\
# Known faults. Each is still reported, but only a new or a worse one fails a run.
format = {FORMAT}
"""
_KEYS = (  # noqa: SIM905
    "engine quantity invariant outputs kind region worst_digits failed out_of witness regime digits reason"
).split()


@dataclass(frozen=True)
class Entry:
    """One known fault. Its witness fails when judged in `regime` at `digits`."""

    subject: Subject
    kind: Verdict
    outputs: tuple[str, ...]
    region: Region
    worst_digits: float
    witness: Case
    regime: Regime
    digits: int
    reason: str
    failed: int | None = None
    """How many of `out_of` fixed cases or table rows had this fault, when it was accepted."""
    out_of: int | None = None

    @property
    def tolerance(self) -> Tolerance:
        return Tolerance(self.digits, self.regime.zero)

    def covers(self, outcomes: Outcomes) -> Mask:
        """The failures of this kind, in these outputs and this region, that are not a digit worse."""
        names = list(self.subject.quantity.outputs)
        other_outputs = ~sum(1 << names.index(name) for name in self.outputs)
        return (
            (outcomes.verdicts == self.kind)
            & (outcomes.faulty & other_outputs == 0)
            & ~(outcomes.digits <= self.worst_digits - 1)
            & self.region.contains(features(self.subject, outcomes))
        )

    def room(self, fixed_cases: int) -> float:
        """How many of a run's fixed cases it may excuse. A region alone would let a sparse fault fill it."""
        if self.failed is None or self.out_of is None:
            return math.inf
        if self.subject.engine == "table":
            return self.failed
        expected = math.ceil(self.failed * max(1, fixed_cases / self.out_of))
        return expected + math.isqrt(expected)  # borderline cases fall either way on another processor


def read(path: Path) -> list[Entry]:
    """Raises InputError if the file is damaged or from a newer crosscheck."""
    try:
        document = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    if not document:
        return []
    if (found := document.get("format")) != FORMAT:
        newer = isinstance(found, int) and found > FORMAT
        problem = (
            f"has format {found}: upgrade crosscheck" if newer else f"lacks the line `format = {FORMAT}`"
        )
        raise InputError(f"{path} {problem}")
    if unknown := [key for key in document if key not in ("format", "known")]:
        raise InputError(f"{path}: unknown section or key `{unknown[0]}`; entries start with [[known]]")
    tables = document.get("known", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError(f"{path}: each entry must start with [[known]]")
    entries = []
    for number, table in enumerate(tables, 1):
        try:
            entries.append(_entry(table))
        except InputError as error:
            raise InputError(f"{path}, entry {number}: {error}") from None
    return entries


def append(path: Path, entries: Sequence[Entry]) -> None:
    """Add entries after whatever the file holds, which stays as it is."""
    import tomlkit

    document = tomlkit.parse(read_text(path) if path.exists() else "")
    if "format" not in document:
        document = tomlkit.parse(document.as_string() + _HEADER)
    if not document.get("known"):
        document["known"] = tomlkit.aot()
    for entry in entries:
        inline = isinstance(document["known"], tomlkit.items.Array)
        table = tomlkit.inline_table() if inline else tomlkit.table()
        table.update(_fields(entry) | {"witness": tomlkit.inline_table()})
        table["witness"].update({name: plain(value) for name, value in entry.witness.items()})
        table.trivia.indent = "" if inline else "\n"
        document["known"].append(table)
    replace_file(path, document.as_string())


def _fields(entry: Entry) -> dict[str, Any]:
    subject = entry.subject
    several = not subject.invariant_name and len(subject.quantity.outputs) > 1
    values = (
        subject.engine,
        subject.quantity_name,
        subject.invariant_name or None,
        list(entry.outputs) if several else None,
        entry.kind.word,
        str(entry.region),
        plain(entry.worst_digits),
        entry.failed,
        entry.out_of,
        entry.witness,
        entry.regime.name,
        entry.digits,
        entry.reason,
    )
    return {key: value for key, value in zip(_KEYS, values, strict=True) if value is not None}


def _entry(table: Mapping[str, Any]) -> Entry:
    def field(key: str, kind: Any, default: Any = None) -> Any:
        if key not in table and default is None:
            raise InputError(f"`{key}` is missing")
        if not isinstance(value := table.get(key, default), kind) or isinstance(value, bool):
            raise InputError(f"`{key}` cannot be {value!r}")
        return value

    if unknown := [key for key in table if key not in _KEYS]:
        raise InputError(f"unknown key `{unknown[0]}`; the keys are {', '.join(_KEYS)}")
    subject = Subject(field("quantity", str), field("engine", str), field("invariant", str, ""))
    quantity, _ = subject.quantity, subject.invariant
    if (kind := field("kind", str)) not in KINDS:
        raise InputError(f"`kind` must be one of {', '.join(KINDS)}, not {kind!r}")
    outputs = tuple(field("outputs", list, list(quantity.outputs)))
    if not all(isinstance(name, str) and name in quantity.outputs for name in outputs):
        raise InputError(f"`outputs` must be among {', '.join(quantity.outputs)}")
    regime = lookup_regime(field("regime", str, "production"))
    digits, worst = field("digits", int, regime.run_digits), field("worst_digits", int | float)
    if not (1 <= digits <= MOST_DIGITS and math.isfinite(worst) and np.clip(worst, 0, MOST_DIGITS) == worst):
        raise InputError(f"`digits` must be from 1 and `worst_digits` from 0, both to {MOST_DIGITS}")
    failed = out_of = None
    if "failed" in table or "out_of" in table:
        failed, out_of = field("failed", int), field("out_of", int)
        if not 0 <= failed <= out_of or out_of == 0:
            raise InputError("`out_of` must be at least 1, and `failed` from 0 to `out_of`")
    region = Region.parse(field("region", str), feature_names(subject))
    witness = quantity.case(field("witness", dict))
    return Entry(
        subject,
        KINDS[kind],
        tuple(dict.fromkeys(outputs)),
        region,
        worst,
        witness,
        regime,
        digits,
        field("reason", str),
        failed,
        out_of,
    )
