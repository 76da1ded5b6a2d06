"""Reports on many quantities and findings, from one small gate of code with two causes of error."""

import math
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest
from scipy import special

from crosscheck.engines.answers import Answers
from crosscheck.families import lookup
from crosscheck.judge import causes
from crosscheck.judge.symptoms import LOG_NEAR_ZERO, LOG_OF_ZERO
from crosscheck.model import Cost
from crosscheck.model.columns import size
from crosscheck.model.regimes import CLASSROOM
from crosscheck.pipeline import plan
from crosscheck.pipeline.check import check
from crosscheck.pipeline.reproducers import library_call
from crosscheck.pipeline.settings import Settings
from crosscheck.reports import github
from crosscheck.reports.checks.ci_summary import check_summary
from crosscheck.reports.checks.groups import by_cause
from crosscheck.reports.checks.json_report import check_document
from crosscheck.reports.checks.page import check_page
from crosscheck.reports.checks.terminal import check_lines
from crosscheck.reports.ci_summary import State
from crosscheck.reports.junit import junit_xml


def log(values):
    return [math.log(value) if value else -math.inf for value in values]


FUNCTIONS = {
    "norm_cdf": lambda x, mean, sd: special.ndtr((x - mean) / sd) * (1 - 0.02 * (sd > 50)),
    "norm_logcdf": lambda x, mean, sd: log(special.ndtr((x - mean) / sd)),
    "norm_logsf": lambda x, mean, sd: log(special.ndtr((mean - x) / sd)),
    "logistic_logcdf": lambda x, location, scale: log(special.expit((x - location) / scale)),
    "logistic_logsf": lambda x, location, scale: log(special.expit((location - x) / scale)),
}


class Naive:
    name = "command"

    def start(self):
        return {}

    def answer(self, quantity, cases):
        answers = Answers.blank(quantity, size(cases))
        answers.values["value"][:] = FUNCTIONS[quantity.name](*(cases[name] for name in quantity.names))
        return answers

    abort = close = start


@pytest.fixture(scope="module")
def report():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(plan._CERTIFIED, Cost.CALL, plan.Budget(300, 0, 200, 0, 40, 0, batch=2000))
        quantities = tuple(map(lookup, FUNCTIONS))
        options = {"name": "naive 1.2", "caveats": ("n > 170 was left out",), "regimes": (CLASSROOM,)}
        return check(Settings(quantities, (partial(Naive),), gate=True, jobs=1, **options))


def text(report, **options):
    return "\n".join(line.plain for line in check_lines(report, **options))


def test_the_log_tails_come_down_to_two_causes(report):
    found = {cause.lead.mechanism: 1 + len(cause.others) for cause in by_cause(report.findings)}
    assert found == {LOG_OF_ZERO: 4, LOG_NEAR_ZERO: 4, None: 1}


def test_the_default_report_has_a_line_per_family_and_a_finding_per_cause(report):
    brief, verbose = text(report), text(report, verbose=True)
    assert [line.split()[0] for line in brief.split("\n\n")[1].splitlines()] == ["family", "norm", "logistic"]
    assert len(verbose.split("\n\n")[1].splitlines()) == 1 + len(FUNCTIONS)
    assert (brief.count("  replay "), verbose.count("  replay ")) == (3, 9)
    assert len(check_summary(report).notes(State.FAILED)) == 3


def test_many_known_faults_take_two_lines_for_each_reason(report):
    known = [replace(f, known=True, entry=replace(f.entry, reason=str(f.mechanism))) for f in report.findings]
    section = text(replace(report, findings=known * 20)).split("listed in the baseline\n")[1].split("\n\n")[0]
    assert len(section.splitlines()) == 6


def test_a_decision_is_said_to_change_only_beside_a_case_that_would_change_it(report):
    assert [f.decisive for f in report.findings] == sorted(
        (f.decisive for f in report.findings), reverse=True
    )
    assert {finding.decisive for finding in report.findings} == {True, False}
    for finding in report.findings:
        for shown in filter(None, (finding, finding.worst)):
            right = {name: float(value) for name, value in shown.right.items()}
            matters = causes.changes_decision(finding.subject.quantity, shown.args, shown.answer.got, right)
            assert shown.decisive == matters


def test_every_view_has_the_name_and_what_the_options_left_out_and_no_word_of_agreeing(report, tmp_path):
    summary = check_summary(report)
    views = [text(report), str(check_document(report)), junit_xml(summary).decode(), github.summary(summary)]
    for view in (*views, page := check_page(report, summary)):
        assert "naive 1.2" in view and "170 was left out" in view
    assert "greed" not in page + views[0]
    assert page.count("Where it fails") == len(report.findings)


def test_a_call_gives_the_library_s_answer_without_crosscheck(report):
    entry = replace(report.findings[0].entry, witness={"x": -1.5, "mean": -2.0, "sd": 0.5})
    in_python, in_r = (
        library_call(replace(entry, subject=replace(entry.subject, quantity_name="norm_sf", engine=engine)))
        for engine in ("python", "r")
    )
    assert in_r == "print(pnorm(-1.5, mean = -2, sd = 0.5, lower.tail = FALSE), digits = 17)"
    printed = subprocess.run([sys.executable, "-c", in_python], capture_output=True, check=True).stdout
    assert float(printed) == pytest.approx(0.15865525393145705)
    assert library_call(entry) is None
