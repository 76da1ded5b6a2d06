"""How often perfect samplers fail the sampler gates, against the stated rate. Exits 1 if too often."""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import signal, special, stats

from crosscheck.engines.python import FunctionEngine
from crosscheck.families import lookup
from crosscheck.samplers.draws_file import Draws
from crosscheck.samplers.posterior import Posterior, gate_draws
from crosscheck.samplers.simulated import gate_simulated
from crosscheck.samplers.suite import plan

ALPHAS = (0.2, 0.01, 1e-6)
A, B = 7, 10


def autoregressive(rho, shape, rng):
    noise = rng.normal(size=shape)
    noise[..., 1:] *= np.sqrt(1 - rho**2)
    return special.betaincinv(A, B, special.ndtr(signal.lfilter([1], [1, -rho], noise)))


def metropolis(propose, shape, rng):
    """Started in the posterior itself, so that there is no warm-up. `propose` must be symmetric."""
    chains, p = np.empty(shape), rng.beta(A, B, shape[:-1])
    for step in range(shape[-1]):
        new = np.clip(propose(p, rng), 0, 1)
        odds = (new / p) ** (A - 1) * ((1 - new) / (1 - p)) ** (B - 1)
        chains[..., step] = p = np.where(rng.random(p.shape) < odds, new, p)
    return chains


def walk(size):
    return lambda p, rng: rng.normal(p, size)


CHAINS = {
    "independent, 1 x 300": (lambda shape, rng: rng.beta(A, B, shape), (1, 300)),
    "independent, 4 x 1,000": (lambda shape, rng: rng.beta(A, B, shape), (4, 1000)),
    "autocorrelation -0.5, 4 x 1,000": (partial(autoregressive, -0.5), (4, 1000)),
    "autocorrelation 0.5, 4 x 1,000": (partial(autoregressive, 0.5), (4, 1000)),
    "autocorrelation 0.9, 4 x 1,000": (partial(autoregressive, 0.9), (4, 1000)),
    "Metropolis, tuned, 4 x 1,000": (partial(metropolis, walk(0.28)), (4, 1000)),
    "Metropolis, short steps, 4 x 2,500": (partial(metropolis, walk(0.05)), (4, 2500)),
    "Metropolis, long steps, 4 x 2,500": (partial(metropolis, walk(2.0)), (4, 2500)),
}


def report(label, alpha, statuses):
    """Whether the failures are within chance of the stated rate."""
    counts, suites = Counter(statuses), len(statuses)
    print(
        f"{label:38} alpha {alpha:<6g} failed {counts[1]:4} of {suites}, not checked {counts[2]}", flush=True
    )
    return stats.binom.sf(counts[1] - 1, suites, alpha) > 1e-3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suites", type=int, default=1000)
    parser.add_argument("--draws", type=int, default=500, help="for each simulated share")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, held = np.random.default_rng(options.seed), []

    def gains(a1, b1, a2, b2):
        return rng.beta(a2, b2, options.draws) - rng.beta(a1, b1, options.draws)

    samplers = {
        "prob_b_beats_a": lambda *shapes: np.mean(gains(*shapes) > 0),
        "expected_loss": lambda *shapes: np.maximum([[1], [-1]] * gains(*shapes), 0).mean(axis=1),
    }
    for name, sampler in samplers.items():
        suite = plan([lookup(name)], options.draws, seed=options.seed)
        for alpha in ALPHAS:
            gate = partial(gate_simulated, replace(suite, alpha=alpha), partial(FunctionEngine, sampler))
            statuses = [gate().status for _ in range(options.suites)]
            held.append(report(f"{name}, {suite.tests} tests", alpha, statuses))

    posterior = Posterior(k=A - 1, n=A + B - 2, a=1, b=1)
    for label, (make, shape) in CHAINS.items():
        sets = [Draws("p", list(c), c.ravel(), c.ravel()) for c in make((options.suites, *shape), rng)]
        for alpha in ALPHAS:
            held.append(report(label, alpha, [gate_draws(d, posterior, alpha=alpha).status for d in sets]))
    return not all(held)


if __name__ == "__main__":
    sys.exit(main())
