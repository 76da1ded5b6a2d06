import nbformat
import pytest


def lesson(language, code, output):
    return f"'''{language}\n{code}\n'''\n\n'''\n{output}\n'''\n\n"


def test_layout_precision_and_last_digit_drift_are_not_stale(check):
    report = check(
        lesson("python", "import numpy as np\nnp.float64(0.1) + 0.2", "0.3")
        + lesson("python", "print(2 / 3)", "0.667")
        + lesson("python", "print({'b': 2.5, 'a': 1.5})", "{'a': 1.5, 'b': 2.5}")
        + lesson("r", "c(a = 1 / 3, b = 1e-5)", "##         a\n## 0.3333333\n##     b\n## 1e-05")
    )
    assert [claim.status for claim in report.claims] == ["matched"] * 6


@pytest.mark.parametrize(
    ("code", "output", "stale"),
    [
        ("print(2 / 3)", "0.6666666766666666", ["0.6666666766666666"]),
        ("print(2 / 3)", "0.666", ["0.666"]),
        ("print(12, 0.5)", "13 0.5", ["13"]),
        ("print(12)", "n = 13", ["13"]),
        ("print(-0.25)", "0.25", ["0.25"]),
        ("print(0.2)", "0.21", ["0.21"]),
        ("print(2.04e-15)", "2.05e-15", ["2.05e-15"]),
        ("print(1e-15 * 2)", "7.1e-12", ["7.1e-12"]),
        ("print(0.1 + 0.2 - 0.3)", "1.1e-16", []),
        ("print('a', 1.5, 'b', 2.5)", "a 2.5 b 1.5", ["2.5", "1.5"]),
        ("print('mean', 1.25, 'n', 3)", "average: 1.26", ["1.26"]),
    ],
)
def test_changed_numbers_are_stale(check, code, output, stale):
    report = check(lesson("python", code, output))
    assert [claim.text for claim in report.claims if claim.status == "stale"] == stale


def test_prose_that_repeats_stale_output_is_stale(check, findings):
    report = check(lesson("r", "1 / 7", "[1] 0.1666667") + "So it is 0.167.")
    assert findings(report) == [("0.1666667", "stale", "0.1428571"), ("0.167", "stale", "0.143")]


@pytest.mark.parametrize(
    ("language", "draw", "seed"),
    [
        ("r", "x <- runif(1)", "set.seed(1)"),
        ("python", "import numpy as np\nx = np.random.rand()", "import numpy as np\nnp.random.seed(1)"),
        (
            "python",
            "import random\ns = []\ns.append(random.random())\nx = s[0]",
            "import random\nrandom.seed(1)",
        ),
    ],
)
def test_only_seeded_output_can_be_stale(check, language, draw, seed):
    shown = lesson(language, "print(x + 1)", "7.5") + lesson(language, "x = 1\nprint(x + 1)", "3")
    for code, status in ((draw, "unchecked"), (f"{seed}\n{draw}", "stale")):
        report = check(f"'''{language}\n{code}\n'''\nText.\n{shown}")
        assert [claim.status for claim in report.claims] == [status, "stale"]


def test_generators_and_clocks(check):
    report = check(
        lesson("python", "import numpy as np, time\nrng = np.random.default_rng()\nrng.random()", "7.5")
        + lesson("python", "def draw():\n    return rng.random()\ndraw()", "7.5")
        + lesson("python", "time.time()", "7.5")
        + lesson("python", "rng = np.random.default_rng(1)\ndraw()", "7.5")
    )
    assert [claim.status for claim in report.claims] == ["unchecked"] * 3 + ["stale"]


