"""A failure, written so that it needs no second look."""

from crosscheck.parity.function import RFunction
from crosscheck.parity.pair import Failure, Pair
from crosscheck.parity.python_side import literal
from crosscheck.parity.r_code import r_code, r_name, r_string
from crosscheck.parity.rounding import RESIDUE, Inputs
from crosscheck.parity.values import Response, clip, show, show_item

_MOST_SHOWN = 5


class ParityError(AssertionError):
    """Python and R differ. `inputs` is the simplest input found on which they do."""

    def __init__(self, message: str, inputs: Inputs | None = None) -> None:
        super().__init__(message)
        self.inputs = inputs or {}


def parity_error(pair: Pair, failure: Failure, origin: str) -> ParityError:
    trial = failure.trial
    lines = [f"{pair.python.name} differs from R's {pair.r.label}", "", f"{origin}:"]
    lines += [f"  {name} = {clip(literal(thing), 2000)}" for name, thing in trial.inputs.items()]
    lines += ["", *_what_differs(pair, failure)]
    for side, answer in (("R", trial.r), ("Python", trial.python)):
        lines += [f"{side} warned: {clip(' '.join(text.split()))}" for text in answer.warnings]
    for tag in map(pair.r.formals.tag, (*trial.inputs, *pair.r.fixed)):
        if "..." in pair.r.formals.names and "_" in tag and tag not in pair.r.formals.names:
            lines.append(f"R got {tag} through `...`, unchanged; should it be {tag.replace('_', '.')!r}?")
    lines += ["", "In Python:", *(f"  {line}" for line in pair.python.code(trial.inputs))]
    # Code given as text is not indented, since that would change a string that spans lines.
    lines += ["In R:", *([pair.r.code.strip()] if pair.r.code else [])]
    lines += [f"  {line}" for line in _r_lines(pair.r, trial.inputs)]
    return ParityError("\n".join(lines), trial.inputs)


def _what_differs(pair: Pair, failure: Failure) -> list[str]:
    trial = failure.trial
    if shape := failure.shape:
        return _both(f"{shape.where}: {shape.reason}", shape.python, shape.r)
    if failure.kind != "value":
        side = "Python" if failure.kind == "python error" else "R"
        return _both(f"Only {side} raised an error", _outcome(trial.python), _outcome(trial.r))
    lines = []
    for each in failure.differences[:_MOST_SHOWN]:
        reason = each.reason
        if each.inexact:
            reason += f", {pair.equality.digits:g} needed"
            if 0 in (each.python, each.r) and abs(each.python - each.r) <= RESIDUE:
                reason += "; if numbers this small are zero here, pass zero="
        title = f"{each.where}: {reason}" if reason else each.where
        lines += _both(title, show_item(each.python), show_item(each.r))
    if (more := len(failure.differences) - _MOST_SHOWN) > 0:
        lines.append(f"and {more} more")
    return lines


def _both(title: str, python: str, r: str) -> list[str]:
    return [title, f"  python  {python}", f"  r       {r}"]


def _outcome(answer: Response) -> str:
    return show(answer.value) if answer.error is None else f"error: {clip(' '.join(answer.error.split()))}"


def _r_lines(r: RFunction, inputs: Inputs) -> list[str]:
    lines = [f"source({r_string(str(r.source))})"] if r.source else []
    name = f"{r_name(r.package)}::{r_name(r.name)}" if r.package else r_name(r.name)
    arguments = (f"{r_name(tag)} = {r_code(value)}" for tag, value in r.arguments(list(inputs.items())))
    return [*lines, f"{name}({', '.join(arguments)})"]
