import csv
import json
from fractions import Fraction

import pandas as pd
import pytest


def rows_of(path):
    with path.open(newline="") as stream:
        return list(csv.DictReader(stream))


def delete_ranges(path):
    pd.read_csv(path, dtype=str).filter(regex="(?<!_min)(?<!_max)$").to_csv(path, index=False)


@pytest.mark.parametrize("quantity", ["beta_pdf", "binom_quantile", "wilson", "prob_b_beats_a"])
def test_generated_vectors_are_right_but_pass_the_gate_only_as_someone_s_answers(cli, tmp_path, quantity):
    assert cli("vectors", quantity, "--cases", 61, "--out", "v.csv").returncode == 0
    assert len(set(map(str, rows_of(tmp_path / "v.csv")))) == 61
    assert cli("gate", quantity, "--table", "v.csv").returncode == 2
    delete_ranges(tmp_path / "v.csv")
    assert cli("gate", quantity, "--table", "v.csv").returncode == 0


def test_the_seed_decides_and_the_jobs_do_not(cli):
    def written(*options):
        return cli(
            "vectors", "beta_cdf", "--cases", 600, "--regime", "classroom", "--out", "-", *options
        ).stdout

    assert written("--jobs", 1) == written("--jobs", 2) != written("--seed", 1)


def test_own_inputs_keep_their_rows_and_other_columns(cli, tmp_path):
    lines = ["Note;X;A;B;Value", "=1+1;0,5;2;3;-0,7", "bad;2;2,5;3;", "", 'says "hi";0,25;1,234;1;']
    (tmp_path / "in.csv").write_text("\n".join(lines))
    done = cli("vectors", "beta_cdf", "--inputs", "in.csv", "--out", "v.csv", "--digits", 3)
    assert (done.returncode, done.stderr) == (2, "crosscheck: in.csv, row 3: x must be from 0 to 1, not 2\n")
    first, bad, last = rows_of(tmp_path / "v.csv")
    assert (first["Note"], first["given_Value"], first["value"]) == (
        "'=1+1",
        "-0,7",
        "0.68750000000000000000",
    )
    assert [float(first["value_min"]), float(first["value_max"])] == pytest.approx([0.6868125, 0.6881875])
    assert (bad["x"], bad["value"]) == ("2", "")
    assert (last["Note"], last["a"], float(last["value"])) == (
        'says "hi"',
        "1.234",
        pytest.approx(0.25**1.234),
    )


def test_a_decimal_comma_carried_along_does_not_confuse_the_gate(cli, tmp_path):
    (tmp_path / "in.csv").write_text("x;a;b;weight\n0,5;1,234;2;0,5\n")
    assert cli("vectors", "beta_cdf", "--inputs", "in.csv", "--out", "v.csv").returncode == 0
    delete_ranges(tmp_path / "v.csv")
    assert cli("gate", "beta_cdf", "--table", "v.csv").returncode == 0


def test_json_has_the_digits_and_both_neighbours_of_a_tie(cli, tmp_path):
    (tmp_path / "in.csv").write_text("id,q,n,p\ntie,0.5,3,0.5\nempty,,3,0.5\n")
    assert cli("vectors", "binom_quantile", "--inputs", "in.csv", "--out", "v.json").returncode == 2
    document = json.loads((tmp_path / "v.json").read_text())
    (vector,), (problem,) = document["vectors"], document["problems"]
    assert (document["format"], vector["args"], vector["other"]) == (
        1,
        {"q": 0.5, "n": 3, "p": 0.5},
        {"id": "tie"},
    )
    assert (Fraction(vector["right"]["value"]), vector["accepted"]) == (1, {"value": [1, 2]})
    assert (problem["row"], problem["problem"]) == (3, "q is empty")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--out v.txt", "must end in .csv"),
        ("--out v.csv --cases 0", "from 1 to 1,000,000"),
        ("--out v.csv --cases 1e9", "from 1 to 1,000,000"),
        ("--out v.csv --digits 16", "digits must be"),
        ("--out v.csv --inputs in.csv --cases 5", "takes the place of --cases"),
        ("--out in.csv --inputs in.csv", "the table being read"),
    ],
)
def test_bad_input_writes_nothing(cli, tmp_path, arguments, message):
    (tmp_path / "in.csv").write_text("x,a,b\n0.5,1,2\n")
    done = cli("vectors", "beta_cdf", *arguments.split())
    assert (done.returncode, message in done.stderr) == (2, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"in.csv": "x,a,b\n0.5,1,2\n"}
