"""Calls to a distribution's functions. The declarations say what each library calls it."""

import math
from collections.abc import Mapping
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from crosscheck.calls.recognition import synonyms
from crosscheck.calls.recognition.reading import (
    NO_SUCH_FUNCTION,
    NotKnown,
    Reading,
    Rows,
    number,
    require,
    row_of,
)
from crosscheck.calls.records import RecordedCall
from crosscheck.families import DISTRIBUTIONS, lookup
from crosscheck.model.distribution import Distribution
from crosscheck.model.distribution_quantities import LOGS, QUANTILES
from crosscheck.model.library_calls import FUNCTIONS, Function, spelling
from crosscheck.model.support import value_of

R_OPTIONS = {"lower.tail": True, "log.p": False, "log": False}
_R_FUNCTIONS = {(spelt.r_prefix, spelt.r_options): function for function, spelt in FUNCTIONS.items()}
_LOG_OF = {plain: log for log, plain in LOGS.items()}
_OTHER_QUANTILE = dict(zip(QUANTILES, reversed(QUANTILES), strict=True))
_LEAST_LOG = -700.0
_R_FUZZ = 1e-6  # R takes a count within 1e-7 of a whole number for that number


class _Call(NamedTuple):
    """In our parameters. The library's variable is `loc + scale * ours`, and `at` is about ours."""

    declared: Distribution
    function: Function
    at: float
    parameters: dict[str, float]
    loc: float = 0.0
    scale: float = 1.0
    rounded: bool = False


def rows(call: RecordedCall) -> Rows:
    module, _, name = call.function.rpartition("." if call.language == "python" else "::")
    owner = module.removeprefix("scipy.stats.")
    if call.language == "r" and name[:1] in "dpq" and named_in("r", name[1:]):
        translate = partial(_from_r, name)
    elif module == "scipy.special" and name in synonyms.UFUNCS:
        translate = partial(_from_ufunc, name)
    elif owner != module and owner in synonyms.VARIABLES and name in synonyms.VARIABLE_METHODS:
        translate = partial(_from_variable, owner, name)
    elif owner != module and named_in("python", owner):
        translate = partial(_from_scipy, owner, name)
    else:
        raise NotKnown(NO_SUCH_FUNCTION)

    def readings(row: int) -> list[Reading]:
        with np.errstate(all="ignore"):
            translated = translate(row_of(call.arguments, row))
            return [_reading(translated, number(row_of(call.result, row).get("value")))]

    return readings


@cache
def named_in(engine: str, name: str) -> list[Distribution]:
    """R has one name for a central distribution and its noncentral one."""
    named = [d for d in DISTRIBUTIONS.values() if engine in d.libraries and d.libraries[engine].name == name]
    return [declared for declared in named if _can_be_read_back(declared, engine)]


def _can_be_read_back(declared: Distribution, engine: str) -> bool:
    """Not if it borrows another's function for a special case, as `weibull(shape=2)` does."""
    names = {parameter.name for parameter in declared.parameters}
    formulas = [ours for theirs, ours in declared.libraries[engine].arguments.items() if theirs != "loc"]
    computed = [ours for ours in formulas if ours not in names]
    return len(computed) <= (len(declared.from_scipy) if engine == "python" else 0)


def _from_r(name: str, given: dict[str, Any]) -> _Call:
    options = {option: given.pop(option, usual) for option, usual in R_OPTIONS.items()}
    require(all(value in (True, False) for value in options.values()), "an option is not TRUE or FALSE")
    at, prefix = number(given.pop("at")), name[0]
    declared, parameters, rounded = _r_parameters(name[1:], _numbers(given))
    of_log = prefix == "q" and options["log.p"]
    options["log.p"] = options["log.p"] and not of_log
    changed = (f"{o} = {str(not usual).upper()}" for o, usual in R_OPTIONS.items() if options[o] != usual)
    call = _Call(declared, _R_FUNCTIONS[prefix, tuple(changed)], at, parameters, rounded=rounded)
    if declared.discrete and prefix != "q" and math.isfinite(at) and 0 < abs(at - round(at)) < _R_FUZZ:
        raise NotKnown("the count is not quite whole")
    return _without_log(call) if of_log else call


def _r_parameters(name: str, given: dict[str, Any]) -> tuple[Distribution, dict[str, float], bool]:
    for declared in named_in("r", name):
        ours, arguments = declared.libraries["r"].arguments, dict(given)
        rounded = False
        for alternative, (replaced, formula) in declared.r_alternatives.items():
            if arguments.pop(alternative, None) is not None and replaced not in arguments:
                arguments[replaced], rounded = float(value_of(formula, given)), True
        standard = {p.name: p.domain.neutral for p in declared.parameters if p.domain.neutral is not None}
        found = standard | {ours.get(argument, ""): float(value) for argument, value in arguments.items()}
        if set(found) == set(ours.values()):
            return declared, found, rounded
    raise NotKnown(f"the referee has no such distribution with {', '.join(sorted(given))}")


def _without_log(call: _Call) -> _Call:
    """A quantile of a log-probability, from whichever tail keeps its digits."""
    if call.at < _LEAST_LOG and call.at != -math.inf:
        raise NotKnown("the probability is too small for a double")
    if call.at < -math.log(2):
        return call._replace(at=math.exp(call.at), rounded=True)
    return call._replace(function=_OTHER_QUANTILE[call.function], at=-float(np.expm1(call.at)), rounded=True)


