import io

import pandas as pd
import pytest
from scipy.stats import beta

from crosscheck.errors import InputError
from crosscheck.families import lookup
from crosscheck.model.regimes import CLASSROOM, PRODUCTION
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline import vectors
from crosscheck.reports.vectors import as_table, entries
from crosscheck.tables import read_cases

QUANTITY = lookup("beta_cdf")


@pytest.fixture(scope="module")
def written():
    ((_, cases),) = vectors.generate(QUANTITY, [CLASSROOM], 60, 0)
    found = vectors.certify_all(QUANTITY, [(Tolerance(6, PRODUCTION.zero), cases)], 1)
    return as_table(QUANTITY, entries(QUANTITY, list(found), None), ",")


@pytest.fixture
def read(tmp_path):
    def call(frame, **options):
        frame.to_csv(tmp_path / "t.csv", index=False, **options)
        return read_cases(tmp_path / "t.csv", QUANTITY, outputs=True)

    return call


def opened(written, **options):
    return pd.read_csv(io.StringIO(written), **options)


def answers(frame, form):
    return [form.format(float(value)) for value in beta.cdf(*(frame[name].astype(float) for name in "xab"))]


@pytest.mark.parametrize(
    ("opening", "saving"),
    [
        ({"dtype": str}, {}),
        ({}, {}),
        ({"converters": {"value": float}}, {}),
        ({}, {"float_format": "%.15g", "sep": ";", "decimal": ","}),
        ({}, {"float_format": "%.9g"}),
    ],
)
def test_an_unfilled_file_is_refused_however_it_was_saved_again(written, read, opening, saving):
    with pytest.raises(InputError, match="cannot be told from the right values"):
        read(opened(written, **opening), **saving)
    with pytest.raises(InputError, match="cannot be told from the right values"):
        read(opened(written, **opening).assign(value_max=""), **saving)


def test_an_unfilled_file_is_refused_with_a_fixed_number_of_decimals(written, read):
    with pytest.raises(InputError, match="cannot be told from the right values"):
        read(opened(written).query("value > 0.001"), float_format="%.10f")


@pytest.mark.parametrize(("place", "message"), [(3, "cannot be told"), (6, "with 'mine' added")])
def test_answers_in_a_column_of_their_own_are_not_passed_over(written, read, place, message):
    frame = opened(written, dtype=str)
    frame.insert(place, "mine", 0.2)
    with pytest.raises(InputError, match=message):
        read(frame)


@pytest.mark.parametrize("form", ["{!r}", "{:.19e}", "{:.10g}"])
def test_a_filled_file_is_read_with_its_ranges_left_in(written, read, form):
    frame = opened(written, dtype=str)
    assert read(frame.assign(value=answers(frame, form))).problems == []


def test_the_rows_that_were_left_are_named(written, read):
    frame = opened(written, dtype=str)
    table = read(frame.assign(value=[*answers(frame, "{!r}")[:58], *frame["value"][58:]]))
    assert ([number for number, _ in table.problems], len(table.row_numbers)) == ([60, 61], 58)


def test_without_its_ranges_a_file_holds_the_user_s_answers(written, read):
    assert read(opened(written, dtype=str)[["x", "a", "b", "value"]]).problems == []


def test_exact_answers_are_read_from_a_column_of_their_own(tmp_path):
    def read(added, rows):
        (tmp_path / "t.csv").write_text(f"q,n,p,value,value_min,value_max{added}\n" + "\n".join(rows))
        return read_cases(tmp_path / "t.csv", lookup("binom_quantile"), outputs=True)

    table = read(
        ",Answer", ["0.4,4,0.5,2,2,2,2", "0.9,4,0.5,3,3,3,4", "0.1,4,0.5,1,1,1,", "0.2,4,0.5,0,1,1,1"]
    )
    assert table.answers["value"].tolist() == [2, 4]
    assert [(number, cause[:15]) for number, cause in table.problems] == [
        (4, "Answer is empty"),
        (5, "value no longer"),
    ]
    with pytest.raises(InputError, match="under the name answer"):
        read("", ["0.4,4,0.5,2,2,2"])


def test_a_column_that_was_carried_along_is_not_the_answer(written, read):
    frame = opened(written, dtype=str)
    frame.insert(3, "answer", frame["value"])
    assert read(frame.assign(value=0.25)).answers["value"].tolist() == [0.25] * 60


def test_each_output_needs_its_answer(tmp_path):
    (tmp_path / "t.csv").write_text("k,n,level,lower,upper,lower_min,lower_answer\n1,2,0.9,0.1,0.9,0.1,0.1")
    with pytest.raises(InputError, match="no column upper_answer"):
        read_cases(tmp_path / "t.csv", lookup("wilson"), outputs=True)


@pytest.fixture
def read_rows(tmp_path):
    def call(*rows):
        (tmp_path / "t.csv").write_text("x,a,b,value,value_min,value_max\n" + "\n".join(rows))
        return read_cases(tmp_path / "t.csv", QUANTITY, outputs=True)

    return call


@pytest.mark.parametrize("wrong", ["0.22222222222222222222", "NaN"])
def test_a_wrong_answer_is_judged_whatever_else_the_file_holds(read_rows, wrong):
    table = read_rows("0.5,1,1,0.5,0.4999995,0.5000005", f"0.1234567,1,1,{wrong},0.1234565,0.1234569")
    assert (table.problems, table.row_numbers.tolist()) == ([], [2, 3])


def test_a_round_right_value_that_was_left_is_named(read_rows):
    table = read_rows(
        "0.5,1,1,0.50000000000000000000,0.4999995,0.5000005", "0.25,1,1,0.3,0.2499997,0.2500003"
    )
    assert [number for number, _ in table.problems] == [2]


@pytest.mark.parametrize(
    "rows",
    [
        # As pandas 2.3 read 0.00030999999999999999995.
        ["0.00031,1,1,0.0003099999999999,0.00030999969000000035,0.00031000031"],
        # A long input lost its last digits.
        ["0.0001234567890123,1,1,0.00012345678901234567,0.00012345666555555666,0.00012345691246913468"],
        # An x just under 1 was saved as 1.
        ["0.5,1,1,0.5,0.4999995,0.5000005", "1,1,0.01,0.241422425,0.241422184,0.241422666"],
    ],
)
def test_what_saving_did_to_a_row_is_no_proof_of_work(read_rows, rows):
    with pytest.raises(InputError, match="cannot be told from the right values"):
        read_rows(*rows)
