from pathlib import Path

import pytest

from crosscheck.lessons.checks import written
from crosscheck.lessons.reading import files
from crosscheck.lessons.running.record import Outcome, Step


@pytest.fixture(scope="session")
def judged():
    """The claims of a lesson that is not run: text, with a Step for each chunk and what it gave."""

    def judged(*parts):
        text = "".join("\n```python\nshow()\n```\n" if isinstance(part, Step) else part for part in parts)
        document = files.parse(Path("lesson.md"), text.lstrip("\n"))
        run = dict.fromkeys((*document.chunks, *document.expressions), Outcome(failure="not run"))
        steps = (Outcome((part,)) for part in parts if isinstance(part, Step))
        return document, written.check(document, run | dict(zip(document.chunks, steps, strict=False)), [])[0]

    return judged


@pytest.fixture(scope="session")
def flagged(judged):
    return lambda *parts: [(claim.text, claim.right) for claim in judged(*parts)[1] if claim.finding]
