"""crosscheck gate wald wilson --command 'python3 adapter.py'

For a Python other than crosscheck's own, such as a project's virtual environment.
"""

import sys
from math import sqrt
from statistics import NormalDist


def wald(k, n, level):
    margin = -NormalDist().inv_cdf((1 - level) / 2) * sqrt(k * (n - k) / n)
    return max(0, (k - margin) / n), min(1, (k + margin) / n)


def wilson(k, n, level):
    z = -NormalDist().inv_cdf((1 - level) / 2)
    top = k + z * z / 2 + z * sqrt(k * (n - k) / n + z * z / 4)
    return k * k / (n * top), top / (n + z * z)  # the lower end as a quotient, which cannot cancel


QUANTITIES = {"wald": wald, "wilson": wilson}

for line in sys.stdin:
    request, name, *words = line.split()
    answer = QUANTITIES[name](*map(float, words)) if name in QUANTITIES else ["skip"]
    print("=", request, *answer, flush=True)
