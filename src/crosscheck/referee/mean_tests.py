"""Tests that compare means. Everything is exact up to the square root and the tail."""

from collections import defaultdict
from collections.abc import Sequence

from flint import arb, fmpq

from crosscheck.referee.kernels import student
from crosscheck.referee.kernels.balls import HALF, ONE, ZERO, goal, level_tails, unit, up_to
from crosscheck.referee.kernels.incomplete_beta import tails
from crosscheck.referee.kernels.mixture import Mixture, betas
from crosscheck.referee.kernels.samples import ExactSample, exact, variance_ratio_tail

TTest = tuple[arb, arb, arb, arb, arb]


def t_test_one_sample(x: Sequence[float], mu: float, level: float) -> TTest:
    sample = ExactSample(x)
    return _t_test(sample.mean, exact(mu), _variance_of_mean(sample), fmpq(sample.size - 1), level)


def t_test_welch(x: Sequence[float], y: Sequence[float], level: float) -> TTest:
    first, second = ExactSample(x), ExactSample(y)
    v1, v2 = _variance_of_mean(first), _variance_of_mean(second)
    df = (v1 + v2) ** 2 / (v1**2 / (first.size - 1) + v2**2 / (second.size - 1))
    return _t_test(first.mean - second.mean, fmpq(0), v1 + v2, df, level)


def t_test_pooled(x: Sequence[float], y: Sequence[float], level: float) -> TTest:
    first, second = ExactSample(x), ExactSample(y)
    df = fmpq(first.size + second.size - 2)
    variance = (first.squares() + second.squares()) / df * (fmpq(1, first.size) + fmpq(1, second.size))
    return _t_test(first.mean - second.mean, fmpq(0), variance, df, level)


def anova_oneway(y: Sequence[float], group: Sequence[int]) -> tuple[arb, arb]:
    sample = ExactSample(y)
    members = defaultdict(list)
    for multiple, label in zip(sample.multiples, group, strict=True):
        members[label].append(multiple)
    of_means = sum((fmpq(sum(part) ** 2, len(part)) for part in members.values()), fmpq(0))
    between = of_means * sample.unit**2 - sample.size * sample.mean**2
    within = sample.squares() - between
    df1, df2 = len(members) - 1, sample.size - len(members)
    return arb(between * df2 / (within * df1)), variance_ratio_tail(between, df1, within, df2)


def t_test_power(n: int, effect: float, alpha: float) -> arb:
    """T² / (df + T²) is a Poisson mixture, over j, of Beta(1/2 + j, df / 2) variables.

    Their lower tails fall with j. So the power misses 1 by less than the tail at j = mean / 2 plus the
    chance of a smaller j, which is under e^(-mean / 7) by Chernoff's bound.
    """
    if effect == 0:
        return arb(alpha)
    df, mean = arb(2 * n - 2), arb(effect) ** 2 * n / 4
    square = student.quantile(ONE - arb(alpha) / 2, arb(alpha) / 2, df) ** 2
    x, y = square / (square + df), df / (square + df)
    miss = (-mean / 7).exp()
    if miss < unit(goal() + 1):
        miss += tails(x, y, HALF + (mean / 2).mid(), df / 2)[0]
        if miss < unit(goal()):
            return ONE - up_to(miss)
    return Mixture(betas(x, y, HALF, df / 2), mean).tails()[1]


def _variance_of_mean(sample: ExactSample) -> fmpq:
    return sample.squares() / (sample.size * (sample.size - 1))


def _t_test(estimate: fmpq, null: fmpq, variance: fmpq, df: fmpq, level: float) -> TTest:
    error = arb(variance).sqrt()
    margin = error * student.quantile(*level_tails(level)[::-1], arb(df))
    ends = [arb(estimate) - margin, arb(estimate) + margin]
    nearer = int(estimate < 0)
    if ends[nearer].contains(0) and _is_critical(estimate**2 / variance, df, level):
        ends[nearer] = ZERO
    p_value = variance_ratio_tail((estimate - null) ** 2, 1, variance * df, df)
    return arb(estimate - null) / error, arb(df), p_value, ends[0], ends[1]


def _is_critical(square: fmpq, df: fmpq, level: float) -> bool:
    """Whether P(T² <= square) is exactly the level. Balls could not prove that an interval ends at 0.

    With an even df that probability is a root times a polynomial. With an odd one it holds an arctangent.
    """
    if df.q != 1 or df.p % 2:
        return df == 1 and square == 1 and level == 0.5
    x, term, total = df / (df + square), fmpq(1), fmpq(0)
    for j in range(min(int(df.p) // 2, 100)):
        total += term
        term *= x * (2 * j + 1) / (2 * j + 2)
    return df <= 200 and (1 - x) * total**2 == exact(level) ** 2
