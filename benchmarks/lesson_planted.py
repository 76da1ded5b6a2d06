"""Plant wrong last digits in lessons, one at a time, and count how many `crosscheck docs` flags.

The lessons' code is executed, once each; every planted copy is then read and judged against that run.
Digits are planted in the numbers that are verified or matched as the lesson stands. Inputs are those that
also stand in the code.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from crosscheck.lessons.check import judge
from crosscheck.lessons.checks.chunks import hiding
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.reading import files
from crosscheck.lessons.report import Kind, Status
from crosscheck.lessons.running.runner import Limits, run_all

MOST_DIGITS = 12  # beyond that, sound output differs between library versions


def group(claim, text, literals, complete):
    """What kind of number a claim is, or None if it is not one to plant in."""
    plain = re.fullmatch(r"[-−]?(\d*[.,]?\d+)(?:e[-+]?\d+)?", claim.text)
    written = text.split("\n")[claim.line - 1][claim.column - 1 :][: claim.length]
    if claim.status not in (Status.MATCHED, Status.VERIFIED) or not plain or written != claim.text:
        return None
    digits = len(re.sub(r"\D", "", plain[1]).lstrip("0"))
    if digits > MOST_DIGITS:
        return None
    if claim.kind is Kind.OUTPUT:
        return "stored output"
    if claim.kind is not Kind.PROSE:
        return None
    if not complete:
        return "prose where some code did not run"
    if re.fullmatch(r"\d+|[1-9]\d{0,2},\d{3}", plain[1]):
        return "prose, whole numbers and percentages"
    restated = float(plain[1].replace(",", ".")) in literals
    return f"prose {'inputs' if restated else 'results'}, {'3 or more' if digits >= 3 else '1 or 2'} digits"


def planted(text, claim, generator, step):
    lines = text.split("\n")
    line = lines[claim.line - 1]
    place = claim.column - 2 + len(claim.text.partition("e")[0])
    others = [digit for digit in range(10) if 0 < abs(digit - int(line[place])) <= step]
    lines[claim.line - 1] = f"{line[:place]}{generator.choice(others)}{line[place + 1 :]}"
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", type=Path)
    parser.add_argument("--setup", action="append", default=[], type=Path)
    parser.add_argument("--most", type=int, default=100, help="numbers of each kind in each lesson")
    parser.add_argument("--step", type=int, default=9, help="the largest change to the digit")
    parser.add_argument("--repeats", type=int, default=1, help="plantings in each number")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="list what was not caught")
    options = parser.parse_args()

    generator, tried, caught = random.Random(options.seed), Counter(), Counter()
    setup = [files.setup_chunk(path) for path in options.setup]
    documents = [files.read(path) for path in files.lessons(options.lessons)]
    for document, run in run_all(documents, setup, Limits()):
        groups, literals, complete = {}, Values(run).literals, not hiding(run)
        for claim in judge(document, run).claims:
            groups.setdefault(group(claim, document.text, literals, complete), []).append(claim)
        groups.pop(None, None)
        for name, claims in groups.items():
            for claim in generator.sample(claims, min(options.most, len(claims))) * options.repeats:
                copy = files.parse(document.path, planted(document.text, claim, generator, options.step))
                items = (*document.chunks, *document.expressions), (*copy.chunks, *copy.expressions)
                twin = dict(zip(*items, strict=True))
                report = judge(copy, {twin.get(item, item): outcome for item, outcome in run.items()})
                here = [c for c in report.claims if (c.line, c.column) == (claim.line, claim.column)]
                tried[name] += 1
                caught[name] += any(c.finding for c in here)
                if options.misses and not any(c.finding for c in here):
                    now = (
                        f"{here[0].text} {here[0].status} {here[0].cause or here[0].detail}"
                        if here
                        else "ignored"
                    )
                    print(f"missed ({name}) {claim.file}:{claim.line} {claim.text} [{claim.detail}] -> {now}")
    for name in sorted(tried):
        print(f"{name:38} {caught[name]:5} of {tried[name]:5} caught  {caught[name] / tried[name]:6.1%}")


if __name__ == "__main__":
    main()
