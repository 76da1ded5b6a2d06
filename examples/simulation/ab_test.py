"""P(B > A) by simulation, as an adapter.

crosscheck gate prob_b_beats_a --command 'python3 ab_test.py 10000' --simulated 10000
"""

import random
import sys

draws = int(sys.argv[1])
beta = random.Random(1).betavariate

for line in sys.stdin:
    request, name, *words = line.split()
    answer = "skip"
    if name == "prob_b_beats_a":
        a1, b1, a2, b2 = map(float, words)
        answer = sum(beta(a2, b2) > beta(a1, b1) for _ in range(draws)) / draws
    print("=", request, answer, flush=True)
