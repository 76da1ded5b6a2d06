"""A failure can be read, and repeated."""

import re
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

import crosscheck


def centred(data):
    return data - data.median()


def test_a_failure_on_a_large_frame_is_short_and_its_calls_are_in_files(r, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    data = pd.DataFrame(np.random.default_rng(0).random((300, 12))).add_prefix("measure_")
    data.iloc[5, 3] = np.nan
    original = r("function(data) as.data.frame(scale(data, scale = FALSE))")
    with pytest.raises(AssertionError) as failure:
        crosscheck.assert_parity(centred, original, {"data": st.just(data)})
    message = str(failure.value)
    assert len(message) < 2500
    assert "a data frame of 300 rows and 12 columns, 1 missing value" in message
    assert "result['measure_4'][0]" in message and "and 3,594 more" in message
    python, r_file = re.search(r"In Python: (.*)\nIn R: (.*)", message).groups()
    call = Path(python).read_text().splitlines()[-1]
    pd.testing.assert_frame_equal(eval(call), centred(data), check_exact=True)
    again = r("function(file) source(file, local = TRUE)$value")(r_file)
    pd.testing.assert_frame_equal(again, original(data))


@pytest.mark.parametrize(
    ("result", "digits", "words"),
    [
        (1.11, 1, "0 digits agree, 1 needed"),
        (1.0101, 2, "1 digit agrees, 2 needed"),
        (1.009, 2.5, "2 digits"),
    ],
)
def test_fewer_digits_agree_than_are_needed(check, result, digits, words):
    with pytest.raises(AssertionError, match=words):
        check(result, "1", digits=digits)
