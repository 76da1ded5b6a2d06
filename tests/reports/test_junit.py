import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from junitparser import Error, Failure, JUnitXml, Skipped

from crosscheck.judge.outcomes import Subject
from crosscheck.lessons.report import Claim, DocumentReport, Kind, LessonReport, Status
from crosscheck.lessons.views.ci_summary import lesson_summary
from crosscheck.pipeline.report import Check, Report
from crosscheck.reports.checks.ci_summary import check_summary
from crosscheck.reports.junit import junit_xml

CHECK = Check(Subject("beta_cdf", "r"), "classroom", 10, 5, 5, 0, 0, 0, 0, 0, 0, 15.0)
CLAIM = Claim("a.md", 1, 1, 3, "0.5", Kind.PROSE, Status.VERIFIED)


# For each element that we write: the attributes that Jenkins demands, those that it allows, and its children.
PROBLEM = ("", "type message", "")
JENKINS = {
    "testsuites": ("", "name time tests failures errors", "testsuite"),
    "testsuite": ("name tests failures errors", "time skipped", "properties testcase system-out"),
    "properties": ("", "", "property"),
    "property": ("name value", "", ""),
    "testcase": ("name", "time classname", "failure error skipped system-out"),
    "system-out": ("", "", ""),
    **dict.fromkeys(("failure", "error", "skipped"), PROBLEM),
}


def assert_jenkins_takes(xml):
    for element in ElementTree.fromstring(xml).iter():
        demanded, allowed, children = (set(names.split()) for names in JENKINS[element.tag])
        assert demanded <= set(element.attrib) <= demanded | allowed, element.tag
        assert {child.tag for child in element} <= children
        assert re.fullmatch(r"\d+(\.\d{1,3})?", element.get("time", "0"))


def cases(xml):
    assert_jenkins_takes(xml)
    (suite,) = JUnitXml.fromstring(xml)
    found = list(suite)
    kinds = [type(result) for case in found for result in case.result]
    assert (suite.tests, suite.failures, suite.errors, suite.skipped) == (
        len(found),
        *map(kinds.count, (Failure, Error, Skipped)),
    )
    return {case.name: next(iter(case.result), None) for case in found}


def kinds(xml):
    return {name: result._tag if result is not None else "passed" for name, result in cases(xml).items()}


def xml_of(run):
    return (run.folder / "out.xml").read_bytes()


def test_a_finding_fails_its_quantity_and_no_other(published):
    run = published("gate")
    found = cases(xml_of(run))
    assert run.status == 1
    assert found["binom_pmf"] is None
    assert isinstance(found["binom_cdf"], Failure)
    assert "wrong value" in found["binom_cdf"].message
    assert "replay    crosscheck" in found["binom_cdf"].text


def test_an_engines_words_stay_text_and_the_xml_stays_valid(published):
    text = cases(xml_of(published("gate")))["binom_sf"].text
    assert "<img src=x onerror=alert(1)> ]]>" in text
    assert "\\x1b[31m \\x00 \\ufffe" in text


def test_a_known_finding_is_shown_but_neither_fails_nor_passes(published):
    run = published("known")
    assert run.status == 0
    assert set(kinds(xml_of(run)).values()) == {"passed", "skipped"}
    assert "<b>reported</b> upstream" in cases(xml_of(run))["binom_cdf"].text


@pytest.mark.parametrize("scenario", ["no R", "no engine"])
def test_an_absent_engine_is_an_error(published, scenario):
    run = published(scenario)
    (error,) = [result for result in cases(xml_of(run)).values() if isinstance(result, Error)]
    assert run.status == 2
    assert "R 1.0 is not installed" in error.message
    assert b'classname="crosscheck.run.r"' not in xml_of(run)


def test_sampler_gates_report_too(published):
    assert kinds(xml_of(published("simulated"))) == {"ppc_sum": "failure"}
    assert kinds(xml_of(published("draws"))) == {"posterior": "passed"}


def test_a_lesson_keeps_wrong_unrun_and_unchecked_apart(published):
    xml = xml_of(published("docs"))
    assert kinds(xml) == {
        "numbers": "failure",
        "code that did not run": "error",
        "unchecked numbers": "skipped",
    }
    assert cases(xml)["numbers"].message.startswith("a,b.md:9: wrong: 0.70 should be 0.65")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, ["passed"]),
        ({"certified": 3, "skipped": 2}, ["passed", "skipped"]),
        ({"certified": 0, "skipped": 5}, ["skipped"]),
        ({"certified": 3, "skipped": 2, "unanswered": 2}, ["error"]),
    ],
)
def test_cases_without_an_answer_are_never_shown_as_passed(change, expected):
    report = Report("run", {}, 0, 1.0, [replace(CHECK, **change)])
    assert list(kinds(junit_xml(check_summary(report))).values()) == expected


@pytest.mark.parametrize(
    ("documents", "expected"),
    [
        ([], ["error"]),
        ([DocumentReport("a\x00\udc80.md", "", error="cannot read \x07")], ["error"]),
        ([DocumentReport("a.md", "0.5", (replace(CLAIM, status=Status.UNCHECKED),))], ["skipped", "skipped"]),
        ([DocumentReport("a.md", "0.5", (replace(CLAIM, status=Status.WRONG, known=True),))], ["skipped"]),
        ([DocumentReport("a.md", "0.5", (CLAIM,))], ["passed"]),
    ],
)
def test_a_lesson_passes_only_if_something_was_checked(documents, expected):
    assert list(kinds(junit_xml(lesson_summary(LessonReport(tuple(documents))))).values()) == expected


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--junit", "same", "--html", "./same"], "cannot share a file"),
        (["--html", "table.csv"], "one of this command's inputs"),
        (["--junit", "crosscheck-baseline.toml"], "one of this command's inputs"),
        (["--junit", "absent/out.xml"], "no folder"),
        (["--html", "-"], "need a file"),
    ],
)
def test_a_bad_destination_is_refused_before_anything_is_written(cli, tmp_path, options, words):
    (tmp_path / "table.csv").write_text(table := "k,n,p,value\n1,2,0.5,0.75\n")
    done = cli("gate", "binom_cdf", "--table", "table.csv", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [table]
