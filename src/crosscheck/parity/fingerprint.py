"""Describing a strategy, so that a snapshot can tell when it has changed.

Drawing again would not do: what a seed gives depends on the Hypothesis version and the modules imported.
"""

import ast
import functools
import hashlib
import inspect
import re
import sys
import sysconfig
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from hypothesis.strategies import SearchStrategy

from crosscheck.parity.from_python import is_pandas
from crosscheck.parity.python_side import lambda_source, literal

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_LONG = 500  # Hypothesis cuts the repr of a longer sample short


def describe(strategy: SearchStrategy[Any]) -> str:
    """Its repr, then a digest of what that hides: the user's functions in it and the values they use."""
    strategy.validate()
    hidden = sorted(set(_hidden(strategy, {})))
    return _steady(strategy) + (f" #{digest(repr(hidden))[:12]}" if hidden else "")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def _steady(thing: object) -> str:
    if isinstance(thing, set | frozenset):
        return repr(sorted(map(_steady, thing)))
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(thing))


def _hidden(thing: Any, seen: dict[int, Any]) -> Iterator[str]:
    if id(thing) in seen:
        return
    seen[id(thing)] = thing  # kept alive, so that its id is not used again
    inner: list[Any] = []
    if isinstance(thing, FunctionType):
        used = dict(zip(thing.__code__.co_freevars, map(_content, thing.__closure__ or ()), strict=True))
        if _is_users(thing):
            used |= _globals(thing) | (thing.__kwdefaults__ or {}) | {"defaults": thing.__defaults__}
            yield _source(thing)
            yield from (f"{name}={_steady(value)}" for name, value in used.items() if _is_setting(value))
        inner = list(used.values())
    elif isinstance(thing, np.ndarray) or is_pandas(thing, "Series") or is_pandas(thing, "DataFrame"):
        yield literal(thing)
    elif isinstance(thing, list | tuple):
        inner = [item for item in thing if not isinstance(item, int | float | str)]
        if len(thing) > _LONG and not inner:
            yield repr(list(thing))
    elif isinstance(thing, dict):
        inner = list(thing.values())
    elif isinstance(thing, functools.partial):
        inner = [thing.func, thing.args, thing.keywords]
    elif isinstance(thing, SearchStrategy) or type(thing).__module__.startswith("hypothesis.extra"):
        inner = list(getattr(thing, "__dict__", {}).values())
    for item in inner:
        yield from _hidden(item, seen)


def _is_users(function: FunctionType) -> bool:
    """Hypothesis's wrappers borrow the name and module of what they wrap, but not its globals."""
    home = str(function.__globals__.get("__name__", "")).partition(".")[0]
    file = str(function.__globals__.get("__file__", ""))
    return not (home in ("hypothesis", *sys.stdlib_module_names) or file.startswith(_LIBRARIES)) and not (
        home.startswith("hypothesis_temporary")
    )


def _is_setting(value: object) -> bool:
    return isinstance(
        value, int | float | str | list | tuple | dict | set | frozenset | range | SearchStrategy
    )


def _content(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:  # not yet assigned
        return None


def _globals(function: FunctionType) -> dict[str, Any]:
    names = set(_names(function.__code__))
    found = {name: function.__globals__[name] for name in names & function.__globals__.keys()}
    for prefix, module in list(found.items()):  # such as `limits.MOST`
        if isinstance(module, ModuleType) and not getattr(module, "__file__", _LIBRARIES[0]).startswith(
            _LIBRARIES
        ):
            found |= {f"{prefix}.{name}": vars(module)[name] for name in names & vars(module).keys()}
    return found


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _source(function: FunctionType) -> str:
    """Bytecode differs between Python versions, so it serves only where there is no source."""
    if function.__code__.co_name == "<lambda>":
        return lambda_source(function)
    try:
        text = inspect.getsource(function.__code__)
        return ast.unparse(ast.parse(f"if 1:\n{text}" if text[0].isspace() else text))  # less its comments
    except (OSError, SyntaxError):
        return function.__code__.co_code.hex() + _steady(function.__code__.co_consts)
