"""Running Hypothesis: drawing distinct inputs, and shrinking one that fails.

A quarter of the inputs are Hypothesis's own, which are small or extreme. The rest are aimed (provider.py).
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, configuration, errors
from hypothesis import strategies as st

from crosscheck.errors import CrosscheckError, InputError
from crosscheck.parity.options import Strategies, are_arguments, by_name
from crosscheck.parity.r_side.wire import NotInRError
from crosscheck.parity.search.aim import AIM, SearchState
from crosscheck.parity.search.constants import Constants
from crosscheck.parity.search.provider import BACKEND
from crosscheck.parity.snapshots.fingerprint import code_in
from crosscheck.parity.values.forms import Inputs
from crosscheck.text import shorten
from crosscheck.workers.r_install import home

Origin = list[Any] | int  # the choices behind an aimed input, or the length of the run that gave a plain one
Visit = Callable[[Inputs, bytes, Origin], None]

_MOST_REPEATS = 20  # in a row, before a strategy is taken to have little more to give


class Stop(BaseException):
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


class Drawing:
    def __init__(
        self,
        strategies: Strategies,
        constants: Constants,
        examples: int,
        seed: int,
        encode: Callable[[Inputs], bytes],
    ) -> None:
        self._names = list(strategies) if isinstance(strategies, Mapping) else []
        self._strategy = st.tuples(*by_name(strategies).values())
        self._examples, self._seed, self._encode = examples, seed, encode
        self._aim = SearchState(constants, code_in(self._strategy), examples, seed)
        self._accepted: dict[int, bool] = {}  # by the hash of each input seen
        self._count = self._repeats = 0
        self._stopped = False

    @property
    def turned_down(self) -> int:
        """How many more inputs there would have been, had none been rejected."""
        ran_dry = self._repeats >= min(len(self._accepted), _MOST_REPEATS)
        return (min(self._examples, len(self._accepted)) if ran_dry else self._examples) - self._count

    def each(self, visit: Visit) -> None:
        """Calls `visit` with each input and its encoding, until that raises Stop. It may reject an input."""
        self._fill(visit, max(1, self._examples // 4), aimed=False)
        self._fill(visit, self._examples, aimed=True)
        self._fill(
            visit, self._examples, aimed=False
        )  # only Hypothesis can list the rest of a small strategy
        if not self._count and not self._stopped:
            raise InputError("the strategies gave no input that both functions can be called with")

    def shrink(self, origin: Origin, fails: Callable[[Inputs], bool]) -> None:
        """Calls `fails` on ever simpler inputs."""

        def test(inputs: Inputs) -> None:
            if fails(inputs):
                raise _Differs

        most, self._aim.script = (origin, None) if isinstance(origin, int) else (2, origin)
        # Whatever goes wrong from here on, the failure in hand is real and is what the user needs to see.
        with contextlib.suppress(_Differs, errors.Flaky, CrosscheckError):
            self._run(test, most, aimed=isinstance(origin, list), shrink=True)

    def _fill(self, visit: Visit, goal: int, *, aimed: bool) -> None:
        in_a_row, most = 0, goal * 2 + (_MOST_REPEATS + 8 * goal) * aimed

        def test(inputs: Inputs) -> None:
            nonlocal in_a_row
            request = self._encode(inputs)
            key = hash((request, *inputs, *map(type, inputs.values())))
            if key in self._accepted:
                self._repeats += 1
                in_a_row += 1
                if aimed and in_a_row >= _MOST_REPEATS:
                    raise Stop
                hypothesis.assume(self._accepted[key])
                return
            in_a_row, self._accepted[key] = 0, False
            try:
                visit(inputs, request, self._aim.choices if aimed else most)
            except Stop:
                self._stopped = True
                raise
            self._accepted[key], self._aim.plain = True, False
            self._count += 1
            if self._count >= goal:
                raise Stop

        if self._count < goal and not self._stopped:
            self._run(test, most, aimed=aimed)

    def _run(self, test: Callable[[Inputs], None], most: int, *, aimed: bool, shrink: bool = False) -> None:
        @hypothesis.seed(self._seed)
        @hypothesis.settings(
            hypothesis.settings.get_profile("default"),
            backend=BACKEND if aimed else "hypothesis",
            max_examples=most,
            phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
            database=None,
            deadline=None,
            derandomize=False,
            print_blob=False,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(self._strategy)
        def parity(drawn: Any) -> None:
            try:
                test(self._inputs(drawn))
            except NotInRError:
                hypothesis.reject()
            except CrosscheckError as error:
                raise Stop(error) from None

        token = AIM.set(self._aim)
        try:
            parity()
        except Stop as stop:
            if stop.args:
                raise stop.args[0] from None
        except errors.Unsatisfiable:
            pass
        except errors.InvalidArgument as error:
            raise InputError(f"a strategy is not valid: {error}") from None
        finally:
            AIM.reset(token)

    def _inputs(self, drawn: Any) -> Inputs:
        if self._names:
            return dict(zip(self._names, drawn, strict=True))
        (given,) = drawn
        if not are_arguments(given):
            raise InputError(
                f"a strategy for all inputs must give dicts of arguments, not {shorten(repr(given))}"
            )
        return dict(given)
