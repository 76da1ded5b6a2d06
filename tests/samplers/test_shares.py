from fractions import Fraction
from math import comb

import numpy as np
import pytest
from scipy.stats import binom

from crosscheck.samplers.shares import POWER, accepted_counts, visible_bias


@pytest.mark.parametrize("chance", [0, 0.001, 0.3, 0.5, 0.97, 1])
@pytest.mark.parametrize("alpha", [0.2, 1e-6])
def test_the_accepted_counts_are_the_narrowest_that_keep_each_tail_within_its_share(chance, alpha):
    n, p = 100, Fraction(chance)
    masses = [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]
    least, most = (int(end[0]) for end in accepted_counts(np.array([chance]), np.array([chance]), n, alpha))
    assert sum(masses[:least]) <= alpha / 2 < sum(masses[: least + 1])
    assert sum(masses[most + 1 :]) <= alpha / 2 < sum(masses[most:])


def test_a_trillion_draws_give_the_normal_range():
    half = np.array([0.5])
    least, most = accepted_counts(half, half, 10**12, 0.05)
    assert (most - least) / 2 / 5e5 == pytest.approx(1.959964, rel=1e-5)


@pytest.mark.parametrize("chance", [0.1, 0.5, 0.8])
def test_the_visible_bias_is_caught_as_often_as_stated_in_the_harder_direction(chance):
    right = np.array([chance])
    least, most = accepted_counts(right, right, 10_000, 1e-8)
    bias = visible_bias(right, least, most, 10_000)
    caught = binom.sf(most, 10_000, right + bias), binom.cdf(least - 1, 10_000, right - bias)
    assert np.min(caught) == pytest.approx(POWER, rel=1e-6)
