import numpy as np
import pytest
from scipy import signal, special

from crosscheck.samplers.draws_file import Draws, read_draws
from crosscheck.samplers.posterior import Posterior, gate_draws


@pytest.fixture(scope="module")
def posterior():
    return Posterior(k=6, n=15, a=1, b=1)


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def exact(chains):
    pooled = np.concatenate(chains)
    return Draws("p", list(chains), pooled, pooled)


def correlated(rng, rho, size=1000):
    noise = rng.normal(size=(4, size))
    noise[:, 1:] *= np.sqrt(1 - rho**2)
    return special.betaincinv(7, 10, special.ndtr(signal.lfilter([1], [1, -rho], noise)))


@pytest.mark.parametrize("rho", [-0.5, 0, 0.8])
def test_right_chains_fail_no_more_often_than_stated(posterior, rng, rho):
    statuses = [gate_draws(exact(correlated(rng, rho)), posterior, alpha=0.1).status for _ in range(100)]
    assert statuses.count(1) <= 10
    assert statuses.count(2) == 0


def test_the_stated_bias_is_seen(posterior, rng):
    bias = gate_draws(exact(rng.beta(7, 10, (4, 1000))), posterior).sampling.visible_bias
    assert 0.03 < bias < 0.07
    tilt = np.log(0.5 + bias) / np.log(0.5)
    biased = (special.betaincinv(7, 10, rng.random((4, 1000)) ** (1 / tilt)) for _ in range(20))
    assert sum(gate_draws(exact(chains), posterior).status == 1 for chains in biased) >= 17


@pytest.mark.parametrize(
    "shapes", [(7, 13), (6, 9.5), (10, 7), (14, 20), (3.5, 5), (700, 10)], ids="Beta{}".format
)
def test_draws_of_another_posterior_fail(posterior, rng, shapes):
    (finding,) = gate_draws(exact(rng.beta(*shapes, (4, 4000))), posterior).findings
    assert finding.answer.got["mean"] == pytest.approx(shapes[0] / sum(shapes), abs=0.01)
    assert finding.right["mean"].startswith("0.41176470588")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda rng: rng.beta(7, 10, (1, 1)), "too few effective draws"),
        (lambda rng: rng.beta(7, 10, (1, 100)), "draw more"),
        (lambda rng: correlated(rng, 0.995), "too few effective draws"),
        (lambda rng: np.full((1, 5000), 0.4), "stuck"),
        (lambda rng: np.sort(rng.beta(7, 10, (1, 5000))), "sorted"),
        (lambda rng: rng.beta([[7], [7], [7], [20]], 10, (4, 1000)), "chains disagree"),
        (lambda rng: np.tile(rng.beta(7, 10, 1000), (4, 1)), "identical"),
    ],
)
def test_draws_that_cannot_show_anything_are_not_checked(posterior, rng, make, cause):
    record = gate_draws(exact(make(rng)), posterior)
    assert (record.status, record.sampling.visible_bias) == (2, None)
    assert cause in record.not_checked[0]


@pytest.mark.parametrize(
    ("k", "n", "prior", "form", "status"),
    [
        (6, 15, 1, "%.3f", 0),
        (3e8, 1e9, 1, "%.6g", 0),
        (3e4, 1e5, 1, "%.3f", 2),
        (6, 15, 1, "%.1f", 2),
        (15, 15, 0.01, "%.17g", 2),
        (0, 0, 0.5, "%.6g", 0),
        (0, 1e9, 0.5, "%.6g", 0),
    ],
)
def test_rounding_is_no_false_alarm(tmp_path, rng, k, n, prior, form, status):
    np.savetxt(tmp_path / "draws.csv", rng.beta(prior + k, prior + n - k, 100_000), fmt=form)
    record = gate_draws(read_draws([tmp_path / "draws.csv"]), Posterior(k, n, prior, prior))
    assert record.status == status
