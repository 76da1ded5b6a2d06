import json
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.errors import InputError
from crosscheck.lessons.extracting.mentions import mentions
from crosscheck.lessons.reading import files
from crosscheck.lessons.reading.options import header


def read(write, text, name="lesson.md"):
    return files.read(write(text, name))


def numbers(document):
    return [mention.number.text for mention in mentions(document)]


@given(st.text("`{}r, =\"'()#|:\n-!e[", max_size=30), st.text("#|: \n-ab[{'!*&", max_size=30))
def test_odd_options_never_crash(info, code):
    assert 0 <= header(info, code).length <= len(code)


@given(
    st.lists(
        st.sampled_from(
            ["```", "```{r}", "```python", "---", "<!--", "-->", ":::", "R", "0.5", "> ", "", "    1"]
        )
    )
)
def test_prose_keeps_every_offset(lines):
    document = files.parse(Path("lesson.md"), "\n".join(lines))
    assert len(document.prose) == len(document.body)
    assert all(
        kept in (" ", "\n", written) for kept, written in zip(document.prose, document.body, strict=True)
    )


def test_a_jupyter_cell_s_eval_comes_from_itself_and_its_project(write):
    write("execute:\n  eval: false\n", "_quarto.yml")
    text = "'''{python}\n1\n'''\n'''{python, eval=TRUE}\n2\n'''\n'''{python}\n#| eval: true\n3\n'''\n"
    text += "'''python\n4\n'''\n'''{{python}}\n5\n'''"
    assert [chunk.enabled for chunk in read(write, text, "a/b.qmd").chunks] == [False, True, True]


def test_knitr_s_chunks_are_found_where_commonmark_sees_none(write):
    text = (
        "<div>\n'''{r a, fig.cap='`x`'}\n1\n'''\n</div>\n````\n'''{r}\n2\n'''\n````\n> '''{r}\n> 3\n> '''\n"
    )
    assert [chunk.code.strip() for chunk in read(write, text, "a.Rmd").chunks] == ["1", "2", "3"]


@pytest.mark.parametrize(("opening", "name"), [("{figure} a.png", "a.md"), ("{theorem, name='x'}", "a.Rmd")])
def test_captions_and_theorems_are_prose(write, opening, name):
    assert numbers(read(write, f"'''{opening}\nIt is 0.25.\n'''\n", name)) == ["0.25"]


def test_myst_cells_tags_and_directives(write):
    text = """
        ---
        kernelspec: {name: ir, language: R}
        ---
        '''{code-cell}
        :tags: [skip-execution]
        1
        '''
        ````{note}
        It is 0.25.
        '''{code-cell} ipython3
        ---
        tags: [raises-exception]
        ---
        2.5
        '''
        ````
        '''python
        only_shown()
        '''
    """
    document = read(write, text)
    described = [(c.language, c.code.strip(), c.enabled, c.may_fail) for c in document.chunks]
    assert described == [("r", "1", False, False), ("python", "2.5", True, True)]
    assert numbers(document) == ["0.25"]


@pytest.mark.parametrize(
    "text",
    [
        "'''r\nx\n'''\n\n'''\n## [1] 0.25\n'''",
        "''' r\nx\n'''\n\n    ## [1] 0.25\n",
        "'''r\nx\n'''\n\n**Output:**\n\n'''text\n[1] 0.25\n'''",
        "'''r\nx\n#> [1] 0.25\n'''",
        "'''r\nx\n## [1] 0.25\n'''",
        "'''r\n> x\n[1] 0.25\n'''",
        "'''pycon\n>>> x\n0.25\n'''",
        "'''r\n> x\n'''\n\n'''\n## [1] 0.25\n'''",
        "'''r\nx\n##    a\n## 0.25\n'''",
        "'''r\nx\n'''\n\nThat prints:\n\n'''\n0.25\n'''\n\nText.",
        "> '''r\n> x\n> '''\n>\n> '''\n> 0.25\n> '''",
        "> '''r\n> x\n> '''\n>\n>     0.25\n",
        "1. '''r\n   x\n   '''\n\n       0.25\n",
        "<details>\n'''r\nx\n'''\n'''\n0.25\n'''\n</details>",
        "=== 'R'\n\n    '''r\n    x\n    '''\n\n    '''\n    0.25\n    '''",
        "- item\n\n  '''r\n  x\n  '''\n\n  '''\n  0.25\n  '''",
    ],
)
def test_ways_to_store_output(write, text):
    document = read(write, text)
    (chunk,) = document.chunks
    assert document.body.index("0.25") == chunk.stored.start + chunk.stored.text.index("0.25")
    assert chunk.code.split()[0] == "x"
    assert numbers(document) == []


