"""A test against a running R.

A round trip to R for each input would cost more than an in-process call. So R is sent batches, and only
after a failure is it asked one input at a time, while that shrinks.
"""

import time
from dataclasses import dataclass

from hypothesis.errors import UnsatisfiedAssumption

from crosscheck.errors import InputError
from crosscheck.parity.comparing.counts import Parity
from crosscheck.parity.comparing.trial import Failure, Trial
from crosscheck.parity.options import Strategies
from crosscheck.parity.pair import FunctionPair
from crosscheck.parity.search.constants import constants_of
from crosscheck.parity.search.drawing import Drawing, Origin, Stop
from crosscheck.parity.values.forms import Inputs
from crosscheck.parity.views.failure import parity_error

_FIRST_BATCH = 8  # a port that is plainly wrong fails at once
_MOST_PENDING = 128
_MOST_PENDING_BYTES = 1 << 19
_SHRINK_SECONDS = 60.0


@dataclass
class LiveTest:
    pair: FunctionPair
    strategies: Strategies
    pinned: list[Inputs]
    examples: int
    seed: int
    min_compared: float

    def run(self, passed: list[Trial] | None = None) -> Parity:
        """Trials that pass are added to `passed`."""
        __tracebackhide__ = True
        pair = self.pair
        pair.r.load(afresh=True)
        for given in self.pinned:
            try:
                trial = pair.begin(given, pair.r.request(given))
            except UnsatisfiedAssumption:
                raise InputError(f"{pair.python.name} rejects an input listed in always=") from None
            if found := self._settle([trial], passed):
                raise parity_error(pair, found[1], "Input, from always=")
        constants = constants_of(pair.python.function, pair.r)
        drawing = Drawing(self.strategies, constants, self.examples, self.seed, pair.r.request)
        if failing := self._first_failure(drawing, passed):
            raise parity_error(pair, self._shrunk(drawing, *failing), "Simplest input found")
        pair.counts.turned_down = drawing.turned_down
        summary = pair.counts.summary(self.min_compared, replayed=False)
        pair.dots.check()
        return summary

    def _settle(self, trials: list[Trial], passed: list[Trial] | None) -> tuple[int, Failure] | None:
        self.pair.ask_r(trials)
        for at, trial in enumerate(trials):
            if failure := self.pair.judge(trial):
                return at, failure
        if passed is not None:
            passed += trials
        return None

    def _first_failure(self, drawing: Drawing, passed: list[Trial] | None) -> tuple[Origin, Failure] | None:
        pending: list[Trial] = []
        origins: list[Origin] = []
        found, size, most = None, 0, _FIRST_BATCH

        def visit(inputs: Inputs, request: bytes, origin: Origin) -> None:
            nonlocal found, size, most
            pending.append(self.pair.begin(inputs, request))
            origins.append(origin)
            size += len(request)
            if len(pending) >= most or size > _MOST_PENDING_BYTES:
                if found := self._settle(pending, passed):
                    raise Stop
                pending.clear()
                origins.clear()
                size, most = 0, _MOST_PENDING

        drawing.each(visit)
        found = found or self._settle(pending, passed)
        return found and (origins[found[0]], found[1])

    def _shrunk(self, drawing: Drawing, origin: Origin, failure: Failure) -> Failure:
        """Keeps to the same kind of failure, so that a wrong number does not shrink to a refused input."""
        simplest, deadline = failure, time.monotonic() + _SHRINK_SECONDS

        def fails(inputs: Inputs) -> bool:
            nonlocal simplest
            if time.monotonic() > deadline:
                raise Stop
            found = self._settle([self.pair.begin(inputs, self.pair.r.request(inputs))], None)
            if found and found[1].kind == failure.kind:
                simplest = found[1]
                return True
            return False

        drawing.shrink(origin, fails)
        return simplest
