"""Checking the arguments of `assert_parity`."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from hypothesis.errors import InvalidArgument
from hypothesis.strategies import SearchStrategy

from crosscheck.errors import InputError
from crosscheck.model.tolerance import MOST_DIGITS
from crosscheck.parity.comparing.compare import USUAL_DIGITS, Equality
from crosscheck.parity.known_differences.declared import KnownDifference
from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.values.forms import Inputs
from crosscheck.parity.values.names import same_name
from crosscheck.text import shorten

Strategies = Mapping[str, SearchStrategy[Any]] | SearchStrategy[Mapping[str, Any]]
EVERY = "*"  # stands for all other fields in `digits`, and for all arguments where one strategy draws them


def check_functions(python: object, r: object) -> None:
    if not isinstance(r, RFunction):
        raise InputError(f"the second argument must come from crosscheck.r_function, not be {r!r}")
    if not callable(python):
        raise InputError(f"the first argument must be a Python function, not {python!r}")


def check_known(known: object, snapshot: object) -> None:
    if not isinstance(known, Sequence) or not all(isinstance(each, KnownDifference) for each in known):
        raise InputError(f"known must be a list of crosscheck.KnownDifference, not {shorten(repr(known))}")
    if known and snapshot is None:
        raise InputError("known differences need snapshot=, the file that records them")


def check_strategies(inputs: object) -> None:
    if not isinstance(inputs, SearchStrategy) and not are_arguments(inputs):
        raise InputError(
            "inputs must map at least one argument name to a strategy, or be a strategy of such dicts,"
            f" not be {shorten(repr(inputs))}"
        )
    for name, strategy in by_name(inputs).items():
        if not isinstance(strategy, SearchStrategy):
            raise InputError(
                f"inputs[{name!r}] must be a Hypothesis strategy, not {shorten(repr(strategy))};"
                " st.just(value) gives a constant"
            )
        try:
            strategy.validate()
        except InvalidArgument as error:
            raise InputError(f"a strategy is not valid: {error}") from None


def by_name(inputs: Any) -> Mapping[str, SearchStrategy[Any]]:
    return {EVERY: inputs} if isinstance(inputs, SearchStrategy) else inputs


def are_arguments(thing: object) -> bool:
    return (
        isinstance(thing, Mapping) and bool(thing) and all(isinstance(name, str) and name for name in thing)
    )


def pinned_inputs(always: Any, inputs: Strategies) -> list[Inputs]:
    names = None if isinstance(inputs, SearchStrategy) else inputs.keys()
    if not isinstance(always, Sequence) or not all(
        are_arguments(given) and names in (None, given.keys()) for given in always
    ):
        raise InputError(
            f"always must be a list of dicts with the keys {', '.join(names or ['of an input'])}"
        )
    return [{name: given[name] for name in names or given} for given in always]


def equality_for(r: RFunction, digits: Any, zero: Any, na_is_nan: bool) -> Equality:
    by_field = {}
    # A field that `fields` renames may be given by either name.
    renamed = {same_name(theirs): same_name(ours) for ours, theirs in (r.fields or {}).items()}
    own = set(renamed.values())
    for name, given in (digits if isinstance(digits, Mapping) else {EVERY: digits}).items():
        if not isinstance(name, str):
            raise InputError(f"the keys of digits must be names of fields, not {name!r}")
        if not isinstance(number := _plain(given), int | float) or not 1 <= number <= MOST_DIGITS:
            raise InputError(f"digits must be from 1 to {MOST_DIGITS}, not {given!r}")
        name = same_name(name)
        by_field[name if name in own else renamed.get(name, name)] = number
    usual = by_field.pop(EVERY, USUAL_DIGITS)
    if r.lone_field:
        usual = by_field.pop(own.pop(), usual)
    if not isinstance(zero := _plain(zero), int | float) or not 0 <= zero < math.inf:
        raise InputError(f"zero must be a finite number, 0 or more, not {zero!r}")
    return Equality(usual, zero, na_is_nan, by_field)


def checked_counts(examples: Any, seed: Any, min_compared: Any) -> tuple[int, int, float]:
    examples, seed, min_compared = map(_plain, (examples, seed, min_compared))
    if type(examples) is not int or examples < 1:
        raise InputError(f"examples must be a whole number, 1 or more, not {examples!r}")
    if type(seed) is not int:
        raise InputError(f"seed must be a whole number, not {seed!r}")
    if not isinstance(min_compared, int | float) or not 0 <= min_compared <= 1:
        raise InputError(f"min_compared must be a share of the inputs, from 0 to 1, not {min_compared!r}")
    return examples, seed, min_compared


def _plain(number: Any) -> Any:
    return number.tolist() if isinstance(number, np.generic | np.ndarray) else number
