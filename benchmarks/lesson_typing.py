"""Plant typing slips in lessons' results, one at a time, and count how many `crosscheck docs` flags.

A result is a number in prose, of 3 or more digits, that is verified or matches a computed value, and is no
constant of the code, usual level or round hundred. Each gets one slip of each kind, at a random place. A slip
is caught if its line gains a finding, which for an operand is at its sum. The lessons' code is executed once.
"""

import argparse
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from crosscheck.lessons.checks import written
from crosscheck.lessons.checks.matches import is_level, is_literal
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.document import Chunk, Span
from crosscheck.lessons.extracting.mentions import mentions, notation_of
from crosscheck.lessons.extracting.numbers import Notation, in_prose
from crosscheck.lessons.reading import files
from crosscheck.lessons.report import Kind, Status
from crosscheck.lessons.running.runner import Limits, run_all

MOST_DIGITS = 12


def moved(text, places):
    mark = re.search("[.,]", text)
    digits = text.replace(mark[0], "") if mark else ""
    for point in (mark.start() - 1, mark.start() + 1) if mark else ():
        whole, part = digits[: max(point, 0)].lstrip("0"), "0" * -point + digits[max(point, 0) :]
        yield (whole or "0" * (mark.start() > 0)) + (mark[0] + part if part else "")


def swapped(text, places):
    for a, b in pairwise(places):
        yield text[:a] + text[b] + text[a + 1 : b] + text[a] + text[b + 1 :]


def changed(text, places):
    return (text[:at] + digit + text[at + 1 :] for at in places for digit in "0123456789")


def dropped(text, places):
    """Without its last decimal a number is only truncated."""
    return (text[:at] + text[at + 1 :] for at in (places if text.isdigit() else places[:-1]))


KINDS = moved, swapped, changed, dropped


def slipped(text, kind, generator):
    """A slip in the significant digits. It leaves no leading zero, and no number that is still right."""
    first = re.search("[1-9]", text).start()
    places = [at for at in range(first, len(text)) if text[at].isdigit()]
    value = float(text.replace(",", "."))
    texts = [
        t
        for t in kind(text, places)
        if not re.match(r"0\d", t) and not in_prose(t, Notation.MIXED)[0].shows(value)
    ]
    return generator.choice(texts) if texts else None


def results(document, run):
    values, claims = Values(run), written.check(document, run, [])[0]
    sound = {(c.line, c.column) for c in claims if c.status in (Status.MATCHED, Status.VERIFIED)}
    for number in (mention.number for mention in mentions(document, notation_of(document))):
        if is_result(number, values) and number.digits >= 3 and place(document, number.span) in sound:
            yield number


def is_plain(number):
    return re.fullmatch(r"[-−]?\d*[.,]\d+" if number.mark else r"[-−]?\d+", number.text)


def is_result(number, values):
    setting = is_literal(number, values) or is_level(number) or (number.whole and number.value % 100 == 0)
    return is_plain(number) and not setting and number.digits <= MOST_DIGITS


def place(document, span):
    claim = document.claim(span, Kind.PROSE, Status.UNCHECKED)
    return claim.line, claim.column


def planted(document, run, span, text):
    """The document with other text in a span, and its run."""
    longer = len(text) - (span.end - span.start)

    def shifted(item):
        by = longer * (item.start > span.start)
        if isinstance(item, Chunk):
            return replace(item, start=item.start + by)
        return replace(item, span=Span(item.span.start + by, item.span.end + by))

    twins = {item: shifted(item) for item in (*document.chunks, *document.expressions)}
    body, prose = (old[: span.start] + text + old[span.end :] for old in (document.body, document.prose))
    copy = replace(
        document,
        text=body,
        body=body,
        prose=prose,
        origin=lambda offset: (offset, None),
        chunks=tuple(twins[chunk] for chunk in document.chunks),
        expressions=tuple(twins[expression] for expression in document.expressions),
    )
    return copy, {twins.get(item, item): outcome for item, outcome in run.items()}


def trials(document, run, generator, most):
    """Each slip: its kind, the number, what it became, and whether its line has one more finding."""
    numbers = list(results(document, run))
    as_it_was = written.check(*planted(document, run, Span(0, 0), ""), [])[0] if numbers else []
    for number in generator.sample(numbers, min(most, len(numbers))):
        size, line = number.text.lstrip("-−"), document.body.count("\n", 0, number.span.start) + 1
        for kind in KINDS:
            if text := slipped(size, kind, generator):
                span = Span(number.span.end - len(size), number.span.end)
                claims = written.check(*planted(document, run, span, text), [])[0]
                before, after = (
                    sum(c.finding and c.line == line for c in found) for found in (as_it_was, claims)
                )
                yield kind.__name__, number, text, after > before


def measure(lessons, seed, most, *, misses):
    generator, tried, caught = random.Random(seed), Counter(), Counter()
    for document, run in lessons:
        for kind, number, text, found in trials(document, run, generator, most):
            for group in (kind, "3 digits" if number.digits == 3 else "4 or more digits", "all"):
                tried[group] += 1
                caught[group] += found
            if misses and not found:
                print(f"missed {document.path}:{document.line(number.span.start)} {text} for {number.text}")
    for group in sorted(tried):
        print(f"{group:18} {caught[group]:5} of {tried[group]:5} caught  {caught[group] / tried[group]:6.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", type=Path)
    parser.add_argument("--setup", action="append", default=[], type=Path)
    parser.add_argument("--rscript", type=Path)
    parser.add_argument("--most", type=int, default=30, help="numbers in each lesson")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="list what was not caught")
    options = parser.parse_args()

    setup = [files.setup_chunk(path) for path in options.setup]
    documents = [files.read(path) for path in files.lessons(options.lessons)]
    lessons = run_all(documents, setup, Limits(rscript=options.rscript))
    measure(lessons, options.seed, options.most, misses=options.misses)


if __name__ == "__main__":
    main()
