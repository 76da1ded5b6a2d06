"""Rewrites the manual's generated tables from the declarations and the lists of faults: `make docs`."""

import csv
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from crosscheck.families import DISTRIBUTIONS
from crosscheck.model.regimes import REGIMES, Ranges

DOCS = Path(__file__).parent
BETA_BINOMIAL = ("beta", "binom", "betabinom")
Rows = Iterator[list[str]]  # the header comes first


def distributions() -> Rows:
    yield ["Name", "Distribution", "Parameters", "`scipy.stats`", "R"]
    for declared in DISTRIBUTIONS.values():
        calls = [f"`{text}`" if text else "recipe" for text in (declared.scipy, declared.r)]
        names = " ".join(parameter.name for parameter in declared.parameters)
        yield [f"`{declared.name}`", "; ".join(filter(None, (declared.title, declared.note))), names, *calls]


def ranges() -> Rows:
    """Parameters that share their ranges share a row. Counts and Beta shapes are in the table above it."""
    yield ["Parameter", *(f"`{regime}`" for regime in REGIMES)]
    users: dict[Ranges, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for declared in DISTRIBUTIONS.values():
        for parameter in declared.parameters:
            if declared.name not in BETA_BINOMIAL and not parameter.domain.whole:
                users[parameter.domain.ranges][parameter.name].append(declared.name)
    for spans, by_name in users.items():
        labels = [
            f"`{name}`" + f" ({', '.join(owners)})" * (sum(name in row for row in users.values()) > 1)
            for name, owners in by_name.items()
        ]
        yield [", ".join(labels), *(f"{_short(low)} to {_short(high)}" for low, high in spans)]


def faults() -> Rows:
    yield ["Library", "Call", "Gives", "Right"]
    with (DOCS / "library-faults.csv").open(encoding="utf-8", newline="") as file:
        listed = [row for row in csv.DictReader(file) if row["distribution"] not in BETA_BINOMIAL]
    for library, rows in groupby(listed, key=lambda row: row["library"]):
        for row in sorted(rows, key=_error, reverse=True)[:2]:
            yield [library, f"`{row['call']}`", row["gives"], row["right"]]


def _error(row: dict[str, str]) -> float:
    """Absolute up to 1 and relative beyond. An answer that is no number misleads least."""
    got, right = math.nan if row["gives"] in ("error", "crash") else float(row["gives"]), float(row["right"])
    return abs(got - right) / max(1, abs(got), abs(right)) if math.isfinite(got) else -1


def _short(number: float) -> str:
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{number:g}" if number < 1000 else f"{number:.0e}")


TABLES: dict[str, Callable[[], Rows]] = {table.__name__: table for table in (distributions, ranges, faults)}


def _markdown(rows: Rows) -> str:
    header, *lines = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([header, "|---" * (header.count("|") - 1) + "|", *lines])


def updated(page: str) -> str:
    """A table stands between a comment with its name and `<!-- end -->`."""
    marked = re.compile(rf"(?s)(<!-- generated: ({'|'.join(TABLES)}) -->).*?(<!-- end -->)")
    return marked.sub(lambda found: f"{found[1]}\n\n{_markdown(TABLES[found[2]]())}\n\n{found[3]}", page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(updated(path.read_text(encoding="utf-8")), encoding="utf-8")
