"""Pages: one file each, with no script and nothing to fetch."""

import functools
from typing import TYPE_CHECKING, Any

from crosscheck.reports.ci_summary import CiSummary, State, visible

if TYPE_CHECKING:
    import jinja2

# Each state has a sign as well as a colour.
_SIGNS = {State.FAILED: "✗", State.NOT_CHECKED: "?", State.KNOWN: "⚑", State.SKIPPED: "–", State.PASSED: "✓"}


def render(template: str, ci_summary: CiSummary, **values: Any) -> str:
    state = (State.PASSED, State.FAILED, State.NOT_CHECKED)[ci_summary.status]
    return _environment().get_template(template).render(ci_summary=ci_summary, overall=state, **values)


@functools.cache
def _environment() -> "jinja2.Environment":
    import jinja2
    from markupsafe import Markup

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("crosscheck.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: (
            visible(value) if isinstance(value, str) and type(value) is not Markup else value
        ),
    )
    environment.globals |= {"State": State, "signs": _SIGNS}
    environment.filters["commas"] = "{:,}".format
    return environment
