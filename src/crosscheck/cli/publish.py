"""Sending the report of a check to every place that wants it."""

import json
import os
import re
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosscheck.cli.output import check_writable, emit, terminal, write_json
from crosscheck.errors import InputError
from crosscheck.files import replace_file

if TYPE_CHECKING:
    from rich.console import Console

    from crosscheck.reports.ci_summary import CiSummary

Junit = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML.")]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page that works offline.")]


@dataclass(frozen=True)
class Destinations:
    json: str | None = None
    junit: Path | None = None
    html: Path | None = None
    text_to_stderr: bool = False

    @property
    def files(self) -> list[Path]:
        return [Path(place) for place in (self.json, self.junit, self.html) if place and place != "-"]

    def check(self, *inputs: str | Path | None) -> None:
        """Before the work: refuse a file that cannot be written or would replace one of the `inputs`."""
        if Path("-") in (self.junit, self.html):
            raise InputError("--junit and --html need a file; only --json can take standard output")
        check_writable(*self.files)
        taken = {Path(place).resolve(): "it is one of this command's inputs" for place in inputs if place}
        for path in self.files:
            if path.is_file() or not path.exists():  # several reports may go to /dev/null
                if path.resolve() in taken:
                    raise InputError(f"cannot write {path}: {taken[path.resolve()]}")
                taken[path.resolve()] = "two reports cannot share a file"

    @contextmanager
    def publish(
        self, document: Mapping[str, object], ci_summary: "CiSummary", page: Callable[[], str]
    ) -> Iterator["Console"]:
        """Yields the console for the readable report, and then writes the others."""
        to_stderr = self.text_to_stderr or self.json == "-"
        with _commands_off(document, to_stderr=to_stderr):
            with terminal("-" if to_stderr else None) as console:
                yield console
            write_json(self.json, document)
        if self.junit:
            from crosscheck.reports.junit import junit_xml

            replace_file(self.junit, junit_xml(ci_summary))
        if _on_github():
            _tell_github(ci_summary, to_stderr=to_stderr)
        if self.html:
            replace_file(self.html, page())


@contextmanager
def _commands_off(document: Mapping[str, object], *, to_stderr: bool) -> Iterator[None]:
    """GitHub obeys `::name` at a log line's start and `##[name]` anywhere, and reports quote outside text."""
    if not (_on_github() and re.search(r'##\[|[" ]::|\\\w+::', json.dumps(document))):
        yield
        return
    token = uuid.uuid4().hex
    emit(f"::stop-commands::{token}\n", to_stderr=to_stderr)
    try:
        yield
    finally:
        emit(f"::{token}::\n", to_stderr=to_stderr)


def _on_github() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def _tell_github(ci_summary: "CiSummary", *, to_stderr: bool) -> None:
    from crosscheck.reports import github

    workspace = Path(os.environ.get("GITHUB_WORKSPACE", "."))
    emit("".join(github.annotations(ci_summary, workspace)), to_stderr=to_stderr)
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(path).open("ab") as file:  # the step's other commands write here too
                file.write(
                    b"\n" + github.summary(ci_summary, github.SUMMARY_BYTES - file.tell() - 1).encode()
                )
        except OSError as error:  # nobody asked for it, so it must not change the exit status
            emit(f"crosscheck: cannot write the step summary {path}: {error.strerror}\n", to_stderr=True)
