"""The right value of an item that differs, where R got it from a function that the referee knows."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crosscheck import calls
from crosscheck.errors import CrosscheckError
from crosscheck.parity.comparing.compare import Difference
from crosscheck.parity.comparing.trial import Trial
from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.values.forms import leaves
from crosscheck.parity.values.names import same_name
from crosscheck.parity.values.to_python import to_python

_MOST_CALLS = 200


@dataclass(frozen=True)
class RightValue:
    number: float
    text: str
    inside: str = ""  # the call within the user's function that this is the value of


def right_values(
    r: RFunction, trial: Trial, wanted: Sequence[Difference], *, live: bool
) -> dict[int, RightValue]:
    """By leaf. Nothing that goes wrong here may hide the failure."""
    with contextlib.suppress(CrosscheckError):
        if found := _of_distribution(r, trial, wanted):
            return found
        if live and (numbers := [each for each in wanted if type(each.r) in (int, float)]):
            return _from_recorded_calls(r, trial, numbers)
    return {}


def _of_distribution(r: RFunction, trial: Trial, wanted: Sequence[Difference]) -> dict[int, RightValue]:
    """Its arguments say all, so this needs no R."""
    if r.source or r.code is not None or r.then or r.fields:
        return {}
    arguments = {tag: to_python(value) for tag, value in r.arguments(list(trial.inputs.items()))}
    values = calls.right_values(r.label, arguments)
    if len(values) != len(leaves(trial.r.value)):
        return {}
    return {each.leaf: RightValue(values[each.leaf], values[each.leaf].text) for each in wanted}


def _from_recorded_calls(r: RFunction, trial: Trial, wanted: list[Difference]) -> dict[int, RightValue]:
    """R runs the call again under the recorder. An item is known by being, to the bit, a call's answer."""
    from crosscheck.calls.rulings import right_outputs

    lines = replace(r, recorder=calls.R_RECORDER).recorded_calls(trial.inputs)[:_MOST_CALLS]
    outputs = [
        (call.function.removeprefix("stats::"), reading, name)
        for call in calls.read_lines(lines)
        for reading in calls.recognise(call)
        if isinstance(reading, calls.Reading)
        for name in reading.got
    ]
    found = {}
    for each in wanted:
        alike = [(f, reading, name) for f, reading, name in outputs if _same(reading.got[name], each.r)]
        names = _names_in_r(r, each)
        named = [
            (f, reading, name) for f, reading, name in alike if same_name(reading.fields[name][0]) in names
        ]
        # Numbers such as 0, 1 and NaN turn up for many reasons.
        telling = each.r % 1 > 0 or len(outputs) == len(leaves(trial.r.value))
        values = {
            RightValue(
                right, right.text, "" if function == r.name and r.code is None and not r.source else function
            )
            for function, reading, name in (named or alike * telling)[:4]
            if (right := right_outputs(reading).get(name)) is not None
        }
        if len({value.text for value in values}) == 1:
            found[each.leaf] = min(values, key=lambda value: value.inside)
    return found


def _names_in_r(r: RFunction, difference: Difference) -> set[str]:
    names = set(difference.fields)
    chosen = (r.fields or {}).items()
    return names | {same_name(theirs) for ours, theirs in chosen if r.lone_field or same_name(ours) in names}


def _same(one: float, other: float) -> bool:
    return one == other or (math.isnan(one) and math.isnan(other))
