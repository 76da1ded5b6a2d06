"""CPU time of the referee per case: every quantity in every regime, or tails and quantiles beside mpmath.

mpmath works at 30 digits, and gets the help that a careful user would give it: the tail on the near side of
the mean, and the right double as a quantile's start. It fails a case by raising, by running past the cap, or
by getting fewer than 18 digits right. Only the cases that it solves are compared.
"""

import argparse
import math
import runpy
import signal
import sys
from pathlib import Path
from statistics import fmean
from time import thread_time

import mpmath

from crosscheck.cases import fixed, sweep
from crosscheck.families import DISTRIBUTIONS, QUANTITIES, lookup, lookup_all
from crosscheck.model import Cost
from crosscheck.model.columns import join, row, size, take
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import DEFAULT_REGIMES, REGIMES
from crosscheck.referee import DIGITS, certify

CAP = 0.2  # seconds of CPU for one mpmath case
TEXTBOOK = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "referee" / "textbook.py"))
CLOSED_FORMS = {"cauchy", "expon", "geom", "logistic", "uniform", "weibull"}
SIDES = {"cdf": 0, "sf": 1, "quantile": 0, "upper_quantile": 1}


def draw(quantity, regime, count, seed):
    """Half fixed cases, as far as there are any, and half swept ones."""
    patterns = take(fixed(quantity, regime), slice(count // 2))
    swept = sweep(quantity, regime, stream(seed, quantity.name, regime.name), count - size(patterns))
    cases = join([patterns, swept])
    return [row(cases, index) for index in range(size(cases))]


def timed(function, *arguments):
    start = thread_time()  # the process clock turns coarse while a CPU timer is set
    result = function(*arguments)
    return result, thread_time() - start


def survey(names, count, seed, digits):
    print(f"{'quantity':24} {'regime':11} {'cases':>6} {'undecided':>9} {'mean µs':>9} {'worst ms':>9}")
    for quantity in lookup_all(names or QUANTITIES):
        for regime in REGIMES.values():
            cases = draw(quantity, regime, count // 10 if quantity.cost is Cost.HEAVY else count, seed)
            certify(quantity, cases[0])  # imports are not timed
            rights, times = zip(*(timed(certify, quantity, case, digits) for case in cases), strict=True)
            print(
                f"{quantity.name:24} {regime.name:11} {len(cases):6} {rights.count(None):9}"
                f" {fmean(times) * 1e6:9.0f} {max(times) * 1e3:9.1f}",
                flush=True,
            )


def by_mpmath(quantity, case, start):
    declared, side = quantity.distribution, SIDES[quantity.function]
    first, *parameters = map(mpmath.mpf, case.values())
    low, high = declared.support(case)

    def tail(x):
        return (x < low) == side if x < low or x >= high else tails(x, *parameters)[side]

    def reached(k):
        return tail(k) <= first if side else tail(k) >= first

    tails = TEXTBOOK["FORMULAS"][declared.name][1]
    if "quantile" not in quantity.function:
        return tail(first)
    x = mpmath.mpf(start)
    if not declared.discrete:
        return TEXTBOOK["polished"](declared.name, side, first, x, *parameters)
    while not reached(x):
        x += 1
    while reached(x - 1):
        x -= 1
    return x


def capped(*arguments):
    signal.setitimer(signal.ITIMER_VIRTUAL, CAP)
    try:
        return by_mpmath(*arguments)
    except (TimeoutError, ValueError, TypeError, ArithmeticError, mpmath.libmp.NoConvergence):
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _time_out(*_):
    raise TimeoutError


def compare(quantities, regime, count, seed):
    """How many times as fast the referee is on the cases that mpmath solves, and how many it does not."""
    ours = theirs = failed = 0
    for quantity in quantities:
        cases = draw(quantity, regime, count, seed)
        rights = [certify(quantity, case) for case in cases]  # this also fills the caches
        spent = [timed(certify, quantity, case)[1] for case in cases]
        for case, right, seconds in zip(cases, rights, spent, strict=True):
            answer, slow = timed(capped, quantity, case, float(right["value"]))
            if answer is not None and mpmath.almosteq(answer, right["value"].text, 1e-18, 0):
                ours, theirs = ours + seconds, theirs + slow
            else:
                failed += 1
                if answer is not None:
                    print(
                        f"  {quantity.name} {case}: mpmath {answer}, referee {right['value']}",
                        file=sys.stderr,
                    )
    return f"{theirs / ours if ours else math.nan:9.1f} {failed:6}"


def beside_mpmath(names, count, seed):
    mpmath.mp.dps = 30
    signal.signal(signal.SIGVTALRM, _time_out)
    print(f"{'':10} {'regime':11} {'tails':>9} {'failed':>6} {'quantiles':>9} {'failed':>6}   of {2 * count}")
    for name in names or sorted(set(DISTRIBUTIONS) - CLOSED_FORMS):
        pairs = [[lookup(f"{name}_{function}") for function in list(SIDES)[at : at + 2]] for at in (0, 2)]
        for regime in DEFAULT_REGIMES:
            print(
                f"{name:10} {regime.name:11}",
                *(compare(pair, regime, count, seed) for pair in pairs),
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", help="distributions or, without --mpmath, quantities; default: all"
    )
    parser.add_argument("--mpmath", action="store_true", help="compare tails and quantiles with mpmath")
    parser.add_argument(
        "--cases", type=int, help="per quantity and regime; default 1000, or 30 with --mpmath"
    )
    parser.add_argument("--digits", type=int, default=DIGITS, help="to prove; a gate's verdict takes 10")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.mpmath:
        beside_mpmath(options.names, options.cases or 30, options.seed)
    else:
        survey(options.names, options.cases or 1000, options.seed, options.digits)


if __name__ == "__main__":
    main()
