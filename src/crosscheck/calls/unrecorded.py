"""The right value of a call to R that was made without the recorder."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from crosscheck.calls.recognition import Reading, distributions, r_tests, recognise
from crosscheck.calls.records import RecordedCall
from crosscheck.calls.rulings import right_outputs
from crosscheck.referee import Certified

_MOST_VALUES = 1000
_POINTS = {"d": "x", "p": "q", "q": "p"}
_OF_TESTS = ("x", "y", "n", "T", "correct", "digits.rank", "conf.level")
_OF_POWER = ("n", "delta", "sd", "sig.level", "power", "strict")


def right_values(
    function: str, arguments: Mapping[str, Any], result: Any = None
) -> dict[str, list[Certified]]:
    """By field of R's result, such as `p.value`; a plain vector is `value`. Empty if they are not known.

    `arguments` go by R's names, which may be cut short, and a matrix is a list of rows. A test needs R's
    `result`, since that says which definition R chose.
    """
    name = function.removeprefix("stats::")
    call = _test(name, arguments, result) if name.endswith(".test") else _distribution(name, arguments)
    found: dict[str, list[Certified]] = {}
    for reading in recognise(call) if call else ():
        if not isinstance(reading, Reading) or not (right := right_outputs(reading)):
            return {}
        for output, (field, _) in sorted(reading.fields.items(), key=lambda item: item[1]):
            found.setdefault(field, []).append(right[output])
    return found


def _distribution(name: str, arguments: Mapping[str, Any]) -> RecordedCall | None:
    if (point := _POINTS.get(name[:1])) is None:
        return None
    formals = {point, *(["log"] if point == "x" else ["lower.tail", "log.p"])}
    for declared in distributions.named_in("r", name[1:]):
        formals |= {*declared.libraries["r"].arguments, *declared.r_alternatives}
    named = {_matched(key, formals): value for key, value in arguments.items()}
    try:
        columns = {key: np.asarray(value, dtype=float).T.ravel().tolist() for key, value in named.items()}
    except (TypeError, ValueError):
        return None
    size = max(map(len, columns.values()), default=0)
    if (
        point not in columns
        or len(named) < len(arguments)
        or size > _MOST_VALUES
        or not all(columns.values())
    ):
        return None
    rows = {"at" if key == point else key: (values * size)[:size] for key, values in columns.items()}
    return RecordedCall("r", f"stats::{name}", arguments=rows, result={"value": 0.0}, size=size)


def _test(name: str, arguments: Mapping[str, Any], result: Any) -> RecordedCall | None:
    if name not in r_tests.READERS or not isinstance(result, Mapping):
        return None
    formals = set(_OF_POWER if name == "power.t.test" else _OF_TESTS)
    given = {_matched(key, formals): _recorded(value) for key, value in arguments.items()}
    fields = {key: _recorded(value) for key, value in result.items()}
    fields["conf.level"] = given.get("conf.level", 0.95)
    return RecordedCall("r", f"stats::{name}", arguments=given, result=fields, size=1)


def _matched(name: str, formals: set[str]) -> str:
    longer = [formal for formal in formals if formal.startswith(name)]
    return longer[0] if name not in formals and len(longer) == 1 else name


def _recorded(value: Any) -> Any:
    """As the recorder would write it."""
    if isinstance(value, Mapping):  # a named vector
        value = list(value.values())
    if not isinstance(value, list | tuple | np.ndarray):
        return value
    if len(value) == 1 and np.ndim(value[0]) == 0:
        return _recorded(value[0])
    try:
        values = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return "not numbers"
    return {"rows": len(values), "cells": values.ravel().tolist()} if values.ndim == 2 else values.tolist()
