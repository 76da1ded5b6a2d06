import math

import numpy as np
import openpyxl
import pytest

from crosscheck.errors import InputError
from crosscheck.families import lookup
from crosscheck.tables import read_cases

CLEAN = "k,n,p,value\n3,10,0.5,0.171875\n0,1000000000,1e-09,0.25\n"


@pytest.fixture
def read(tmp_path):
    def call(text, quantity="binom_cdf", outputs=True):
        path = tmp_path / "table.csv"
        path.write_bytes(text.encode())
        return read_cases(path, lookup(quantity), outputs=outputs)

    return call


def contents(table):
    return {name: column.tolist() for name, column in (table.cases | table.answers).items()}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (CLEAN, [2, 3]),
        ("\ufeff" + CLEAN.replace("\n", "\r\n"), [2, 3]),
        (CLEAN.replace("\n", "\r"), [2, 3]),
        (CLEAN.replace(",", ";").replace(".", ","), [2, 3]),
        (CLEAN.replace(",", "\t"), [2, 3]),
        (CLEAN.replace(",", "  "), [2, 3]),
        (CLEAN.replace(",", " , ").upper(), [2, 3]),
        (CLEAN.replace("\n", ",\n"), [2, 3]),
        (CLEAN.replace("value", "Binom CDF"), [2, 3]),
        ("sep=|\n" + CLEAN.replace(",", "|"), [3, 4]),
        ("# " + CLEAN, [2, 3]),
        ("Results for k, n and p; draft\nAuthor,someone\n\n" + CLEAN, [5, 6]),
        (CLEAN.replace("\n0,", "\n\n,,,\n# a remark\n#another\n---,---\nk,n,p,value\n0,"), [2, 9]),
        ('"","k","n","p","value"\n"1",3,10,0.5,0.171875\n"2",0,1e+09,1e-09,0.25\n', [2, 3]),
        ('"k" "n" "p" "value"\n"1" 3 10 0.5 0.171875\n"2" 0 1e+09 1e-09 0.25\n', [2, 3]),
        ('k,n,p,value\n3.0,10,50%,0x1.6p-3\n0,"1,000,000,000",1.0D-9,.25\n', [2, 3]),
        ("k;n;p;value\n3;10;0,5;0,171875\n0;1.000.000.000;1E−09;0,25\n", [2, 3]),
        ('#,k,n,p,value,note\n#1,3,10,0.5,0.171875,"two\nlines"\n#2,0,1e9,1e-9,0.25,\n', [2, 3]),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, text, rows):
    table = read(text)
    assert contents(table) == {"k": [3, 0], "n": [10, 1e9], "p": [0.5, 1e-9], "value": [0.171875, 0.25]}
    assert (table.row_numbers.tolist(), table.problems) == (rows, [])


@pytest.mark.parametrize("mark", ".,")
def test_doubles_come_back_exactly(read, mark):
    values = np.exp(np.random.default_rng(1).uniform(-740, 0, 5000)).tolist()
    text = "x;a;b\n" + "".join(f"{x!r};1;1\n" for x in values).replace(".", mark)
    assert read(text, "beta_cdf", outputs=False).cases["x"].tolist() == values


def test_every_bad_row_is_reported_with_its_number(read):
    rows = [
        "3,10,0.5,",
        ",10,0.5,1",
        "11,10,0.5,1",
        "3,10,abc,1",
        "3,10,0,5,1",
        "2.5,10,0.5,1",
        "#N/A,10,0.5,1",
    ]
    table = read(CLEAN + "\n".join([*rows, "3,10"]))
    assert table.row_numbers.tolist() == [2, 3]
    assert table.problems == [
        (4, "value is empty"),
        (5, "k is empty"),
        (6, "k must not exceed n, but k=11 n=10 p=0.5"),
        (7, "p is 'abc', which is not a number"),
        (8, "the row has 5 cells but the header has 4; put quotes around a cell that holds a comma"),
        (9, "k must be a whole number from 0 to 1e+13, not 2.5"),
        (10, "k must be a whole number from 0 to 1e+13, not nan"),
        (11, "p is empty"),
    ]


@pytest.mark.parametrize("cell", ["NA", "NaN", "-nan", "-nan(ind)", "#NUM!", ".", "NULL"])
def test_an_answer_that_spells_no_number_is_nan(read, cell):
    table = read(f"{CLEAN}1,2,0.5,{cell}\n1,2,0.5,-Infinity\n")
    assert math.isnan(table.answers["value"][2])
    assert (table.answers["value"][3], table.problems) == (-math.inf, [])


@pytest.mark.parametrize(
    ("text", "n"),
    [
        ("k;n;p\n1;1.000;0,5\n", 1000),
        ("k;n;p\n1;1.000;0.5\n", 1),
        ("k;n;p\n1;1,000;0.5\n", 1000),
        ("k;n;p\n1;10.118;1\n", 10118),
        ('k,n,p\n1,"1,000",1\n', 1000),
        ("k,n,p\n1,10\u202f118,1\n", 10118),
    ],
)
def test_the_rest_of_the_table_settles_a_thousands_mark(read, text, n):
    assert read(text, outputs=False).cases["n"].tolist() == [n]


