import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

import crosscheck
from crosscheck.errors import InputError, UnavailableError
from crosscheck.parity import RError, RWarning


def test_a_direct_call_returns_plain_python(r):
    assert crosscheck.r_function("qbeta")(0.5, 2, shape2=2) == pytest.approx(0.5)
    assert crosscheck.r_function("tools::toTitleCase")("big data") == "Big Data"
    assert crosscheck.r_function("file_ext", package="tools")("a.csv") == "csv"
    result = r(
        "function() list(v = c(1, 2), na = c(NA, NaN), m = matrix(1:6, 2), q = c(a = 1, b = 2), none = NULL,"
        ' d = data.frame(x = c(1, NA), g = factor(c("u", "v")), row.names = c("p", "q")))'
    )()
    np.testing.assert_array_equal(result["v"], np.array([1.0, 2.0]), strict=True)
    assert result["na"][0] is None and math.isnan(result["na"][1])
    assert result["m"].tolist() == [[1, 3, 5], [2, 4, 6]]
    assert (result["q"], result["none"]) == ({"a": 1, "b": 2}, None)
    expected = pd.DataFrame(
        {"x": pd.array([1.0, None], "Float64"), "g": pd.Categorical(["u", "v"])}, ["p", "q"]
    )
    pd.testing.assert_frame_equal(result["d"], expected)


def test_a_direct_call_passes_on_errors_and_warnings():
    with pytest.raises(RError, match="non-numeric"):
        crosscheck.r_function("sqrt")("a")
    with pytest.warns(RWarning, match="NaNs produced"):
        assert math.isnan(crosscheck.r_function("sqrt")(-1))


def test_a_whole_model_can_be_returned():
    fit = crosscheck.r_function("lm")("y ~ x", data=pd.DataFrame({"x": [0, 1, 2], "y": [1, 3, 5]}))
    assert fit["coefficients"] == pytest.approx({"(Intercept)": 1, "x": 2})


def test_fields_must_exist_in_full_on_both_sides(r):
    with pytest.raises(InputError, match=r"no field 'p' .*p\.value"):
        crosscheck.r_function("t.test", fields="p")([1, 2, 4])
    both = r("function(k) list(a = k, b = k, c = sum)", fields=["a", "b"])
    crosscheck.assert_parity(lambda k: {"a": k, "b": k, "d": object()}, both, {"k": st.just(1)})
    with pytest.raises(AssertionError, match="only R has 'b'"):
        crosscheck.assert_parity(lambda k: {"a": k}, both, {"k": st.just(1)})


def test_two_files_that_define_the_same_names_stay_apart(tmp_path):
    (tmp_path / "one.R").write_text("library(tools)\noptions(digits = 3)\nextra <- 1\nf <- function() 1")
    (tmp_path / "two.R").write_text(
        'f <- function() 2 + exists("extra") + exists("file_ext") + getOption("digits")'
    )
    one, two = (crosscheck.r_function("f", source=tmp_path / name) for name in ("one.R", "two.R"))
    assert [one(), two(), one()] == [1, 9, 1]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda function: function(), [one, two] * 10)) == [1, 9] * 10


def test_a_file_may_redefine_base_functions_and_add_methods(r):
    code = 'function() format(structure(1, class = "k"))\nformat.k <- function(x, ...) "mine"'
    assert r(code + "\nlapply <- list <- function(...) stop()")() == "mine"


def test_an_edited_file_is_read_again(tmp_path):
    main, helper = tmp_path / "main.R", tmp_path / "helper.R"
    main.write_text('source("helper.R")\nf <- function() g()')
    helper.write_text("g <- function() 1")
    f = crosscheck.r_function("f", source=main)
    assert f() == 1
    helper.write_text("g <- function() 2")
    assert f() == 2
    main.write_text("f <- function() 3")
    assert f() == 3


def test_a_file_saved_on_windows_is_read(tmp_path):
    (tmp_path / "é.R").write_bytes('\ufeff# größe\r\nf <- function() nchar("é")\r\n'.encode())
    assert crosscheck.r_function("f", source=tmp_path / "é.R")() == 1


def test_a_relative_source_is_also_sought_beside_the_calling_file(tmp_path):
    (tmp_path / "beside.R").write_text("f <- function() 4")
    call = compile('crosscheck.r_function("f", source="beside.R")()', str(tmp_path / "test_it.py"), "eval")
    assert eval(call) == 4


@pytest.mark.parametrize(
    ("name", "options", "error", "words"),
    [
        ("sd", {"code": "my_sd <- function(x) 0"}, InputError, "defines no function named 'sd'"),
        ("f", {"code": "f <- function( {"}, InputError, "unexpected"),
        ("f", {"source": "absent.R"}, InputError, "no such file"),
        ('stop("run")', {}, InputError, "no function named"),
        ("nothing", {"package": "stats"}, InputError, "not an exported object"),
        ("f", {"package": "absentpackage"}, UnavailableError, "install-r --package"),
        ("f", {"code": "library(absentpackage)"}, UnavailableError, "absentpackage"),
        ("sd", {"fields": []}, InputError, "at least one field"),
        ("sd", {"fixed": {"x": 1}}, InputError, "both an input and a fixed"),
        ("sd", {"package": "stats", "code": ""}, InputError, "only one"),
    ],
)
def test_a_function_that_cannot_be_called_is_refused_in_one_line(name, options, error, words):
    with pytest.raises(error, match=words) as refusal:
        crosscheck.r_function(name, **options)(x=1)
    assert "\n" not in str(refusal.value)
