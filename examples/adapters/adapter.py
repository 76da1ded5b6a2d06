"""crosscheck gate wald wilson rank_sum_test_normal --command 'python3 adapter.py'

For a Python other than crosscheck's own, such as a project's virtual environment.
"""

import sys
from bisect import bisect_left, bisect_right
from collections import Counter
from math import erfc, sqrt
from statistics import NormalDist


def wald(k, n, level):
    margin = -NormalDist().inv_cdf((1 - level) / 2) * sqrt(k * (n - k) / n)
    return max(0, (k - margin) / n), min(1, (k + margin) / n)


def wilson(k, n, level):
    z = -NormalDist().inv_cdf((1 - level) / 2)
    top = k + z * z / 2 + z * sqrt(k * (n - k) / n + z * z / 4)
    return k * k / (n * top), top / (n + z * z)  # the lower end as a quotient, which cannot cancel


def rank_sum_test_normal(*numbers):
    x, y = samples(numbers)
    size, pairs = len(x) + len(y), len(x) * len(y)
    wins = sum(bisect_left(y, value) + bisect_right(y, value) for value in x) / 2
    ties = sum(count**3 - count for count in Counter(x + y).values())
    variance = pairs * (size**3 - size - ties) / (12 * size * (size - 1))
    return wins, erfc(max(0, abs(wins - pairs / 2) - 0.5) / sqrt(2 * variance))


def samples(numbers):
    """Each sample comes as its length and then its values."""
    while numbers:
        end = int(numbers[0]) + 1
        yield sorted(numbers[1:end])
        numbers = numbers[end:]


QUANTITIES = {"wald": wald, "wilson": wilson, "rank_sum_test_normal": rank_sum_test_normal}

for line in sys.stdin:
    request, name, *words = line.split()
    answer = QUANTITIES[name](*map(float, words)) if name in QUANTITIES else ["skip"]
    print("=", request, *answer, flush=True)
