"""Drawing inputs with Hypothesis, and shrinking one that fails.

A round trip to R for each input would cost more than an in-process call. So the first pass sends R
batches, and only after a failure does a second pass, from the same seed, ask one at a time and shrink.
"""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, configuration, errors
from hypothesis import strategies as st

from crosscheck.errors import CrosscheckError, InputError
from crosscheck.parity.pair import Failure, Pair, Trial
from crosscheck.parity.rounding import Inputs
from crosscheck.parity.wire import NotInRError
from crosscheck.workers.r_install import home

_MOST_PENDING = 128
_MOST_PENDING_BYTES = 1 << 19
_SHRINK_SECONDS = 60.0


class _Stop(BaseException):
    """Leaves Hypothesis at once; it would take an Exception for a failure to shrink."""


class _Differs(Exception):
    pass


@contextlib.contextmanager
def private_storage() -> Iterator[None]:
    """Even without a database, Hypothesis keeps caches in a folder that it makes in the user's project."""
    before = configuration.storage_directory(intent_to_write=False)
    configuration.set_hypothesis_home_dir(home() / "hypothesis")
    try:
        yield
    finally:
        configuration.set_hypothesis_home_dir(getattr(before, "path", before))  # type: ignore[arg-type]


@dataclass
class Search:
    pair: Pair
    strategies: Mapping[str, st.SearchStrategy[Any]]
    examples: int
    seed: int

    def first_failure(self, passed: list[Trial] | None) -> Failure | None:
        """Trials that pass are added to `passed`."""
        pending: list[Trial] = []
        failure, size = None, 0

        def settle() -> bool:
            nonlocal failure, size
            self.pair.ask_r(pending)
            failure = next(filter(None, map(self.pair.judge, pending)), None)
            if passed is not None:
                passed.extend(pending)
            pending.clear()
            size = 0
            return failure is not None

        def visit(inputs: Inputs) -> None:
            nonlocal size
            pending.append(self.pair.begin(inputs))
            size += len(pending[-1].request)
            # The first batch is short: a port that is plainly wrong fails at once.
            full = len(pending) >= (_MOST_PENDING if self.pair.tally.examples else 8)
            if (full or size > _MOST_PENDING_BYTES) and settle():
                raise _Stop

        self._draw(visit, [Phase.generate])
        if pending:
            settle()
        return failure

    def shrink(self, failure: Failure) -> Failure:
        """Keeps to the same kind of failure, so that a wrong number does not shrink to a refused input."""
        simplest, deadline = failure, time.monotonic() + _SHRINK_SECONDS

        def visit(inputs: Inputs) -> None:
            nonlocal simplest
            if time.monotonic() > deadline:
                raise _Stop
            trial = self.pair.begin(inputs)
            self.pair.ask_r([trial])
            if (found := self.pair.judge(trial)) and found.kind == failure.kind:
                simplest = found
                raise _Differs

        # Whatever goes wrong from here on, the failure in hand is real and is what the user needs to see.
        with contextlib.suppress(_Differs, errors.Flaky, CrosscheckError):
            self._draw(visit, [Phase.generate, Phase.shrink])
        return simplest

    def _draw(self, visit: Callable[[Inputs], None], phases: list[Phase]) -> None:
        names = list(self.strategies)

        @hypothesis.seed(self.seed)
        @hypothesis.settings(
            hypothesis.settings.get_profile("default"),
            max_examples=self.examples,
            phases=phases,
            database=None,
            deadline=None,
            derandomize=False,
            print_blob=False,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(st.tuples(*self.strategies.values()))
        def parity(drawn: tuple[Any, ...]) -> None:
            try:
                visit(dict(zip(names, drawn, strict=True)))
            except NotInRError:
                hypothesis.reject()
            except CrosscheckError as error:
                raise _Stop(error) from None

        try:
            parity()
        except _Stop as stop:
            if stop.args:
                raise stop.args[0] from None
        except errors.Unsatisfiable:
            raise InputError("the strategies gave no input that both functions can be called with") from None
        except errors.InvalidArgument as error:
            raise InputError(f"a strategy is not valid: {error}") from None