@pytest.mark.parametrize(("language", "code"), [("python", "!echo 1\n%time x = 5\n7\nx / 4"), ("R", "5 / 4")])
def test_notebooks(check, findings, language, code):
    def cell(source, text):
        output = nbformat.v4.new_output("execute_result", {"text/plain": text}, execution_count=1)
        return nbformat.v4.new_code_cell(source, outputs=[output], execution_count=1)

    cells = [cell(code, "1.25"), cell("1 / 8", "0.126"), nbformat.v4.new_markdown_cell("It is 1.26.")]
    metadata = {"kernelspec": {"name": "k", "display_name": "k", "language": language}}
    report = check(nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=metadata)), "a.ipynb")
    assert findings(report) == [("0.126", "stale", "0.125"), ("1.26", "suspect", "1.25")]
    assert report.skipped_lines == (language == "python")


def test_output_pasted_under_an_executable_chunk(check, findings):
    assert findings(check(lesson("{r}", "1 / 8", "## [1] 0.126"), "a.Rmd")) == [("0.126", "stale", "0.125")]


def test_output_past_the_limit_is_neither_stale_nor_passed(check):
    report = check(lesson("python", "print('x' * 1_000_000, 1 / 8)", "0.126"))
    assert [claim.status for claim in report.claims] == ["not_run"]


def test_a_block_that_may_be_typed_is_compared_only_if_it_reads_as_output(check, findings):
    report = check(
        lesson("{r}", "1 / 8", "prior mean 0.5") + lesson("{r}", "c(mean = 1 / 8)", "mean\n0.126"), "a.Rmd"
    )
    assert findings(report) == [("0.126", "stale", "0.125")]
    assert report.notes == (
        "not compared: 1 stored number at line 6 · it does not read as the output of the code above",
    )


def test_collapsed_output_is_told_from_comments(check, findings):
    report = check("'''r\n## Divide by 8.5 or so\nc(share = 1 / 8)\n## share\n## 0.126\n'''")
    assert [claim.text for claim in report.claims if claim.kind == "output"] == ["0.126"]
    assert findings(report)[0] == ("0.126", "stale", "0.125")


def test_output_that_was_not_compared_is_counted_and_named(check):
    report = check(lesson("r", "runif(2)", "0.1 0.2") + "The file holds this.\n\n'''\n1.5\n'''")
    assert report.notes == (
        "not compared: 1 block at line 12 · no code stands right above",
        "not compared: 2 stored numbers at line 6 · differs from run to run (no seed, or the clock)",
    )


@pytest.mark.parametrize(
    ("language", "before", "code"),
    [
        ("r", "i <- x <- runif(1)", "for (i in 8) { x <- 1 / i; print(x) }"),
        ("r", "x <- runif(1)\nrm(list = ls(all = TRUE))", "with(list(x = 8), 1 / x)"),
        ("python", "import random\ni = random.random()", "for i in [8]:\n    print(1 / i)"),
    ],
)
def test_a_name_that_once_held_a_draw_does_not_excuse_later_output(check, findings, language, before, code):
    report = check(f"'''{language}\n{before}\n'''\n# Next\n" + lesson(language, code, "0.126"))
    assert findings(report) == [("0.126", "stale", "0.125")]


def test_a_result_that_is_a_word_can_be_stale(check, findings):
    changed = [("0 / 0", "0.25"), ("1 > 2", "TRUE"), ("1 / 8", "Inf"), ("1:3", "1 2 3 4")]
    text = "".join(lesson("r", code, f"[1] {output}") for code, output in changed)
    text += lesson("python", "import numpy as np\nnp.array([2.5])[0] > 1, np.nan", "(True, NaN)")
    report = check(text)
    assert findings(report) == [
        ("0.25", "stale", "NaN"),
        ("TRUE", "stale", "FALSE"),
        ("Inf", "stale", "0.125"),
        ("4", "stale", None),
    ]
    assert report.notes == ()


def test_a_notebook_s_messages_are_compared_but_not_its_timings(check, findings):
    def cell(fresh, stored):
        output = nbformat.v4.new_output("stream", name="stderr", text=stored)
        return nbformat.v4.new_code_cell(
            f"print({fresh!r}, file=sys.stderr)", outputs=[output], execution_count=1
        )

    cells = [cell("mean 0.125", "mean 0.126"), cell("took 1.5 s", "took 2.5 s"), cell("", "Removed in 2.0")]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("import sys"), *cells])
    report = check(nbformat.writes(notebook), "a.ipynb")
    assert findings(report) == [("0.126", "stale", "0.125")]
    assert [note.split(" · ")[1] for note in report.notes] == [
        "in a message that a fresh run does not repeat"
    ]


