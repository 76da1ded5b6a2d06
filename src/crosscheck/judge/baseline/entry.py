"""One known fault, and its table in the TOML file."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from crosscheck.errors import InputError
from crosscheck.judge.baseline.implementation import UNNAMED, Implementation
from crosscheck.judge.features import feature_names, features
from crosscheck.judge.guard import MARGIN
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.regions import Region
from crosscheck.judge.symptoms import NUMBERS, absolute_errors, is_infinite
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Case, Mask, Quantity
from crosscheck.model.columns import plain
from crosscheck.model.dtypes import lookup_dtype
from crosscheck.model.regimes import Regime, lookup_regime
from crosscheck.model.tolerance import MOST_DIGITS, stated_digits

ENGINES = ("python", "r", "command", "function", "r-file", "table")
KINDS = {verdict.word: verdict for verdict in Verdict if verdict >= Verdict.UNDECIDED}
KEYS = (  # noqa: SIM905
    "engine implementation dtype quantity invariant outputs kind also infinite region worst_digits"
    " worst_error failed out_of witness regime digits recorded reason"
).split()

_TAIL = 10
_MILD_DIGITS = 3
_SMALL_ERROR = 1e-5


@dataclass(frozen=True)
class Entry:
    """One known fault. Its witness fails when judged in `regime` at `digits`."""

    subject: Subject
    kind: Verdict
    outputs: tuple[str, ...]
    region: Region
    worst_digits: float
    witness: Case
    regime: Regime
    digits: int
    reason: str
    failed: int | None = None
    """In format 1: how many of `out_of` fixed cases or table rows had this fault, when it was accepted."""
    out_of: int | None = None
    also: Verdict | None = None
    """One cause can give both wrong values and values out of range."""
    infinite: bool = False
    worst_error: float = math.inf
    recorded: bool = False
    """Whether the record holds its answers."""
    implementation: Implementation = UNNAMED

    @property
    def key(self) -> tuple[Subject, Implementation]:
        """Of its answers in the record."""
        return self.subject, self.implementation

    def covers(self, outcomes: Outcomes) -> Mask:
        """The failures of this kind, in these outputs and this region, that are not much worse."""
        names = list(self.subject.quantity.outputs)
        other_outputs = ~sum(1 << names.index(name) for name in self.outputs)
        alike = (outcomes.verdicts == self.kind) | (outcomes.verdicts == (self.also or self.kind))
        if self.kind is Verdict.WRONG_VALUE and not self.recorded:
            alike |= (outcomes.verdicts == Verdict.OUT_OF_RANGE) & self._nearly_in_range(outcomes)
        covered = alike & (outcomes.faulty & other_outputs == 0) & ~(outcomes.digits <= self.worst_digits - 1)
        if covered.any() and self.kind in NUMBERS:
            covered &= absolute_errors(outcomes) <= MARGIN * self.worst_error
            if self.recorded or self.infinite:
                covered &= is_infinite(self.subject.quantity, outcomes) == self.infinite
        return covered & self.region.contains(features(self.subject, outcomes)) if covered.any() else covered

    def _nearly_in_range(self, outcomes: Outcomes) -> Mask:
        """Format 1 was written when these answers counted as wrong values."""
        slack, outputs = 10.0**-self.digits, self.subject.quantity.outputs
        pairs = ((outcomes.got[name], outputs[name]) for name in outcomes.right)
        return np.all(
            [(got >= output.low - slack) & (got <= output.high + slack) for got, output in pairs], axis=0
        )

    def room(self, fixed_cases: int) -> float:
        """How many of a run's fixed cases a format 1 entry may excuse."""
        if self.failed is None or self.out_of is None:
            return math.inf
        if self.subject.engine == "table":
            return self.failed
        expected = math.ceil(self.failed * max(1, fixed_cases / self.out_of))
        return expected + math.isqrt(expected)  # borderline cases fall either way on another processor

    def fitted(self, failures: Outcomes) -> "Entry":
        """With the outputs, kinds and worst errors of these failures, which share a symptom."""
        faulty = int(np.bitwise_or.reduce(failures.faulty))
        kinds = [Verdict(kind) for kind in np.unique(failures.verdicts)]
        kind = self.kind if self.kind in kinds else kinds[0]
        infinite = kind in NUMBERS and bool(is_infinite(self.subject.quantity, failures).all())
        return replace(
            self,
            kind=kind,
            also=next((other for other in kinds if other != kind), None),
            outputs=tuple(
                name for bit, name in enumerate(self.subject.quantity.outputs) if faulty >> bit & 1
            ),
            infinite=infinite,
            worst_digits=stated_digits(float(np.nan_to_num(failures.digits).min())),
            worst_error=_worst_error(self.subject.quantity, failures)
            if kind in NUMBERS and not infinite
            else math.inf,
        )


