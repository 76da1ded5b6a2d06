import json
import re

import pytest
import yaml


@pytest.fixture
def examples(root):
    return root / "examples" / "lessons"


def test_the_sound_examples_pass(cli, examples):
    setup = examples / "free_throws_setup.py"
    done = cli("docs", examples / "sound", examples / "free_throws.md", "--setup", setup)
    assert done.returncode == 0, done.stdout
    assert re.search(r"3 lessons: \d+ verified, \d+ matched, 0 unchecked\npassed", done.stdout)


def test_findings_in_json_and_in_the_terminal(cli, examples):
    done = cli("docs", examples / "flawed" / "defects.md", "--json", "-")
    report = json.loads(done.stdout)
    assert report["status"] == 1
    assert (done.returncode, report["format"]) == (1, 1)
    bad = [c for c in report["claims"] if c["status"] not in ("verified", "matched")]
    assert [(c["line"], c["text"], c["status"], c["right"]) for c in bad] == [
        (15, "0.155", "suspect", "0.154"),
        (15, "0.0853", "wrong", "0.0854"),
        (22, "0.7129019", "stale", "0.7119019"),
    ]
    assert "defects.md:15:93: wrong: 0.0853 should be 0.0854 · truncated" in done.stderr


def test_accepting_writes_the_default_baseline(cli, write, tmp_path):
    write("1/3 = 0.334")
    assert cli("docs", "lesson.md", "--accept", "later").returncode == 0
    assert "later" in (tmp_path / "crosscheck-lessons.toml").read_text()
    assert "wrong (known)" in cli("docs", "lesson.md").stdout


def test_one_unreadable_file_does_not_hide_the_others(cli, write, tmp_path):
    write("1/4 = 0.25")
    write("Only words.", "README.md")
    assert cli("docs", ".").returncode == 0
    (tmp_path / "old.md").write_bytes(b"caf\xe9")
    done = cli("docs", ".")
    assert done.returncode == 2
    assert "not UTF-8" in done.stdout
    assert "lesson.md: 1 verified" in done.stdout


def test_without_r_its_chunks_are_not_run(cli, write, tmp_path):
    write("'''r\n1\n'''\n1/4 = 0.25")
    done = cli("docs", "lesson.md", "--r-version", "4.5", env={"CROSSCHECK_HOME": str(tmp_path / "none")})
    assert done.returncode == 2
    assert "install-r" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.md"], "No such file"),
        (["lesson.md", "--setup", "lesson.md"], ".R or .py"),
        (["lesson.md", "--json", "lesson.md"], "one of the files to check"),
        (["lesson.md", "--baseline", "nowhere.toml"], "No such file"),
        (["lesson.md", "--timeout", "0"], "--timeout"),
        (["lesson.md", "--rscript", "no/Rscript"], "not a program"),
        (["lesson.md", "--interpreter", "no/python"], "no Python"),
    ],
)
def test_bad_input_gets_one_line(cli, write, arguments, message):
    write("1/4 = 0.25")
    done = cli("docs", *arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr


def test_the_help_says_that_code_is_executed(cli):
    assert "EXECUTES" in cli("docs", "--help").stdout


def test_the_hook_passes_the_sound_examples(cli, root, examples):
    (hook,) = yaml.safe_load((root / ".pre-commit-hooks.yaml").read_text())
    chosen = [path for path in examples.rglob("*") if re.search(hook["files"], str(path))]
    assert len(chosen) == 2
    assert [bool(re.search(hook["exclude"], name)) for name in ("a/_part.qmd", "_posts/a_b.qmd")] == [
        True,
        False,
    ]
    assert cli(*hook["entry"].split()[1:], *chosen).returncode == 0


def test_a_chapter_with_nothing_to_check_neither_fails_nor_is_called_passed(cli, write):
    write("Only words.")
    done = cli("docs", "lesson.md")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "nothing to check")


def test_excluded_files_are_left_out_and_progress_is_logged(cli, write):
    for name in ("book/a.md", "book/drafts.md"):
        write("1/4 = 0.25", name)
    for name in ("book/drafts/b.md", "book/c-old.md", "book/part/d.md"):
        write("1/4 = 0.26", name)
    patterns = ["--exclude=drafts/", "--exclude=*-old.md", "--exclude=./book/part/d.md"]
    done = cli("docs", "book", "book/c-old.md", *patterns, "--jobs", "1")
    assert done.returncode == 0
    assert re.findall(r"(?m)^\[(.*)\] ran (\S+)", done.stderr) == [
        ("1/2", "book/a.md"),
        ("2/2", "book/drafts.md"),
    ]


def test_the_page_opens_with_links_to_all_findings(cli, write, tmp_path):
    write("1/4 = 0.26", "a.md")
    write("Text.\n\n1/8 = 0.126", "b.md")
    cli("docs", ".", "--html", "page.html")
    page = (tmp_path / "page.html").read_text()
    links = re.findall(r'href="#([\w-]+)">(.*?)<', page[: page.index("<h2>Lessons")])
    assert [text for _, text in links] == ["a.md, line 1", "b.md, line 3"]
    assert all(f'id="{target}"' in page for target, _ in links)