def test_output_of_code_that_may_fail_does_not_pass_once_it_does(check):
    report = check("'''{r, error=TRUE}\nmean(scan('gone.txt'))\n#> [1] 0.125\n'''", "a.Rmd")
    assert [(claim.text, claim.status) for claim in report.claims] == [("0.125", "not_run")]


def test_a_value_that_is_glued_into_the_prose_is_compared(check, findings):
    kind = "application/papermill.record/text/plain"
    output = nbformat.v4.new_output("display_data", {kind: "0.126"})
    cell = nbformat.v4.new_code_cell(f"display({{{kind!r}: str(1 / 8)}}, raw=True)", outputs=[output])
    report = check(nbformat.writes(nbformat.v4.new_notebook(cells=[cell])), "a.ipynb")
    assert findings(report) == [("0.126", "stale", "0.125")]


def test_a_notebook_s_html_is_compared_as_well_as_its_plain_text(check, findings):
    def cell(share, plain, html):
        output = nbformat.v4.new_output("display_data", {"text/plain": plain, "text/html": html})
        bundle = {"text/plain": plain.replace("0.376", "0.375"), "text/html": f"<b>{share}</b>"}
        return nbformat.v4.new_code_cell(f"display({bundle}, raw=True)", outputs=[output])

    cells = [
        cell(0.125, "0.125", "<b>0.126</b>"),
        cell(0.375, "0.376", "<b>0.376</b>"),
        cell(0.625, "Result", "<b>0.626</b>"),
        cell(0.875, "0.875", "<b>0.875</b> at a tolerance of 0.001"),
    ]
    report = check(text := nbformat.writes(nbformat.v4.new_notebook(cells=cells)), "a.ipynb")
    assert [was for was, _, _ in findings(report)] == ["0.126", "0.376", "0.626"]
    assert "<b>0.126" in text.split("\n")[next(c for c in report.claims if c.finding).line - 1]
    assert [note.split(" · ")[1] for note in report.notes] == ["its HTML may show other things"]


def test_swapped_labels_are_stale_but_not_renamed_or_reordered_ones(check):
    cases = [  # fresh, stored, and what is stale
        ("mean 1.5, sd 2.5", "sd 1.5, mean 2.5", ["1.5", "2.5"]),
        ("x1 3\nx2 4\nx3 5", "x2 3\nx1 4\nx3 5", ["3", "4"]),
        ("  low high  n\na 1.5  2.5  7", "  high low  n\na 1.5  2.5  7", ["1.5", "2.5"]),
        ("Estimate  Std. Error\n1.5  2.5", "Std. Error  Estimate\n1.5  2.5", ["1.5", "2.5"]),
        ("alpha  beta\n 0.25  0.75", "beta alpha\n0.25  0.75", ["0.25", "0.75"]),
        ("mean 1.5, sd 2.5", "average 1.5, spread 2.5", []),
        ("group mean 1.5, group sd 2.5", "mean group 1.5, sd group 2.5", []),
        ("low high\n1.5  2.5", "high low\n2.5  1.5", []),
        ("a 3\nb 3\nc 1", "b 3\na 3\nc 1", []),
        ("a b c\n1.5 2.5 3.5", "a b\n1.5 2.5\nc\n3.5", []),
    ]
    texts = [lesson("python", f"print({fresh!r})", stored) for fresh, stored, _ in cases]
    stale = [claim for claim in check("".join(texts)).claims if claim.finding]
    assert [claim.text for claim in stale] == [text for _, _, texts in cases for text in texts]
    assert (stale[0].right, stale[0].cause) == ("2.5", "labels swapped")
