"""The clues that a number in prose is none of the lesson's values: an input, or a result found by hand."""

import math
import re
from collections.abc import Iterator
from itertools import combinations

from crosscheck.lessons.checks.matches import is_level, is_literal
from crosscheck.lessons.checks.slips.clues_of_value import fit
from crosscheck.lessons.checks.slips.surroundings import Neighbour, Surroundings
from crosscheck.lessons.checks.slips.weights import Clues
from crosscheck.lessons.checks.value_index import scales
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number, in_prose

_STATED = re.compile(r"(?:[=≈]|\\approx|\b(?:is|was|of|es|de|ist|est))[\s$&~*]*$")
_EXPONENTIAL = re.compile(r"\be\^|\bexp")
_CLOSE_BY = 400  # words
_MOST_EXPONENTS = 4


def unrelated(mention: Mention, around: Surroundings) -> Clues:
    number, values = mention.number, around.layout.values
    size, whole = abs(number.value), number.whole and not number.percent
    full = scales(number)[0]
    heart = full - size if 0.99 * full < size < full else size  # 0.999 has one digit at heart
    others = [n for n in around.neighbours if n.number.digits > 2 or not n.number.whole]
    return {
        "unrelated": 1,
        "how rare its digits are": math.log(heart / number.unit),
        "values of its size": math.log1p(values.distinct.count_like(size / full)),
        "a whole number": whole,
        "round hundreds": whole and size % 100 == 0,
        "a percentage": number.percent,
        "a usual level": is_level(number),
        "in the code": is_literal(number, values),
        "in a series": mention.listed,
        "stated as a result": bool(_STATED.search(around.before)),
        "typed again": bool(around.repeated),
        "times typed again": math.log1p(around.repeats),
        "typed again nearby": around.repeated,
        "one step from its neighbours": follows_from_text(number, around),
        "the code below failed": around.layout.fails_below(around.start),
        "neighbours that match": _count([n for n in others if _matches(n, around)]),
        "neighbours that do not": _count([n for n in others if not n.in_code and not _matches(n, around)]),
        "neighbours in the code": _count([n for n in others if n.in_code]),
        "an operand": bool(around.operand_of),
        **fit(number, around),
    }


def _count(neighbours: list[Neighbour]) -> float:
    return math.log1p(sum(1 / (1 + neighbour.between / 2) for neighbour in neighbours))


def _matches(neighbour: Neighbour, around: Surroundings) -> bool:
    """A short number equals some value far away by chance."""
    return any(
        neighbour.number.digits > 2 or around.layout.words_between(value.start, around.start) < _CLOSE_BY
        for value in neighbour.shows
        if value.salient
    )


def follows_from_text(number: Number, around: Surroundings) -> bool:
    """Two digits follow from something by chance, unless they are just twice or half a number before."""
    size = abs(number.value)
    if any(math.isclose(size, abs(n.value) * factor) for n in around.earlier for factor in (2, 0.5)):
        return True
    return number.digits > 2 and any(
        abs(step * scale - size) <= number.reach for step in _steps(around) for scale in scales(number)
    )


def _steps(around: Surroundings) -> Iterator[float]:
    """What the numbers before give in one step, as in "the mean of 31 and 32 is 31.5", and odds ratios."""
    sizes = sorted({abs(number.value) for number in around.earlier} - {0})
    for size in sizes:
        yield from (size * size, math.sqrt(size), 1 / size)
    for small, large in combinations((size for size in sizes if size != 1), 2):
        yield from (large * small, large / small, small / large)
        if large < 1000 * small:
            yield from (large + small, large - small, (large + small) / 2)
    words = f"{around.before} {around.after}"
    if power := _EXPONENTIAL.search(words):
        logs = [abs(number.value) for number in in_prose(words[power.end() :])[:_MOST_EXPONENTS]]
        logs += [log for a, b in combinations(logs, 2) for log in (a + b, a - b)]
        for ratio in (math.exp(sign * log) for log in logs if abs(log) < 20 for sign in (1, -1)):
            yield from (ratio, abs(1 - ratio))
