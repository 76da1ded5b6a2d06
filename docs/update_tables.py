"""Rewrites the manual's generated tables from the declarations: `make docs`."""

import re
from pathlib import Path

from crosscheck.families import DISTRIBUTIONS, QUANTITIES
from crosscheck.model.distribution import Distribution

PAGE = Path(__file__).with_name("quantities.md")
_LANGUAGES = {"python": "scipy", "r": "R"}


def distribution_row(declared: Distribution) -> str:
    calls = [f"`{text}`" if text else "recipe" for text in (declared.scipy, declared.r)]
    about = "; ".join(filter(None, (declared.title, declared.note)))
    names = " ".join(parameter.name for parameter in declared.parameters)
    return f"| `{declared.name}` | {declared.point_name} {names} | {about} | {' | '.join(calls)} |"


def limit_rows() -> list[str]:
    limited: dict[tuple[str, str, str], list[str]] = {}
    for quantity in QUANTITIES.values():
        for engine, limits in quantity.engine_limits.items():
            text = ", ".join(f"`{name}` up to {most:,.0f}" for name, most in limits.items())
            limited.setdefault((quantity.family, _LANGUAGES[engine], text), []).append(f"`{quantity.name}`")
    return [f"| {', '.join(names)} | {engine} | {text} |" for (_, engine, text), names in limited.items()]


def updated(page: str) -> str:
    """A table follows its comment, and keeps its two header lines."""
    tables = {"distributions": list(map(distribution_row, DISTRIBUTIONS.values())), "limits": limit_rows()}
    return re.sub(
        r"(<!-- generated: (\w+) -->\n\n.*\n.*\n)(?:\|.*\n)*",
        lambda found: found[1] + "".join(f"{row}\n" for row in tables[found[2]]),
        page,
    )


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text()))
