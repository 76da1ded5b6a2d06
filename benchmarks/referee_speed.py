"""CPU time of the referee per case: every quantity in every regime, or beside mpmath at 30 digits.

mpmath gets the help that a careful user would give it: the tail on the near side of the mean, and
Newton's method from scipy's answer for a quantile. It fails a case by raising, by running past the
cap, or by getting fewer than 18 digits right.
"""

import argparse
import signal
from statistics import fmean, median
from time import thread_time

import mpmath
from scipy.special import betaincinv

from crosscheck.cases import fixed, generator, sweep
from crosscheck.families import QUANTITIES, lookup
from crosscheck.model import Cost
from crosscheck.model.columns import join, row, size, take
from crosscheck.model.regimes import DEFAULT_REGIMES, REGIMES
from crosscheck.referee import certify

CAP = 3.0  # seconds of CPU for one mpmath case


def draw(quantity, regime, count, seed):
    """Half fixed cases, as far as there are any, and half swept ones."""
    patterns = take(fixed(quantity, regime), slice(count // 2))
    swept = sweep(quantity, regime, generator(seed, quantity.name, regime.name), count - size(patterns))
    cases = join([patterns, swept])
    return [row(cases, index) for index in range(count)]


def timed(function, *arguments):
    start = thread_time()  # the process clock turns coarse while a CPU timer is set
    result = function(*arguments)
    return result, thread_time() - start


def survey(names, count, seed):
    print(f"{'quantity':23} {'regime':11} {'cases':>6} {'undecided':>9} {'mean µs':>9} {'worst ms':>9}")
    for quantity in map(lookup, names or QUANTITIES):
        for regime in REGIMES.values():
            cases = draw(quantity, regime, count // 10 if quantity.cost is Cost.HEAVY else count, seed)
            rights, times = zip(*(timed(certify, quantity, case) for case in cases), strict=True)
            print(
                f"{quantity.name:23} {regime.name:11} {len(cases):6} {rights.count(None):9}"
                f" {fmean(times) * 1e6:9.0f} {max(times) * 1e3:9.1f}",
                flush=True,
            )


def mpmath_cdf(x, a, b):
    if x <= (a + 1) / (a + b + 2):
        return mpmath.betainc(a, b, 0, x, regularized=True)
    return 1 - mpmath.betainc(b, a, 0, 1 - mpmath.mpf(x), regularized=True)


def mpmath_quantile(p, a, b):
    if p in (0, 1):
        return mpmath.mpf(p)
    x = mpmath.mpf(betaincinv(a, b, p))
    if x > 0.5:
        return 1 - _mpmath_newton(1 - mpmath.mpf(p), b, a, mpmath.mpf(betaincinv(b, a, 1 - p)))
    return _mpmath_newton(p, a, b, x)


def _mpmath_newton(p, a, b, x):
    a, b = mpmath.mpf(a), mpmath.mpf(b)
    scale = mpmath.beta(a, b)
    if x < 1e-300:
        x = (p * a * scale) ** (1 / a)
    for _ in range(50):
        step = (mpmath_cdf(x, a, b) - p) * scale / (x ** (a - 1) * (1 - x) ** (b - 1))
        x -= step
        if abs(step) < 1e-20 * x:
            break
    return x


def capped(function, case):
    signal.setitimer(signal.ITIMER_VIRTUAL, CAP)
    try:
        return function(**case)
    except (TimeoutError, ValueError, TypeError, ZeroDivisionError, mpmath.libmp.NoConvergence):
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _time_out(*_):
    raise TimeoutError


def beside_mpmath(count, seed):
    mpmath.mp.dps = 30
    signal.signal(signal.SIGVTALRM, _time_out)
    for name, function in (("beta_cdf", mpmath_cdf), ("beta_quantile", mpmath_quantile)):
        quantity = lookup(name)
        for regime in DEFAULT_REGIMES:
            cases = draw(quantity, regime, count, seed)
            certify(quantity, cases[0]), capped(function, cases[0])  # imports and caches are not timed
            rights, ours = zip(*(timed(certify, quantity, case) for case in cases), strict=True)
            answers, theirs = zip(*(timed(capped, function, case) for case in cases), strict=True)
            solved = [
                index
                for index, (right, answer) in enumerate(zip(rights, answers, strict=True))
                if right and answer is not None and mpmath.almosteq(answer, right["value"].text, 1e-18, 0)
            ]
            on_solved = sum(theirs[index] for index in solved) / sum(ours[index] for index in solved)
            print(
                f"{name} {regime.name}, {count} cases: referee {fmean(ours) * 1e6:.0f} µs"
                f" (median {median(ours) * 1e6:.0f}), {rights.count(None)} undecided;"
                f" mpmath {fmean(theirs) * 1e6:.0f} µs (median {median(theirs) * 1e6:.0f}),"
                f" {count - len(solved)} failed; {sum(theirs) / sum(ours):.1f} times as fast,"
                f" {on_solved:.1f} on the cases that mpmath solved",
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quantities", nargs="*", help="default: all")
    parser.add_argument("--mpmath", action="store_true", help="compare the cdf and the quantile with mpmath")
    parser.add_argument("--cases", type=int, help="per regime; default 2000, or 200 with --mpmath")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.mpmath:
        beside_mpmath(options.cases or 200, options.seed)
    else:
        survey(options.quantities, options.cases or 2000, options.seed)


if __name__ == "__main__":
    main()
