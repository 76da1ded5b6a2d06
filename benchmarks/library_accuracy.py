"""Gate real libraries with the fixtures left out, and print the tables of docs/accuracy.md.

Needs npm, cc, a JDK, and Debian 12's libgsl-dev and libcommons-math3-java. It exits 1 if the gate misses
a fault that a library is known to have.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

HERE = Path(__file__).parent
COMMON = "beta_pdf beta_cdf beta_quantile binom_pmf binom_cdf"
JAR = "/usr/share/java/commons-math3-3.6.1.jar"


@dataclass(frozen=True)
class Library:
    title: str
    install: str
    source: tuple[str, ...]
    quantities: str
    faults: dict[str, str]
    """The kind of finding that each of these quantities must have."""


def venv(name: str, packages: str) -> str:
    return f'"$PYTHON" -m venv {name} && {name}/bin/pip install -q {packages}'


LIBRARIES = {
    "jstat": Library(
        "jstat 1.9.6",
        "npm install --silent --prefix . jstat@1.9.6",
        ("--command", "node jstat.js"),
        "beta_pdf beta_cdf beta_quantile binom_pmf",
        {"beta_cdf": "wrong_value", "binom_pmf": "out_of_range"},
    ),
    "stdlib": Library(
        "stdlib binomial cdf 0.2.2",
        "npm install --silent --prefix . @stdlib/stats-base-dists-binomial-cdf@0.2.2",
        ("--command", "node stdlib.js"),
        "binom_cdf",
        {"binom_cdf": "wrong_value"},
    ),
    "gsl": Library(
        "GSL 2.7.1",
        "gsl-config --version | grep -x 2.7.1 && cc -O2 gsl.c -o gsl -lgsl -lgslcblas -lm",
        ("--command", "./gsl"),
        COMMON,
        {"beta_quantile": "crash"},
    ),
    "commons": Library(
        "Commons Math 3.6.1",
        f"javac -cp {JAR} CommonsMath.java",
        ("--command", f"java -cp {JAR}:. CommonsMath"),
        COMMON,
        {"beta_quantile": "wrong_value"},
    ),
    "cprior": Library(
        "cprior 0.4.0",
        venv("cprior-env", "cprior==0.4.0 mpmath scipy pandas matplotlib jinja2"),  # it declares none of them
        ("--command", "cprior-env/bin/python with_cprior.py"),
        "prob_b_beats_a",
        {"prob_b_beats_a": "wrong_value"},
    ),
    "scipy": Library(
        "scipy 1.14.0",
        venv("scipy-env", "scipy==1.14.0"),
        ("--command", "scipy-env/bin/python with_scipy.py"),
        COMMON,
        {"beta_quantile": "nan"},
    ),
    "r": Library(
        "R 4.3.3",
        '"$PYTHON" -m crosscheck install-r --version 4.3.3',
        ("--r", "base.R", "--r-version", "4.3.3"),
        f"{COMMON} binom_quantile",
        {"binom_quantile": "wrong_value"},
    ),
}


def gate(name: str, folder: Path, options: list[str], *, reuse: bool) -> dict:
    library, result = LIBRARIES[name], folder / f"{name}.json"
    if not (reuse and result.exists()):
        result.unlink(missing_ok=True)
        script = ["sh", "-c", f'PYTHON="$0"; {library.install}', sys.executable]
        subprocess.run(script, cwd=folder, stdout=sys.stderr, check=True)
        command = [sys.executable, "-P", "-m", "crosscheck", "gate", *library.quantities.split()]
        command += [*library.source, "--no-fixtures", "--json", result.name, *options]
        subprocess.run(command, cwd=folder, stdout=sys.stderr, check=False)
    return json.loads(result.read_text())


def standing(check: dict) -> str:
    tried = check["cases"] - check["skipped"]
    text = (
        f"{check['failed']:,} of {tried:,} fail" if check["failed"] else f"{check['worst_digits']:.1f} digits"
    )
    return text + (f", {check['skipped']:,} not reached" if check["skipped"] else "")


def short(values: dict) -> str:
    value = values.get("value", "")
    if value in ("", "nan", "inf", "-inf"):
        return value
    return f"{float(value) or Decimal(value):.10g}"  # a right value may lie below the doubles


def tables(documents: dict[str, dict]) -> str:
    summary = ["| Library | Quantity | Classroom | Production |", "|---|---|---|---|"]
    examples = ["| Library | Case | Gives | Right |", "|---|---|---|---|"]
    for name, document in documents.items():
        library = LIBRARIES[name]
        for quantity in library.quantities.split():
            cells = [standing(check) for check in document["checks"] if check["quantity"] == quantity]
            summary.append(f"| {library.title} | `{quantity}` | {' | '.join(cells)} |")
            found = [finding for finding in document["findings"] if finding["quantity"] == quantity]
            for kind in dict.fromkeys(finding["kind"] for finding in found):
                first = next(finding for finding in found if finding["kind"] == kind)
                case = " ".join(f"{name}={value}" for name, value in first["args"].items())
                got = kind if kind in ("error", "crash", "hang", "memory") else short(first["got"])
                examples.append(
                    f"| {library.title} | `{quantity} {case}` | {got} | {short(first['right'])} |"
                )
    return "\n".join([*summary, "", "One case for each kind of failure:", "", *examples])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `crosscheck gate`.")
    parser.add_argument("--only", action="append", choices=LIBRARIES)
    parser.add_argument("--folder", type=Path, help="keep the libraries and the JSON reports here")
    parser.add_argument("--reuse", action="store_true", help="take the reports that the folder already has")
    parser.add_argument("--write", action="store_true", help="replace the tables in docs/accuracy.md")
    arguments, options = parser.parse_known_args()
    if arguments.write and arguments.only:
        parser.error("--write needs all libraries")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        shutil.copytree(HERE / "libraries", folder, dirs_exist_ok=True)
        documents = {n: gate(n, folder, options, reuse=arguments.reuse) for n in arguments.only or LIBRARIES}
    print(text := tables(documents))
    if arguments.write:
        page = HERE.parent / "docs/accuracy.md"
        marked = re.compile(r"(?s)(?<=<!-- tables -->\n).*(?=<!-- end of tables -->)")
        page.write_text(marked.sub(lambda _: f"\n{text}\n\n", page.read_text()))
    missed = [
        f"{LIBRARIES[name].title}: no {kind} in {quantity}"
        for name, document in documents.items()
        for quantity, kind in LIBRARIES[name].faults.items()
        if not any((f["quantity"], f["kind"]) == (quantity, kind) for f in document["findings"])
    ]
    print("\n".join(["", *missed]) if missed else "\nEvery known fault was found.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
