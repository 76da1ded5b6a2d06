"""What R receives, and that the code to paste and a snapshot give the same again."""

import datetime
import json
import math
import struct
import zoneinfo
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

import crosscheck
from crosscheck.errors import InputError
from crosscheck.parity.r_side.wire import encode
from crosscheck.parity.values.from_python import to_value
from crosscheck.parity.values.literals import freeze, python_code, thaw
from crosscheck.parity.values.r_code import r_code

ARRIVES_AS = [
    (3, "3"),
    (2**40 + 1, "2^40 + 1"),
    (np.int32(7), "7"),
    (np.float32(0.5), "0.5"),
    (True, "TRUE"),
    (None, "NA_real_"),
    (pd.NA, "NA_real_"),
    (struct.unpack(">d", bytes.fromhex("7ff80000000007a2"))[0], "NaN"),
    ([1, None, math.nan, -math.inf], "c(1, NA, NaN, -Inf)"),
    ((True, None), "c(TRUE, NA)"),
    ([], "numeric(0)"),
    (["NA", None, ""], 'c("NA", NA, "")'),
    ('"); q("no") # \\ é\n😀', 'paste0(\'"); q("no") # \\\\ \', "\\u00e9\\n", "\\U0001F600")'),
    ([1, "a"], 'list(1, "a")'),
    ([[1, 2], [3]], "list(c(1, 2), 3)"),
    ({"a b": 1, "if": {"c": [1, 2]}}, "list(`a b` = 1, `if` = list(c = c(1, 2)))"),
    (np.array([[1, 2, 3], [4, 5, 6]]), "rbind(c(1, 2, 3), c(4, 5, 6))"),
    (np.arange(100.0).reshape(10, 10), "matrix(0:99 + 0, 10, byrow = TRUE)"),
    (np.zeros((0, 2)), "matrix(0, 0, 2)"),
    (np.arange(8.0).reshape(2, 2, 2, order="F"), "array(0:7 + 0, c(2, 2, 2))"),
    (np.array(["a", "bc"]), 'c("a", "bc")'),
    (np.ma.array([1.0, 2.0], mask=[1, 0]), "c(NA, 2)"),
    (pd.Series([1.5, 2], index=["a", "recursive"]), 'setNames(c(1.5, 2), c("a", "recursive"))'),
    (pd.Series([1, 2], index=[7, 3], name="k"), "c(1, 2)"),
    (pd.Categorical(["b", None], ["b", "a"], ordered=True), 'ordered(c("b", NA), c("b", "a"))'),
    (
        pd.DataFrame({"x": [0.5, math.nan], "k": pd.array([None, 2]), "s": ["a", None], "t": [True, False]}),
        'data.frame(x = c(0.5, NA), k = c(NA, 2), s = c("a", NA), t = c(TRUE, FALSE))',
    ),
    (pd.DataFrame({"g": pd.Categorical(["u"])}, index=["r"]), 'data.frame(g = factor("u"), row.names = "r")'),
    (pd.Series([1.0, math.nan]), "c(1, NA)"),
    (pd.Series([True, math.nan]), "c(TRUE, NA)"),
    (np.array([1.0, math.nan]), "c(1, NaN)"),
    ([datetime.date(1969, 12, 31), None], 'as.Date(c("1969-12-31", NA))'),
    (np.array(["2024-02-29", "NaT"], "datetime64[D]"), 'as.Date(c("2024-02-29", NA))'),
    (datetime.datetime(2024, 3, 1, 12, 0, 0, 500000), 'as.POSIXct("2024-03-01 12:00:00.5", "UTC")'),
    (
        datetime.datetime(2024, 7, 1, 12, tzinfo=zoneinfo.ZoneInfo("Europe/Paris")),
        'as.POSIXct("2024-07-01 12:00", "Europe/Paris")',
    ),
    (datetime.timedelta(minutes=-1), 'as.difftime(-60, units = "secs")'),
    (np.array([2], "timedelta64[h]"), 'as.difftime(7200, units = "secs")'),
    (
        pd.DataFrame({"t": pd.to_datetime(["2024-01-02", None]), "d": pd.to_timedelta([None, "1s"])}),
        'data.frame(t = as.POSIXct(c("2024-01-02", NA), "UTC"), d = as.difftime(c(NA, 1), units = "secs"))',
    ),
    (
        pd.Series(pd.to_datetime(["2024-01-02"]).tz_localize("Asia/Tokyo")),
        'as.POSIXct("2024-01-02", "Asia/Tokyo")',
    ),
    (pd.DataFrame({"x": np.zeros(0)}), "data.frame(x = numeric(0))"),
]
each_value = pytest.mark.parametrize(("thing", "expression"), ARRIVES_AS, ids=[row[1] for row in ARRIVES_AS])


