import numpy as np
import pytest

from crosscheck.samplers.mixing import EffectiveSampleSize, effective_sample_size

MEDIAN = [(0.0, 0.5)]


def sticky(rng, size, stay):
    """Each draw repeats the last with probability `stay`, so every event has autocorrelation stay^lag."""
    return rng.random(size)[np.cumsum(rng.random(size) > stay) % size]


@pytest.mark.parametrize("stay", [0, 0.5, 0.9])
def test_chains_of_any_length_are_worth_what_theory_says(stay):
    rng = np.random.default_rng(1)
    chains = [sticky(rng, size, stay) for size in (40_000, 40_000, 20_001)]
    assert effective_sample_size(chains, MEDIAN).draws == pytest.approx(
        100_000 * (1 - stay) / (1 + stay), rel=0.15
    )


def test_chains_that_disagree_are_worth_little():
    rng = np.random.default_rng(1)
    assert effective_sample_size([rng.normal(shift, 1, 1000) for shift in (0, 0, 0, 2)], MEDIAN).draws < 50


def test_walkers_saved_in_turns_are_not_taken_for_independent_draws():
    rng = np.random.default_rng(1)
    flat = np.column_stack([sticky(rng, 5000, 0.95) for _ in range(32)]).ravel()
    assert effective_sample_size([flat], MEDIAN).draws < 2 * len(flat) / 39


def test_a_constant_chain_is_worth_one_draw():
    assert effective_sample_size([np.full(1000, 0.3)], MEDIAN).draws == 1


def test_an_unsure_estimate_is_discounted():
    assert (
        EffectiveSampleSize(1000, 30).cautious(1e-7)
        < 700
        < 990
        < EffectiveSampleSize(1000, 1e5).cautious(1e-7)
        <= 1000
    )
