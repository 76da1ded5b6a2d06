"""How many planted faults the default gate catches, against plain Hypothesis tests and fixed tables.

All get the same referee and judge, so only their cases differ. A plain test's examples do not depend on
the fault until one fails, so they are drawn once per quantity. Fixtures are left out of the gate.
"""

import argparse
import csv
import importlib
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np
from hypothesis import HealthCheck, Phase, configuration, given, seed, settings
from hypothesis import strategies as st
from planted.fault import Fault, exact, remembered

from crosscheck.engines.python import FunctionEngine
from crosscheck.families import lookup
from crosscheck.judge.verdicts import Verdict, judge, rule
from crosscheck.model import Cases, Quantity
from crosscheck.model.columns import from_rows, size, take
from crosscheck.model.regimes import PRODUCTION
from crosscheck.model.sample import Sample
from crosscheck.model.sample_domain import WholeSample
from crosscheck.pipeline import plan
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.settings import Settings
from crosscheck.pipeline.single import USUAL_TOLERANCE
from crosscheck.pipeline.work import perform

SETS = ["before", "after", "distributions_before", "distributions_after", "stat_tests"]
TABLES = {"beta_pdf": "pdf", "beta_cdf": "cdf", "beta_sf": "cdf", "beta_quantile": "quantile"}
TABLES["beta_upper_quantile"] = "quantile"


def gate_catches(
    quantity: Quantity, function: Callable[..., object], gate_seed: int, *, quick: bool = False
) -> bool:
    """The default gate's own tasks, up to the first finding."""
    asked = Settings(
        (quantity,),
        (partial(FunctionEngine, function),),
        gate=True,
        fixtures=False,
        seed=gate_seed,
        quick=quick,
    )
    workers = JobWorkers(asked.engines)
    try:
        digests = (digest for lot in plan.lots(asked, ["function"]) for digest in perform(workers, lot))
        return any(digest.counts[Verdict.UNDECIDED + 1 :].any() for digest in digests)
    finally:
        workers.close()


@cache
def gate_seconds(quantity: Quantity, gate_seed: int) -> float:
    """A whole gate on a sound function, which must raise no alarm."""
    remembered.cache_clear()
    began = time.monotonic()
    assert not gate_catches(quantity, partial(exact, quantity.name), gate_seed), (
        f"false alarm: {quantity.name}"
    )
    return time.monotonic() - began


class OutOfTime(BaseException):
    pass


@cache
def plain_examples(quantity: Quantity, seconds: float, test_seed: int) -> Cases:
    """What a plain test over the production ranges gets through, paying as the gate does for two values."""
    drawn: list[dict[str, float]] = []
    deadline = time.monotonic() + seconds

    @seed(test_seed)
    @settings(max_examples=10**9, database=None, deadline=None, phases=[Phase.generate],
              suppress_health_check=list(HealthCheck))  # fmt: skip
    @given(st.data())
    def test(data: st.DataObject) -> None:
        case: dict[str, float] = {}
        for parameter in sorted(quantity.parameters, key=lambda p: p.name != "n"):
            low, high = parameter.domain.span(PRODUCTION)
            if parameter.domain.is_sample:
                whole = isinstance(parameter.domain, WholeSample)
                values = st.integers(0, 10**9) if whole else st.floats(-1e18, 1e18)
                case[parameter.name] = Sample(
                    data.draw(st.lists(values, min_size=int(low), max_size=int(high)))
                )
            elif parameter.whole:
                most = case["n"] if parameter.name in ("k", "run") else high
                case[parameter.name] = data.draw(st.integers(int(low), int(most)))
            else:
                case[parameter.name] = data.draw(st.floats(0 if low == PRODUCTION.zero else low, high))
        if quantity.complaint(case) is None:
            drawn.append(case)
            for _ in range(2):
                remembered.__wrapped__(quantity.name, *quantity.arguments(case))
        if time.monotonic() > deadline and len(drawn) >= 100:
            raise OutOfTime

    try:
        test()
    except OutOfTime:
        return from_rows(quantity.names, drawn)
    raise AssertionError("Hypothesis ran out of examples")


@cache
def table_cases(quantity: Quantity, folder: Path | None) -> Cases:
    if folder is None or quantity.name not in TABLES:
        return from_rows(quantity.names, [])
    with (folder / f"boost_beta_{TABLES[quantity.name]}.csv").open() as stream:
        cases = from_rows(
            quantity.names, [{n: float(r[n]) for n in quantity.names} for r in csv.DictReader(stream)]
        )
    return take(cases, quantity.admits(cases))


def catches(fault: Fault, cases: Cases) -> bool:
    quantity = lookup(fault.quantity)
    for start in range(0, size(cases), 200):
        part = take(cases, slice(start, start + 200))
        got = FunctionEngine(fault).answer(quantity, part).values
        sound = FunctionEngine(partial(exact, quantity.name)).answer(quantity, part).values
        changed = np.flatnonzero(np.any([got[name] != sound[name] for name in got], axis=0))
        accepted = rule(quantity, take(part, changed), USUAL_TOLERANCE, [take(got, changed)])
        if (judge(quantity, take(got, changed), accepted, USUAL_TOLERANCE)[0] > Verdict.UNDECIDED).any():
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS, help="modules of benchmarks/planted")
    parser.add_argument("--tables", type=Path, help="a folder with boost_beta_{cdf,pdf,quantile}.csv")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=["witnesses", "gate"], help="stop after this part")
    parser.add_argument("--quick", action="store_true", help="the gate's --quick, in place of its default")
    options = parser.parse_args()
    configuration.set_hypothesis_home_dir(Path("build/hypothesis"))
    faults = [(name, f) for name in options.sets for f in importlib.import_module(f"planted.{name}").FAULTS]
    caught: Counter[tuple[str, str]] = Counter()
    for group, fault in sorted(faults, key=lambda pair: pair[1].quantity):
        quantity = lookup(fault.quantity)
        witness = from_rows(quantity.names, [dict(zip(quantity.names, fault.witness, strict=True))])
        assert PRODUCTION.contains(quantity, witness)[0] and catches(fault, witness), f"bad witness: {fault}"
        results = {"planted": True}
        if options.only != "witnesses":
            results["gate"] = gate_catches(quantity, fault, options.seed, quick=options.quick)
        if not options.only:
            examples = plain_examples(quantity, gate_seconds(quantity, options.seed), options.seed)
            results["hypothesis, 100 examples"] = catches(fault, take(examples, slice(100)))
            results["hypothesis, equal time"] = catches(fault, examples)
            results["tables"] = catches(fault, table_cases(quantity, options.tables))
        caught.update({(method, group): int(found) for method, found in results.items()})
        if not results.get("gate", True):
            print(f"the gate missed ({group}): {fault.quantity}, {fault.kind}: {fault.story}", flush=True)
    for method in dict.fromkeys(method for method, _ in caught):
        counts = [caught[method, group] for group in options.sets]
        print(f"{method:<26}{sum(counts):>4}   ", dict(zip(options.sets, counts, strict=True)))


if __name__ == "__main__":
    main()
