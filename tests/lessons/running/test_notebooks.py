import venv
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from crosscheck.lessons.running.programs import find_python


def cell(source, text=None, **data):
    bundle = {"text/plain": text} | {f"text/{kind}": value for kind, value in data.items()}
    outputs = [new_output("display_data", bundle)] if text else []
    return new_code_cell(source, outputs=outputs, execution_count=1)


def notebook(*cells):
    return nbformat.writes(new_notebook(cells=list(cells)))


def test_ipython_s_syntax_magics_and_display(check, tmp_path):
    report = check(
        notebook(
            cell("import asyncio\nawait asyncio.sleep(0)\n1 / 8", "0.125"),
            cell("\n\nu = %time _ * 3\nu", "0.375"),
            cell("{0.5, 0.125, 0.75, 0.3}", "{0.125, 0.3, 0.5, 0.75}"),
            cell("%%writefile helper.py\nSHARE = 0.625"),
            cell("%matplotlib inline\n%pip install nothing\n!touch shell\n%load_ext nonesuch\n%nonesuch"),
            cell("%%bash\ntouch shell"),
            cell("%%time\nimport random\nx = random.random()"),
            cell("x", "0.111"),
            cell("%precision 2\nimport helper\n9.5;"),
            cell("helper.SHARE + 0.002", "0.63"),
        ),
        "a.ipynb",
    )
    assert [claim.status for claim in report.claims] == ["matched"] * 6 + ["unchecked", "matched"]
    assert (report.chunks_run, report.skipped_lines) == (10, 6)
    assert not (tmp_path / "shell").exists()


def test_rich_output_is_compared_where_the_plain_text_only_names_it(check, findings):
    report = check(
        notebook(
            cell("from IPython.display import HTML, Markdown"),
            cell(
                "Markdown(f'It is {1 / 8}')", "<IPython.core.display.Markdown object>", markdown="It is 0.126"
            ),
            cell(
                "display(HTML(f'<td width=\"1.5\">{3 / 8}</td>'))",
                "<IPython.core.display.HTML object>",
                html='<style>td {top: 0.5em}</style><td width="2.5">0.376</td>',
            ),
        ),
        "a.ipynb",
    )
    assert findings(report) == [("0.126", "stale", "0.125"), ("0.376", "stale", "0.375")]
    assert all(report.text.split("\n")[c.line - 1][c.column - 1 :].startswith(c.text) for c in report.claims)


def test_a_myst_cell_loads_its_file(check, write, findings):
    write("print(1 / 7)", "seventh.py")
    report = check("'''{code-cell} ipython3\n:load: seventh.py\n'''\nIt is 0.1428.")
    assert findings(report) == [("0.1428", "suspect", "0.1429")]


def test_the_author_s_python_needs_no_crosscheck(check, tmp_path):
    venv.create(tmp_path / "env")
    (packages,) = (tmp_path / "env").glob("lib/*/site-packages")
    (packages / "theirs.py").write_text("SHARE = 0.125")
    (packages / "shared.pth").write_text(str(Path(nbformat.__file__).parents[1]))
    cells = cell("import theirs\ntheirs.SHARE", "0.125"), cell("import nonesuch")
    report = check(notebook(*cells), "a.ipynb", interpreter=str(tmp_path / "env" / "bin" / "python"))
    assert [claim.status.value for claim in report.claims] == ["matched", "not_run"]
    assert "env/bin/python" in report.claims[1].detail


def test_what_works_in_jupyter_works_here(check):
    saving = """
import io, sys
class Plot:
    def savefig(self, to): to.write("8")
buffer = io.StringIO()
Plot().savefig(buffer)
Plot().savefig("kept.png")
1 / int(buffer.getvalue())"""
    elsewhere = """
import cloudpickle, subprocess
def share(n): return f"{round(3 / n, 3)}"
script = "import pickle, sys; print(pickle.load(sys.stdin.buffer)(8))"
done = subprocess.run([sys.executable, "-c", script], input=cloudpickle.dumps(share), capture_output=True)
print(done.stdout.decode(sys.stdout.encoding))"""
    warning = """
import warnings
with warnings.catch_warnings(record=True) as caught: warnings.warn("0.625")
print(caught[0].message)"""
    cells = cell(saving, "0.125"), cell(elsewhere, "0.375"), cell(warning, "0.625"), cell("ojs_define(a=1)")
    report = check(notebook(*cells), "a.ipynb")
    assert [claim.status.value for claim in report.claims] == ["matched"] * 3


def test_a_tool_takes_the_activated_environment_if_it_can_run_lessons(write, tmp_path, monkeypatch):
    venv.create(tmp_path / "env")
    monkeypatch.setattr("sys.prefix", str(write("", "tool/pipx_metadata.json").parent))
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "env"))
    assert find_python(None) is None
    (packages,) = (tmp_path / "env").glob("lib/*/site-packages")
    for name in ("IPython", "numpy"):
        (packages / name).mkdir()
    assert find_python(None) == str(tmp_path / "env" / "bin" / "python")
