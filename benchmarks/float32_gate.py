"""Whether `--dtype float32` passes correctly rounded functions at every seed, and fails a 0.1% error."""

import argparse
from functools import partial

import numpy as np
from planted.fault import exact

from crosscheck.engines.python import FunctionEngine
from crosscheck.families import QUANTITIES, lookup_all
from crosscheck.model import Quantity
from crosscheck.model.dtypes import FLOAT32
from crosscheck.model.regimes import lookup_regimes
from crosscheck.pipeline import plan
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.scope import Scope
from crosscheck.pipeline.settings import Settings
from crosscheck.pipeline.work import perform


def rounded(name: str, factor: float, *arguments: object) -> list[float]:
    right = exact(name, *(tuple(a) if isinstance(a, list) else a for a in arguments))
    return FLOAT32.rounded(np.atleast_1d(right) * factor).tolist()


def failures(workers: JobWorkers, settings: Settings, quantity: Quantity, factor: float) -> tuple[int, int]:
    """Those of the gate's own tasks, and the number of cases."""
    workers.engines["function"] = FunctionEngine(partial(rounded, quantity.name, factor))
    results = [result for lot in plan.lots(settings, ["function"]) for result in perform(workers, lot)]
    return sum(len(result.failures) for result in results), sum(result.counts.sum() for result in results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(QUANTITIES))
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--cases", type=int)
    parser.add_argument("--regime", action="append")
    options = parser.parse_args()
    quantities, regimes = lookup_all(options.names), lookup_regimes(options.regime) or FLOAT32.regimes
    workers, sent, sound, caught = JobWorkers(()), 0, 0, 0
    for quantity in quantities:
        gate = partial(
            Settings, (quantity,), (), gate=True, regimes=regimes, cases=options.cases, scope=Scope(FLOAT32)
        )
        alarms, cases = np.sum(
            [failures(workers, gate(seed=s), quantity, 1) for s in range(options.seeds)], 0
        )
        found = failures(workers, gate(), quantity, 0.999)[0]
        sent, sound, caught = sent + cases, sound + (not alarms), caught + bool(found)
        if alarms or not found:
            print(f"{quantity.name}: {alarms} false alarms, {found} failures of the wrong one", flush=True)
    workers.close()
    print(f"{len(quantities)} quantities, {sent:,} cases: {sound} pass when rounded, {caught} fail 0.1% off")


if __name__ == "__main__":
    main()
