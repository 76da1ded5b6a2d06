"""Check lessons as they stand, and print each finding in its line, to tell true ones from false alarms.

The lessons' code is executed.
"""

import argparse
from collections import Counter
from pathlib import Path

from crosscheck.lessons.check import check_lessons
from crosscheck.lessons.report import Kind


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", type=Path)
    parser.add_argument("--setup", action="append", default=[], type=Path)
    options = parser.parse_args()

    report = check_lessons(options.lessons, setup=options.setup)
    for document in report.documents:
        lines = document.text.split("\n")
        for claim in (claim for claim in document.claims if claim.finding):
            around = lines[claim.line - 1][max(0, claim.column - 80) : claim.column + 60]
            print(f"{claim.file}:{claim.line}: {claim.status} {claim.text}: {claim.detail}\n    {around}")
    print(f"{len(report.documents)} lessons, {sum(bool(d.error) for d in report.documents)} unreadable")
    for kind in Kind:
        counts = Counter(claim.status.value for claim in report.claims if claim.kind is kind)
        print(f"{kind:10} {counts.total():6}  {', '.join(f'{n} {s}' for s, n in counts.most_common())}")


if __name__ == "__main__":
    main()
