"""Describing a strategy, so that a snapshot can tell when it has changed.

Drawing again would not do: what a seed gives depends on the Hypothesis version and the modules imported.
"""

import ast
import functools
import hashlib
import inspect
import re
from collections.abc import Iterator
from types import FunctionType
from typing import Any

import numpy as np
from hypothesis.strategies import SearchStrategy

from crosscheck.parity.python_side import lambda_source
from crosscheck.parity.user_code import closure_of, globals_of, is_users
from crosscheck.parity.values.from_python import is_pandas
from crosscheck.parity.values.literals import literal

_HOLDS_TIMES = re.compile(r"pd\.(Timestamp|Timedelta|NaT)|datetime\.|'(datetime|timedelta)64")
_LONG = 500  # Hypothesis cuts the repr of a longer sample short


def describe(thing: object, *, format_1: bool = False) -> str:
    """Its repr, then a digest of what that hides: the user's functions in it and the values they use."""
    if isinstance(thing, SearchStrategy):
        thing.validate()
    hidden = sorted({_data_text(each, format_1) for each in _hidden(thing, {})})
    return _steady(thing) + (f" #{digest(repr(hidden))[:12]}" if hidden else "")


def code_in(strategy: SearchStrategy[Any]) -> str:
    """All the text that defines a strategy, less its arrays and data frames."""
    return "\n".join([_steady(strategy), *(each for each in _hidden(strategy, {}) if isinstance(each, str))])


def _data_text(thing: Any, format_1: bool) -> str:
    if isinstance(thing, str):
        return thing
    text = literal(thing)
    return repr(thing) if format_1 and _HOLDS_TIMES.search(text) else text


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def _steady(thing: object) -> str:
    if isinstance(thing, set | frozenset):
        return repr(sorted(map(_steady, thing)))
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(thing))


def _hidden(thing: Any, seen: dict[int, Any]) -> Iterator[Any]:
    """Pieces of text, and arrays and data frames."""
    if id(thing) in seen:
        return
    seen[id(thing)] = thing  # kept alive, so that its id is not used again
    inner: list[Any] = []
    if isinstance(thing, FunctionType):
        used = closure_of(thing)
        if is_users(thing):
            used |= globals_of(thing) | (thing.__kwdefaults__ or {}) | {"defaults": thing.__defaults__}
            yield _source(thing)
            yield from (f"{name}={_steady(value)}" for name, value in used.items() if _is_setting(value))
        inner = list(used.values())
    elif isinstance(thing, np.ndarray) or is_pandas(thing, "Series") or is_pandas(thing, "DataFrame"):
        yield thing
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


def _is_setting(value: object) -> bool:
    return isinstance(
        value, int | float | str | list | tuple | dict | set | frozenset | range | SearchStrategy
    )


def _source(function: FunctionType) -> str:
    """Bytecode differs between Python versions, so it serves only where there is no source."""
    if function.__code__.co_name == "<lambda>":
        return lambda_source(function)
    try:
        text = inspect.getsource(function.__code__)
        return ast.unparse(ast.parse(f"if 1:\n{text}" if text[0].isspace() else text))  # less its comments
    except (OSError, SyntaxError):
        return function.__code__.co_code.hex() + _steady(function.__code__.co_consts)
