import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.errors import InputError
from crosscheck.tables import grid, read_table

STAN = """\
# model = rate_model
#     file = "data.json
lp__,accept_stat__,theta
# Adaptation terminated
# 0.5, 0.25, 0.1
-7.1,0.9,0.125
-7.2,1,0.25
#
#  Elapsed Time: 0.01 seconds (Warm-up)
"""


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (STAN, ["lp__", "accept_stat__", "theta"], [6, 7]),
        (",chain,draw,p\n0,0,0,0.125\n1,0,1,0.25\n", ["", "chain", "draw", "p"], [2, 3]),
        ("Draws\n\n.chain;p\n1;0,125\n1;0,25\n", [".chain", "p"], [4, 5]),
        ("0.125\n0.25\n", [""], [1, 2]),
        ("0,125\n0,25\n", [""], [1, 2]),
        ("theta\n0,125\n\n0,25\n", ["theta"], [2, 4]),
        ('"my rate"\n"0,125"\n"0,25"\n', ["my rate"], [2, 3]),
        ("Draws, first try\n\ntheta\n0.125\n0.25\n", ["theta"], [4, 5]),
        ("1.25e-01 1.25e-01\n2.5e-01 2.5e-01\n", ["", ""], [1, 2]),
    ],
)
def test_the_header_is_found_without_knowing_its_names(tmp_path, text, names, rows):
    (tmp_path / "t.csv").write_text(text)
    table = read_table(tmp_path / "t.csv")
    values, problems = table.numbers(len(names) - 1)
    assert (table.names, table.row_numbers.tolist()) == (names, rows)
    assert (values.tolist(), problems) == ([0.125, 0.25], {})


def test_a_bad_first_value_is_not_taken_for_the_header(tmp_path):
    (tmp_path / "t.csv").write_text("theta\noops\n0.5\n")
    table = read_table(tmp_path / "t.csv")
    with pytest.raises(InputError, match="row 2: theta is 'oops', which is not a number"):
        table.refuse(table.numbers(0)[1])


@pytest.mark.parametrize(
    ("name", "message"),
    [("t.xlsx", "not an xlsx workbook"), ("t.xls", "save it as CSV or xlsx"), ("t.csv", "save it as UTF-8")],
)
def test_a_file_of_another_kind_is_refused(tmp_path, name, message):
    (tmp_path / name).write_bytes(b"\xd0\xcf\x11\xe0")
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / name)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "t.csv").open("wb") as stream:
        stream.truncate(grid.MOST_BYTES + 1)
    with pytest.raises(InputError, match="over 256 MiB"):
        read_table(tmp_path / "t.csv")


@given(st.lists(st.sampled_from([*'kn,;\t\n\n" #.-e%01\0', "1.000", "NA", "sep="])).map("".join))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text(text)
    try:
        table = read_table(path, expect=["k", "n"])
    except InputError:
        return
    for column in range(len(table.names)):
        assert len(table.numbers(column, whole=True)[0]) == len(table.texts(column)) == len(table) > 0


@pytest.mark.parametrize(
    ("text", "name", "cells"),
    [
        ('Title\n""\noutcome\n1\n0\n', "outcome", ["1", "0"]),
        ('Title\n""\nheads\n""\n1\n""\n0\n', "heads", ["NA", "1", "NA", "0"]),
        ('outcome\nwin\n""\nlose\n', "outcome", ["win", "NA", "lose"]),
        (",0\n0,1\n1,0\n", "0", ["1", "0"]),
        ("outcome,x\n####,1\n0,2\n", "outcome", ["####", "0"]),
    ],
)
def test_rows_that_look_like_filler_or_like_data(tmp_path, text, name, cells):
    (tmp_path / "t.csv").write_text(text)
    table = read_table(tmp_path / "t.csv", expect=["outcome"])
    assert table.texts(table.require(name)) == cells
