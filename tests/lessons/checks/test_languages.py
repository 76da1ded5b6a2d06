import pytest

from crosscheck.lessons.check import check_lessons


def tabs(r, python):
    return f"::: {{.panel-tabset}}\n## R\n'''{{r}}\n{r}\n'''\n## Python\n'''{{python}}\n{python}\n'''\n:::\n"


def test_sides_that_differ_are_a_mismatch(check):
    report = check(
        tabs("sd(c(1, 2, 4))", "import numpy as np\nprint('sd of 3:', np.std([1, 2, 4]))")
        + tabs("c(7 %/% 2, 1 / 3)", "print(7 // 2 + 1, 1 / 3)")
        + tabs("5 / 2", "print(float(5 // 2))"),
        "a.qmd",
    )
    mismatches = [claim for claim in report.claims if claim.status == "mismatch"]
    assert [claim.text[:5] for claim in mismatches] == ["1.247", "4", "2.0"]
    assert "R prints 1.527525 at line 4" in mismatches[0].detail


def test_labels_order_precision_rows_and_simulation_are_no_mismatch(check, findings):
    report = check(
        tabs("c(2 / 3, 1 / 7)", "print('P(X > 0.10) at 95%:', round(2 / 3, 3), 1 / 7)")
        + tabs("c(2 / 3, 1 / 7)", "print(1 / 7, 2 / 3)")
        + tabs("data.frame(x = c(1.5, 2.5))", "import pandas as pd\npd.DataFrame({'x': [1.5, 2.5]})")
        + tabs("set.seed(1)\nrunif(1)", "import random\nrandom.seed(1)\nrandom.random()")
        + tabs("2 / 3", "print(f'{2 / 3:.1%}')"),
        "a.qmd",
    )
    assert findings(report) == []
    assert report.counts["matched"] >= 6


@pytest.mark.parametrize(
    ("r", "python"), [("R/a.qmd", "python/a.qmd"), ("a_r.Rmd", "a-py.qmd"), ("a.Rmd", "a.qmd")]
)
def test_twin_files(write, tmp_path, r, python):
    write("'''{r}\n1 / 7\n2 / 3\n'''", r)
    write("'''{python}\nprint(1 / 7)\nprint(2 / 3.1)\n'''", python)
    write("'''{python}\nprint(1 / 7)\nprint(2 / 3.2)\n'''", "python/other.qmd")
    report = check_lessons([tmp_path])
    assert [claim.file for claim in report.claims if claim.finding] == [str(tmp_path / python)]


def test_the_same_question_with_another_answer_is_a_mismatch(check):
    report = check(
        tabs("binom.test(14, 40, 0.5)", "import math\nprint(math.comb(40, 14) * 0.5**40)"), "a.qmd"
    )
    assert [claim.text[:6] for claim in report.claims if claim.status == "mismatch"] == ["0.0211"]


def test_sides_and_twins_that_were_not_compared_are_named(check, write, tmp_path):
    report = check(tabs("runif(1)", "print(0.5)"), "tabs/a.qmd")
    assert report.notes[0].startswith("not compared: 1 R and Python example at line 4")
    write("'''{r}\n1 / 7\n'''", "twins/a-r.qmd")
    write("'''{python}\nprint(2 / 3, 5 / 6)\n'''", "twins/a-py.qmd")
    assert "not compared with its twin" in check_lessons([tmp_path / "twins"]).documents[0].notes[0]


def test_a_word_in_place_of_an_answer_is_a_mismatch(check, findings):
    report = check(
        tabs("1 / 8", "float('nan')")
        + tabs("c(TRUE, 3 > 2)", "True, 3 < 2")
        + tabs("c(NA, 1 / 8, Inf)", "1 / 8, float('nan'), float('inf')"),
        "a.qmd",
    )
    assert findings(report) == [("nan", "mismatch", None), ("False", "mismatch", None)]
