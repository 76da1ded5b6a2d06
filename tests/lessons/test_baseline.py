import pytest

from crosscheck.errors import InputError
from crosscheck.lessons.baseline import Baseline
from crosscheck.lessons.check import check_lessons

LESSON = "'''python\nprint(2 / 7)\n'''\nThe share is 0.286 here.\n\nAnd 1/3 = 0.334, they say.\n"


@pytest.fixture
def rerun(write, tmp_path):
    """Accepts LESSON as it is; then checks an edited one, and returns its new findings."""
    path = tmp_path / "baseline.toml"
    path.write_text("# my own note\n")
    first = Baseline(path)
    first.accept(first.applied(check_lessons([write(LESSON)])), "to be fixed")

    def rerun(text, accept=False):
        baseline = Baseline(path)
        report = baseline.applied(check_lessons([write(text)]))
        if accept:
            baseline.accept(report, "again")
        return [
            (claim.text, claim.status.value) for claim in report.claims if claim.finding and not claim.known
        ]

    return rerun


def test_lines_may_move(rerun):
    assert rerun("A new start.\n\n" + LESSON) == []


def test_a_number_that_stops_matching_is_a_finding(rerun):
    changed = LESSON.replace("2 / 7", "5 / 7.1")
    assert rerun(changed) == [("0.286", "stale")]
    assert rerun(changed.replace("The share is", "We get")) == [("0.286", "stale")]
    assert rerun(LESSON.replace("0.286", "0.43")) == [("0.43", "stale")]
    assert rerun(changed.replace("0.286", "0.704")) == []


def test_so_is_a_whole_number(rerun):
    counted = LESSON + "'''python\nprint(12 * 21)\n'''\nThere are 252 ways among 600 people."
    rerun(counted, accept=True)
    assert rerun(counted) == []
    assert rerun(counted.replace("12 * 21", "12 * 31")) == [("252", "stale")]


def test_a_lost_match_can_be_accepted(rerun, tmp_path):
    changed = LESSON.replace("2 / 7", "5 / 7.1")
    assert rerun(changed, accept=True) == [("0.286", "stale")]
    assert rerun(changed) == []
    text = (tmp_path / "baseline.toml").read_text()
    assert text.startswith("# my own note\n")
    assert text.count("\n[[known]]") == 2


def test_an_entry_covers_one_finding(rerun):
    assert rerun(LESSON + "\nAnd 1/3 = 0.334, they say.\n") == [("0.334", "wrong")]
    assert rerun(LESSON.replace("1/3", "1/4")) == [("0.334", "wrong")]


def test_code_that_did_not_run_loses_no_match(rerun):
    broken = LESSON.replace("print(2 / 7)", "import no_such_package")
    assert rerun(broken, accept=True) == []
    assert rerun(LESSON.replace("2 / 7", "5 / 7.1")) == [("0.286", "stale")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2", "upgrade"),
        ("x = 1", "format = 1"),
        ("format = ", "not valid TOML"),
        ("format = 1\n[[known]]\nengine = 'r'", "baseline of their own"),
        ("format = 1\nmatched = 3", "matched"),
    ],
)
def test_a_damaged_baseline_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        Baseline(write(text, "baseline.toml"))


def test_a_baseline_of_the_first_release_still_excuses_its_findings(root):
    folder = root / "tests" / "lessons" / "format_1"
    report = Baseline(folder / "baseline.toml").applied(check_lessons([folder / "lesson.qmd"]))
    assert (report.exit_status, sum(claim.known for claim in report.claims)) == (0, 6)


def test_a_listed_match_that_is_no_longer_counted_as_one_passes_while_its_value_stays(write):
    """The first release took one minus a value for a match, whatever the words."""
    entry = '{text = "0.714", context = "The share is _ here"}'
    baseline = Baseline(write(f'format = 1\n[matched]\n"lesson.md" = [{entry}]', "baseline.toml"))

    def status(value):
        text = f"'''python\nprint({value})\n'''\nThe share is 0.714 here."
        return [claim.status.value for claim in baseline.applied(check_lessons([write(text)])).claims]

    assert (status("2 / 7"), status("1 / 7")) == (["unchecked"], ["stale"])