def test_a_cell_with_two_readings_is_not_guessed(read):
    table = read("x;a;b\n1;1,234;2\n", "beta_cdf", outputs=False)
    assert table.problems == [(2, "a is '1,234', which could mean 1.234 or 1234; write 1.2340 or 1234")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("k,n,p,value\n\n", "has no data row"),
        ("k,n,prob,value\n1,2,0.5,1\n", "no column p for binom_cdf; its columns are 'k', 'n', 'prob'"),
        ("1,2,0.5,1\n", "it has no header row"),
        ("k,n,p,p,value\n1,2,0.5,0.4,1\n", "only one can be p"),
        ('k,n,p,value,note\n1,2,0.5,1,"open\n1,2,0.5,1,x\n', "row 2: a quotation mark is not closed"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_is_read_from_the_sheet_that_has_the_columns(tmp_path):
    rows = [
        ["Results"],
        [],
        ["X", "A", "B"],
        [0.5, 1.234, "2,5"],
        [],
        [0.25, None, 3],
        [1, 2, 3, None, "note"],
    ]
    path = workbook(tmp_path / "t.XLSX", Notes=[["Read me"], ["first"]], Data=rows)
    table = read_cases(path, lookup("beta_cdf"), outputs=False)
    assert contents(table) == {"x": [0.5, 1], "a": [1.234, 2], "b": [2.5, 3]}
    assert (table.row_numbers.tolist(), table.problems) == ([4, 7], [(6, "A is empty")])


def test_no_sheet_of_cases_is_passed_over_in_silence(tmp_path):
    rows = [["x", "a", "b"], [0.5, 1, 2]]
    path = workbook(tmp_path / "t.xlsx", beta_sf=rows, beta_pdf=[*rows, [0.25, 1, 2]])
    assert read_cases(path, lookup("beta_pdf"), outputs=False).cases["x"].tolist() == [0.5, 0.25]
    with pytest.raises(InputError, match=r"several sheets .* name the one to read 'beta_cdf'"):
        read_cases(path, lookup("beta_cdf"), outputs=False)


@pytest.mark.parametrize(
    ("text", "rows", "cause"),
    [
        ("1,3,0.5,0.2\n" + CLEAN, [1], "lies above the header in row 2"),
        ("1;3;0.5;0.2\nA title\n" + CLEAN, [1], "lies above the header"),
        ("k,n,p,result\n1,3,0.5,0.2\n\n" + CLEAN, [2], "lies above the header in row 4"),
        ("k,n,p,value\n1,3,0.5,0.2\n" + CLEAN.replace("\n", ",x\n"), [2], "lies above the header"),
        (CLEAN + "# 1,3,0.5,0.2\n", [4], "begins like a comment"),
        (CLEAN + "## 1 3 0.5 0.2\n", [4], "begins like a comment"),
        ("id,k,n,p,value\n1,3,10,0.5,0.171875\n# 2,1,3,0.5,0.2\n", [3], "begins like a comment"),
        ('k,n,p,value,note\n3,10,0.5,0.171875,"\n1,3,0.5,0.2,"\n', [2], "holds lines that could be data"),
    ],
)
def test_a_row_that_could_be_data_is_not_passed_over(read, text, rows, cause):
    problems = read(text).problems
    assert ([number for number, _ in problems], cause in problems[0][1]) == (rows, True)


def test_numbers_in_a_title_are_no_data(read):
    assert read("Version,1.2,Seed,42\n# 3 runs of 10 at 0.5 on 2 cores\n" + CLEAN).problems == []
    assert read("# 3 runs of 10 at 0.5 on two cores\n" + CLEAN.replace(",", " ")).problems == []


def test_an_id_that_begins_every_row_with_a_hash_is_no_comment(read):
    table = read("case,k,n,p,value\n# 1,1,3,0.5,0.2\n# a remark\n#2,3,10,0.5,0.171875\n")
    assert (table.answers["value"].tolist(), table.problems) == ([0.2, 0.171875], [])


def test_a_hidden_or_wider_sheet_is_a_rival_too(tmp_path):
    rows = [["x", "a", "b", "value"], [0.5, 1, 1, 0.5]]
    book = openpyxl.load_workbook(
        workbook(tmp_path / "t.xlsx", first=rows, more=[[*rows[0], "beta_cdf"], rows[1]])
    )
    book["first"].sheet_state = "hidden"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match=r"'first' \(hidden\), 'more'"):
        read_cases(tmp_path / "t.xlsx", lookup("beta_cdf"), outputs=True)


def test_a_sheet_that_goes_on_without_a_header_is_a_rival_too(tmp_path):
    path = workbook(tmp_path / "t.xlsx", first=[["x", "a", "b"], [0.5, 1, 1]], more=[[0.25, 1, 1]])
    with pytest.raises(InputError, match="'first', 'more'"):
        read_cases(path, lookup("beta_cdf"), outputs=False)
