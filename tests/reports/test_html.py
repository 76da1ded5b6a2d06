import html
import json
import re

import numpy as np
import pytest

from crosscheck.lessons.report import Claim, DocumentReport, Kind, LessonReport, Status
from crosscheck.lessons.views.ci_summary import lesson_summary
from crosscheck.lessons.views.page import lesson_page
from crosscheck.reports.checks.axes import Axis


def words(page):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", page, flags=re.S))


@pytest.mark.parametrize("scenario", ["gate", "known", "no R", "no engine", "simulated", "draws", "docs"])
def test_a_page_states_the_outcome_and_needs_no_other_file(published, scenario):
    run = published(scenario)
    page = run.text("out.html")
    assert ("PASSED", "FAILED", "NOT ")[run.status] in re.search("<h1>.*</h1>", page)[0]
    assert not re.search(r'<(script|link|img|iframe)|url\(|@import|href="[^#]|[\x00\x1b]', page)
    assert set(re.findall('href="#([^"]+)"', page)) <= set(re.findall(' id="([^"]+)"', page))


def test_the_table_has_each_checks_digits_and_each_finding_has_a_map(published):
    run = published("gate")
    page, document = run.text("out.html"), json.loads(run.text("out.json"))
    for check in document["checks"]:
        row = re.search(rf'<tr><th scope="row"><code>{check["quantity"]}</code>.*?</tr>', page, re.S)[0]
        assert f"{'✗' if check['failed'] else '✓'} {check['worst_digits']:.1f}" in row
    assert page.count("Where it fails") == len(document["findings"])


def test_the_map_is_drawn_over_the_input_that_matters(published):
    card = re.search(
        r'<details class="box edge finding.{0,200}<b>binom_sf.*?</svg>',
        published("gate").text("out.html"),
        re.S,
    )[0]
    assert "cases by n and" in card
    hundred = re.search(r'<text x="(\d+)"[^>]*>100</text>', card)[1]
    assert set(re.findall(r"M(\d+) ", re.search('class="far" d="([^"]*)"', card)[1])) == {hundred}


def test_several_outputs_are_set_side_by_side_and_the_faulty_one_is_marked(cli, tmp_path):
    (tmp_path / "table.csv").write_text("k,n,level,lower,upper\n0,1,0.95,0,0.9\n")
    cli("gate", "clopper_pearson", "--table", "table.csv", "--html", "out.html")
    text = " ".join(words((tmp_path / "out.html").read_text(encoding="utf-8")).split())
    assert re.search(r"lower 0\S* upper ✗ 0\.90\.97", text)


def test_a_notebook_is_shown_as_its_cells(published):
    text = words(published("notebook").text("out.html"))
    assert 'The "share" is $\\approx 0.125$.' in text
    assert text.index('print("é", 1 / 8)') < text.index("é 0.375")
    assert "cell_type" not in text


def test_where_claims_overlap_the_worse_one_shows_and_no_text_is_lost():
    call = Claim("a.md", 1, 3, 11, "f(0.5, 0.7)", Kind.CALL, Status.VERIFIED)
    number = Claim("a.md", 1, 10, 3, "0.7", Kind.PROSE, Status.WRONG)
    report = LessonReport((DocumentReport("a.md", "a f(0.5, 0.7) & b", (number, call)),))
    line = re.search('data-line="1".*?</div>', lesson_page(report, lesson_summary(report)))[0]
    marks = re.findall(r'<mark class="(\w+)"[^>]*>(.*?)</mark>', line)
    assert marks == [("verified", "f(0.5, "), ("wrong", "0.7"), ("verified", ")")]
    assert words(f"<{line}") == "a f(0.5, 0.7) & b"


@pytest.mark.parametrize(
    ("values", "probability"),
    [
        ([0, 5e-324, 1e-9, 0.5, 1 - 2**-53, 1], True),
        ([0, 1], True),
        ([0.95], True),
        ([0.31, 0.32], True),
        ([0], False),
        ([77], False),
        ([0, 1, 1e13], False),
        ([1e-6, 3e-6], False),
        ([120, 130], False),
        ([-1e9, -3, 0, 1e-6, 5], False),
        ([-1e5, -745, -1e-100], False),
        ([-1e100, -1, 1e-100, 1e100], False),
        ([-130, -120], False),
    ],
)
def test_an_axis_keeps_any_values_in_order_inside_its_frame_and_has_labels(values, probability):
    values = np.array(values, dtype=float)
    axis = Axis("x", values, 60, 460, probability=probability, gap=40)
    places = axis.place(values)
    assert places[0] >= 60 and places[-1] <= 460 and np.all(np.diff(places) > 0)
    assert len(axis.ticks) >= min(2, len(values))
