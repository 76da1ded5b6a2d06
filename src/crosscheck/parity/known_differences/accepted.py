"""Holding known differences to what was accepted of them, by the baseline's rules."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from crosscheck.judge.guard import MARGIN, regressed
from crosscheck.parity.comparing.trial import Deviation, Failure, Trial
from crosscheck.parity.known_differences.declared import KnownDifference, deviations_in

Replayed = tuple[list[Deviation], Trial]  # a recorded input's deviations, and its trial today

_ACCEPT = "if that is as it should be, run with CROSSCHECK_SNAPSHOT=accept where R is installed"


class AcceptedDifferences:
    """`recorded` is None while differences are being accepted."""

    def __init__(
        self, known: Sequence[KnownDifference], recorded: Iterable[Deviation] | None, lone_field: str | None
    ) -> None:
        self.known, self._lone_field, self._accepting = known, lone_field, recorded is None
        self._symptoms: set[tuple[int, str]] = set()
        self._worst = np.zeros((len(known), 2))  # absolute and relative error
        for each in recorded or ():
            self._symptoms.add((each.known, each.symptom))
            if not each.symptom:
                self._worst[each.known] = np.maximum(self._worst[each.known], _errors(each))

    def unexcused(self, failure: Failure) -> Failure | None:
        """What is left of a failure. Any input may be as bad as the worst accepted, by a margin."""
        covered = deviations_in(failure, self.known, self._lone_field)
        excused = [each for each in covered if self._accepting or self._is_within(each)]
        failure.trial.deviations = excused
        leaves = {each.leaf for each in excused}
        failure.differences = [each for each in failure.differences if each.leaf not in leaves]
        if excused and not failure.differences:
            return None
        if beyond := next((each for each in covered if each.leaf not in leaves), None):
            failure.note = self._note(beyond, "goes beyond what was accepted of it")
        return failure

    def regressions(self, cases: Sequence[Replayed]) -> list[tuple[Trial, str]]:
        """The recorded inputs that are worse now, each with a note."""
        found = dict(pair for known in range(len(self.known)) for pair in _worse(known, cases))
        what = "is worse here than when it was accepted"
        return [(cases[at][1], self._note(each, what)) for at, each in found.items()]

    def _is_within(self, deviation: Deviation) -> bool:
        if (deviation.known, deviation.symptom) not in self._symptoms:
            return False
        return bool(deviation.symptom or np.all(_errors(deviation) <= MARGIN * self._worst[deviation.known]))

    def _note(self, deviation: Deviation, what: str) -> str:
        if all(known != deviation.known for known, _ in self._symptoms):
            what = "has not been accepted yet"
        return f"The known difference {self.known[deviation.known].reason!r} {what}; {_ACCEPT}"


def _worse(known: int, cases: Sequence[Replayed]) -> Iterator[tuple[int, Deviation]]:
    rows, sources = [], []
    for at, (recorded, trial) in enumerate(cases):
        then = {each.leaf: each for each in recorded}
        now = {each.leaf: each for each in trial.deviations if each.known == known}
        for leaf, each in now.items():
            was = then.get(leaf, then.get(None))
            if not each.symptom:
                first = each.r if was is None else math.nan if was.symptom else was.python
                rows.append((first, each.python, each.r, each.allowed))
                sources.append((at, each))
            elif was != each:  # an error or a NaN excuses only itself
                yield at, each
        for each in recorded:  # errors that have gone are how noise is told
            if each.known == known and not each.symptom and each.leaf not in now:
                rows.append((each.python, each.r, each.r, each.allowed))
                sources.append((at, each))
    before, after, right, allowed = np.array(rows, dtype=float).reshape(-1, 4).T
    yield from (sources[row] for row in np.flatnonzero(regressed(before, after, right, allowed)))


def _errors(deviation: Deviation) -> tuple[float, float]:
    """Relative to the smaller number, or an answer that is too small could never be ten times as wrong."""
    sizes = abs(float(deviation.python)), abs(deviation.r)
    error = abs(float(deviation.python) - deviation.r)
    return error, error / (min(sizes) or max(sizes))
