"""The clues that a number in prose is meant to quote a certain value. `weights` says what each is worth."""

import math
import re

from crosscheck.lessons.checks.slips.keystrokes import MOVED_POINT, NEAR, Slip
from crosscheck.lessons.checks.slips.surroundings import Neighbour, Surroundings
from crosscheck.lessons.checks.slips.weights import Clues
from crosscheck.lessons.checks.sums import holds_with
from crosscheck.lessons.checks.value_index import Hit, Value
from crosscheck.lessons.extracting.labels import label, printed_name
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.running.record import Trust

_MINUS = re.compile(r"[-−][\s$]*(?:\\underset\S*\{)?$")
_SHORT_VECTOR = 4
_ROW = 100  # characters


def as_typed(number: Number, hit: Hit, around: Surroundings) -> Clues:
    return {"equal": 1, **_quoted(number, hit, around)}


def with_slip(meant: Number, hit: Hit, slip: Slip, number: Number, around: Surroundings) -> Clues:
    last_digit = hit.units_from(number) < 1
    return {
        "how common the slip is": math.log(slip.share),
        "no keystroke": slip.name == NEAR,
        "the next digit": hit.units_from(number) < 1.5,
        "truncated": last_digit and abs(hit.right_for(number)) > abs(number.value),
        # A wrong rounding is copied along, where a keystroke would have to go wrong twice.
        "rounding repeated": last_digit * (around.repeated + bool(around.repeated)),
        "two digits meant": meant.digits < 3 and slip.name != MOVED_POINT,
        **_quoted(meant, hit, around),
    }


def fit(number: Number, around: Surroundings) -> Clues:
    """How well these digits go with the numbers beside them, wherever they come from."""
    beside = [n.number for n in around.neighbours if n.adjacent and not n.number.whole]
    same_places = any(other.places == number.places for other in beside)
    return {
        "places as beside it": 1 if same_places else -bool(beside),
        "size as beside it": any(2 / 3 < abs(other.value / number.value) < 3 / 2 for other in beside),
        "its sum holds": bool(around.operand_of and holds_with(*around.operand_of, number)),
    }


def _quoted(meant: Number, hit: Hit, around: Surroundings) -> Clues:
    value, layout = hit.value, around.layout
    typed = layout.values.typed.showing(value.number, meant.unit / hit.scale) if meant.digits > 2 else []
    elsewhere = 0 if value.operand else sum(other.start != around.start for other in typed)
    return {
        "words away": math.log1p(layout.words_between(value.start, around.start) / 20),
        "comes later": value.start > around.start,
        "one of many": math.log(
            max(layout.values.results_beside(value), 1 if value.salient else value.among)
        ),
        "not printed": not value.salient,
        "simulated": value.trust is not Trust.EXACT,
        "minus sign left out": value.number < 0 < meant.value and not _MINUS.search(around.before),
        "rounded to a whole": meant.whole and not meant.percent and not value.number.is_integer(),
        "times quoted elsewhere": math.log1p(elsewhere),
        **fit(meant, around),
        **_by_neighbours(value, around),
        **({} if value.worked_out or value.typed_unit else _by_name(value, around)),
    }


def _by_neighbours(value: Value, around: Surroundings) -> Clues:
    chunk = vector = row = 0.0
    taken = False
    for neighbour in around.neighbours:
        if _shows(neighbour, value):
            taken |= neighbour.in_sentence
        elif fellows := [v for v in neighbour.shows if _is_fellow(v, value)]:
            weight = 1 / (1 + neighbour.between / 3)
            if neighbour.number.digits < 3:  # it may equal one of many results by chance
                weight /= 1 + around.layout.values.results_beside(fellows[0]) / 8
            chunk += weight
            fellows = [v for v in fellows if v.statement == value.statement]
            vector = max(vector, weight * any(v.source == value.source for v in fellows))
            row = max(row, weight * (neighbour.between < 2 and any(_in_one_row(v, value) for v in fellows)))
    return {
        "neighbours from its chunk": min(chunk, 1.5),
        "a neighbour from its vector": vector,
        "a neighbour from its row": row,
        "its sentence has it already": taken,
    }


def _shows(neighbour: Neighbour, value: Value) -> bool:
    same = (math.isclose(abs(other.number), abs(value.number), rel_tol=1e-4) for other in neighbour.shows)
    return neighbour.number.digits > 2 and any(same)


def _is_fellow(other: Value, value: Value) -> bool:
    together = other.start == value.start and (other.salient or other.source == value.source)
    return together and abs(other.number) != abs(value.number)


def _in_one_row(first: Value, second: Value) -> bool:
    if first.source == second.source and 1 < first.among <= _SHORT_VECTOR:
        return True
    left, right = sorted((first.printed_at, second.printed_at))
    return left >= 0 and right - left < _ROW and "\n" not in first.output[left:right]


def _by_name(value: Value, around: Surroundings) -> Clues:
    printed, source = label(printed_name(value.output, value.printed_at)), label(value.source)
    said, is_called = around.name.quantities, {*printed.quantities, *source.quantities}
    surely_called = (
        (*printed.quantities, *source.quantities[-1:]) if printed.quantities else source.quantities
    )
    return {
        "called the same": bool(said) and said[-1] in surely_called,
        "called otherwise": bool(said and is_called) and is_called.isdisjoint(said),
        "its name is just before": not around.name.stems.isdisjoint(printed.stems | source.stems),
        "its row is named": not around.subject.stems.isdisjoint(printed.stems),
    }
