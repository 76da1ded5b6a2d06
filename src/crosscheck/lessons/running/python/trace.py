"""Notes what a lesson's Python code computes on the way, before it is rounded or printed."""

import contextlib
import inspect
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from crosscheck.calls.recorders import python_recorder
from crosscheck.lessons.running.python import integrals
from crosscheck.lessons.running.python.syntax import GENERATORS, PLOTTING, ROUNDING, UNREPEATABLE
from crosscheck.lessons.running.python.values import vectors
from crosscheck.lessons.running.record import MOST_CALL_VALUES, MOST_OUTPUT, Trust

MOST_VISITS = 40  # of one place in one statement; after that a hot loop runs all but untouched
Function = Callable[..., Any]


class Hook:
    """What traced code calls. joblib and dask send it along with a function, and there it does nothing."""

    def __init__(self, call: Function) -> None:
        self._call = call

    def __call__(self, *arguments: Any) -> Any:
        return self._call(*arguments)

    def __reduce__(self) -> tuple[Function, tuple[str]]:
        return eval, ("lambda value, *_: value",)


def _save_plot(save: Function, *arguments: Any, **named: Any) -> Any:
    """Only to a buffer or a temporary file, which the lesson means to read."""
    place = next(iter((*arguments, *named.values())), None)
    wanted = hasattr(place, "write") or str(place).startswith(tempfile.gettempdir())
    return save(*arguments, **named) if wanted else None


class Trace:
    def __init__(self) -> None:
        self.trust = Trust.EXACT
        self._step: dict[str, Any] = {}
        self._visits: Counter[str] = Counter()
        self._probe: integrals.Probe | None = None
        self._recorder = python_recorder.install(lambda _: None)
        self._recorder.keep = MOST_CALL_VALUES
        self.begin({})

    def begin(self, step: dict[str, Any]) -> None:
        step.update(values=[], rounded=[], calls=[], integrals=[])
        self._step = step
        self._visits.clear()
        self._recorder.sink = step["calls"].append

    def end(self) -> None:
        self._recorder.flush()
        self._recorder.sink = None

    def skip(self) -> None:
        self._step["skipped"] = True

    def show_rich(self, text: str) -> None:
        if len(shown := self._step.get("rich", "")) < MOST_OUTPUT:
            self._step["rich"] = shown + re.sub(" {3,}", "  ", text)[:MOST_OUTPUT] + "\n"

    def note(self, value: Any, code: str) -> Any:
        if self._visits[code] < MOST_VISITS and not self._probe:
            self._visits[code] += 1
            self._step["values"] += vectors(value, code)
        return value

    def watch(self, function: Function, name: str, code: str) -> Function:
        """The function to call in place of `function`."""
        if name in PLOTTING:
            return partial(_save_plot, function)
        if self._probe:
            return self._probe.in_place_of(function)
        if self._visits[code] >= MOST_VISITS:
            return function
        if name in UNREPEATABLE:
            self.trust = Trust.UNSEEDED
            return function
        if integrals.is_integrator(function):
            return lambda *arguments, **named: self._integrate(function, code, arguments, named)

        def watched(*arguments: Any, **named: Any) -> Any:
            result = function(*arguments, **named)
            with contextlib.suppress(Exception):  # the same name may belong to any other function
                self._observe(function, name, code, arguments, named, result)
            return result

        return watched

    def _observe(
        self,
        function: Function,
        name: str,
        code: str,
        arguments: tuple[Any, ...],
        named: dict[str, Any],
        result: Any,
    ) -> None:
        self._visits[code] += 1
        if name in GENERATORS:
            seeded = any(value is not None for value in (*arguments, *named.values()))
            self.trust = max(self.trust, Trust.SEEDED if seeded else Trust.UNSEEDED)
        elif name in ROUNDING:
            owner = getattr(function, "__self__", None)
            before = vectors(arguments[0] if owner is None or inspect.ismodule(owner) else owner, code)
            self._step["values"] += before
            unrounded = {number for _, numbers in before for number in numbers}
            self._step["rounded"] += [
                n for _, numbers in vectors(result, "") for n in numbers if n not in unrounded
            ]

    def _integrate(self, quad: Function, code: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """An integrand's calls are the integrator's choice and not the author's, so they are not recorded."""
        sink = self._recorder.sink
        self.end()
        try:
            return self._probed(quad, code, arguments, named)
        finally:
            self.end()
            self._recorder.sink = sink

    def _probed(self, quad: Function, code: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        self._visits[code] += 1
        visits = self._visits.copy()
        self._visits = Counter(dict.fromkeys(visits, MOST_VISITS))
        kept, self._step = self._step, {"values": [], "rounded": [], "integrals": []}
        try:
            result = quad(*arguments, **named)
        finally:
            self._step, self._visits = kept, visits
        self._step["values"] += vectors(result[0], code)
        with contextlib.suppress(Exception):  # the integrand may refuse a point that quad never tried
            bound = inspect.signature(quad).bind(*arguments, **named)
            bound.apply_defaults()
            self._probe = integrals.Probe(self._recorder)
            if integral := self._probe.described(bound.arguments):
                self._step["integrals"].append(integral | {"code": code, "value": float(result[0])})
        self._probe = None
        return result
