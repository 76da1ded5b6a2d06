import json

import pytest


def test_frozen_output(check, write, findings):
    def cell(code, output):
        shown = f"```{{.r .cell-code}}\n{code}\n```\n" if code else ""
        printed = f"::: {{.cell-output .cell-output-stdout}}\n```\n[1] {output}\n```\n:::\n"
        return f"::: {{.cell}}\n{shown}{printed}:::\n"

    markdown = cell("1 / 4", "0.25") + cell("", "0.3") + cell("1 / 8", "0.126")
    write("project: {}", "_quarto.yml")
    write(json.dumps({"result": {"markdown": markdown}}), "_freeze/part/a/execute-results/html.json")
    text = "'''{r}\n1 / 4\n'''\n'''{r}\n#| echo: false\n1 / 5\n'''\n'''{r}\n1 / 8\n'''\n"
    report = check(text, "part/a.qmd")
    assert findings(report) == [("0.3", "stale", "0.2"), ("0.126", "stale", "0.125")]
    assert report.claims[-1].line == 9
    assert "html.json" in report.claims[-1].detail


def test_frozen_output_of_hidden_code_is_found_beside_a_chunk_that_is_left_out(check, write, findings):
    cell = "::: {.cell}\n::: {.cell-output .cell-output-stdout}\n```\n0.126\n```\n:::\n:::\n"
    write(json.dumps({"result": {"markdown": cell}}), "_freeze/a/execute-results/html.json")
    chunks = "```{python}\n#| include: false\nx = 1 / 8\n```\n```{python}\n#| echo: false\nprint(x)\n```"
    assert findings(check(chunks, "a.qmd")) == [("0.126", "stale", "0.125")]


@pytest.fixture
def freeze(write):
    def freeze(*parts):
        markdown = "\n\n".join(parts).replace("'''", "```")
        write(json.dumps({"result": {"markdown": markdown}}), "_freeze/a/execute-results/html.json")

    return freeze


def cell(code, rest=""):
    return f"::: {{.cell}}\n\n'''{{.r .cell-code}}\n{code}\n'''\n\n{rest}\n:::"


def display(markup):
    return f"::: {{.cell-output-display}}\n{markup}\n:::"


def test_frozen_tables_collapsed_lines_and_inline_values(check, freeze, findings):
    table, html = "knitr::kable(data.frame(m = 1 / 8))", "knitr::kable(data.frame(m = 3 / 8), 'html')"
    freeze(
        cell(table, display("|     m|\n|-----:|\n| 0.126|\n\n![](a-1.png){width=67.2}")),
        cell(html, display("'''{=html}\n<td\n style='top: 1.5em'>0.376</td>\n'''")),
        cell("## by 8.5\n5 / 8\n#> [1] 0.626"),
        "It is 0\\.876, and 1.25\\times 10^{-7} or so.",
        "Words.",
        "Printed 1.126 as text",
        "More words.",
    )
    text = "".join(f"'''{{r}}\n{code}\n'''\n" for code in (table, html, "## by 8.5\n5 / 8"))
    text += "It is `{r} 7 / 8`, and `r 1e-6 / 8` or so.\n\nWords.\n\n"
    text += "'''{r, results='asis', echo=FALSE}\ncat('Printed', 9 / 8, 'as text')\n'''\nMore words."
    report = check(text, "a.qmd")
    assert [(was, right) for was, _, right in findings(report)] == [
        (f"{eighths / 8 + 0.001:.3f}", str(eighths / 8)) for eighths in (1, 3, 5, 7, 9)
    ]
    assert report.notes == ()


def test_an_edited_chunk_keeps_its_frozen_output_beside_a_new_one(check, freeze, findings):
    def printed(text):
        return f"::: {{.cell-output .cell-output-stdout}}\n'''\n[1] {text}\n'''\n:::"

    freeze(cell("mean(c(1, 2, 4))", printed("2.333333")), "Words.", cell("gone", printed("0.5")), "Was 0.5.")
    report = check("'''{r}\n7\n'''\n'''{r}\nmean(c(1, 2, 5))\n'''\nWords.\n\nNow `r 1 / 2`.", "a.qmd")
    assert findings(report) == [("2.333333", "stale", "2.666667")]
    assert [note.split(" at ")[0] for note in report.notes] == [
        "not compared: 1 output",
        "not compared: 1 inline value",
    ]


def test_unmarked_collapsed_output_and_quarto_s_own_asis(check, freeze, findings):
    text = "'''{r, collapse=TRUE, comment=''}\nc(a = 1 / 8)\n'''\n\n"
    text += "Words before.\n\n'''{r}\n#| output: asis\n#| echo: false\ncat('Value', 3 / 8)\n'''\nWords."
    freeze(cell("c(a = 1 / 8)\n    a\n0.126"), "Words before.", "Value 0.376", "Words.")
    assert findings(check(text, "a.qmd")) == [("0.126", "stale", "0.125"), ("0.376", "stale", "0.375")]


