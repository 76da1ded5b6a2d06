"""Pages: one file each, with no script and nothing to fetch."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crosscheck.reports.ci_summary import CiSummary, State
from crosscheck.text import printable

if TYPE_CHECKING:
    import jinja2

# Each state has a sign as well as a colour.
_SIGNS = {State.FAILED: "✗", State.NOT_CHECKED: "?", State.KNOWN: "⚑", State.SKIPPED: "–", State.PASSED: "✓"}


def render(template: Path, ci_summary: CiSummary, **values: Any) -> str:
    """The template may use the files beside it, and the shared ones in templates/."""
    state = (State.PASSED, State.FAILED, State.NOT_CHECKED)[ci_summary.status]
    return (
        _environment(template.parent)
        .get_template(template.name)
        .render(ci_summary=ci_summary, overall=state, **values)
    )


@functools.cache
def _environment(folder: Path) -> "jinja2.Environment":
    import jinja2
    from markupsafe import Markup

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, Path(__file__).with_name("templates")]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: (
            printable(value, lines=True) if isinstance(value, str) and type(value) is not Markup else value
        ),
    )
    environment.globals |= {"State": State, "signs": _SIGNS}
    environment.filters["commas"] = "{:,}".format
    return environment
