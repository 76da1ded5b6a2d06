"""Chooses the cases to record, so that a rare pattern is guarded as well as a common one."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from crosscheck.judge.baseline.entry import Entry
from crosscheck.judge.features import features, outermost
from crosscheck.judge.origins import hashes, identities, inputs
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.symptoms import COSTLY, absolute_errors
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Cases, Column
from crosscheck.model.columns import from_rows, holds_samples, size, sizes

_BINS = 24
_SHARED = 3  # cases with one value make it a pattern
_MOST_FEATURES = 8
# Replaying these takes time that the failure budget counts.
_MOST_FAILURES = {Verdict.CRASH: 2, Verdict.ERROR: 200} | dict.fromkeys(COSTLY, 1)


def chosen(subject: Subject, seen: Outcomes, entries: Sequence[Entry], budget: int) -> np.ndarray:
    """About `budget` rows: each entry's failures, passes in its region, and a few passes beyond it."""
    quantity, places = subject.quantity, features(subject, seen)
    distinct = np.zeros(len(seen), dtype=bool)
    distinct[np.unique(identities(quantity, seen), return_index=True)[1]] = True
    passed = distinct & (seen.verdicts < Verdict.SKIPPED)
    inside = np.any([entry.region.contains(places) for entry in entries], axis=0)
    keys = hashes(inputs(quantity, seen))

    def some(rows: np.ndarray, count: int) -> np.ndarray:
        return rows[varied(subject, seen.take(rows), count)]

    picks = []
    share = max(budget // 2, budget - int((passed & inside).sum())) // len(entries)
    for entry in entries:
        rows = np.flatnonzero(distinct & entry.covers(seen))
        witness = rows[keys[rows] == hashes(from_rows(quantity.names, [entry.witness]))]
        if entry.kind in _MOST_FAILURES:
            picks.append(np.concatenate([witness, some(rows, share)])[: _MOST_FAILURES[entry.kind]])
        elif len(rows):
            failures = seen.take(rows)
            extremes = rows[[*outermost(subject, failures), int(absolute_errors(failures).argmax())]]
            picks += [witness, extremes, some(rows, share)]
    picks.append(some(np.flatnonzero(passed & inside), max(budget - sum(map(len, picks)), budget // 4)))
    picks.append(some(np.flatnonzero(passed & ~inside), budget // 10))
    return np.unique(np.concatenate(picks))


def varied(subject: Subject, outcomes: Outcomes, count: int) -> np.ndarray:
    """Up to `count` rows, dealt in turn from each round value and range of each feature, and each pair."""
    cases = inputs(subject.quantity, outcomes)
    weights = _weights(cases)
    if weights.sum() <= count:
        return np.arange(len(outcomes))
    shuffled = np.argsort(hashes(cases), kind="stable")
    named: Mapping[str, Column] = {"regime": outcomes.cases["regime"], **features(subject, outcomes)}
    strata = [_strata(column[shuffled]) for column in named.values()]
    turns = np.min([_turns(codes) for codes in strata], axis=0)
    for first, second in combinations(strata[:_MOST_FEATURES], 2):
        both_round = (first >= _BINS) & (second >= _BINS)
        turns = np.minimum(turns, np.where(both_round, 1.5, 6) * _turns(first * (second.max() + 1) + second))
    order = shuffled[np.argsort(turns * weights[shuffled], kind="stable")]
    return order[np.cumsum(weights[order]) <= count]


def _weights(cases: Cases) -> Column:
    """How many plain cases each one counts as, as a sample takes more room."""
    return np.ones(size(cases)) + sum(sizes(column) / 8 for column in cases.values() if holds_samples(column))


def _strata(column: Column) -> np.ndarray:
    values, places, counts = np.unique(column, return_inverse=True, return_counts=True)
    bins = np.arange(len(values)) * _BINS // len(values)
    return np.where(counts >= _SHARED, _BINS + np.arange(len(values)), bins)[places]


def _turns(codes: np.ndarray) -> np.ndarray:
    """When each row is due. Those with one code come one after another, and sooner if they are many."""
    order = np.argsort(codes, kind="stable")
    first, last = (np.searchsorted(codes[order], codes[order], side) for side in ("left", "right"))
    turns = np.empty(len(codes))
    turns[order] = (np.arange(len(codes)) - first + 1) ** 1.5 / np.sqrt(np.minimum(last - first, 64))
    return turns
