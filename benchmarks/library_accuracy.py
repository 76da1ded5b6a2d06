"""Gate ten libraries with the fixtures left out, and write docs/accuracy.* and docs/library-faults.csv.

Needs npm, c++, a JDK, and Debian 12's libgsl-dev, libboost1.81-dev and libcommons-math3-java. It exits 1 if
mpmath contradicts the referee.
"""

import argparse
import csv
import math
import re
import runpy
import shutil
import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from libraries.confirm import confirms
from libraries.library import FOLDER, Library, matches
from libraries.measure import REGIMES, fewest_digits, measure
from libraries.picture import draw

from crosscheck.families import lookup

DOCS = Path(__file__).parents[1] / "docs"
LIBRARIES = ["scipy", "r", "jax", "pytorch", "pymc", "jstat", "stdlib", "gsl", "boost", "commons"]
DISTRIBUTIONS = [
    *(
        "norm",
        "lognorm",
        "logistic",
        "cauchy",
        "uniform",
        "expon",
        "weibull",
        "gamma",
        "chisq",
        "beta",
        "t",
        "f",
    ),
    *("nct", "ncchisq", "ncf", "binom", "betabinom", "poisson", "geom", "nbinom", "hyper"),
]
FAULT_COLUMNS = ["library", "distribution", "call", "gives", "right", "with"]
NO_NUMBER = ("error", "crash", "nan", "inf", "-inf")
Results = dict[str, dict]  # by quantity


def of_distribution(results: Results, distribution: str) -> Results:
    return {name: result for name, result in results.items() if lookup(name).family == distribution}


def has_plain_form(name: str, results: Results) -> bool:
    """A log fails wherever it is the log of an underflow, which would hide how good the rest is."""
    family, _, function = name.partition("_")
    return function.startswith("log") and f"{family}_{function.removeprefix('log')}" in results


def digits_cell(library: Library, results: Results) -> str:
    shown = [result for name, result in results.items() if not has_plain_form(name, results)]
    if not shown:
        return ""
    fewest = [min(fewest_digits(result, regime) for result in shown) for regime in REGIMES]
    stated = any(matches(name, pattern) for name in results for pattern in library.stated)
    return "/".join(str(math.floor(digits)) for digits in fewest) + "†" * stated


def digits_table(measured: list[tuple[Library, Results]]) -> Iterator[str]:
    yield f"| | {' | '.join(library.short for library, _ in measured)} |"
    yield "|---" * (len(measured) + 1) + "|"
    for name in DISTRIBUTIONS:
        cells = [digits_cell(library, of_distribution(results, name)) for library, results in measured]
        yield f"| `{name}` | {' | '.join(cells)} |"
    yield f"| Functions | {' | '.join(str(len(results)) for _, results in measured)} |"
    checks = [[check for result in results.values() for check in result["checks"]] for _, results in measured]
    counts = [sum(check["certified"] + check["failed"] for check in own) for own in checks]
    yield f"| Cases | {' | '.join(f'{count:,}' for count in counts)} |"


def candidates(library: Library, results: Results) -> list[dict]:
    """The failing cases, worst first. A hang depends on the machine, and is left out."""
    findings = [
        finding
        for name, result in results.items()
        for finding in result["findings"]
        if finding["kind"] not in ("hang", "memory") and not matches(name, " ".join(library.stated))
    ]
    cases = [*findings, *(finding | finding["worst"] for finding in findings if finding["worst"])]
    return sorted(
        (case for case in cases if case["digits"] is None or case["digits"] < 6),
        key=lambda case: (
            has_plain_form(case["quantity"], results),
            not case["changes_decision"],
            answer(case) in NO_NUMBER,
            not 1e-100 < abs(float(case["right"]["value"])) < 1e100,
            int(case["digits"] or 0),
            len(str(case["args"])) // 20,
            REGIMES.index(case["regime"]),
        ),
    )


def answer(case: dict) -> str:
    return case["kind"] if case["kind"] in ("error", "crash") else case["got"]["value"]


def short(value: str) -> str:
    if value in NO_NUMBER:
        return value
    return f"{float(value) or Decimal(value).normalize():.10g}"  # a right value may lie below the doubles


def fault_rows(library: Library, results: Results, disputes: list[str]) -> Iterator[list[str]]:
    preamble = library.preamble.replace("`", "")
    for distribution in DISTRIBUTIONS:
        for case in candidates(library, of_distribution(results, distribution)):
            name, right = case["quantity"], case["right"]["value"]
            call, got = library.reproducer(name, case["args"]), answer(case)
            confirmed = confirms(lookup(name), case["args"], right, "nan" if got == case["kind"] else got)
            if confirmed:
                yield [library.title, distribution, call, short(got), short(right), preamble]
                break
            if confirmed is None:
                print(f"beyond mpmath: {library.title}: {call}", file=sys.stderr)
            else:
                disputes.append(f"mpmath disagrees: {library.title}: {call} gives {got} for {right}")


def remarks(library: Library, results: Results) -> Iterator[str]:
    """What the tables do not show."""
    for name, result in results.items():
        if any(finding["kind"] in ("hang", "memory") for finding in result["findings"]):
            yield f"{library.title}: some cases of {name} took over {library.timeout / 5:g} s, or 2 GiB"
    checks = [check for result in results.values() for check in result["checks"]]
    if unchecked := sum(check["cases"] - check["certified"] - check["failed"] for check in checks):
        yield f"{library.title}: {unchecked:,} further cases were not reached or not decided"


def write(digits: str, faults: list[list[str]]) -> None:
    page = DOCS / "accuracy.md"
    marked = re.compile(r"(?s)(<!-- generated: digits -->).*?(<!-- end -->)")
    page.write_text(marked.sub(lambda found: f"{found[1]}\n\n{digits}\n\n{found[2]}", page.read_text()))
    with (DOCS / "library-faults.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([FAULT_COLUMNS, *faults])
    runpy.run_path(str(DOCS / "update_tables.py"), run_name="__main__")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=LIBRARIES)
    parser.add_argument(
        "--folder", type=Path, default=Path("build/libraries"), help="for libraries and results"
    )
    parser.add_argument("--cases", type=int, default=30, help="as in `crosscheck gate`")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--write", action="store_true", help="replace the page's tables and picture")
    arguments = parser.parse_args()
    if arguments.write and arguments.only:
        parser.error("--write needs all libraries")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for shared in FOLDER.glob("serve.*"):
        shutil.copy(shared, arguments.folder)
    measured = [
        (library, measure(library, arguments.folder, arguments.cases, arguments.jobs))
        for library in map(Library.read, arguments.only or LIBRARIES)
    ]
    disputes: list[str] = []
    digits = "\n".join(digits_table(measured))
    faults = [row for pair in measured for row in fault_rows(*pair, disputes)]
    print(digits, *map(" | ".join, faults), sep="\n")
    print(*(remark for pair in measured for remark in remarks(*pair)), *disputes, sep="\n")
    if arguments.write and not disputes:
        write(digits, faults)
        draw({library.short: results for library, results in measured}, DISTRIBUTIONS, DOCS / "accuracy.png")
    return bool(disputes)


if __name__ == "__main__":
    sys.exit(main())
