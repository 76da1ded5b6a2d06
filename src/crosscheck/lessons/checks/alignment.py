"""Lining up two sequences of printed numbers."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from crosscheck.lessons.extracting.numbers import Number

_MOST_PAIRS = 40_000  # up to here, every pair is compared
Agree = Callable[[Number, Number], bool]
Gap = tuple[list[Number], list[Number]]


def close(first: Number, second: Number) -> bool:
    """Equal at the coarser of their two precisions, or to 12 digits."""
    if abs(first.value - second.value) <= 1e-12 * abs(second.value):
        return True
    coarse, fine = (first, second) if first.unit > second.unit else (second, first)
    return coarse.unit > fine.unit and coarse.digits >= 2 and not coarse.whole and coarse.shows(fine.value)


def align(
    first: Sequence[Number], second: Sequence[Number], agree: Agree = close
) -> tuple[list[tuple[Number, Number]], list[Gap]]:
    """The pairs that agree, in order, and what lies between them on either side."""
    pairs: list[tuple[Number, Number]] = []
    gaps: list[Gap] = []
    ours = theirs = 0
    for i, j in (*_common(first, second, agree), (len(first), len(second))):
        if i > ours or j > theirs:
            gaps.append((list(first[ours:i]), list(second[theirs:j])))
        if i < len(first):
            pairs.append((first[i], second[j]))
        ours, theirs = i + 1, j + 1
    return pairs, gaps


def _common(first: Sequence[Number], second: Sequence[Number], agree: Agree) -> Iterator[tuple[int, int]]:
    if len(first) * len(second) > _MOST_PAIRS:
        keys = [[f"{number.value:.11g}" for number in side] for side in (first, second)]
        for i, j, size in SequenceMatcher(None, keys[0], keys[1]).get_matching_blocks():
            yield from ((i + step, j + step) for step in range(size))
        return
    # The heaviest common subsequence: a long number says more about the alignment than a 0 or a 1.
    best = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for i in reversed(range(len(first))):
        for j in reversed(range(len(second))):
            paired = best[i + 1][j + 1] + 1 + first[i].digits if agree(first[i], second[j]) else 0
            best[i][j] = max(paired, best[i + 1][j], best[i][j + 1])
    i = j = 0
    while i < len(first) and j < len(second):
        if agree(first[i], second[j]) and best[i][j] == best[i + 1][j + 1] + 1 + first[i].digits:
            yield i, j
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
