"""Checks the referee against Boost.Math's test tables, exported as CSV with 30 digits or more.

The file boost_NAME_*.csv has a column for each parameter of the distribution NAME, and each other column
is a function, such as `cdf` or `upper_quantile`.
"""

import argparse
import csv
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from pathlib import Path

from crosscheck.families import QUANTITIES
from crosscheck.model import Quantity
from crosscheck.referee import certify


def agrees(text: str, expected: str) -> bool:
    """Whether the two are within one unit of the 20th digit."""
    with localcontext(prec=60, Emin=MIN_EMIN, Emax=MAX_EMAX):
        ours, theirs = Decimal(text), Decimal(expected)
        return ours == theirs or (ours != 0 and abs(ours - theirs) <= Decimal(1).scaleb(ours.adjusted() - 19))


def compare(quantity: Quantity, rows: list[dict[str, str]], column: str) -> bool:
    """Prints a line of counts, and whether every row within the limits agrees."""
    within = decided = agreeing = 0
    for row in rows:
        case = {parameter: float(row[parameter]) for parameter in quantity.names}
        if quantity.complaint(case):
            continue
        within += 1
        right = certify(quantity, case)
        decided += right is not None
        if right and agrees(right["value"].text, row[column]):
            agreeing += 1
        else:
            print(f"  {quantity.name} {case}: referee {right and right['value']}, table {row[column]}")
    print(f"{quantity.name:20} {len(rows):6} {within:10} {decided:8} {agreeing:9}", flush=True)
    return agreeing == within


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds boost_*.csv")
    files = sorted(parser.parse_args().folder.glob("boost_*.csv"))
    if not files:
        parser.error("the folder holds no boost_*.csv")
    print(f"{'quantity':20} {'rows':>6} {'in limits':>10} {'decided':>8} {'agreeing':>9}")
    complete = True
    for file in files:
        with file.open(newline="") as stream:
            rows = list(csv.DictReader(stream))
        for column in rows[0]:
            if quantity := QUANTITIES.get(f"{file.stem.split('_')[1]}_{column}"):
                complete &= compare(quantity, rows, column)
    return 0 if complete else 1


if __name__ == "__main__":
    raise SystemExit(main())
