"""A failure, written so that it needs no second look."""

import contextlib
from collections import Counter

from crosscheck.errors import InputError
from crosscheck.parity.comparing.align import align, spelled
from crosscheck.parity.comparing.compare import Difference, common_digits
from crosscheck.parity.comparing.rounding import RESIDUE
from crosscheck.parity.comparing.trial import Failure, Trial
from crosscheck.parity.pair import FunctionPair
from crosscheck.parity.values.forms import Atomic, Inputs, Response, show, show_item
from crosscheck.parity.views.reproducer import calls_to_paste, shown_input
from crosscheck.parity.views.right_values import RightValue, right_values
from crosscheck.text import one_line, shorten

_MOST_SHOWN = 5
_MOST_WARNINGS = 3
_ERRORS = {
    "python error": "Only Python raised an error",
    "r error": "Only R raised an error",
    "broken python": "Both raised an error, but Python's shows a broken program, not a refused input",
    "broken r": "Both raised an error, but R's shows a broken program, not a refused input",
}


class ParityError(AssertionError):
    """Python and R differ. `inputs` is the simplest input found on which they do."""

    def __init__(self, message: str, inputs: Inputs | None = None) -> None:
        super().__init__(message)
        self.inputs = inputs or {}


def parity_error(pair: FunctionPair, failure: Failure, origin: str) -> ParityError:
    trial = failure.trial
    lines = [f"{pair.python.name} differs from R's {pair.r.label}", "", f"{origin}:"]
    lines += [f"  {line}" for name, thing in trial.inputs.items() for line in shown_input(name, thing)]
    lines += ["", *_what_differs(pair, failure), *_notes(pair, failure)]
    lines += ["", *calls_to_paste(pair.python, pair.r, trial.inputs)]
    return ParityError("\n".join(lines), trial.inputs)


def _what_differs(pair: FunctionPair, failure: Failure) -> list[str]:
    trial = failure.trial
    if shape := failure.shape:
        return _both(f"{shape.where}: {shape.reason}", shape.python, shape.r) + _right_lines(pair, trial)
    if failure.kind in _ERRORS:
        return _both(_ERRORS[failure.kind], _outcome(trial.python), _outcome(trial.r)) + _right_lines(
            pair, trial
        )
    lines = []
    shown = _one_from_each_part_first(failure.differences)[:_MOST_SHOWN]
    right = right_values(pair.r, trial, shown, live=pair.live)
    for each in shown:
        reason = each.reason
        if each.inexact and 0 in (each.python, each.r) and abs(each.python - each.r) <= RESIDUE:
            reason += "; if numbers this small are zero here, pass zero="
        title = f"{each.where}: {reason}" if reason else each.where
        lines += _both(title, show_item(each.python), show_item(each.r))
        if each.leaf in right:
            python, r = (common_digits(item, right[each.leaf].number) for item in (each.python, each.r))
            lines.append(_right_line(right[each.leaf], f"correct digits: python {python}, r {r}"))
    if rest := Counter(each.place for each in failure.differences) - Counter(each.place for each in shown):
        parts = shorten(", ".join(map(spelled, list(rest)[:20])), 200)
        lines.append(f"and {rest.total():,} more in {parts}")
    return lines


def _right_lines(pair: FunctionPair, trial: Trial) -> list[str]:
    """For R's first items, where Python has none to set beside them."""
    items: list[Difference] = []
    with contextlib.suppress(InputError):  # R's result has a part that cannot be compared
        for place, _, vector in align(trial.r.value, trial.r.value):
            for index, item in enumerate(vector.items[: _MOST_SHOWN - len(items)]):
                items.append(Difference(place, vector, index, len(items), None, item, 0))
    right = right_values(pair.r, trial, items, live=pair.live) if items else {}
    return [_right_line(right[each.leaf], f"at {each.where}") for each in items if each.leaf in right]


def _right_line(right: RightValue, remark: str) -> str:
    source = f" for R's call of {right.inside}" if right.inside else ""
    return f"  right   {right.text}  certified{source}; {remark}"


def _one_from_each_part_first(differences: list[Difference]) -> list[Difference]:
    """So that a long column cannot hide that another differs too."""
    firsts = {each.place: each for each in reversed(differences)}
    return sorted(differences, key=lambda each: firsts[each.place] is not each)


def _notes(pair: FunctionPair, failure: Failure) -> list[str]:
    lines = pair.dots.doubts() + [failure.note] * bool(failure.note)
    for side, answer in (("R", failure.trial.r), ("Python", failure.trial.python)):
        lines += [f"{side} warned: {shorten(one_line(text))}" for text in answer.warnings[:_MOST_WARNINGS]]
    for name, value in pair.r.fixed.items() if failure.trial.r.error else ():
        if (
            isinstance(value, Atomic)
            and value.kind == "text"
            and any("~" in (item or "") for item in value.items)
        ):
            lines.append(f"R got {name} as text; crosscheck.r_formula makes a formula of it")
    return lines


def _both(title: str, python: str, r: str) -> list[str]:
    return [title, f"  python  {python}", f"  r       {r}"]


def _outcome(answer: Response) -> str:
    return show(answer.value) if answer.error is None else f"error: {shorten(one_line(answer.error))}"
