"""NIST's Statistical Reference Datasets, which scipy ships with its tests. Their results have 15 digits."""

import math
import re
from decimal import Decimal
from pathlib import Path

import pytest
import scipy.stats

from crosscheck import right

DATA = Path(scipy.stats.__file__).parent / "tests" / "data"
# Values such as 1000000000000.4 lose most of their last digit as doubles, and the results with them.
SURVIVING = {"AtmWtAg": 10.1, "SiRstv": 13.0, "SmLs01": 15, "SmLs02": 15, "SmLs03": 15}
SURVIVING |= {"SmLs04": 10.4, "SmLs05": 10.2, "SmLs06": 10.1, "SmLs07": 4.4, "SmLs08": 4.1, "SmLs09": 4.1}


def read(path):
    lines = (DATA / path).read_text().splitlines()
    return "\n".join(lines[:60]), zip(*(line.split() for line in lines[60:] if line.strip()), strict=True)


def digits(found, certified):
    error = abs(Decimal(found.text) / Decimal(certified) - 1)
    return min(15, math.floor(-10 * math.log10(error or 1e-99)) / 10)


@pytest.mark.parametrize("name", SURVIVING)
def test_anova(name):
    head, (group, y) = read(f"nist_anova/{name}.dat")
    certified = re.search(r"^Between .* (\S+)\s*$", head, re.MULTILINE)[1]
    assert digits(right("anova_oneway", y=y, group=group)["statistic"], certified) == SURVIVING[name]
    # As whole numbers the data are exact, and every certified digit is met.
    whole = [Decimal(value) * 10 ** max(len(v.partition(".")[2]) for v in y[:50]) for value in y]
    found = right("anova_oneway", y=whole, group=group)["statistic"]
    assert Decimal(f"{Decimal(found.text):.14e}") == Decimal(certified)


def test_norris():
    head, (y, x) = read("nist_linregress/Norris.dat")
    certified = re.search(r"B0 +(\S+) +(\S+)\s+B1 +(\S+) +(\S+).*R-Squared +(\S+)", head, re.DOTALL).groups()
    found = right("linear_fit", x=x, y=y)
    names = ("intercept", "intercept_se", "slope", "slope_se", "r_squared")
    assert list(map(digits, map(found.get, names), certified)) == [14.0, 13.9, 14.3, 14.0, 15]
