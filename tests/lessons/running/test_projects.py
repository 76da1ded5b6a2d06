import os
from pathlib import Path

import pytest

from crosscheck.errors import InputError
from crosscheck.lessons.check import check_lessons
from crosscheck.lessons.reading import files
from crosscheck.lessons.running.runner import Limits
from crosscheck.workers import r_install


def chunk(code):
    return f"'''{{r}}\n{code}\n'''\n\n"


def prose(report):
    return [(claim.text, claim.status) for claim in report.claims if claim.kind == "prose"]


@pytest.fixture
def book(write):
    write("book_filename: all\noutput_dir: docs\nbefore_chapter_script: each.R", "_bookdown.yml")
    write("chapter <- get0('chapter', ifnotfound = 0) + 1", "each.R")
    write("---\nlang: de\n---\n" + chunk("n <- 8\nknitr::opts_chunk$set(error = TRUE)"), "index.Rmd")
    write(chunk("stop('merged')"), "all.Rmd")
    write("'''r\nstop('rendered')\n'''", "docs/a.md")
    return write(chunk("") + chunk("stop('meant')\nchapter / n") + "Es ist 0,375.", "02-b.Rmd")


def test_a_bookdown_chapter_runs_after_the_earlier_ones_in_their_session(book, write, tmp_path):
    write(chunk("letters"), "01-a.Rmd")
    alone, whole = check_lessons([book]), check_lessons([tmp_path])
    assert (len(alone.documents), prose(alone), alone.exit_status) == (1, [("0,375", "matched")], 0)
    assert (len(whole.documents), prose(whole), whole.exit_status) == (3, [("0,375", "matched")], 0)


def test_a_book_goes_on_after_a_crash_but_not_with_what_was_lost(book, write):
    write(chunk("q()"), "01-a.Rmd")
    write(chunk("n") + chunk("1 / 4") + "Es ist 0,25.", "02-b.Rmd")
    (report,) = check_lessons([book]).documents
    assert [claim.status for claim in report.claims] == ["not_run", "matched"]
    assert "new one" in report.notes[0]


@pytest.mark.parametrize(
    ("settings", "order"),
    [
        ("rmd_files: [z.Rmd, index.Rmd, sub/b.Rmd]", ["index", "z", "b"]),
        ("rmd_files: {html: [index.Rmd, z.Rmd], latex: [index.Rmd]}", ["index", "z"]),
        ("rmd_subdir: true", ["index", "a", "b", "z"]),
        ("new_session: yes", []),
    ],
)
def test_bookdown_s_chapters(write, settings, order):
    write(settings, "_bookdown.yml")
    paths = [write("Text.", f"{name}.Rmd") for name in ("z", "a", "index", "sub/b", "_part")]
    assert [path.stem for path in files.read(paths[0]).project.chapters] == order


@pytest.mark.parametrize(
    ("front", "others", "profile"),
    [
        ("eval: false", {}, ""),
        ("format: {pdf: {eval: true}, html: {execute: {eval: false}}}", {}, ""),
        ("execute: {enabled: false}", {}, ""),
        ("metadata-files: [off.yml]", {"part/off.yml": "eval: false"}, ""),
        ("title: t", {"_quarto.yml": "execute: {eval: true}", "part/_metadata.yml": "eval: false"}, ""),
        ("title: t", {"_quarto.yml": "profile: {default: a}", "_quarto-a.yml": "eval: false"}, ""),
        ("title: t", {"_quarto.yml": "profile: {group: [[a, b]]}", "_quarto-a.yml": "eval: false"}, ""),
        ("title: t", {"_quarto-a.yml": "eval: false", "_quarto-b.yml": "eval: true"}, "a,b"),
    ],
)
def test_quarto_s_options_at_each_level(write, monkeypatch, front, others, profile):
    monkeypatch.setenv("QUARTO_PROFILE", profile)
    for name, text in ({"_quarto.yml": "project: {}"} | others).items():
        write(text, name)
    document = files.read(write(f"---\n{front}\n---\n'''{{python}}\n1\n'''", "part/a.qmd"))
    assert [chunk.enabled for chunk in document.chunks] == [False]


def test_a_quarto_project_s_folder_profile_variables_and_includes(write):
    settings = "project: {execute-dir: project}\nlang: de\nknitr: {opts_chunk: {eval: !expr 1 > 2}}"
    write(settings, "_quarto.yml")
    write("library(noSuchPkg)\nthree <- 3", ".Rprofile")
    write("PARTS=8", "_environment")
    write("1", "data/one.txt")
    write("{{< include _parts/_inner.qmd >}}", "ch/_parts/_outer.qmd")
    write(chunk("#| eval: true\n{{< include /share.R >}}") + chunk("stop('off')"), "ch/_parts/_inner.qmd")
    write("scan('data/one.txt') * three / as.numeric(Sys.getenv('PARTS'))", "share.R")
    report = check_lessons([write("{{< include _parts/_outer.qmd >}}\n\nEs ist 0,375.", "ch/a.qmd")])
    assert [(claim.text, claim.status) for claim in report.claims] == [
        (".Rprofile", "not_run"),
        ("0,375", "matched"),
    ]


def test_damaged_project_settings_are_refused(write):
    write("execute: [eval: false", "_quarto.yml")
    with pytest.raises(InputError, match=r"_quarto\.yml: it is not valid YAML"):
        files.read(write(chunk("1"), "a.qmd"))


def test_a_jupyter_book_s_language(write):
    write("root: a", "_toc.yml")
    write("sphinx: {config: {language: es}}", "_config.yml")
    assert files.read(write("Texto.", "parte/a.md")).decimal_comma


