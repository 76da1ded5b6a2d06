"""Checks the referee against Boost.Math's test tables, exported as CSV with about 40 digits."""

import argparse
import csv
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from pathlib import Path

from crosscheck.families import lookup
from crosscheck.referee import certify

# file, column, quantity
TABLES = (
    ("boost_beta_pdf.csv", "pdf", "beta_pdf"),
    ("boost_beta_cdf.csv", "cdf", "beta_cdf"),
    ("boost_beta_cdf.csv", "sf", "beta_sf"),
    ("boost_beta_quantile.csv", "quantile", "beta_quantile"),
    ("boost_beta_quantile.csv", "upper_quantile", "beta_upper_quantile"),
)


def agrees(text: str, expected: str) -> bool:
    """Whether the two are within one unit of the 20th digit."""
    with localcontext(prec=60, Emin=MIN_EMIN, Emax=MAX_EMAX):
        ours, theirs = Decimal(text), Decimal(expected)
        return ours == theirs or (ours != 0 and abs(ours - theirs) <= Decimal(1).scaleb(ours.adjusted() - 19))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds boost_beta_*.csv")
    folder = parser.parse_args().folder
    print(f"{'quantity':20} {'rows':>6} {'in limits':>10} {'decided':>8} {'agreeing':>9}")
    complete = True
    for file, column, name in TABLES:
        quantity = lookup(name)
        with (folder / file).open(newline="") as stream:
            rows = list(csv.DictReader(stream))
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
                print(f"  {name} {case}: referee {right and right['value']}, table {row[column]}")
        print(f"{name:20} {len(rows):6} {within:10} {decided:8} {agreeing:9}")
        complete &= agreeing == within
    return 0 if complete else 1


if __name__ == "__main__":
    raise SystemExit(main())
