"""The time and memory of each command, on small and large inputs."""

import argparse
import statistics
import tempfile
from pathlib import Path

import numpy as np
from scipy import special
from timing import timed

from crosscheck.cases import sweep
from crosscheck.families import DISTRIBUTIONS, lookup
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import CLASSROOM

ROOT = Path(__file__).resolve().parents[1]


def show(label: str, *arguments: object, repeats: int = 1, **options: object) -> None:
    runs = [timed(*arguments, **options) for _ in range(repeats)]
    seconds, megabytes = statistics.median(r.seconds for r in runs), max(r.megabytes for r in runs)
    print(f"{label:<52}{seconds:8.2f} s{megabytes:7.0f} MB   exit {runs[0].status}", flush=True)


def everyday(_: Path) -> None:
    show("--help", "--help", repeats=5)
    show("list", "list", repeats=3)
    show("eval, small", "eval", "beta_quantile", "p=0.975", "a=7", "b=10", repeats=3)
    show("eval, with statsmodels", "eval", "wilson", "k=18", "n=120", "level=0.95", repeats=3)
    show("eval, 1e12 per arm", "eval", "prob_b_beats_a", "a1=3e10", "b1=97e10", "a2=3.00001e10", "b2=97e10")
    show("run, with the baseline", "run", cwd=str(ROOT))
    show("run, with no baseline", "run")
    show("run, Python alone", "run", "--engine", "python", cwd=str(ROOT))
    show("vectors, 1,000", "vectors", "beta_cdf", "--out", "v.csv")
    show("vectors, 100,000", "vectors", "beta_cdf", "--cases", "1e5", "--out", "v.csv")


def gates(scratch: Path) -> None:
    five = ("beta_pdf", "beta_cdf", "beta_quantile", "binom_pmf", "binom_cdf")
    adapters = str(ROOT / "examples" / "adapters")
    show(
        "gate --command, five quantities in JavaScript",
        "gate",
        *five,
        "--command",
        "node adapter.js",
        cwd=adapters,
    )
    for option, target in (("--python", "functions.py"), ("--r", "functions.R")):
        show(f"gate {option}, beta_cdf", "gate", "beta_cdf", option, target, cwd=adapters)
    for rows in (100, 100_000, 1_000_000):
        c = sweep(lookup("beta_cdf"), CLASSROOM, stream(rows), rows)
        table = np.column_stack([*c.values(), special.betainc(c["a"], c["b"], c["x"])])
        np.savetxt(scratch / "t.csv", table, "%.17g", ",", header="x,a,b,value", comments="")
        show(f"gate --table, {rows:,} rows", "gate", "beta_cdf", "--table", scratch / "t.csv")


def families(scratch: Path) -> None:
    """scipy stands in for a user's library. Beyond the classroom, some of its functions hang."""
    scipy = ("--python", "scipy.stats", "--like", "scipy", "--batch", "--regime", "classroom")
    for name in DISTRIBUTIONS:
        show(f"run {name}", "run", name, cwd=str(ROOT))
        show(f"gate {name} --batch", "gate", name, *scipy)
        show(f"vectors {name}_quantile", "vectors", f"{name}_quantile", "--out", scratch / "v.csv")


def scale(_: Path) -> None:
    run = ("run", "beta_cdf", "--regime", "classroom", "--cases")
    show("1e6 cases", *run, "1e6")
    show("1e8 cases, two jobs on two cores", *run, "1e8", "--jobs", "2", cores=[0, 1])
    show("1e8 cases, one job on one core", *run, "1e8", "--jobs", "1", cores=[0])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (everyday, gates, families, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    with tempfile.TemporaryDirectory() as folder:
        for name in parser.parse_args().parts:
            parts[name](Path(folder))
