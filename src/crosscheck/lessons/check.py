"""From paths to a report: read each lesson, run it, and apply the checks."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.lessons import included
from crosscheck.lessons.checks import calls, chunks, languages, stored, written
from crosscheck.lessons.checks.sides import family, side, twins
from crosscheck.lessons.document import Document
from crosscheck.lessons.reading import files
from crosscheck.lessons.report import Claim, DocumentReport, LessonReport, Status
from crosscheck.lessons.running.record import Run
from crosscheck.lessons.running.runner import Limits, Progress, run_all


def check_lessons(
    paths: Sequence[Path],
    *,
    setup: Sequence[Path] = (),
    limits: Limits | None = None,
    decimal_comma: bool | None = None,
    outputs: Sequence[Path] = (),
    exclude: Sequence[str] = (),
    progress: Progress | None = None,
) -> LessonReport:
    """Execute the lessons' code and judge their numbers.

    Raises InputError for a path that is no lesson, or if one of the caller's `outputs` would overwrite one.
    """
    named = files.lessons(paths, exclude)
    hidden = [files.setup_chunk(path) for path in setup]
    reports: dict[Path, DocumentReport] = {}
    documents: list[Document] = []
    for path in named:
        try:
            document = files.read(path)
        except InputError as error:
            if len(named) == 1:
                raise
            reports[path] = DocumentReport(str(path), "", error=str(error))
        else:
            documents.append(
                document if decimal_comma is None else replace(document, decimal_comma=decimal_comma)
            )
    parts = (stretch.path for document in documents for stretch in document.stretches)
    inputs = {path.resolve() for path in (*named, *setup, *parts)}
    for output in outputs:
        if output.resolve() in inputs:
            raise InputError(f"cannot write {output}: it is one of the files to check")

    namesakes = Counter(family(document.path) for document in documents)
    kept: dict[Document, Run] = {}
    runs = run_all(documents, hidden, limits or Limits(), progress, exclude, lambda: calls.prepare(documents))
    with closing(runs):
        for document, run in runs:
            reports[document.path] = judge(document, run)
            if namesakes[family(document.path)] > 1:
                kept[document] = run
    for r, python in twins(kept):
        sides = (
            side(r, kept[r], "r", r.chunks),
            side(python, kept[python], "python", python.chunks),
        )
        claims = list(languages.compare(*sides))
        reason = languages.why_not_compared(*sides, claims)
        notes = [f"not {'fully ' * bool(claims)}compared with its twin {r.path} · {reason}"] * bool(reason)
        reports[python.path] = _with(reports[python.path], claims, notes)
        reports[r.path] = _with(reports[r.path], languages.mirrored(*sides))

    idle = {path for path, report in reports.items() if not named[path] and _is_no_lesson(report)}
    return LessonReport(
        included.by_file([reports[path] for path in named if path not in idle], documents, exclude),
        tuple(str(path) for path in named if path in idle),
    )


def judge(document: Document, run: Run) -> DocumentReport:
    of_output, stale, output_notes = stored.check(document, run)
    of_calls, wrong = calls.check(document, run)
    typed, others = written.check(document, run, [*wrong, *stale])
    of_languages, language_notes = languages.check(document, run)
    claims = [*chunks.check(document, run), *of_output, *of_calls, *of_languages, *typed]
    outcomes = [run[chunk] for chunk in document.chunks]
    report = DocumentReport(
        str(document.path),
        document.text,
        chunks=len(outcomes),
        chunks_run=sum(outcome.ran for outcome in outcomes),
        skipped_chunks=sum(bool(outcome.passed_over) for outcome in outcomes),
        skipped_lines=sum(chunk.skipped_lines for chunk in document.chunks)
        + sum(step.skipped for outcome in outcomes for step in outcome.steps),
        notes=(*document.notes, *output_notes, *language_notes, *chunks.optional_packages(run)),
        others=tuple(others),
    )
    return _with(report, claims)


def _with(report: DocumentReport, claims: Sequence[Claim], notes: Sequence[str] = ()) -> DocumentReport:
    ordered = sorted((*report.claims, *claims), key=lambda claim: (claim.line, claim.column))
    return replace(report, claims=tuple(ordered), notes=(*report.notes, *notes))


def _is_no_lesson(report: DocumentReport) -> bool:
    return (
        report.chunks == report.skipped_chunks
        and report.nothing_checked
        and not report.error
        and not report.notes
        and not any(claim.status is Status.NOT_RUN for claim in report.claims)
    )
