import json
import re
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt

from crosscheck.reports import github
from crosscheck.reports.ci_summary import CiSummary, Note, Result, State


def commands(log):
    """The commands that a runner would obey, as name, properties and message."""
    found, resume = [], None
    for line in re.split("[\r\n]", log):
        command = re.match(r"\s*::([^ :]+) ?(.*?)::(.*)", line) or re.search(r"##\[(\w+) ?(.*?)\](.*)", line)
        if resume:
            resume = None if command and command[1] == resume else resume
        elif command and command[1] == "stop-commands":
            resume = command[3]
        elif command:
            pairs = (pair.split("=", 1) for pair in command[2].split(",") if pair)
            found.append((command[1], {key: unquote(value) for key, value in pairs}, unquote(command[3])))
    return found


def tags(markdown):
    return set(re.findall(r"<(\w+)", MarkdownIt().enable("table").render(markdown)))


def outline_of(notes):
    return CiSummary("docs", 1, "FAILED", [Result("a", "b", State.FAILED, "c", notes)])


def test_each_finding_is_one_error_and_an_engine_cannot_give_commands(published):
    run = published("gate")
    found = commands(run.stdout)
    assert [name for name, _, _ in found] == ["error"] * len(json.loads(run.text("out.json"))["findings"])
    assert any("100% ##[group]é" in message and "\nreplay" in message for _, _, message in found)


def test_a_lessons_annotation_points_at_the_number_from_the_workspace(published):
    run = published("docs")
    (error, place, message), (warning, *_) = commands(run.stdout)
    assert (error, warning) == ("error", "warning")
    assert (place["file"], place["line"], place["col"]) == (f"{run.folder.name}/a,b.md", "9", "24")
    assert "0.70 should be 0.65" in message


def test_known_findings_are_notices(published):
    run = published("known")
    assert {name for name, _, _ in commands(run.stdout)} == {"notice"}
    assert "✅ crosscheck gate · PASSED" in run.text("summary.md")
    assert "Known findings" in run.text("summary.md")


def test_what_was_not_checked_is_not_summarised_as_passed(published):
    summary = published("no R").text("summary.md")
    assert summary.startswith("From an earlier command\n## ⚠️ crosscheck run · NOT")
    assert "R 1.0 is not installed" in summary


def test_standard_output_holds_only_the_json_when_it_has_it(published):
    run = published("notebook")
    assert json.loads(run.stdout)["format"] == 1
    assert [name for name, _, _ in commands(run.stderr)] == ["error"]


def test_a_samplers_summary_says_what_a_pass_is_worth(published):
    assert "Smallest bias it could have seen" in published("draws").text("summary.md")


def test_outside_text_stays_text(awkward):
    text = f"`{awkward}\r\n::error::x\n````\n</details><a href=x>[link](x) %0A"
    note = Note(State.KNOWN, text, text, (text.replace("\0", ""), 1, 2))
    ci_summary = CiSummary(
        "docs", 0, "PASSED", [Result(text, text, State.KNOWN, text, [note])], 1, {"R": text}, [text]
    )
    plain = {"h2", "p", "code", "pre", "details", "summary", "table", "thead", "tbody", "tr", "th", "td"}
    assert tags(github.summary(ci_summary)) == plain
    ((name, place, message),) = commands("".join(github.annotations(ci_summary, Path())))
    assert (name, set(place)) == ("notice", {"file", "line", "col", "title"})
    assert message.endswith("[link](x) %0A")


def test_githubs_limits_are_kept_and_what_is_left_out_is_counted():
    ci_summary = outline_of([Note(State.FAILED, f"finding {number}", "é" * 5000) for number in range(500)])
    found = commands("".join(github.annotations(ci_summary, Path())))
    assert len(found) == 10
    assert found[-1][2].startswith("and 491 more")
    assert "And 450 more" in github.summary(ci_summary)
    short = github.summary(ci_summary, 20_000)
    assert len(short.encode()) <= 20_000
    assert "FAILED" in short and "does not fit" in short


def test_github_is_told_only_on_github_and_a_bad_summary_path_changes_nothing(cli, tmp_path):
    (tmp_path / "table.csv").write_text("k,n,p,value\n1,2,0.5,0.7\n")
    gate = ("gate", "binom_cdf", "--table", "table.csv")
    elsewhere = cli(*gate, env={"GITHUB_STEP_SUMMARY": "summary.md"})
    assert not commands(elsewhere.stdout) and not (tmp_path / "summary.md").exists()
    there = cli(*gate, env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "absent/summary.md"})
    assert (there.returncode, len(commands(there.stdout))) == (1, 1)
    assert "cannot write the step summary" in there.stderr
