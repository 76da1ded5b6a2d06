"""A library, as a TOML file of this folder describes it.

The adapter and the reproducers are made from the same calls, so a reproducer is what the gate ran.
"""

import re
import tomllib
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from string import Template
from typing import Any

from crosscheck.families import DISTRIBUTIONS, QUANTITIES, lookup
from crosscheck.model import Quantity

FOLDER = Path(__file__).parent
FUNCTIONS = [q for q in QUANTITIES.values() if q.distribution and q.function]

# Libraries differ by convention on a density at an end of the support, and on the quantiles of 0 and 1.
_POSITIVE = ("lognorm", "expon", "gamma", "weibull", "chisq", "f", "ncchisq", "ncf")
CONVENTIONS = [
    {"on": " ".join(f"{name}_*pdf" for name in _POSITIVE), "where": "x > 0"},
    {"on": "beta_*pdf", "where": "0 < x < 1"},
    {"on": "uniform_*pdf", "where": "low <= -1, -1 < x < 1, high >= 1"},
    *(
        {"on": f"{name}_*quantile", "where": f"0 < {lookup(name + '_quantile').names[0]} < 1"}
        for name in DISTRIBUTIONS
    ),
]


def matches(name: str, patterns: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns.split())


@dataclass(frozen=True)
class Library:
    title: str
    short: str
    preamble: str
    """What its reproducers need."""
    install: str
    gate: str
    """The way in."""
    build: str = ""
    timeout: float = 3
    file: str = ""
    """The adapter: `program`, with an `entry` for each call."""
    program: str = ""
    entry: str = ""
    declared: str = ""
    """The engine whose declared calls it takes, in place of the next four."""
    functions: dict[str, str] = field(default_factory=dict)
    distributions: dict[str, list[str]] = field(default_factory=dict)
    """What fills in the templates of `functions`."""
    calls: dict[str, str] = field(default_factory=dict)
    without: str = ""
    counts_are_real: bool = False
    limits: list[dict[str, Any]] = field(default_factory=list)
    """A `where` or an `absolute` for the quantities that match `on`, and `why`."""
    stated: dict[str, str] = field(default_factory=dict)
    """Inaccuracy that its manual admits without a bound. It is measured, but is no fault."""

    @staticmethod
    def read(name: str) -> "Library":
        return Library(**tomllib.loads((FOLDER / f"{name}.toml").read_text()))

    @cached_property
    def offered(self) -> dict[str, str]:
        """The call for each quantity."""
        return {
            q.name: call for q in FUNCTIONS if not matches(q.name, self.without) and (call := self._call(q))
        }

    def _call(self, quantity: Quantity) -> str | None:
        if self.declared:
            return quantity.declared_call(self.declared)
        parts, template = self.distributions.get(quantity.family), self.functions.get(quantity.function)
        if quantity.name in self.calls or not (parts and template):
            return self.calls.get(quantity.name)
        density = "pmf" if quantity.names[0] == "k" else "pdf"
        return template.format(*parts, x=quantity.names[0], density=density)

    def adapter(self) -> str:
        entries = []
        for name, call in self.offered.items():
            parameters = list(enumerate(lookup(name).parameters))
            typed = (
                f"int {p.name} = (int) v[{i}];" if p.whole else f"double {p.name} = v[{i}];"
                for i, p in parameters
            )
            entries.append(
                self.entry.format(
                    name=name,
                    call=call,
                    parameters=", ".join(p.name for _, p in parameters),
                    unpacked=", ".join(f"{p.name} = v[{i}]" for i, p in parameters),
                    typed=" ".join(typed),
                )
            )
        return Template(self.program).substitute(entries="\n".join(entries))

    def options(self, name: str) -> tuple[str, ...]:
        """The gate's options for one quantity."""
        limits = [limit for limit in CONVENTIONS + self.limits if matches(name, limit["on"])]
        conditions = [part for limit in limits for part in limit.get("where", "").split(", ")]
        own = {*lookup(name).names, "odds"}
        where = ", ".join(part for part in conditions if own & set(re.findall(r"\w+", part)))
        absolute = [str(limit["absolute"]) for limit in limits if "absolute" in limit]
        return (*(["--where", where] if where else []), *(["--absolute", *absolute] if absolute else []))

    def reproducer(self, name: str, case: dict[str, float]) -> str:
        """The call with the case's numbers. Keywords and methods keep their names."""
        numbers = {
            p.name: str(int(case[p.name]) if p.whole and not self.counts_are_real else float(case[p.name]))
            for p in lookup(name).parameters
        }
        variable = re.compile(rf"(?<![\w.])({'|'.join(numbers)})\b(?! ?=|\()")
        return variable.sub(lambda match: numbers[match[1]], self.offered[name])
