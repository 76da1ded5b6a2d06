"""Runs what the manual shows, in a scratch copy of examples/."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from crosscheck.families import QUANTITIES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    """Each block's text, with the exit status that a comment before it announces."""
    tokens = MarkdownIt().parse(page.read_text())
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "fence" and token.info == language:
            announced = re.search(r"<!-- exit (\d) -->", before.content if before else "")
            yield token.content, int(announced[1]) if announced else 0


def having(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if any(blocks(p, language))], ids=lambda p: p.name
    )


@pytest.fixture
def execute(tmp_path):
    for folder in ("examples", "r_reference"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return lambda *command: subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)


@having("sh")
def test_the_commands_end_as_the_page_says(page, execute):
    for text, status in blocks(page, "sh"):
        for command in re.split(r"(?<!\\)\n", text.strip()):
            result = execute("bash", "-c", command)
            assert result.returncode == status, (command, result.stdout, result.stderr)


@having("python")
def test_the_python_runs_and_its_tests_pass(page, execute, tmp_path):
    script = "\n".join(text for text, _ in blocks(page, "python"))
    (tmp_path / "test_page.py").write_text(script)
    runner = ("-m", "pytest", "-q") if "\ndef test_" in f"\n{script}" else ()
    result = execute(sys.executable, *runner, "test_page.py")
    assert result.returncode == 0, (result.stdout, result.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        place = page.parent / target if target else page
        assert place.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", place.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_generated_tables_are_current():
    tables = runpy.run_path(str(ROOT / "docs" / "update_tables.py"))
    manual = "".join(page.read_text() for page in PAGES)
    assert tables["updated"](manual) == manual, "run `make docs`"
    assert [name for name in tables["TABLES"] if f"<!-- generated: {name} -->" not in manual] == []


def test_every_quantity_is_defined():
    page = (ROOT / "docs" / "quantities.md").read_text()
    names = {q.distribution.name if q.distribution else q.name for q in QUANTITIES.values()}
    assert [name for name in names if f"`{name}`" not in page] == []


def test_the_source_names_only_pages_that_exist():
    files = [ROOT / "crosscheck-baseline.toml", *ROOT.glob("src/**/*.py"), *ROOT.glob("benchmarks/**/*.py")]
    named = {page for file in files for page in re.findall(r"docs/[a-z-]+\.(?:md|csv)", file.read_text())}
    assert named and [page for page in named if not (ROOT / page).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []


def test_the_contributor_page_is_enough_to_add_a_distribution(tmp_path, cli):
    for folder in ("src", "r_reference", "fixtures"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs" / "contributing.md").read_text()
    for path, code in re.findall(r"(?s)`([\w/]+/gumbel\.\w+)`.*?```\w+\n(.*?)```", page):
        (tmp_path / path).write_text(code)
    done = cli("run", "gumbel", "--quick", "--json", "-", env={"PYTHONPATH": str(tmp_path / "src")})
    report = json.loads(done.stdout)
    assert len({(c["quantity"], c["engine"]) for c in report["checks"] if c["certified"]}) == 16
    assert {(f["quantity"], f["engine"]) for f in report["findings"]} == {("gumbel_logsf", "python")}
    assert report["undecided"] == report["not_checked"] == []
