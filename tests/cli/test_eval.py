import json


def test_it_gives_the_right_value_and_names_the_wrong_engine(cli):
    result = cli("eval", "beta_quantile", "b=9120", "p=0.975", "a=1e3", "--json", "-")
    document = json.loads(result.stdout)
    assert result.returncode == 0
    assert document["args"] == {"p": 0.975, "a": 1000, "b": 9120}
    assert document["right"] == {"value": "0.10470254532041221557"}
    assert {name: e["verdict"] for name, e in document["engines"].items()} == {
        "python": "wrong_value",
        "r": "right",
    }
    assert "49 standard deviations off" in result.stderr


def test_it_works_without_r_and_says_so(cli, tmp_path):
    arguments = ("eval", "wald", "k=1", "n=30", "level=0.95", "--r-version", "4.5")
    result = cli(*arguments, env={"CROSSCHECK_HOME": str(tmp_path)})
    assert result.returncode == 0
    assert "0.097567368905845249749" in result.stdout and "crosscheck install-r" in result.stdout


def test_an_infinite_answer_is_a_string_in_json(cli):
    document = json.loads(
        cli("eval", "beta_pdf", "x=0", "a=0.5", "b=2", "--engine", "r", "--json", "-").stdout
    )
    assert document["right"] == document["engines"]["r"]["got"] == {"value": "inf"}


def test_it_replays_an_invariant(cli):
    case = ("k=1000", "n=1e9", "level=0.95")
    result = cli("eval", "clopper_pearson", *case, "--invariant", "interval_ordered", "--json", "-")
    assert [engine["verdict"] for engine in json.loads(result.stdout)["engines"].values()] == [
        "invariant",
        "held",
    ]


def test_list_shows_parameters_limits_and_invariants(cli):
    assert "prob_b_beats_a          a1 b1 a2 b2" in cli("list").stdout
    detail = cli("list", "betabinom_cdf").stdout
    assert "python is asked only up to k" in detail and "cdf + sf = 1" in detail
