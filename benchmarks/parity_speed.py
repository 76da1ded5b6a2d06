"""The cost of one example: `assert_parity` against a hand-written Hypothesis test with R in the process.

Both run under one interpreter, which must have rpy2. To make a throw-away one, from the checkout:

    export CROSSCHECK_HOME=$(mktemp -d)
    crosscheck install-r --package hypothesis --package numpy --package pandas --package psutil \\
        --package platformdirs
    R=$(echo $CROSSCHECK_HOME/r-4*)
    PATH=$R/bin:$PATH PYTHONPATH=src python benchmarks/parity_speed.py

CPU time includes the R worker's. R's start-up is paid before timing, and printed apart.
"""

import argparse
import functools
import math
import statistics
import tempfile
import time
from pathlib import Path

import hypothesis
import numpy as np
import pandas as pd
import psutil
from hypothesis import strategies as st

import crosscheck

R_CODE = """
odds <- function(k, rate) k * rate / (1 - rate)
moments <- function(x) list(mean = mean(x), top = max(x))
running <- function(x) cumsum(x)
total <- function(data) sum(data$x * data$y)
"""


def uniform(seed, size):
    return np.random.default_rng(seed).random(size)


def frame(seed):
    return pd.DataFrame({"x": uniform(seed, 100), "y": uniform(seed + 1, 100)})


def workloads():
    """Name, Python function, strategies, and the body of the hand-written test."""
    from rpy2 import robjects
    from rpy2.robjects import FloatVector

    robjects.r(R_CODE)
    r_odds, r_moments, r_running, r_total = (robjects.r[n] for n in ("odds", "moments", "running", "total"))
    seeds = st.integers(0, 2**32)

    def odds(k, rate):
        return k * rate / (1 - rate)

    def moments(x):
        return {"mean": math.fsum(x) / len(x), "top": max(x)}

    def running(x):
        return np.cumsum(x)

    def total(data):
        return (data.x * data.y).sum()

    def by_hand_odds(k, rate):
        assert math.isclose(odds(k, rate), r_odds(k=k, rate=rate)[0], rel_tol=1e-10)

    def by_hand_moments(x):
        theirs = r_moments(x=FloatVector(x))
        for name, value in moments(x).items():
            assert math.isclose(value, theirs.rx2(name)[0], rel_tol=1e-10)

    def by_hand_running(x):
        np.testing.assert_allclose(running(x), np.asarray(r_running(x=FloatVector(x))), rtol=1e-10)

    def by_hand_total(data):
        theirs = r_total(data=robjects.DataFrame({name: FloatVector(data[name]) for name in data}))
        assert math.isclose(total(data), theirs[0], rel_tol=1e-10)

    return [
        ("two scalars", odds, {"k": st.integers(0, 50), "rate": st.floats(0.01, 0.99)}, by_hand_odds),
        ("short list, named result", moments, {"x": st.lists(st.floats(1, 99), min_size=1)}, by_hand_moments),
        ("10,000 values each way", running, {"x": seeds.map(lambda s: uniform(s, 10_000))}, by_hand_running),
        ("data frame of 100 rows", total, {"data": seeds.map(frame)}, by_hand_total),
    ]


def cpu_seconds():
    threads = [Path(f"/proc/{child.pid}/schedstat") for child in psutil.Process().children()]
    return time.process_time() + sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def measure(test):
    cpu, wall = cpu_seconds(), time.perf_counter()
    test()
    return time.perf_counter() - wall, cpu_seconds() - cpu


def compare(function, inputs, body, source, examples, repeats):
    """Median microseconds an example, as wall and CPU time: ours, then the hand-written test's."""
    r = crosscheck.r_function(function.__name__, source=source)
    settings = hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    by_hand = settings(hypothesis.given(**inputs)(body))

    def one_round(seed):
        ours = functools.partial(crosscheck.assert_parity, function, r, inputs, examples=examples, seed=seed)
        return *measure(ours), *measure(hypothesis.seed(seed)(by_hand))

    rounds = [one_round(seed) for seed in range(repeats + 1)][1:]
    return [statistics.median(column) / examples * 1e6 for column in zip(*rounds, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--examples", type=int, default=200)
    parser.add_argument("--repeats", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        hypothesis.configuration.set_hypothesis_home_dir(scratch)
        source = Path(scratch, "bench.R")
        source.write_text(R_CODE)
        ours, theirs = measure(lambda: crosscheck.r_function("abs")(1))[0], measure(workloads)[0]
        print(f"start-up: {ours:.2f} s for crosscheck, {theirs:.2f} s for rpy2.robjects")
        print(f"{'µs an example':26}{'assert_parity':>16}{'hand-written':>16}{'ratio':>14}")
        print(f"{'':26}{'wall     CPU':>16}{'wall     CPU':>16}{'wall    CPU':>14}")
        for name, function, inputs, body in workloads():
            times = compare(function, inputs, body, source, options.examples, options.repeats)
            ratios = f"{times[0] / times[2]:7.2f}{times[1] / times[3]:7.2f}"
            print(f"{name:26}{''.join(f'{each:8.0f}' for each in times)}{ratios}")


if __name__ == "__main__":
    main()
