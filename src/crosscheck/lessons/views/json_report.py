"""A lesson report as JSON."""

from collections import Counter

from crosscheck.lessons.report import LessonReport, Status

FORMAT = 1


def document(report: LessonReport) -> dict[str, object]:
    return {
        "format": FORMAT,
        "status": report.exit_status,
        "coverage": _coverage(report.counts),
        "documents": [
            {
                "file": lesson.file,
                "coverage": _coverage(lesson.counts),
                "included_in": list(lesson.included_in),
                "chunks": lesson.chunks,
                "chunks_run": lesson.chunks_run,
                "skipped_chunks": lesson.skipped_chunks,
                "skipped_lines": lesson.skipped_lines,
                "notes": list(lesson.notes),
                "error": lesson.error,
            }
            for lesson in report.documents
        ],
        "passed_over": list(report.passed_over),
        "claims": [dict(vars(claim)) for claim in report.claims],
    }


def _coverage(counts: Counter[Status]) -> dict[str, int]:
    return {status.value: counts[status] for status in Status}
