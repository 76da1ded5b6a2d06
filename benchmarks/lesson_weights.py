"""Fit the weights of lessons/checks/slips/ to some books, and print them. The lessons' code is executed.

It is a logistic regression on the lead of a number's best reading as a slip over its best sound one.
Slips are planted in the results. Sound numbers are those of the lessons as they stand, but for the known
errors; since few of them lie near a value, each also appears with other digits, as a decoy.
"""

import argparse
import random
import re
from dataclasses import replace
from decimal import ROUND_DOWN
from pathlib import Path
from typing import NamedTuple

import lesson_typing
import numpy as np
from scipy import optimize, sparse, special

from crosscheck.lessons.checks import chunks, matches, sums, written
from crosscheck.lessons.checks.slips.surroundings import Layout
from crosscheck.lessons.checks.slips.typing_slips import as_slips, as_sound, is_open
from crosscheck.lessons.checks.value_index import scales
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.extracting.mentions import mentions, notation_of
from crosscheck.lessons.extracting.numbers import Notation, in_prose
from crosscheck.lessons.reading import files
from crosscheck.lessons.report import Status
from crosscheck.lessons.running.runner import Limits, run_all

# What one example counts for. A number's decoys share theirs.
COUNTS = {"sound": 3, "decoy": 4.5, "error": 5, "keystroke": 1, "truncated": 1.5, "other slip": 0.4}
MOST_RESULTS = 70  # of one lesson
CLOSE_BY = 200  # words
SOFTNESS = 0.4  # of the maximum over readings
RIDGE = 3


class Example(NamedTuple):
    place: str
    kind: str
    count: float
    slips: list[dict]
    sound: list[dict]


def examples(document, run, errors, generator):
    notation = notation_of(document)
    found = mentions(document, notation)
    numbers = [mention.number for mention in found]
    totals = sums.written(document.prose, numbers, notation)
    values = Values(run, sums.worked_out(totals), sums.inputs(totals), numbers)
    layout = Layout(document, values, numbers, totals, [chunk.start for chunk in chunks.hiding(run)])
    statuses = {(claim.line, claim.column): claim.status for claim in written.check(document, run, [])[0]}
    results, inputs = [], []
    for mention in found:
        number, status = mention.number, statuses.get(lesson_typing.place(document, mention.number.span))
        place = f"{document.path.name}:{document.line(number.span.start)}:{number.text}"
        if status in (Status.VERIFIED, Status.WRONG) or not is_open(mention, values):
            continue
        yield from as_it_stands(place, mention, layout, place in errors, generator)
        if status is Status.MATCHED and lesson_typing.is_result(number, values) and place not in errors:
            results.append((place, mention))
        elif restates_an_input(number, layout):
            inputs.append((place, mention))
    for place, mention in generator.sample(results, min(MOST_RESULTS, len(results))):
        yield from planted(place, mention, layout, generator)
    for place, mention in generator.sample(inputs, min(MOST_RESULTS, len(inputs))):
        for example in planted(place, mention, layout, generator):
            yield example._replace(kind="other slip", count=COUNTS["other slip"])


def restates_an_input(number, layout):
    equal = (v for scale in scales(number) for v in layout.values.salient.shown_as(number, scale))
    away = (layout.words_between(value.start, number.span.start) for value in equal if value.typed_unit)
    return (
        number.digits > 2 and lesson_typing.is_plain(number) and any(0 < words < CLOSE_BY for words in away)
    )


def as_it_stands(place, mention, layout, is_error, generator):
    number, around = mention.number, layout.around(mention.number)
    sound, kind = list(as_sound(mention, around)), "error" if is_error else "sound"
    yield Example(place, kind, COUNTS[kind], [slip.clues for slip in as_slips(mention, around)], sound)
    decoys = 3 if len(sound) > 1 or (number.whole and not number.percent) else 16
    for _ in range(decoys if lesson_typing.is_plain(number) and not is_error else 0):
        other = retyped(mention, scrambled(number.text.lstrip("-−"), generator))
        slips = [slip.clues for slip in as_slips(other, around) if not slip.clues["its sum holds"]]
        yield Example(place, "decoy", COUNTS["decoy"] / decoys, slips, sound)