def _worst_error(quantity: Quantity, failures: Outcomes) -> float:
    """The largest error; further out if the largest few lie far apart, as other seeds will then pass it.

    Mild errors in values that may be of any size have no largest.
    """
    span = max(output.high - output.low for output in quantity.outputs.values())
    largest = np.unique(absolute_errors(failures))[-_TAIL:]
    if math.isinf(span) and failures.digits.min() >= _MILD_DIGITS and largest[-1] > _SMALL_ERROR:
        return math.inf
    with np.errstate(all="ignore"):
        spacing = largest[-1] / largest[largest > 0].min(initial=np.inf)
        reach = max(largest[-1], min(largest[-1] * spacing**2 / MARGIN, span))
    return float(f"{1.05 * float(reach):.1e}")


def fields(entry: Entry) -> dict[str, Any]:
    """By key; None for one that is left out."""
    subject = entry.subject
    several = not subject.invariant_name and len(subject.quantity.outputs) > 1
    values = (
        subject.engine,
        *map(entry.implementation.fields().get, ("implementation", "dtype")),
        subject.quantity_name,
        subject.invariant_name or None,
        list(entry.outputs) if several else None,
        entry.kind.word,
        entry.also.word if entry.also else None,
        entry.infinite or None,
        str(entry.region),
        plain(entry.worst_digits),
        entry.worst_error if math.isfinite(entry.worst_error) else None,
        entry.failed,
        entry.out_of,
        {name: plain(value) for name, value in entry.witness.items()},
        entry.regime.name,
        entry.digits,
        entry.recorded or None,
        entry.reason,
    )
    return dict(zip(KEYS, values, strict=True))


def parse(table: Mapping[str, Any]) -> Entry:
    """Raises InputError unless the table is an entry."""

    def field(key: str, kind: Any, default: Any = None) -> Any:
        if key not in table and default is None:
            raise InputError(f"`{key}` is missing")
        if not isinstance(value := table.get(key, default), kind) or isinstance(value, bool) != (
            kind is bool
        ):
            raise InputError(f"`{key}` cannot be {value!r}")
        return value

    def choice(key: str, choices: Any) -> str:
        if (value := field(key, str)) not in choices:
            raise InputError(f"`{key}` must be one of {', '.join(choices)}, not {value!r}")
        return value

    if unknown := [key for key in table if key not in KEYS]:
        raise InputError(f"unknown key `{unknown[0]}`; the keys are {', '.join(KEYS)}")
    subject = Subject(field("quantity", str), choice("engine", ENGINES), field("invariant", str, ""))
    quantity, _ = subject.quantity, subject.invariant
    outputs = tuple(field("outputs", list, list(quantity.outputs)))
    if not all(isinstance(name, str) and name in quantity.outputs for name in outputs):
        raise InputError(f"`outputs` must be among {', '.join(quantity.outputs)}")
    regime = lookup_regime(field("regime", str, "production"))
    digits, worst = field("digits", int, regime.run_digits), field("worst_digits", int | float)
    if not (1 <= digits <= MOST_DIGITS and 0 <= worst <= MOST_DIGITS):
        raise InputError(f"`digits` must be from 1 and `worst_digits` from 0, both to {MOST_DIGITS}")
    if not (worst_error := field("worst_error", int | float, math.inf)) >= 0:
        raise InputError("`worst_error` must be 0 or more")
    dtype = lookup_dtype(field("dtype", str, UNNAMED.dtype))
    failed = out_of = None
    if "failed" in table or "out_of" in table:
        failed, out_of = field("failed", int), field("out_of", int)
        if not 0 <= failed <= out_of or out_of == 0:
            raise InputError("`out_of` must be at least 1, and `failed` from 0 to `out_of`")
    return Entry(
        subject,
        KINDS[choice("kind", KINDS)],
        tuple(dict.fromkeys(outputs)),
        Region.parse(field("region", str), feature_names(subject)),
        worst,
        quantity.case(field("witness", dict)),
        regime,
        digits,
        field("reason", str),
        failed,
        out_of,
        also=KINDS[choice("also", [kind.word for kind in NUMBERS])] if "also" in table else None,
        infinite=field("infinite", bool, False),
        worst_error=worst_error,
        recorded=field("recorded", bool, False),
        implementation=Implementation.called(field("implementation", str, ""), dtype.name),
    )
