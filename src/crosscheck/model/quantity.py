"""What a quantity is: parameters, outputs, and what its family knows about them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import compress, product
from typing import TYPE_CHECKING, Any

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model.columns import Case, Cases, Column, Mask, brief, from_rows
from crosscheck.model.domain import Domain, Parameter
from crosscheck.model.dtypes import FLOAT64, Dtype
from crosscheck.model.generator import Generator, Rule
from crosscheck.model.library_calls import Function
from crosscheck.model.outputs import Output
from crosscheck.model.tolerance import ULPS

if TYPE_CHECKING:
    from crosscheck.model.distribution import Distribution

MOST_OUTPUTS = 7  # the judge keeps a bit for each in one signed byte


class Cost(Enum):
    """The rough work for one case. It sets batch sizes and default numbers of cases."""

    CALL = auto()  # microseconds: one vectorised call in both languages
    LOOP = auto()  # about a millisecond: a sum, a search or an integral per case
    HEAVY = auto()  # tens of milliseconds


@dataclass(frozen=True, eq=False)
class Quantity:
    """`family` names the file in referee/ that answers it."""

    name: str
    family: str
    summary: str
    parameters: tuple[Parameter, ...]
    outputs: Mapping[str, Output]
    generator: Generator
    rules: tuple[Rule, ...] = ()
    cost: Cost = Cost.CALL
    recipes: tuple[str, ...] = ()
    """The engines whose function is crosscheck's own, since their language has none."""
    engine_limits: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Per engine, the largest value of a feature that it can afford."""
    calls: Mapping[str, str] = field(default_factory=dict)
    """Per engine, the library call as an expression in the parameters' names, where it is one call."""
    file: str = ""
    """The file in py_reference/ and r_reference/ that has its function, if not the family's."""
    distribution: "Distribution | None" = None
    function: Function | None = None
    """Which of the distribution's eight functions it is."""
    run_share: float = 1.0
    """Its share of the cases that `run` usually sends at its cost."""

    combinations: Callable[["Quantity", Cases], Mapping[str, Column]] = lambda *_: {}
    """The combinations of parameters that libraries branch on, by name. Regions are drawn over them too."""
    spread: Callable[["Quantity", Case, Mapping[str, float]], float] = lambda *_: 0.0
    """From a case and its right values: the standard deviation in which its points' errors are told."""
    story: Callable[["Quantity", Case], str] = lambda *_: ""
    """The data that would lead someone to a case."""
    condition: Callable[["Quantity", Cases, Output, Column], Column | float] = lambda *_: 1000.0
    """A generous bound on how many times an input's relative change an answer's can be, for invariants."""
    directions: Callable[[Case], Iterable[Mapping[str, Column]]] = lambda _: ()
    """For ill-conditioning: per output, the signs in which samples' values change it most, by sample."""

    def __post_init__(self) -> None:
        if len(self.outputs) > MOST_OUTPUTS:
            raise ValueError(f"{self.name}: a quantity has at most {MOST_OUTPUTS} outputs")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    @property
    def reference_file(self) -> str:
        return self.file or self.family

    def declared_call(self, engine: str) -> str | None:
        """The expression that the engine evaluates. With None, it calls the function in `reference_file`."""
        return self.calls.get(engine) if self.distribution else None

    def having(self, *kinds: type[Domain]) -> list[Parameter]:
        return [parameter for parameter in self.parameters if isinstance(parameter.domain, kinds)]

    def outputs_at(self, cases: Cases, values: Mapping[str, Column]) -> dict[str, Output]:
        """Each output's rule for these cases, whose outputs are about `values`."""
        return {name: output.at(cases, values) for name, output in self.outputs.items()}

    def features(self, cases: Cases) -> dict[str, Column]:
        """The parameters as numbers, then the combinations of them that libraries branch on."""
        found: dict[str, Column] = {}
        for parameter in self.parameters:
            found |= parameter.domain.features(parameter.name, cases[parameter.name])
        return found | dict(self.combinations(self, cases))

    @cached_property
    def feature_names(self) -> list[str]:
        return list(self.features(dict.fromkeys(self.names, np.ones(0))))

    def admits(self, cases: Cases) -> Mask:
        """Which cases lie in the domain."""
        masks = [parameter.admits(cases[parameter.name]) for parameter in self.parameters]
        return np.asarray(np.all(masks + [rule.holds(cases) for rule in self.rules], axis=0))

    def may_send(self, cases: Cases) -> Mask:
        """Which cases lie in the part of the domain that the generators cover."""
        inside = self.admits(cases)
        with np.errstate(all="ignore"):
            for rule in self.generator.rules:
                inside &= rule.holds(cases)
            return inside & self.generator.reaches(cases)

    def complaint(self, case: Case) -> str | None:
        """Why a case lies outside the domain, or None if it is inside."""
        cases = from_rows(self.names, [case])
        for parameter in self.parameters:
            if not parameter.admits(cases[parameter.name])[0]:
                return parameter.domain.refusal(parameter.name, case[parameter.name])
        for rule in self.rules:
            if not rule.holds(cases)[0]:
                return f"{rule.text}, but {brief(case)}"
        return None

    def case(self, arguments: Mapping[str, object]) -> Case:
        """A user's arguments as a case, in parameter order. Raises InputError if they are not one."""
        takes = f"{self.name} takes {' '.join(self.names)}"
        if unknown := [name for name in arguments if name not in self.names]:
            raise InputError(f"{takes}; it has no parameter {unknown[0]!r}")
        if missing := [name for name in self.names if name not in arguments]:
            raise InputError(f"{takes}; missing: {' '.join(missing)}")
        case = {p.name: p.domain.parse(p.name, arguments[p.name]) for p in self.parameters}
        if complaint := self.complaint(case):
            raise InputError(f"{self.name}: {complaint}")
        return case

    def arguments(self, case: Mapping[str, float]) -> tuple[Any, ...]:
        """A case's values in order, with counts as ints and samples as lists."""
        return tuple([p.domain.argument(case[p.name]) for p in self.parameters])

    def neighbours(self, case: Case, dtype: Dtype = FLOAT64) -> list[Case]:
        """The cases that rounding one parameter, or all samples at once, could have made of this one."""
        if any(p.domain.settles(case[p.name]) for p in self.parameters):
            return []
        near = [
            case | {p.name: moved}
            for p in self.parameters
            for moved in p.domain.neighbours(case[p.name], dtype)
        ]
        with np.errstate(all="ignore"):
            for direction, side in product(self.directions(case), (-1, 1)):
                moves = {
                    n: case[n].moved(side * ULPS * np.sign(d), dtype.spacing) for n, d in direction.items()
                }
                near.append(case | moves)
        if self.distribution and "x" in case:
            ends = self.distribution.support(case)
            if case["x"] in ends:  # the density may jump there
                return []
            # A move that leaves the support passes its last double, where a log is still finite.
            last = (dtype.after(end, case["x"]) for end in ends)
            near += [
                case | {"x": x} for x in last if 0 < abs(x - case["x"]) < ULPS * dtype.spacing(case["x"])
            ]
        return list(compress(near, self.admits(from_rows(self.names, near))))

    def at_support_end(self, cases: Cases) -> Mask:
        """Which cases ask about an end of the support, where an infinite answer is no surprise."""
        first, declared = cases[self.names[0]], self.distribution
        if declared is None:
            return np.zeros(len(first), dtype=bool)
        low, high = declared.support(cases) if self.names[0] == declared.point_name else (0, 1)
        return np.asarray((first == low) | (first == high))
