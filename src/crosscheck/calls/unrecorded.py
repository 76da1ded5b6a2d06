"""The right value of a call to one of R's distributions that was made without the recorder."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from crosscheck.calls.recognition import Reading, distributions, recognise
from crosscheck.calls.records import RecordedCall
from crosscheck.calls.rulings import right_outputs
from crosscheck.referee import Certified

_MOST_VALUES = 1000
_POINTS = {"d": "x", "p": "q", "q": "p"}


def right_values(function: str, arguments: Mapping[str, Any]) -> list[Certified]:
    """Empty if they are not known. `arguments` go by R's names, which may be cut short."""
    call = _distribution(function.removeprefix("stats::"), arguments)
    found = [isinstance(each, Reading) and right_outputs(each) for each in (recognise(call) if call else ())]
    return [right["value"] for right in found if right] if all(found) else []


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


def _matched(name: str, formals: set[str]) -> str:
    longer = [formal for formal in formals if formal.startswith(name)]
    return longer[0] if name not in formals and len(longer) == 1 else name
