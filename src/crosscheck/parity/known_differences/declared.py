"""Differences that the user knows of: which inputs and fields they cover, and what was seen of them."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from crosscheck.errors import InputError
from crosscheck.parity.comparing.broken import is_broken_python, is_broken_r
from crosscheck.parity.comparing.compare import Difference
from crosscheck.parity.comparing.trial import Deviation, Failure
from crosscheck.parity.snapshots.fingerprint import digest
from crosscheck.parity.values.forms import Inputs, leaves, show_item
from crosscheck.parity.values.names import same_name
from crosscheck.parity.values.times import Time


@dataclass(frozen=True)
class KnownDifference:
    """A difference to live with, for `reason`.

    `where` says whether an input is one that may differ, and takes any of the arguments by name. `fields`
    names the parts of the result that may. Each is everything by default.
    """

    reason: str
    _: KW_ONLY
    where: Callable[..., Any] | None = None
    fields: str | Sequence[str] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.reason, str) or not self.reason.strip():
            raise InputError(f"a known difference needs a reason in words, not {self.reason!r}")
        if self.where is not None and not callable(self.where):
            raise InputError(f"where must be a function of the inputs, not {self.where!r}")
        if not isinstance(self.fields, Sequence) or not all(isinstance(name, str) for name in self.fields):
            raise InputError(f"fields must be one name or a list of names, not {self.fields!r}")

    @property
    def field_names(self) -> list[str]:
        return sorted(map(same_name, [self.fields] if isinstance(self.fields, str) else self.fields))

    def holds_for(self, inputs: Inputs) -> bool:
        if self.where is None:
            return True
        given = {same_name(name): thing for name, thing in inputs.items()}
        try:
            parameters = inspect.signature(self.where).parameters
            if all(each.kind is not each.VAR_KEYWORD for each in parameters.values()):
                given = {name: given[same_name(name)] for name in parameters if same_name(name) in given}
            return bool(self.where(**given))
        except Exception as error:
            raise InputError(f"where= of {self.reason!r} raised {type(error).__name__}: {error}") from None


def deviations_in(
    failure: Failure, known: Sequence[KnownDifference], lone_field: str | None
) -> list[Deviation]:
    """What of a failure the known differences cover, each part under the first that does."""
    covering = {at: each.field_names for at, each in enumerate(known) if each.holds_for(failure.trial.inputs)}

    def owner(names: list[str]) -> int | None:
        names = [*names, same_name(lone_field or "")]
        return next((at for at, fields in covering.items() if not fields or set(fields) & set(names)), None)

    if failure.kind == "value":
        owners = ((owner(each.fields), each) for each in failure.differences)
        return [_of_item(at, each) for at, each in owners if at is not None]
    if (at := owner([])) is None or (symptom := _symptom(failure)) is None:
        return []
    answer = digest(" ".join(map(_rounded, leaves(failure.trial.python.value))))[:12]
    return [Deviation(at, None, symptom, answer)]


def _symptom(failure: Failure) -> str | None:
    """None for a broken program, which nothing excuses."""
    python, r = failure.trial.python.error, failure.trial.r.error
    if is_broken_python(python or "") or is_broken_r(r or ""):
        return None
    if failure.shape:
        return f"another shape of {failure.shape.where}"
    return "an error in R" if python is None else f"{python.partition(':')[0]} in Python"


def _of_item(owner: int, difference: Difference) -> Deviation:
    ours, theirs = difference.python, difference.r
    if isinstance(ours, Time) and isinstance(theirs, Time):
        return Deviation(owner, difference.leaf, "", ours.seconds, theirs.seconds)
    if _is_number(ours) and _is_number(theirs):
        allowed = abs(theirs) * 10.0**-difference.digits
        return Deviation(owner, difference.leaf, "", float(ours), float(theirs), allowed)
    kinds = ("a number" if _is_number(item) else show_item(item) for item in (ours, theirs))
    return Deviation(owner, difference.leaf, " for ".join(kinds), _rounded(ours))


def _is_number(item: Any) -> bool:
    return type(item) in (int, float) and abs(item) < 1e308 and math.isfinite(item)


def _rounded(item: Any) -> str:
    """The same on another processor."""
    return f"{item:.7g}" if _is_number(item) else show_item(item)