def test_the_author_s_rscript_brings_its_libraries(write, tmp_path):
    rscript = write(f'#!/bin/sh\nEIGHT=8 exec "{r_install.installed()}/bin/Rscript" "$@"', "my r/Rscript")
    rscript.chmod(0o755)
    write("{}", "renv.lock")
    write('source("renv/activate.R")', ".Rprofile")
    write('.libPaths("renv/library", include.site = FALSE)', "renv/activate.R")
    (tmp_path / "renv" / "library").mkdir()
    code = f"startsWith(.libPaths()[1], '{os.path.realpath(tmp_path)}') / as.numeric(Sys.getenv('EIGHT'))"
    report = check_lessons([write(chunk(code) + "It is 0.125.", "ch/a.Rmd")], limits=Limits(rscript=rscript))
    assert (prose(report), report.exit_status) == ([("0.125", "matched")], 0)


def test_an_excluded_chapter_does_not_run_for_the_sake_of_later_ones(book, write, tmp_path):
    write(chunk("file.create('ran')"), "01-a.Rmd")
    assert len(check_lessons([tmp_path], exclude=["01-*"]).documents) == 2
    assert not (tmp_path / "ran").exists()


def test_a_quarto_project_does_not_switch_off_plain_markdown(write):
    write("execute: {eval: false}", "_quarto.yml")
    assert files.read(write("'''python\n1\n'''")).chunks[0].enabled


def test_what_a_project_does_not_render_is_left_out(write, tmp_path):
    write("project: {render: ['*.qmd', '!drafts/', '!**/old-*']}", "_quarto.yml")
    for name in ("a.qmd", "README.md", "drafts/b.qmd", "part/old-c.qmd", "part/README.md"):
        write("Text.", name)
    assert list(files.lessons([tmp_path])) == [tmp_path / "a.qmd", tmp_path / "part/README.md"]
    write("book: {chapters: [README.md]}", "_quarto.yml")
    assert tmp_path / "README.md" in files.lessons([tmp_path])


def test_a_book_s_format_metadata_and_plain_chapters(write, tmp_path):
    write("rmd_files: [index.Rmd, a.md, b.Rmd]", "_bookdown.yml")
    write("---\nsize: 8\noutput: bookdown::pdf_book\n---\n" + chunk("ojs_define(a = 1)"), "index.Rmd")
    write("'''r\nstop('for show')\n'''", "a.md")
    write(chunk("knitr::is_latex_output() / rmarkdown::metadata$size") + "It is 0.125.", "b.Rmd")
    report = check_lessons([tmp_path])
    assert (report.exit_status, prose(report)) == (0, [("0.125", "matched")])


def test_included_files_and_children_are_checked_at_their_own_lines(write):
    write("---\ntitle: Part\n---\n\nThe upper end is 0.6453.", "_part.qmd")
    write(
        chunk("3 / 8\n#> [1] 0.376") + "\nIt is `r v <- 5 / 8; v`, or 0.63<!--= 7 / 8 -->.", "kids/_kid.Rmd"
    )
    write("It is 1/8 = 0.127.", "_unused.Rmd")
    text = chunk("qbeta(0.975, 7, 10)") + "\n{{< include _part.qmd >}}\n\n"
    children = "'''{r, child='kids/_kid.Rmd'}\n'''\n'''{r, child='_unused.Rmd', eval=FALSE}\n'''\n"
    paths = [write(text + children + chunk("v") + "\nSo 1/8 = 0.128.", "a.qmd"), write(text, "b.qmd")]
    a, _, *parts = documents = check_lessons(paths).documents
    assert [(Path(d.file).name, c.line, c.text) for d in documents for c in d.claims if c.finding] == [
        ("a.qmd", a.text.count("\n") + 1, "0.128"),
        ("_part.qmd", 5, "0.6453"),
        ("_kid.Rmd", 3, "0.376"),
        ("_kid.Rmd", parts[1].text.count("\n") + 1, "0.63"),
    ]
    assert parts[0].included_in == tuple(map(str, paths))
    assert (a.chunks_run, [note.split(" at ")[0] for note in a.notes]) == (
        3,
        ["not compared: 1 included file"],
    )


def test_a_chapter_may_use_a_chunk_of_a_later_one(write):
    write("", "_bookdown.yml")
    write("'''{r share}\n1 / 8\n'''", "02.Rmd")
    report = check_lessons([write("'''{r, ref.label='share'}\n'''\nIt is 0.125.", "01.Rmd")])
    assert [(claim.text, claim.status) for claim in report.claims] == [("0.125", "matched")]


def test_a_lesson_whose_only_output_could_not_be_compared_is_not_passed_over(write, tmp_path):
    write("'''{r, eval=FALSE}\n1 / 8\n#> [1] 0.126\n'''", "a.Rmd")
    (report,) = check_lessons([tmp_path]).documents
    assert "its code is not run" in report.notes[0]


def test_outside_quarto_a_child_has_its_own_folder(write):
    write("'''{r, child='_b.Rmd'}\n'''", "kids/_a.Rmd")
    write(chunk("scan('n.txt') / 8") + "It is 0.375.", "kids/_b.Rmd")
    write("3", "kids/n.txt")
    report = check_lessons([write("'''{r, child='kids/_a.Rmd'}\n'''", "a.Rmd")])
    assert [(Path(claim.file).name, claim.status) for claim in report.claims] == [("_b.Rmd", "matched")]