def test_markup_and_references_are_not_results(write):
    text = """
        ## 3.2 Results
        See Figure 4.1, [this](http://a.org/1.25), <img width="3.5"> and ![](a.png){width=40%}.
        <!-- 0.111 --> `r 0.222` gives 0.333.
    """
    assert numbers(read(write, text, "a.Rmd")) == ["0.333"]


@pytest.mark.parametrize(
    "frame",
    [
        "::: panel-tabset\n## R\n@r\n::: callout-note\n## Mind\ntext\n:::\n## Python\n@p\n:::\n@p",
        "R\n\n@r\nPython\n\n@p\nMore text.\n@p",
        "**In R:**\n@r\n**In Python:**\n@p\n# Next\n@p",
        "### R (base)\n@r\n### Python (scipy)\n@p\n### Next\n@p",
        "### R\n@r\n### Python\n@p\n### Next\n@p",
        "`````{tab-set}\n````{tab-item} R\n@r\n````\n````{tab-item} Python\n@p\n````\n`````\nText.\n@p",
        '=== "R"\n@r\n=== "Python"\n@p\nText.\n@p',
    ],
)
def test_tabs_and_labels_pair_the_languages(write, frame):
    text = frame.replace("@r", "'''r\n1\n'''").replace("@p", "'''python\n1\n'''")
    assert [chunk.tabs for chunk in read(write, text).chunks] == [1, 1, None]


def test_includes_bring_their_code(write):
    write("'''{r}\nx <- 1\n'''\n", "_part.qmd")
    assert [c.code for c in read(write, "{{< include _part.qmd >}}\n", "a.qmd").chunks] == ["x <- 1\n"]
    with pytest.raises(InputError, match="includes"):
        read(write, "{{< include b.qmd >}}\n", "b.qmd")


@pytest.mark.parametrize("ascii_only", [True, False])
@pytest.mark.parametrize("split", [True, False])
def test_a_notebook_number_keeps_its_place_in_the_file(tmp_path, ascii_only, split):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell('a\n"é😀" \\alpha 0.125')])
    content = json.loads(nbformat.writes(notebook)) if split else notebook
    path = tmp_path / "a.ipynb"
    path.write_text(json.dumps(content, indent=1, ensure_ascii=ascii_only), encoding="utf-8")
    document = files.read(path)
    claim = document.claim(mentions(document)[0].number.span, "prose", "unchecked")
    assert document.text.split("\n")[claim.line - 1][claim.column - 1 :][: claim.length] == "0.125"
    assert claim.cell == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not valid JSON"),
        ("[1]", "not a Jupyter notebook"),
        ('{"nbformat": 4, "cells": [{"source": [1], "cell_type": "code"}]}', "not a Jupyter notebook"),
        ('{"nbformat": 3}', "format 3"),
        ('{"nbformat": 4, "metadata": {"kernelspec": {"language": "julia"}}}', "julia"),
    ],
)
def test_bad_notebooks_are_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read(write, text, "a.ipynb")


def test_a_folder_leaves_out_rendered_and_hidden_files(write, tmp_path):
    for name in ("a.qmd", "b/c.RMD", "_site/d.md", ".ipynb_checkpoints/e.ipynb", "f.txt"):
        write("x", name)
    assert [path.name for path in files.lessons([tmp_path, tmp_path / "a.qmd"])] == ["a.qmd", "c.RMD"]


def test_a_file_past_the_limit_is_refused(write):
    with pytest.raises(InputError, match="over 5 MiB"):
        read(write, "x" * (files.MOST_TEXT_BYTES + 1))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ipynb", '{"nbformat": 4, "metadata": ["x"], "cells": []}'),
        ("a.ipynb", '{"nbformat": 4, "cells": [{"cell_type": "markdown", "source": {"0.5": 1}}]}'),
        ("a.qmd", f"---\nmetadata-files: {'a' * 5000}\n---"),
        ("a.md", '```{code-cell}\n:load: "a\\0"\n```'),
        ("_quarto.yml", "format: &a {html: *a}"),
    ],
    ids=range(5),
)
def test_malformed_parts_are_refused(write, name, text):
    path = write(text, name)
    with pytest.raises(InputError, match="cannot"):
        files.read(write("", "a.qmd") if path.suffix == ".yml" else path)
