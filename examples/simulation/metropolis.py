"""Prints four Metropolis chains for 18 successes in 120 under a flat prior, laid out as ArviZ would.

python3 metropolis.py > draws.csv && crosscheck gate posterior --draws draws.csv --data 18/120 --prior 1,1
"""

import random
from math import exp, inf, log


def log_posterior(p):
    return 18 * log(p) + 102 * log(1 - p) if 0 < p < 1 else -inf


rng = random.Random(1)
print("chain,draw,p")
for chain in range(4):
    p = 0.5
    for draw in range(-500, 5000):
        proposal = rng.gauss(p, 0.08)
        if rng.random() < exp(min(0, log_posterior(proposal) - log_posterior(p))):
            p = proposal
        if draw >= 0:
            print(chain, draw, p, sep=",")
