"""Posterior predictive checks: where a statistic of the data lies among those of replicates."""

from math import comb

from flint import arb, fmpz_poly

from crosscheck.referee import betabinom
from crosscheck.referee.kernels.balls import ONE, ZERO
from crosscheck.referee.posterior import updated

CheckValues = tuple[arb, arb, arb, arb]


def ppc_sum(k: int, n: int, a: float, b: float) -> CheckValues:
    shapes = updated(k, n, a, b)
    return _check_values(*betabinom.tails(k - 1, n, *shapes), betabinom.tails(k, n, *shapes)[0])


def ppc_longest_run(run: int, k: int, n: int, a: float, b: float) -> CheckValues:
    """Sequences with equally many ones are equally likely, so each value is a sum of exact counts."""
    chances = sequence_chances(n, *updated(k, n, a, b))

    def chance(counts: fmpz_poly) -> arb:
        return sum((each * count for each, count in zip(chances, counts.coeffs(), strict=False)), ZERO)

    shorter = _without_run(run, n)
    reaching = fmpz_poly([1, 1]) ** n - shorter
    return _check_values(chance(shorter), chance(reaching), chance(_without_run(run + 1, n)))


def sequence_chances(n: int, a: arb, b: arb) -> list[arb]:
    """The chance of one given sequence of n trials that has 0, 1, ..., n ones, at a Beta(a, b) rate."""
    chances = [b.rising(n) / (a + b).rising(n)]
    for ones in range(n):
        chances.append(chances[-1] * (a + ones) / (b + (n - 1 - ones)))
    return chances


def _check_values(below: arb, right: arb, left: arb) -> CheckValues:
    """From P(T < t), P(T >= t) and P(T <= t)."""
    return right, left, (2 * right.min(left)).min(ONE), ZERO if below.is_zero() else 2 * right.min(below)


def _without_run(run: int, n: int) -> fmpz_poly:
    """The coefficient of t^s counts the sequences of length n with s ones and no `run` ones in a row.

    Their generating function is (1 - (tz)^run) / (1 - (1 + t) z + t^run z^(run + 1)).
    """
    either = fmpz_poly([1, 1])

    def terms(length: int, first: int, last: int) -> fmpz_poly:
        """The sum of (-1)^j C(length - j run, j) t^((j - first) run) (1 + t)^((last - j) (run + 1))."""
        if first == last:
            return fmpz_poly([(-1) ** first * comb(length - first * run, first)])
        middle = (first + last) // 2
        early = terms(length, first, middle) * either ** ((last - middle) * (run + 1))
        return early + terms(length, middle + 1, last).left_shift((middle + 1 - first) * run)

    def expansion(length: int) -> fmpz_poly:
        """The z^length term of 1 / denominator."""
        if length < 0:
            return fmpz_poly()
        return terms(length, 0, length // (run + 1)) * either ** (length % (run + 1))

    return expansion(n) - expansion(n - run).left_shift(run)