@pytest.fixture
def is_built_by(r):
    return r("function(x, code) identical(x, eval(parse(text = code)), num.eq = FALSE)")


@each_value
def test_r_receives_the_value_that_an_r_user_would_write(is_built_by, thing, expression):
    assert is_built_by(thing, expression) is True


@each_value
def test_the_r_code_to_paste_builds_what_r_received(is_built_by, thing, expression):
    assert is_built_by(thing, r_code(to_value(thing))) is True


@each_value
def test_a_snapshot_and_the_python_code_to_paste_rebuild_the_input(thing, expression):
    frozen = json.loads(json.dumps(freeze(thing), allow_nan=False))
    for rebuilt in (
        thaw(frozen),
        eval(python_code(frozen), {"np": np, "pd": pd, "datetime": datetime, "zoneinfo": zoneinfo}),
    ):
        assert type(rebuilt) is type(thing)
        assert repr(rebuilt) == repr(thing)
        assert encode(to_value(rebuilt)) == encode(to_value(thing))


def test_the_r_code_to_paste_keeps_every_bit_of_a_double(is_built_by):
    random = Random(1)
    numbers = [0.0, -0.0, 5e-324, -1e-310, 2.2250738585072014e-308, 1.7976931348623157e308, 1e15, 1e22, 1e23]
    numbers += struct.unpack("20000d", random.randbytes(160000))
    numbers += [round(random.uniform(-1000, 1000), random.randrange(14)) for _ in range(20000)]
    numbers += [random.random() * 10.0 ** random.randrange(-323, -300) for _ in range(2000)]
    assert is_built_by(numbers, r_code(to_value(numbers))) is True


def test_any_text_makes_the_round_trip(r):
    both = r("function(s) list(s, nchar(s))")
    assert crosscheck.assert_parity(lambda s: (s, len(s)), both, {"s": st.text()}).compared == 200


def test_integers_do_not_overflow_in_r(r):
    counts = st.integers(0, 2**26)
    crosscheck.assert_parity(lambda a, b: a * b, r("function(a, b) a * b"), {"a": counts, "b": counts})


@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (2**53 + 1, "cannot hold the integer"),
        ({1, 2}, "Python set"),
        ({1: 2}, "Python dict"),
        ("\0", "no input"),
    ],
)
def test_an_input_that_r_cannot_hold_is_refused(r, thing, words):
    with pytest.raises(InputError, match=words):
        crosscheck.assert_parity(lambda x: 1, r("function(x) 1"), {"x": st.just(thing)})


def test_none_is_null_only_where_that_is_the_default(r):
    kinds = r("function(x, w = NULL, z) c(is.na(x), is.null(w), is.null(z))", fixed={"z": None})
    assert kinds(x=None, w=None).tolist() == [True, True, True]


@pytest.mark.parametrize("key", ["conf.level", "conf_level"])
def test_a_dotted_name_reaches_both_functions(key):
    def interval(x, conf_level):
        half = math.tan(math.pi * conf_level / 2)
        return [-half, half]

    r_interval = crosscheck.r_function("t.test", fields="conf.int")
    crosscheck.assert_parity(
        interval, r_interval, {"x": st.just([-1, 1]), key: st.floats(0.5, 0.99)}, examples=20
    )


def test_python_keywords_and_positional_only_parameters_are_matched():
    inputs = {"x": st.just(0), "lambda": st.floats(0, 9)}
    crosscheck.assert_parity(lambda x, lambda_: math.exp(-lambda_), crosscheck.r_function("dpois"), inputs)
    crosscheck.assert_parity(math.log1p, crosscheck.r_function("log1p"), {"x": st.floats(0, 9)})


def test_a_function_that_changes_its_input_does_not_change_what_is_reported(r):
    with pytest.raises(AssertionError) as failure:
        crosscheck.assert_parity(lambda x: x.pop(), r("function(x) x[1]"), {"x": st.just([1, 2])})
    assert failure.value.inputs == {"x": [1, 2]}
