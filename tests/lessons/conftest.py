import textwrap

import pytest

from crosscheck.lessons.check import check_lessons
from crosscheck.lessons.running.runner import Limits


@pytest.fixture
def write(tmp_path):
    """Writes a file, dedented; ''' stands for a fence."""

    def write(text, name="lesson.md"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n").replace("'''", "```"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def check(write):
    """Writes one lesson, really runs it, and returns its report."""

    def check(text, name="lesson.md", *, setup=(), decimal_comma=None, **limits):
        report = check_lessons(
            [write(text, name)], setup=setup, decimal_comma=decimal_comma, limits=Limits(**limits)
        )
        return report.documents[0]

    return check


@pytest.fixture
def findings():
    return lambda report: [(c.text, c.status.value, c.right) for c in report.claims if c.finding]


@pytest.fixture
def statuses():
    """The status of each claim of one kind, by its text."""
    return lambda report, kind="prose": {c.text: c.status.value for c in report.claims if c.kind == kind}
