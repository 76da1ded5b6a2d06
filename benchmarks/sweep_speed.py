"""`crosscheck run` against the bare vectorised calls, and against a per-example Hypothesis + rpy2 loop."""

import argparse
import os
import tempfile
import time
import warnings
from pathlib import Path

from timing import timed

from crosscheck.cases import sweep
from crosscheck.engines import python_side
from crosscheck.engines.r import REngine
from crosscheck.families import QUANTITIES, lookup
from crosscheck.model import Cost, Quantity
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import REGIMES, Regime
from crosscheck.workers import r_install
from crosscheck.workers.r import r_worker

R_SIDE = Path(__file__).with_name("sweep_speed_r.py")
CHUNK = 1_000_000


def bare_seconds(quantity: Quantity, regime: Regime, count: int) -> float:
    """One scipy call and one R call per million cases. Making and moving the cases is not counted."""
    source, total = REngine().source(quantity), 0.0
    with r_worker() as worker, warnings.catch_warnings(action="ignore"):
        for start in range(0, count, CHUNK):
            cases = sweep(quantity, regime, stream(start), min(CHUNK, count - start))
            columns = list(cases.values())
            began = time.perf_counter()
            if call := quantity.declared_call("python"):
                python_side.evaluate(call, cases)
            else:
                python_side.reference(quantity.reference_file, quantity.name, columns)
            total += time.perf_counter() - began
            data = [column.tobytes() for column in columns]
            total += worker.call(f"{R_SIDE}:bare_seconds", source, quantity.name, data, seconds=600)
    return total


def loop_rate() -> float:
    """In a throw-away R environment that has scipy and Hypothesis too, so that R is in the loop's process."""
    usual = r_install.home()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CROSSCHECK_HOME"] = scratch
        r_install.install(packages=("scipy", "hypothesis"))
        with r_worker(r_install.DEFAULT_VERSION, cwd=Path(scratch)) as worker:
            os.environ["CROSSCHECK_HOME"] = str(usual)
            return worker.call(f"{R_SIDE}:loop_rate", 5000, seconds=600)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    one_call = [q.name for q in QUANTITIES.values() if q.cost is Cost.CALL and not q.recipes]
    parser.add_argument("quantities", nargs="*", default=[*one_call, "wald", "wilson"])
    parser.add_argument("--cases", type=float, default=1e7)
    parser.add_argument("--regime", choices=REGIMES, default="classroom")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--loop", action="store_true", help="also time the plain loop, on beta_quantile")
    options = parser.parse_args()
    count = int(options.cases)
    print(f"{'quantity':<22}{'run s':>7}{'bare s':>8}{'ratio':>7}{'bare + 0.3 µs':>19}{'cases/s':>12}")
    for name in options.quantities:
        bare = bare_seconds(lookup(name), REGIMES[options.regime], count)
        run = timed("run", name, "--regime", options.regime, "--cases", count, "--jobs", options.jobs)
        assert run.status in (0, 1)
        figures = f"{run.seconds:7.1f}{bare:8.1f}{run.seconds / bare:7.2f}{bare + 3e-7 * count:19.1f}"
        print(f"{name:<22}{figures}{count / run.seconds:12,.0f}", flush=True)
    if options.loop:
        rate = loop_rate()
        print(f"plain loop: {rate:,.0f} cases/s; the last row is {count / run.seconds / rate:.0f} times that")


if __name__ == "__main__":
    main()