def _from_scipy(name: str, method: str, given: dict[str, Any]) -> _Call:
    declared = named_in("python", name)[0]
    function = _scipy_functions(declared.discrete).get(method)
    if function is None:
        raise NotKnown(NO_SUCH_FUNCTION)
    expressions = declared.libraries["python"].arguments
    extra = set(given) - {*expressions, "at", "loc", "scale"}
    require(not extra, ", ".join(sorted(extra)))
    arguments = _numbers({"loc": 0.0, "scale": 1.0} | given)
    at, loc, scale = float(arguments.pop("at")), float(arguments["loc"]), float(arguments["scale"])
    if not (math.isfinite(loc) and 0 < scale < math.inf):
        raise NotKnown("loc or scale is outside its domain")
    parameters = _scipy_parameters(declared, arguments)
    rounded = not declared.discrete and bool(declared.from_scipy) and (loc, scale) != (0, 1)
    if _rounding_moves_support(declared, parameters, loc, scale):
        parameters = _scipy_parameters(declared, arguments | {"loc": np.float64(0), "scale": np.float64(1)})
    elif "loc" in expressions:
        loc -= loc if expressions["loc"] in parameters else float(expressions["loc"])
        scale = 1.0 if "scale" in expressions else scale
    elif "scale" in expressions:
        scale = 1.0
    # scipy makes this same subtraction and division, so their rounding is no fault of either side.
    at = at if function in QUANTILES else float(np.float64(at - loc) / scale)
    return _Call(declared, function, at, parameters, loc, scale, rounded)


@cache
def _scipy_functions(discrete: bool) -> dict[str, Function]:
    return {spelling(function, discrete=discrete).scipy_method: function for function in FUNCTIONS}


def _scipy_parameters(declared: Distribution, arguments: Mapping[str, Any]) -> dict[str, float]:
    direct = {ours: theirs for theirs, ours in declared.libraries["python"].arguments.items()}
    formulas = direct | dict(declared.from_scipy)
    try:
        return {p.name: float(value_of(formulas[p.name], arguments)) for p in declared.parameters}
    except KeyError as missing:
        raise NotKnown(f"it has no argument {missing}") from None


def _rounding_moves_support(
    declared: Distribution, parameters: dict[str, float], loc: float, scale: float
) -> bool:
    """Whether its upper end is `loc + scale`, and no double. It is then read in its standard form."""
    if declared.discrete or declared.support.high not in declared.from_scipy:
        return False
    high = declared.support(parameters)[1]
    return math.isfinite(high) and math.fsum([high, -loc, -scale]) != 0


def _from_ufunc(name: str, given: dict[str, Any]) -> _Call:
    owner, method, names = synonyms.UFUNCS[name].split(maxsplit=2)
    inputs = {each: given.pop(str(place), None) for place, each in enumerate(names.split())}
    require(not given, ", ".join(given))
    if "rate" in inputs:
        inputs["scale"] = 1 / np.float64(number(inputs.pop("rate")))
    if "count" in inputs:
        inputs["n"] = number(inputs.pop("count"))
        require(inputs["n"].is_integer(), "a size that is not whole")
    call = _from_scipy(owner, method.removeprefix("log_"), inputs)
    low, high = call.declared.support(call.parameters)
    if call.function not in QUANTILES and (call.at < low or call.at > high):
        raise NotKnown("scipy.special does not define it outside the support")
    return _without_log(call) if method.startswith("log_") else call._replace(rounded="scale" in inputs)


def _from_variable(owner: str, method: str, given: dict[str, Any]) -> _Call:
    name, ours = synonyms.VARIABLES[owner]
    declared, at = DISTRIBUTIONS[name], number(given.pop("at", None))
    given.pop("method", None)  # every method is meant to give the same number
    require(set(given) <= set(ours), ", ".join(sorted(set(given) - set(ours))))
    require(not method.endswith("pdf" if declared.discrete else "pmf"), method)
    parameters = {p.name: p.domain.neutral or 0.0 for p in declared.parameters}
    parameters |= {ours[theirs]: number(value) for theirs, value in given.items()}
    call = _Call(declared, synonyms.VARIABLE_METHODS[method], at, parameters)
    if declared.discrete and call.function not in QUANTILES:
        require(at.is_integer(), "a count that is not whole")
    return _without_log(call) if method.startswith("ilog") else call


def _numbers(given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: np.float64(number(value)) for name, value in given.items()}


def _reading(call: _Call, got: float) -> Reading:
    declared, function, at = call.declared, call.function, call.at
    if declared.discrete and function not in QUANTILES and math.isfinite(at) and not at.is_integer():
        if LOGS.get(function, function) == "density":
            raise NotKnown("the count is not whole")
        at = float(math.floor(at))
    quantity = lookup(declared.quantity_name(function))
    low, high = declared.support(call.parameters)
    case = {quantity.names[0]: at + 0.0} | {name: call.parameters[name] for name in quantity.names[1:]}
    if function in _LOG_OF and (at < low or at > high) and quantity.complaint(case):
        # Some quantities refuse such points, but their logs take them, and the answer there is exact.
        return _reading(call._replace(function=_LOG_OF[function]), float(np.log(got)))
    shift, stretch = 0.0, 1.0
    if function in QUANTILES:
        shift, stretch = call.loc, call.scale
    elif function == "density":
        stretch = 1 / call.scale
    elif function == "log_density":
        shift = -math.log(call.scale) + 0.0
    return Reading(quantity, case, {"value": got}, {"value": ("value", 0)}, shift, stretch, call.rounded)
