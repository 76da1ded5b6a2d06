import re
import zipfile

import openpyxl
import pytest

from crosscheck.analysis.from_table.layouts import Choices
from crosscheck.analysis.sources import gather
from crosscheck.errors import InputError
from crosscheck.tables import read_table

AWAITED = 'fullCalcOnLoad="1"'


def saved(path, rows, result, calculation, kind="n"):
    """A workbook whose formulas have this saved result, and with these settings for calculation."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            filled = re.sub(r"><f>([^<]*)</f><v ?(/>|></v>)", rf' t="{kind}"><f>\1</f><v>{result}</v>', text)
            archive.writestr(name, filled.replace(AWAITED, calculation))
    return path


@pytest.mark.parametrize(
    ("result", "calculation"),
    [("0", AWAITED), ("0", 'calcMode="manual" calcOnSave="0"'), ("", AWAITED), ("", "")],
)
def test_a_formula_without_a_result_is_no_zero_and_no_empty_row(tmp_path, result, calculation):
    path = saved(tmp_path / "t.xlsx", [["y"], [1], ["=0+1"], [0]], result, calculation)
    with pytest.raises(InputError, match="row 3: y is a formula that has not been computed"):
        gather(None, None, path, (), Choices(drop_missing=True), None)


@pytest.mark.parametrize(
    ("result", "calculation", "kind", "cells"),
    [("0", "", "n", ["0", "0"]), ("18", AWAITED, "n", ["18", "0"]), ("", "", "str", ["", "0"])],
)
def test_a_saved_result_is_read(tmp_path, result, calculation, kind, cells):
    path = saved(tmp_path / "t.xlsx", [["k", "n"], ["=A3", 120], [0, 125]], result, calculation, kind)
    assert read_table(path, expect=["k", "n"]).texts(0) == cells


def test_a_formula_in_a_column_that_is_not_used_does_no_harm(tmp_path):
    path = saved(tmp_path / "t.xlsx", [["k", "n", "rate"], [18, 120, "=A2/B2"]], "0", AWAITED)
    (group,) = gather(None, None, path, (), Choices(), None).groups
    assert (group.successes, group.trials) == (18, 120)


def test_groups_that_are_not_computed_yet_are_not_pooled(tmp_path):
    path = saved(tmp_path / "t.xlsx", [["page", "y"], ["=C1", 1], ["=C2", 0]], "0", AWAITED)
    with pytest.raises(InputError, match="page is a formula"):
        gather(None, None, path, (), Choices(), None)