def scrambled(text, generator):
    """Other digits, at about the same size."""
    first = re.search("[1-9]", text).start()
    leading = min(9, max(1, int(text[first]) + generator.choice((-1, 0, 0, 1))))
    return f"{text[:first]}{leading}" + re.sub(
        r"\d", lambda _: generator.choice("0123456789"), text[first + 1 :]
    )


def planted(place, mention, layout, generator):
    number, hit = mention.number, matches.match(mention.number, layout.values)
    size = number.text.lstrip("-−")
    kinds = lesson_typing.KINDS if number.digits > 2 else [lesson_typing.moved] * (number.places > 1)
    texts = [("keystroke", lesson_typing.slipped(size, kind, generator)) for kind in kinds]
    close = hit and hit.value.shown and layout.words_between(hit.value.start, number.span.start) < CLOSE_BY
    if hit and not number.whole and (number.digits > 2 or close):
        units = generator.choice((1, 1, 1, 1, 2, 3, 5, 8)) if number.digits > 2 else 1
        texts.append(
            (
                "other slip",
                number.printed(abs(number.value) + generator.choice((-1, 1)) * units * number.unit),
            )
        )
        if (text := number.printed(abs(hit.right_for(number)), ROUND_DOWN)) != size:
            # A truncated value is copied to wherever the text repeats it.
            cut, around = retyped(mention, text), layout.around(number)
            slips = [slip.clues | {"times quoted elsewhere": 0} for slip in as_slips(cut, around)]
            yield Example(place, "truncated", COUNTS["truncated"], slips, list(as_sound(cut, around)))
    for kind, text in texts if number.digits > 2 or close else ():
        if text and is_open(other := retyped(mention, text), layout.values):
            around = layout.around(other.number)
            slips = [slip.clues for slip in as_slips(other, around)]
            count = COUNTS[kind if number.digits > 2 else "other slip"]
            yield Example(place, kind, count, slips, list(as_sound(other, around)))


def retyped(mention, digits):
    """It keeps its place, its sign and its percent sign."""
    number = mention.number
    other = in_prose("-" * (number.value < 0) + digits, Notation.MIXED)[0]
    return replace(mention, number=replace(other, span=number.span, percent=number.percent))


class Readings:
    """One sort of reading of many examples, a row for each."""

    def __init__(self, groups, names):
        self.rows = sparse.csr_matrix(
            [[clues.get(name, 0) for name in names] for group in groups for clues in group], dtype=float
        )
        self.owner = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        self.firsts = np.searchsorted(self.owner, np.arange(len(groups)))

    def best(self, weights, softness=SOFTNESS):
        """The points of each example's best reading, and each reading's share in them."""
        points = self.rows @ weights / softness
        most = np.maximum.reduceat(points, self.firsts)
        shares = np.exp(points - most[self.owner])
        totals = np.add.reduceat(shares, self.firsts)
        return softness * (most + np.log(totals)), shares / totals[self.owner]


def fit(slips, sound, is_slip, counts, start):
    def loss(weights):
        (first, of_slips), (second, of_sound) = slips.best(weights), sound.best(weights)
        lead = first - second
        pull = counts * (special.expit(lead) - is_slip)
        slope = slips.rows.T @ (of_slips * pull[slips.owner]) - sound.rows.T @ (of_sound * pull[sound.owner])
        misfit = counts @ np.logaddexp(0, np.where(is_slip, -lead, lead))
        return misfit + RIDGE * weights @ weights / 2, slope + RIDGE * weights

    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", type=Path)
    parser.add_argument("--rscript", type=Path)
    parser.add_argument(
        "--error", action="append", default=[], metavar="NAME:LINE:NUMBER", help="a known one"
    )
    options = parser.parse_args()

    generator, documents = random.Random(1), [files.read(path) for path in files.lessons(options.lessons)]
    found = [
        example
        for document, run in run_all(documents, [], Limits(rscript=options.rscript))
        for example in examples(document, run, options.error, generator)
        if example.slips
    ]
    names = list({name: 0 for example in found for clues in example.slips + example.sound for name in clues})
    weights = fit(
        Readings([example.slips for example in found], names),
        Readings([example.sound for example in found], names),
        np.array([example.kind not in ("sound", "decoy") for example in found]),
        np.array([example.count for example in found]),
        np.zeros(len(names)),
    )
    for name, weight in zip(names, weights, strict=True):
        print(f'    "{name}": {weight:.2f},')


if __name__ == "__main__":
    main()
