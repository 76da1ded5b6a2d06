"""Snapshots: inputs and R's answers in a JSON file, one example a line."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crosscheck.errors import CrosscheckError, InputError
from crosscheck.files import read_text, update_file
from crosscheck.parity.comparing.rounding import RoundingAllowance
from crosscheck.parity.comparing.trial import Deviation, Trial
from crosscheck.parity.paths import file_digest
from crosscheck.parity.r_side.formals import Formals
from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.snapshots.fingerprint import digest
from crosscheck.parity.values.as_json import restored, stored
from crosscheck.parity.values.forms import Inputs, Response
from crosscheck.parity.values.literals import freeze, thaw
from crosscheck.stored import check_not_newer
from crosscheck.text import shorten

FORMAT = 2
MOST_BYTES = 100 * 2**20
CURE = "record it again where R is installed, with CROSSCHECK_SNAPSHOT=record"


class SnapshotError(CrosscheckError):
    """A snapshot is missing, damaged or stale, so nothing was checked."""


@dataclass
class RecordedInput:
    inputs: Inputs
    r: Response
    allowance: RoundingAllowance | None
    deviations: list[Deviation]


@dataclass
class Snapshot:
    path: Path
    format: int
    r_version: str
    formals: Formals
    examples: list[RecordedInput]


def write(path: Path, test: dict[str, Any], r: RFunction, r_version: str, trials: list[Trial]) -> None:
    """`test` describes what was asked for; a later run must ask for the same."""
    try:
        examples = [_example(trial) for trial in trials]
    except TypeError as error:
        raise InputError(f"cannot record {path}: an input holds {error}") from None
    sourced = {os.path.relpath(file, _anchor(path, r)): file_digest(file) for file in r.sourced}
    head = {"format": FORMAT, "r_version": r_version, "test": test, "sourced": sourced}
    head["formals"] = vars(r.formals)
    head["checksum"] = _checksum({**head, "examples": examples})
    lines = ",\n".join(f"    {json.dumps(example, ensure_ascii=False)}" for example in examples)
    text = f'{json.dumps(head, indent=2, ensure_ascii=False)[:-2]},\n  "examples": [\n{lines}\n  ]\n}}\n'
    if len(text.encode(errors="backslashreplace")) > MOST_BYTES:
        raise InputError(f"cannot record {path}: it would be over {MOST_BYTES >> 20} MiB; lower examples=")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    update_file(path, lambda _: text, MOST_BYTES)


def read(path: Path, describe_test: Callable[[int], dict[str, Any]], r: RFunction) -> Snapshot:
    """`describe_test` gives what a snapshot of some format would say of today's test."""
    document = load(path)
    test = json.loads(json.dumps(describe_test(document["format"])))
    try:
        if document.pop("checksum") != _checksum(document):
            raise ValueError("its checksum does not match, so it was edited")
        if document["format"] == 1:
            for each in (document["test"], test):
                each["fixed"] = _as_format_1_knew(each["fixed"])
        change = _change(document["test"], test)
        for name, recorded in document["sourced"].items():
            if file_digest(_anchor(path, r) / name) != recorded:
                change = change or f"{name} has changed"
        if change:
            cure = CURE.replace("=record", "=accept") if test["known"] else CURE
            raise SnapshotError(f"snapshot {path} is stale: {change}; {cure}")
        examples = [_restored(example) for example in document["examples"]]
        return Snapshot(
            path, document["format"], document["r_version"], Formals(**document["formals"]), examples
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise SnapshotError(f"snapshot {path} is damaged: {cause}; {CURE}") from None


def load(path: Path) -> dict[str, Any]:
    if path.is_file() and path.stat().st_size > MOST_BYTES:
        raise SnapshotError(f"snapshot {path} is over the limit of {MOST_BYTES >> 20} MiB")
    try:
        document = json.loads(read_text(path, MOST_BYTES))
    except (ValueError, RecursionError) as error:
        raise SnapshotError(
            f"snapshot {path} is damaged: {error}; restore it, or delete it and {CURE}"
        ) from None
    number = document.get("format") if isinstance(document, dict) else None
    check_not_newer(number, FORMAT, f"snapshot {path}", SnapshotError)
    if number not in (1, FORMAT) or "test" not in document:
        raise SnapshotError(f"{path} is not a parity snapshot, or is damaged: it lacks `format` or `test`")
    return document


def _as_format_1_knew(form: Any) -> Any:
    """Format 1 has a fixed formula as text, and a number that pandas lacks as NaN."""
    if isinstance(form, list):
        return [_as_format_1_knew(item) for item in form]
    if not isinstance(form, dict):
        return "nan" if form is None else form
    if form.keys() == {"formula"} and isinstance(form["formula"], list):
        return form["formula"][0]
    return {key: _as_format_1_knew(item) for key, item in form.items()}


def _anchor(path: Path, r: RFunction) -> Path:
    return (r.source or path).parent.resolve()


def _checksum(document: dict[str, Any]) -> str:
    return digest(json.dumps(document, sort_keys=True))


def _change(recorded: dict[str, Any], wanted: dict[str, Any]) -> str | None:
    for key in {**recorded, **wanted}:
        was, now = recorded.get(key), wanted.get(key)
        if json.dumps(was, sort_keys=True) == json.dumps(now, sort_keys=True):
            continue
        if key == "source":
            return "the R source has changed"
        if key == "known":
            return "its known differences have changed"
        if key == "inputs" and isinstance(now, dict):
            return f"input {_change_of_input(was or {}, now)}"
        return f"{key} was {shorten(str(was))} and is now {shorten(str(now))}"
    return None


def _change_of_input(recorded: dict[str, str], wanted: dict[str, str]) -> str:
    name = next(name for name in {**recorded, **wanted} if recorded.get(name) != wanted.get(name))
    return (
        f"{name} was {shorten(recorded.get(name, 'absent'))} and is now {shorten(wanted.get(name, 'absent'))}"
    )


def _example(trial: Trial) -> dict[str, Any]:
    answer, allowance = trial.r, trial.allowance or RoundingAllowance()
    example = {"inputs": {name: freeze(thing) for name, thing in trial.inputs.items()}}
    example |= {"r": stored(answer.value)} if answer.error is None else {"error": answer.error}  # type: ignore[dict-item]
    slack = {str(at): size for at, size in allowance.slack.items()}
    extras: dict[str, Any] = {"warnings": answer.warnings, "slack": slack, "residues": allowance.residues}
    extras["known"] = trial.deviations
    return example | {key: extra for key, extra in extras.items() if extra}


def _restored(example: dict[str, Any]) -> RecordedInput:
    error = example.get("error")
    answer = Response(restored(example["r"]) if error is None else None, error, example.get("warnings", []))
    slack = {int(at): size for at, size in example.get("slack", {}).items()}
    inputs = {name: thaw(frozen) for name, frozen in example["inputs"].items()}
    deviations = [Deviation(*each) for each in example.get("known", [])]
    return RecordedInput(inputs, answer, RoundingAllowance(slack, example.get("residues", [])), deviations)
