"""Giving each included file a report of its own, so that a finding stands at the line to mend."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from crosscheck.lessons.document import Document
from crosscheck.lessons.reading.files import excluded
from crosscheck.lessons.report import Claim, DocumentReport, Status


def by_file(
    reports: Sequence[DocumentReport], documents: Sequence[Document], exclude: Sequence[str]
) -> tuple[DocumentReport, ...]:
    """What several lessons say alike of one file is said once."""
    texts = {str(stretch.path): stretch.whole for document in documents for stretch in document.stretches}
    files = {Path(report.file).resolve(): _part(report, report.file) for report in reports}
    for report in reports:
        for file in sorted({claim.file for claim in report.claims} - {report.file}):
            part, path = _part(report, file), Path(file).resolve()
            known = files.get(path) or DocumentReport(file, texts[file])
            said = set(map(_gist, known.claims))
            new = [
                replace(claim, file=known.file)
                for claim in part.claims
                if _gist(claim) not in said
                and (claim.status is Status.NOT_RUN or not excluded(path, exclude))
            ]
            if new or known.claims:
                files[path] = replace(
                    known,
                    claims=tuple(sorted((*known.claims, *new), key=_gist)),
                    others=known.others or part.others,
                    included_in=(*known.included_in, report.file),
                )
    return tuple(files.values())


def _part(report: DocumentReport, file: str) -> DocumentReport:
    claims, others = (tuple(c for c in some if c.file == file) for some in (report.claims, report.others))
    return replace(report, claims=claims, others=others)


def _gist(claim: Claim) -> tuple[int, int, str, str, str, str]:
    return claim.line, claim.column, claim.text, claim.kind, claim.status, claim.right or ""
