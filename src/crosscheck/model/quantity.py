"""What a quantity is: parameters, domain and outputs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model.columns import Case, Cases, Mask, from_rows, plain, spell
from crosscheck.model.parameters import Parameter, Role

MOST_OUTPUTS = 7  # the judge keeps a bit for each in one signed byte
# The generators and the judge relate parameters to each other by these names.
_NAMES = {
    Role.SUCCESSES: ["k"],
    Role.TRIALS: ["n", "n m"],
    Role.RATE: ["p"],
    Role.PRIOR: ["a b"],
    Role.SHAPE: ["a b", "a1 b1 a2 b2"],
}


class Scale(Enum):
    """How an output is judged; `tolerance.py` has the rules."""

    PROBABILITY = auto()
    MAGNITUDE = auto()
    POSITION = auto()  # a quantile or an interval end in [0, 1]
    CLIPPED = auto()  # a position that comes out of a subtraction and may be exactly 0
    COUNT = auto()
    GRID = auto()


class Cost(Enum):
    """The rough work for one case. It sets batch sizes and default numbers of cases."""

    CALL = auto()  # microseconds: one vectorised call in both languages
    LOOP = auto()  # about a millisecond: a sum, a search or an integral per case
    HEAVY = auto()  # tens of milliseconds


@dataclass(frozen=True)
class Rule:
    """A condition that ties parameters together."""

    text: str
    holds: Callable[[Cases], Mask]


@dataclass(frozen=True, eq=False)
class Quantity:
    """`family` names the file that holds its function in py_reference/, r_reference/ and referee/.

    `recipes` lists the engines whose function is crosscheck's own, since their language has none.
    `engine_limits` gives, per engine, the largest value of a parameter that it can afford.
    """

    name: str
    family: str
    summary: str
    parameters: tuple[Parameter, ...]
    outputs: Mapping[str, Scale]
    rules: tuple[Rule, ...] = ()
    cost: Cost = Cost.CALL
    recipes: tuple[str, ...] = ()
    engine_limits: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for role, allowed in _NAMES.items():
            if (names := " ".join(p.name for p in self.having(role))) and names not in allowed:
                raise ValueError(
                    f"{self.name}: the {role} parameters must be {' or '.join(allowed)}, not {names}"
                )
        if len(self.outputs) > MOST_OUTPUTS:
            raise ValueError(f"{self.name}: a quantity has at most {MOST_OUTPUTS} outputs")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    def having(self, *roles: Role) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.role in roles]

    def admits(self, cases: Cases) -> Mask:
        """Which cases lie in the domain."""
        masks = [parameter.admits(cases[parameter.name]) for parameter in self.parameters]
        return np.asarray(np.all(masks + [rule.holds(cases) for rule in self.rules], axis=0))

    def complaint(self, case: Case) -> str | None:
        """Why a case lies outside the domain, or None if it is inside."""
        cases = from_rows(self.names, [case])
        for parameter in self.parameters:
            if not parameter.admits(cases[parameter.name])[0]:
                value = case[parameter.name]
                percent = parameter.role is Role.LEVEL and 1 < value < 100
                hint = f" (for {plain(value)}% write {value / 100:.10g})" if percent else ""
                return f"{parameter.name} must be {parameter.domain}, not {plain(value)}{hint}"
        for rule in self.rules:
            if not rule.holds(cases)[0]:
                return f"{rule.text}, but {spell(case)}"
        return None

    def case(self, arguments: Mapping[str, object]) -> Case:
        """A user's arguments as a case, in parameter order. Raises InputError if they are not one."""
        takes = f"{self.name} takes {' '.join(self.names)}"
        if unknown := [name for name in arguments if name not in self.names]:
            raise InputError(f"{takes}; it has no parameter {unknown[0]!r}")
        if missing := [name for name in self.names if name not in arguments]:
            raise InputError(f"{takes}; missing: {' '.join(missing)}")
        case = {name: _number(name, arguments[name]) for name in self.names}
        if complaint := self.complaint(case):
            raise InputError(f"{self.name}: {complaint}")
        return case

    def arguments(self, case: Mapping[str, float]) -> tuple[float, ...]:
        """A case's values in order, with counts as ints."""
        return tuple(int(case[p.name]) if p.whole else float(case[p.name]) for p in self.parameters)


def _number(name: str, value: object) -> float:
    try:
        if isinstance(value, str) and "0x" in value.lower():
            return float.fromhex(value)
        return float(value) + 0.0  # type: ignore[arg-type]  # adding 0.0 turns -0.0 into 0.0
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a number, not {value!r}") from None
    except OverflowError:
        raise InputError(f"{name} is too large for a double") from None
