import json
import pickle

import pytest

from crosscheck.model.columns import distinct, from_rows, join, plain, row, sizes, spell
from crosscheck.model.sample import Sample

ROWS = [{"x": [1.5, 2, 4], "mu": 0}, {"x": [1, 2, 3], "mu": 0}, {"x": Sample([1.5, 2, 4]), "mu": 0}]


def test_samples_of_equal_length_stay_whole_in_a_column():
    cases = from_rows(["x", "mu"], ROWS)
    assert (cases["x"] == Sample([1.5, 2, 4])).tolist() == [True, False, True]
    assert sizes(cases["x"]).tolist() == [3, 3, 3]


def test_equal_samples_are_one_case():
    cases = join([from_rows(["x", "mu"], []), from_rows(["x", "mu"], ROWS)])
    assert list(distinct(cases)["x"]) == [Sample([1.5, 2, 4]), Sample([1, 2, 3])]
    assert len({Sample([0.0]), Sample([-0.0])}) == 1


def test_a_sample_is_written_as_eval_and_json_take_it():
    case = row(from_rows(["x", "mu"], ROWS), 0)
    assert spell(case) == "x=1.5,2,4 mu=0"
    assert json.dumps(plain(case["x"])) == "[1.5, 2, 4]"


def test_a_sample_cannot_be_changed_even_after_pickling():
    sample = pickle.loads(pickle.dumps(Sample([1, 2])))
    assert sample == Sample([1, 2])
    with pytest.raises(ValueError, match="read-only"):
        sample.values[0] = 5
