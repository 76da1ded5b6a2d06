"""Puts wrappers in place of the libraries' functions, as the libraries are imported."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from . import functions
from .recorder import OWN, Recorder, Watched


def watch_libraries(recorder: Recorder) -> None:
    listed = (*functions.TESTS, *functions.OTHER_TESTS, *functions.ELEMENTWISE)
    patches: dict[str, Callable[[ModuleType], None]] = dict.fromkeys(
        (name for name in listed if not name.startswith("scipy")),
        lambda module: _patch_functions(module, recorder),
    )
    patches["scipy.special"] = lambda module: _patch_special(module, recorder)
    patches["scipy.stats"] = lambda module: _patch_stats(module, recorder)
    for name in [name for name in patches if name in sys.modules]:
        patches[name](sys.modules[name])
    sys.meta_path.insert(0, _AfterImport(patches))


def _unseen(function: Any) -> Any:
    """`warnings` skips the frames of files named like this, so a warning still points at its caller."""
    function.__code__ = function.__code__.replace(co_filename="<crosscheck, as importlib._bootstrap>")
    return function


class _AfterImport:
    def __init__(self, patches: dict[str, Callable[[ModuleType], None]]) -> None:
        self._patches = patches

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in self._patches or target is not None:
            return None
        others = (finder for finder in sys.meta_path[sys.meta_path.index(self) + 1 :])
        specs = (finder.find_spec(name, path, None) for finder in others if hasattr(finder, "find_spec"))
        spec: Any = next((spec for spec in specs if spec is not None), None)
        if spec is None or not hasattr(spec.loader, "exec_module"):
            return spec
        loader, execute = spec.loader, spec.loader.exec_module

        @_unseen
        def exec_module(module: ModuleType) -> None:
            vars(loader).pop("exec_module", None)
            execute(module)
            if module.__name__ == name:
                self._patches[name](module)

        loader.exec_module = exec_module
        return spec


def _wrapper(watched: Watched, recorder: Recorder) -> Any:
    real, first, getframe = watched.real, watched.first_input, sys._getframe
    relays, hot = recorder.relays, recorder.hot

    @_unseen
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        try:
            result = real(*args, **kwargs)
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next  # leave this frame out
            raise
        try:
            frame = getframe(1)
        except ValueError:  # called from C, on a thread with no frame of Python's
            frame = getframe()
        if first is not None:  # what `note` does for a usual call, in fewer steps
            if id(frame.f_code) in relays:
                frame = frame.f_back or frame
            found = hot.get((watched, id(frame.f_code), frame.f_lasti, type(args[0]), len(args), len(kwargs)))
            if found and (found[0] is OWN or found[0].passes_over((result, *args[first:], *kwargs.values()))):
                return result
        recorder.note(watched, frame, args, kwargs, result)
        return result

    return wrapper


def _function_like(watched: Watched, recorder: Recorder) -> Any:
    import functools
    import inspect

    wrapper: Any = functools.wraps(watched.real)(_wrapper(watched, recorder))
    wrapper.__signature__ = inspect.signature(watched.real)  # `getfullargspec` ignores `__wrapped__`
    if code := getattr(inspect.unwrap(watched.real), "__code__", None):
        recorder.watched_code.add(id(code))
    return wrapper


def _ufunc_like(watched: Watched, recorder: Recorder) -> Any:
    """Passes for the ufunc in `isinstance`, as a dictionary's key and in a pickle."""
    real: Any = watched.real
    members = {
        "__call__": staticmethod(_wrapper(watched, recorder)),
        "__class__": property(lambda _: type(real)),
        "__doc__": real.__doc__,
        "__module__": "scipy.special",
        "__getattr__": lambda _, name: getattr(real, name),
        "__dir__": lambda _: dir(real),
        "__repr__": lambda _: repr(real),
        "__hash__": lambda _: hash(real),
        "__eq__": lambda self, other: other is self or other is real,
        "__reduce_ex__": lambda *_: watched.name.rpartition(".")[2],
    }
    return type("ufunc", (), members)()


def _patch_special(special: ModuleType, recorder: Recorder) -> None:
    for name in functions.UFUNCS:
        if hasattr(vars(special).get(name), "nin"):
            watched = functions.Ufunc(f"scipy.special.{name}", getattr(special, name))
            setattr(special, name, _ufunc_like(watched, recorder))


def _patch_stats(stats: ModuleType, recorder: Recorder) -> None:
    for owner in (stats.rv_continuous, stats.rv_discrete):
        _patch_methods(owner, functions.METHODS, functions.DistributionMethod, recorder)
    for owner in {*getattr(stats, "Normal", object).__mro__, *getattr(stats, "Binomial", object).__mro__}:
        _patch_methods(owner, functions.VARIABLE_METHODS, functions.VariableMethod, recorder)
    for owner in (*type(stats.norm()).__mro__, *type(stats.poisson(1)).__mro__, *type(stats.norm).__mro__):
        for name in (*functions.METHODS, "interval", "median"):
            method = vars(owner).get(name)
            if method is not None and not hasattr(method, "__wrapped__"):
                recorder.relays[id(method.__code__)] = method.__code__
    for name in {*functions.TESTS, *functions.INTERVALS}:
        if name.startswith("scipy") and name in sys.modules:
            _patch_functions(sys.modules[name], recorder)


def _patch_methods(owner: type, names: list[str], kind: type[Watched], recorder: Recorder) -> None:
    for name in names:
        if name in vars(owner):
            setattr(owner, name, _function_like(kind(name, vars(owner)[name]), recorder))


def _patch_functions(module: ModuleType, recorder: Recorder) -> None:
    kinds: list[tuple[dict[str, str], Callable[[str, Any], Watched]]] = [
        (functions.TESTS, Watched),
        (functions.OTHER_TESTS, functions.OtherTest),
        (functions.ELEMENTWISE, functions.Elementwise),
        (functions.INTERVALS, lambda name, real: functions.IntervalOfTest(name, real, recorder)),
    ]
    public = module.__name__.partition("._")[0]
    # Every name that the library has for a function must change, or pickle would refuse it.
    kin = [vars(other) for name, other in list(sys.modules.items()) if other and name.startswith(public)]
    for table, kind in kinds:
        for path in table.get(module.__name__, "").split():
            class_name, _, name = path.rpartition(".")
            owner = vars(module).get(class_name) if class_name else module
            real = getattr(owner, "__dict__", {}).get(name)
            if real is None:  # not in this version
                continue
            wrapper = _function_like(kind(f"{public}.{path}", real), recorder)
            setattr(owner, name, wrapper)
            for space in (*kin, getattr(sys.modules.get(real.__module__), "__dict__", {})):
                if space.get(name) is real:
                    space[name] = wrapper
