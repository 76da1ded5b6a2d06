"""Calling the user's Python function."""

import copy
import inspect
import keyword
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from hypothesis.errors import UnsatisfiedAssumption
from hypothesis.strategies import builds

from crosscheck.errors import InputError
from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.values.forms import Inputs, Response
from crosscheck.parity.values.from_python import is_pandas, to_value
from crosscheck.parity.values.literals import literal
from crosscheck.parity.values.names import same_name

_IMMUTABLE = frozenset((int, float, str, bool, type(None)))
_IMPORTS = {"datetime": "datetime", "zoneinfo": "zoneinfo", "np": "numpy as np", "pd": "pandas as pd"}

_Fit = tuple[list[str], dict[str, str]]  # the inputs that go by position; the others' parameter names


class PythonSide:
    def __init__(self, function: Callable[..., Any], r: RFunction) -> None:
        self.function, self._r = function, r
        name = getattr(function, "__name__", "")
        self.name = name if name.isidentifier() else "python"
        self._fits: dict[tuple[str, ...], _Fit] = {}

    def fit(self, names: Iterable[str]) -> _Fit:
        """Raises InputError if the function cannot be called with inputs of these names."""
        names = tuple(names)
        return self._fits.get(names) or self._fits.setdefault(names, self._fit(names))

    def _fit(self, names: tuple[str, ...]) -> _Fit:
        try:
            signature = inspect.signature(self.function)
        except (TypeError, ValueError):  # some compiled functions have none
            return [], {name: name for name in names}
        parameters = signature.parameters
        spelled = {same_name(name): name for name in parameters}
        keywords = {
            name: name if name in parameters else spelled.get(same_name(name), name) for name in names
        }
        given = {parameter: name for name, parameter in keywords.items()}
        if len(given) < len(keywords):
            raise InputError(f"two of the inputs {', '.join(keywords)} name the same argument")
        positional = []
        for parameter in parameters.values():
            if parameter.kind is not parameter.POSITIONAL_ONLY or parameter.name not in given:
                break
            positional.append(given[parameter.name])
            del keywords[given[parameter.name]]
        if len(given) == 1 and not given.keys() & parameters.keys() and _takes_one(signature):
            positional, keywords = list(given.values()), {}  # R's x is numpy's a
        try:
            signature.bind(*positional, **dict.fromkeys(keywords.values()))
        except TypeError as error:
            raise InputError(
                f"the inputs do not fit {self.name}{signature}: {error};"
                f" a wrapper can rename them: lambda {', '.join(map(same_name, given))}: ..."
            ) from None
        return positional, keywords

    def answer(self, inputs: Inputs) -> Response:
        """Raises UnsatisfiedAssumption if the function calls `hypothesis.assume` and rejects the input."""
        positional, keywords = self.fit(inputs)
        own = {name: _copy(thing) for name, thing in inputs.items()}
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                result = self.function(
                    *[own[name] for name in positional],
                    **{parameter: own[name] for name, parameter in keywords.items()},
                )
            except UnsatisfiedAssumption:
                raise
            except Exception as error:
                answer = Response(error=f"{type(error).__name__}: {error}")  # broken.py reads this form
            else:
                answer = Response(to_value(self._picked(result) if self._r.fields else result, result=True))
        if caught:
            answer.warnings = list(dict.fromkeys(str(warning.message) for warning in caught))[:10]
        return answer

    def _picked(self, result: Any) -> Any:
        """The fields chosen from R's result, if this one has any of them by name; else all of it."""
        found = {}
        for name in self._r.fields or ():
            for spelling in (name, same_name(name)):
                if (
                    isinstance(result, Mapping)
                    or is_pandas(result, "Series")
                    or is_pandas(result, "DataFrame")
                ):
                    if spelling in result:
                        found[name] = result[spelling]
                        break
                # An array's or a number's own attributes, such as `size`, are not results.
                elif not _is_data(result) and hasattr(result, spelling):
                    found[name] = getattr(result, spelling)
                    break
        if not found:
            return result
        return next(iter(found.values())) if self._r.lone_field else found

    def code(self, inputs: Inputs) -> list[str]:
        """Lines that make this call."""
        positional, keywords = self.fit(inputs)
        parts = [literal(inputs[name]) for name in positional]
        for name, parameter in keywords.items():
            plain = parameter.isidentifier() and not keyword.iskeyword(parameter)
            text = literal(inputs[name])
            parts.append(f"{parameter}={text}" if plain else f"**{{{parameter!r}: {text}}}")
        call = f"({', '.join(parts)})"
        lines = [f"import {module}" for short, module in _IMPORTS.items() if f"{short}." in call]
        if getattr(self.function, "__name__", "") == "<lambda>":
            return [*lines, f"({lambda_source(self.function)}){call}"]
        home = getattr(self.function, "__module__", None)
        if home != "__main__" and getattr(sys.modules.get(home or ""), self.name, None) is self.function:
            lines.append(f"from {home} import {self.name}")
        return [*lines, self.name + call]


def _takes_one(signature: inspect.Signature) -> bool:
    """Whether it has one argument that must be given, and that by position if need be."""
    needed = [
        each.kind
        for each in signature.parameters.values()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    return needed in ([inspect.Parameter.POSITIONAL_ONLY], [inspect.Parameter.POSITIONAL_OR_KEYWORD])


def lambda_source(function: Callable[..., Any]) -> str:
    """Hypothesis knows how to cut a lambda out of the line that it stands on."""
    return repr(builds(function)).removeprefix("builds(").removesuffix(")")


def _copy(thing: Any) -> Any:
    """The function may change its argument. `deepcopy` is slow on the usual ones."""
    if type(thing) in _IMMUTABLE:
        return thing
    if type(thing) is list and _IMMUTABLE.issuperset(map(type, thing)):
        return thing.copy()
    return copy.deepcopy(thing)


def _is_data(result: Any) -> bool:
    return type(result) in (*_IMMUTABLE, list, tuple) or type(result).__module__.startswith("numpy")
