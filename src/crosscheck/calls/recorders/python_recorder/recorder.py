"""Turns the calls that the wrappers report into lines."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from . import describing, places
from .sampling import KEEP, Site

# Not every Exception: one that a signal handler raises, such as a time-out, is the program's.
_MISHAPS = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RuntimeError, MemoryError)
_LIBRARY = ("scipy.stats.", "scipy.special.")
_RELAYS = ("numpy.", "pandas.", "scipy.")
OWN = Site({}, 0)  # stands for every place where the library calls itself


class Watched:
    """A library's function. Subclasses say how its arguments are named."""

    elementwise = False
    first_input: int | None = None
    """Set if `values` are the result and the arguments from this one on, so that a wrapper can list them."""

    def __init__(self, name: str, real: Callable[..., Any]) -> None:
        self.name, self.real = name, real

    def variant(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Calls that differ in this are sampled apart."""
        return tuple(value for value in (*args, *kwargs.values()) if isinstance(value, (str, bool)))

    def function(self, args: tuple[Any, ...]) -> str:
        return self.name

    def arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any] | None:
        """None if they cannot be had."""
        return describing.bound(self.real, args, kwargs)

    def values(self, args: tuple[Any, ...], kwargs: dict[str, Any], result: Any) -> tuple[Any, ...]:
        """The numbers whose extremes are kept, with a result first."""
        if self.first_input is not None:
            return (result, *args[self.first_input :], *kwargs.values())
        return (*describing.fields(result).values(), *args, *kwargs.values())


class Recorder:
    """`sink` may be replaced at any time, and None pauses the recording."""

    def __init__(self, sink: Callable[[str], object] | None) -> None:
        self.sink = sink
        self.keep = KEEP
        self.relays: dict[int, CodeType] = {}  # by id: code that only hands a call on
        self.watched_code: set[int] = set()
        self.recent: deque[tuple[Any, dict[str, Any]]] = deque(maxlen=32)  # tests' results and arguments
        self.hot: dict[Any, tuple[Site, CodeType]] = {}  # busy sites, by a key that is quick to make
        self._sites: dict[Any, Site] = {}

    def note(
        self, watched: Watched, frame: Any, args: tuple[Any, ...], kwargs: dict[str, Any], result: Any
    ) -> None:
        if self.sink is None:
            return
        site = None
        try:
            variant = watched.variant(args, kwargs)
            while site is None:
                code = frame.f_code
                if id(code) in self.relays and frame.f_back:
                    frame = frame.f_back
                    continue
                key = (watched, code.co_filename, code.co_firstlineno, frame.f_lasti, variant, *kwargs)
                site = self._sites.get(key) or self._new_site(key, watched, frame, args)
            if watched.first_input is not None and (site is OWN or site.budget <= 0):
                self.hot[watched, id(code), frame.f_lasti, type(args[0]), len(args), len(kwargs)] = site, code
            if site is OWN or site.passes_over(values := watched.values(args, kwargs, result)):
                return
            size = getattr(values[0], "size", 1)  # of a test, its slices along an axis
            if not site.wants(values):
                site.passed_over += size
            elif size:
                if "inside" in site.heading:
                    site.heading["via"] = places.users_line(frame)
                rows = site.keep(values, size)
                self._keep(site, watched, watched.arguments(args, kwargs), result, rows, size)
        except _MISHAPS as error:
            if site is not None:
                self._write(site, {"problem": f"{type(error).__name__}: {error}", "size": 1})

    def flush(self) -> None:
        """Report the calls passed over since the last that was kept, and start sampling afresh."""
        sites = list(self._sites.values())
        self.forget()
        for site in sites:
            if site.passed_over:
                self._write(site, {})

    def forget(self) -> None:
        self._sites = {}
        self.hot.clear()

    def _new_site(self, key: Any, watched: Watched, frame: FrameType, args: tuple[Any, ...]) -> Site | None:
        """None if the frame only hands a call on, as `np.vectorize` does."""
        module = str(frame.f_globals.get("__name__"))
        theirs = ".tests." not in module
        if id(frame.f_code) in self.watched_code or (theirs and module.startswith(_LIBRARY)):
            site = OWN
        elif theirs and module.startswith(_RELAYS) and frame.f_back:
            self.relays[id(frame.f_code)] = frame.f_code
            return None
        else:
            heading = {"language": "python", "function": watched.function(args), **places.place(frame)}
            package = "statsmodels" if watched.name.startswith("statsmodels.") else "scipy"
            heading["library"] = f"{package} {getattr(sys.modules.get(package), '__version__', '')}"
            site = Site(heading, self.keep)
        return self._sites.setdefault(key, site)

    def _keep(
        self, site: Site, watched: Watched, named: dict[str, Any] | None, result: Any, rows: int, size: int
    ) -> None:
        if named is None:
            site.passed_over += size
            return
        results = describing.fields(result)
        if watched.elementwise:
            arguments, results, rows = describing.sampled(named, results, rows)
        else:
            arguments, results = describing.plain(named), describing.plain(results)
            if hasattr(result, "confidence_interval") or hasattr(result, "proportion_ci"):
                self.recent.append((result, {"test": watched.name, **arguments}))
        site.passed_over += size - rows
        self._write(site, {"arguments": arguments, "result": results, "size": rows})

    def _write(self, site: Site, record: dict[str, Any]) -> None:
        import json

        passed_over, site.passed_over = site.passed_over, 0
        if self.sink is not None:
            self.sink(json.dumps({**site.heading, **record, "passed_over": int(passed_over)}))
