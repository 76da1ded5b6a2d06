"""The numbers and strings that stand in two functions' code."""

import dis
import functools
import math
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType, MethodType
from typing import Any

from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.user_code import closure_of, codes_in, globals_of, is_users

_MOST_FUNCTIONS = 40
_MOST_CONSTANTS = 60
_MOST_ITEMS = 30  # a longer list is data
_LONGEST_TEXT = 20
_R_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_R_NUMBER = re.compile(r"(?<![\w.])(\d+\.?\d*(?:e[-+]?\d+)?)L?(?:([/^])(-?[1-9]\d?))?(?![\w.])")
_R_COMPARISON_BEFORE = re.compile(r"(?:[<>]=?|[=!]=) -?$")
_R_COMPARISON_AFTER = re.compile(r" (?:[<>]=?|[=!]=) ")


@dataclass(frozen=True)
class Constants:
    """Sizes of numbers, without their signs. `limits` are compared with something, or are named settings."""

    limits: list[float]
    others: list[float]
    texts: list[str]


def constants_of(python: object, r: RFunction) -> Constants:
    """From the user's code, all; from libraries, only the numbers that they compare with."""
    own_limits: list[Any] = [number for number, _ in _in_r(r.texts.settings)]
    own: list[Any] = _R_STRING.findall(r.texts.own + r.texts.settings)
    for number, compared in _in_r(r.texts.own):
        (own_limits if compared else own).append(number)
    library_limits: list[Any] = [number for number, compared in _in_r(r.texts.packages) if compared]
    for function, values in _functions_near(python):
        compared_with, rest = _in_python(function.__code__)
        if is_users(function):
            own_limits += [*compared_with, *_flat(values)]
            own += rest
        else:
            library_limits += compared_with
    limits = _numbers([*own_limits, *library_limits])
    texts = {text for text in (*own_limits, *own) if isinstance(text, str) and len(text) <= _LONGEST_TEXT}
    return Constants(limits, [number for number in _numbers(own) if number not in limits], sorted(texts))


def _in_r(code: str) -> Iterator[tuple[float, bool]]:
    """From deparsed code, in which operators always stand between spaces."""
    code = _R_STRING.sub("", code)
    for match in _R_NUMBER.finditer(code):
        before = _R_COMPARISON_BEFORE.search(code, max(0, match.start() - 4), match.start())
        number = float(match[1])
        if match[2] and 0 < number <= 1000:  # 1/3 and 2^10, which Python's compiler works out too
            number = number / int(match[3]) if match[2] == "/" else number ** int(match[3])
        yield number, bool(before or _R_COMPARISON_AFTER.match(code, match.end()))


@functools.lru_cache(512)
def _in_python(function: CodeType) -> tuple[list[Any], list[Any]]:
    """The constants that a comparison soon follows, and the rest."""
    compared: list[Any] = []
    rest: list[Any] = []
    for code in codes_in(function):
        steps = list(dis.get_instructions(code))
        for at, step in enumerate(steps):
            if step.opname in ("LOAD_CONST", "RETURN_CONST", "LOAD_SMALL_INT"):
                soon = any(later.opname in ("COMPARE_OP", "CONTAINS_OP") for later in steps[at + 1 : at + 5])
                (compared if soon else rest).extend(_flat([step.argval]))
    return compared, rest


def _functions_near(start: object) -> Iterator[tuple[FunctionType, list[Any]]]:
    """The nearest first, each with the values that it names. A library is followed only within itself."""
    queue: list[tuple[Any, str | None]] = [(start, None)]
    seen: set[int] = set()
    for thing, library in queue:
        if len(seen) >= _MOST_FUNCTIONS:
            return
        if not isinstance(thing, FunctionType):
            queue += [(inner, library) for inner in _inside(thing)]
            continue
        home = str(thing.__globals__.get("__name__")).partition(".")[0]
        foreign = not is_users(thing) and (
            home in ("hypothesis", *sys.stdlib_module_names) or library not in (None, home)
        )
        if id(thing) in seen or foreign:
            continue
        seen.add(id(thing))
        named = closure_of(thing) | globals_of(thing, into_libraries=True) | (thing.__kwdefaults__ or {})
        values = [*(named[name] for name in sorted(named)), *(thing.__defaults__ or ())]
        yield thing, values
        queue += [(value, None if is_users(thing) else home) for value in values if callable(value)]


def _inside(thing: Any) -> list[Any]:
    """The functions behind a callable that is not one itself."""
    if isinstance(thing, functools.partial):
        return [thing.func]
    if isinstance(thing, MethodType):
        return [thing.__func__, type(thing.__self__)]
    if not isinstance(thing, type) and isinstance(
        wrapped := getattr(thing, "__dict__", {}).get("__wrapped__"), FunctionType
    ):
        return [wrapped]
    members = vars(thing if isinstance(thing, type) else type(thing)).values()
    return [member for member in members if isinstance(member, FunctionType) and is_users(member)]


def _flat(values: Iterable[Any], depth: int = 2) -> Iterator[Any]:
    for value in values:
        if isinstance(value, int | float | str):
            yield value
        elif depth and isinstance(value, tuple | list | frozenset | set | dict) and len(value) <= _MOST_ITEMS:
            items = [*value, *value.values()] if isinstance(value, dict) else value
            yield from sorted(_flat(items, depth - 1), key=repr)


def _numbers(values: Iterable[Any]) -> list[float]:
    """0 and 1 are left out, being tried anyway."""
    sizes = (abs(value) for value in values if not isinstance(value, str) and abs(value) < 1e300)
    distinct = dict.fromkeys(float(size) for size in sizes if size not in (0, 1) and math.isfinite(size))
    return list(distinct)[:_MOST_CONSTANTS]