def stream(text, name="stdout"):
    return f"::: {{.cell-output .cell-output-{name}}}\n'''\n{text}\n'''\n:::"


def test_paged_tables_quoted_cells_messages_and_widgets(check, freeze, findings):
    paged = '<script data-pagedtable-source>\n{"data":[{"1":"0.126"}],"max":[10]}\n</script>'
    codes = [
        "data.frame(m = 1 / 8)",
        "3 / 8",
        "warning('only ', 5 / 8)",
        "{library(stats); message('v 1.2')}",
        "NULL",
    ]
    shown = [
        display(paged),
        stream("[1] 0.376"),
        stream("Warning: only 0.626", "stderr"),
        stream("v 1.1", "stderr"),
        display('<div class="datatables html-widget"></div>'),
    ]
    rendered, source = list(map(cell, codes, shown)), [f"'''{{r}}\n{code}\n'''" for code in codes]
    for parts in (rendered, source):
        parts[1] = "> " + parts[1].replace("\n", "\n> ")
    freeze(*rendered)
    report = check("\n\n".join(["---\ndf-print: paged\n---", *source]), "a.qmd")
    assert [(was, right) for was, _, right in findings(report)] == [
        ("0.126", "0.125"),
        ("0.376", "0.375"),
        ("0.626", "0.625"),
    ]
    assert [note.split(" at ")[0] for note in report.notes] == [
        "not compared: 1 interactive table",
        "not compared: 1 stored number",
    ]


def test_df_print_lays_a_data_frame_out_as_it_was_frozen(check, freeze, findings):
    code = "data.frame(n = c(9, 18), p = 1 / 8)"
    freeze(cell(code, display("|  n|     p|\n|--:|--:|\n|  7| 0.125|\n| 18| 0.125|")))
    assert findings(check(f"---\ndf-print: kable\n---\n'''{{r}}\n{code}\n'''", "a.qmd")) == [
        ("7", "stale", "9")
    ]


def test_a_progress_bar_s_returns_are_line_ends(check, freeze, findings):
    freeze(cell("1 / 8", stream("|=\r" * 20 + "\n[1] 0.126")))
    assert findings(check("'''{r}\n1 / 8\n'''", "a.qmd")) == [("0.126", "stale", "0.125")]


def test_each_frozen_format_is_compared_and_a_fault_in_both_is_one_finding(check, write, findings):
    codes = [
        "1 / 8",
        "3 / 8",
        "knitr::kable(data.frame(m = 5 / 8))",
        "if (knitr::is_html_output()) 1.5 else 2.5",
    ]
    table = "\\begin{tabular}{r}\n\\cmidrule{1-1}\nm\\\\\n0.626\\\\\n\\end{tabular}"
    formats = {
        "html": [stream("[1] 0.126"), stream("[1] 0.375"), display("|m|\n|-:|\n|0.625|"), stream("[1] 1.5")],
        "tex": [stream("[1] 0.126"), stream("[1] 0.376"), display(table), stream("[1] 2.5")],
    }
    for name, shown in formats.items():
        markdown = "\n\n".join(map(cell, codes, shown)).replace("'''", "```")
        write(json.dumps({"result": {"markdown": markdown}}), f"_freeze/a/execute-results/{name}.json")
    report = check("".join(f"'''{{r}}\n{code}\n'''\n" for code in codes), "a.qmd")
    assert [was for was, _, _ in findings(report)] == ["0.126", "0.376", "0.626"]
    assert ["tex.json" in claim.detail for claim in report.claims if claim.finding] == [False, True, True]
    assert any("tex.json may show other things" in note for note in report.notes)


def test_computed_captions_are_compared_and_typed_ones_are_no_output(check, freeze, findings):
    figure = display("![Of 17 draws, 0.126](a.png){fig-alt='About 0.25' width=672}")
    freeze(
        cell("m <- 1 / 8", figure),
        cell("m <- 3 / 8").replace("{.cell}", "{#tbl-a .cell tbl-cap='It\\'s 0.127'}"),
        cell("m", stream("[1] 0.375") + "\n" + display("![a 0.3](b.png)") + "\n\nAt 0.05\n").replace(
            "{.cell}", "{#fig-b .cell}"
        ),
    )
    text = "'''{r, fig.cap=paste('Of 16 draws,', m), fig.alt=paste('About', 2 * m)}\nm <- 1 / 8\n'''\n"
    text += "'''{r}\n#| tbl-cap: !expr paste(\"It's\", m)\nm <- 3 / 8\n'''\n"
    text += "'''{r}\n#| fig-cap: At 0.05\n#| fig-subcap: [a 0.3]\nm\n'''\n"
    report = check(text, "a.qmd")
    assert findings(report) == [
        ("17", "stale", "16"),
        ("0.126", "stale", "0.125"),
        ("0.127", "stale", "0.125"),
    ]
    assert report.notes == ()
