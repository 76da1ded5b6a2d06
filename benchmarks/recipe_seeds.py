"""Runs crosscheck's own recipes through the pipeline over many seeds, and counts what is found.

Exits 1 if a recipe has a finding, or if something could not be checked.
"""

import argparse
import sys
from collections.abc import Iterator

from crosscheck.engines.reference import reference_engines
from crosscheck.families import QUANTITIES
from crosscheck.model.regimes import DEFAULT_REGIMES, REGIMES
from crosscheck.pipeline.check import check
from crosscheck.pipeline.report import Check, Report
from crosscheck.pipeline.settings import Settings, default_jobs

RECIPES = {name: quantity for name, quantity in QUANTITIES.items() if quantity.recipes}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quantity", action="append", choices=RECIPES, metavar="NAME", help="default: all")
    parser.add_argument("--regime", action="append", choices=REGIMES, help="default: those of `run`")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cases", type=int, help="swept cases per quantity, regime and seed")
    parser.add_argument("--jobs", type=int, default=default_jobs())
    parser.add_argument("--r-version")
    return parser.parse_args()


def runs(options: argparse.Namespace, seed: int) -> Iterator[Report]:
    """Where only one engine has a recipe, it runs alone, and the referee certifies every case."""
    chosen = [RECIPES[name] for name in options.quantity or RECIPES]
    for engines in sorted({quantity.recipes for quantity in chosen}):
        quantities = tuple(quantity for quantity in chosen if quantity.recipes == engines)
        settings = Settings(
            quantities,
            reference_engines(quantities, engines, r_version=options.r_version),
            regimes=tuple(REGIMES[name] for name in options.regime) if options.regime else DEFAULT_REGIMES,
            cases=options.cases,
            seed=seed,
            jobs=options.jobs,
        )
        yield check(settings)


def print_table(checks: list[Check]) -> None:
    groups: dict[tuple[str, str, str], list[Check]] = {}
    for one in checks:
        groups.setdefault((one.subject.quantity.name, one.subject.engine, one.regime), []).append(one)
    counts = ("cases", "certified", "undecided", "failed")
    print(f"{'quantity':<24}{'engine':<8}{'regime':<12}", *(f"{name:>10}" for name in counts), " digits")
    for (name, engine, regime), group in groups.items():
        totals = (f"{sum(getattr(one, count) for one in group):>10,}" for count in counts)
        worst = min((one.worst_digits for one in group if one.worst_digits is not None), default=float("nan"))
        print(f"{name:<24}{engine:<8}{regime:<12}", *totals, f"{worst:7.1f}")
    undecided = sum(one.undecided for one in checks)
    refereed = undecided + sum(one.certified + one.failed for one in checks)
    print(f"{sum(one.cases for one in checks):,} answers, {refereed:,} refereed, {undecided:,} undecided")


def main() -> int:
    options = arguments()
    checks, problems = [], []
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        found, seconds = [], 0.0
        for report in runs(options, seed):
            checks += report.checks
            seconds += report.seconds
            found += [f"{f.subject.engine}: {f.kind.word}: {f.reproduce}" for f in report.findings]
            found += report.not_checked
        print(f"seed {seed}: {len(found)} problems, {seconds:.0f} s", *found, sep="\n  ", flush=True)
        problems += found
    print_table(checks)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
