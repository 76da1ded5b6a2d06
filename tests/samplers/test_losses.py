from functools import partial

import numpy as np
import pytest

from crosscheck.engines.python import FunctionEngine
from crosscheck.referee import right
from crosscheck.samplers.losses import deviations
from crosscheck.samplers.simulated import gate_simulated
from crosscheck.samplers.subjects import lookup_simulated
from crosscheck.samplers.suite import plan

DRAWS = 4000


@pytest.mark.parametrize("draws", [1, 40])
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ((1, 1), (1, 1)),
        ((0.5, 1e9), (0.5, 1e6)),
        ((60, 40), (40, 60)),
        ((1e9, 1e9), (0.05, 0.5)),
        ((3, 9), (90, 2)),
    ],
)
def test_a_mean_strays_no_more_often_than_the_bound_says(a, b, draws):
    rng, size = np.random.default_rng(1), (5000, draws)
    mean = right("expected_loss", a1=a[0], b1=a[1], a2=b[0], b2=b[1])["choose_a"]
    errors = np.maximum(rng.beta(*b, size) - rng.beta(*a, size), 0).mean(axis=1) - mean
    below, above = deviations(a, b, mean, draws, 0.02)
    assert max(np.mean(errors < -below), np.mean(errors > above)) <= 0.02


def test_the_bound_is_close_to_that_of_a_normal_mean():
    # With uniform arms the loss has mean 1/6 and variance 1/18; Chernoff's bound at exp(-18) is 6 sd.
    distances = np.array(deviations((1, 1), (1, 1), 1 / 6, 10**8, np.exp(-18))) / np.sqrt(1 / 18e8)
    assert np.all((distances >= 6) & (distances < 7))


@pytest.mark.parametrize(
    ("losses", "expected"),
    [
        (lambda gain: (np.maximum(gain, 0).mean(), np.maximum(-gain, 0).mean()), (0, False)),
        (lambda gain: (np.maximum(-gain, 0).mean(), np.maximum(gain, 0).mean()), (1, True)),
        (lambda gain: (max(gain.mean(), 0), max(-gain.mean(), 0)), (1, False)),
        (lambda gain: (1.2 * np.maximum(gain, 0).mean(), np.maximum(-gain, 0).mean()), (1, False)),
    ],
    ids=["right", "swapped", "loss of the mean", "a fifth too large"],
)
def test_only_the_right_loss_passes(losses, expected):
    rng = np.random.default_rng(1)

    def sampler(a1, b1, a2, b2):
        return losses(rng.beta(a2, b2, DRAWS) - rng.beta(a1, b1, DRAWS))

    suite = plan([lookup_simulated("expected_loss")], DRAWS, cases=8)
    report = gate_simulated(suite, partial(FunctionEngine, sampler))
    assert (report.status, any("swapped" in str(f.cause) for f in report.findings)) == expected
