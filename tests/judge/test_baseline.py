from dataclasses import replace

import numpy as np
import pytest

from crosscheck.errors import InputError
from crosscheck.judge import baseline
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.regions import Region
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.columns import from_rows

# Format 1, as users have stored it: this text must keep opening.
STORED = """\
# Our notes.
format = 1

[[known]]  # reported upstream
engine = "python"
quantity = "posterior"
outputs = ["upper"]
kind = "wrong_value"
region = "a+k = 1000, right.upper <= 0.2"
worst_digits = 4.5
witness = {k = 999, n = 10118, a = 1, b = 1, level = 0.95}
regime = "production"
digits = 6
reason = "why"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "baseline.toml").write_text(STORED)
    return tmp_path / "baseline.toml"


def read(path):
    return baseline.read(path).entries


def append(path, entries):
    baseline.amend(baseline.Baseline(path=path), [baseline.Amendment(e.subject, None, [e]) for e in entries])


def failure(k=999, upper=0.1, kind=Verdict.WRONG_VALUE, digits=4.5, faulty=0b10000):
    case = {"k": k, "n": 10118, "a": 1, "b": 1, "level": 0.95}
    outputs = dict.fromkeys(("mean", "sd", "median", "lower", "upper"), np.array([upper]))
    columns = (np.array([kind], dtype=np.int8), np.array([digits]), np.array([faulty], dtype=np.int8))
    return Outcomes(from_rows(case, [case]), outputs, outputs, *columns)


@pytest.mark.parametrize(
    ("change", "covered"),
    [
        ({}, True),
        ({"digits": 5.9}, True),
        ({"digits": 3.6}, True),
        ({"digits": 3.5}, False),
        ({"k": 998}, False),
        ({"upper": 0.3}, False),
        ({"upper": np.nan}, False),
        ({"kind": Verdict.NAN}, False),
        ({"faulty": 0b10001}, False),
    ],
)
def test_an_entry_covers_only_the_same_fault_no_worse(path, change, covered):
    (entry,) = read(path)
    assert entry.covers(failure(**change))[0] == covered


@pytest.mark.parametrize(
    "before", [STORED, STORED.rstrip(), "", "# only a note\n", "format = 1\nknown = []\n"]
)
def test_appending_keeps_what_the_user_wrote(path, before):
    (entry,) = read(path)
    path.write_text(before)
    earlier = read(path)
    added = [replace(entry, digits=digits) for digits in (7, 8)]
    append(path, added)
    append(path, added)
    kept = before.removesuffix("known = []\n").replace("format = 1", "format = 2")
    assert path.read_text().startswith(kept)
    assert read(path) == [*earlier, *added]


@pytest.mark.parametrize("gone", [0, 1, 2])
def test_dropping_an_entry_loses_no_comment_line_and_no_other_entry(path, gone):
    table = STORED[STORED.index("[[known]]") :]
    tables = [
        f"# above {i}\n" + table.replace("digits = 6", f"# inside {i}\ndigits = {6 + i}") for i in range(3)
    ]
    path.write_text("format = 1\n\n" + "\n".join(tables) + "# the end\n")
    seen = baseline.read(path)
    entries = list(seen.entries)
    baseline.amend(seen, [baseline.Amendment(entries[0].subject, None, dropped=[entries.pop(gone)])])
    assert read(path) == entries
    comments = ["# the end", *(f"# {place} {i}" for place in ("above", "inside") for i in range(3))]
    assert [comment for comment in comments if comment not in path.read_text()] == []


def test_format_1_excuses_an_answer_that_was_then_a_wrong_value_and_is_now_out_of_range(path):
    (entry,) = read(path)
    entry = replace(entry, region=Region({}))
    assert [entry.covers(failure(upper=got, kind=Verdict.OUT_OF_RANGE))[0] for got in (1 + 1e-9, 1.1)] == [
        True,
        False,
    ]


def test_a_reason_stays_text(path):
    entry = replace(read(path)[0], reason='é "quoted"\n[[known]]\\ \x1b')
    append(path, [entry])
    assert read(path)[1:] == [entry]


def test_a_file_saved_on_windows_reads_the_same(path):
    expected = read(path)
    path.write_bytes(b"\xef\xbb\xbf" + STORED.replace("\n", "\r\n").encode())
    assert read(path) == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 3", "format 3: upgrade crosscheck"),
        ('"python"', '"pyhton"', "`engine` must be one of python, r, .*'pyhton'"),
        ("digits = 6", "worst_error = nan", "`worst_error`"),
        ("digits = 6", "recorded = 1", "`recorded` cannot be 1"),
        ("format = 1", "", "lacks the line `format = 2`"),
        ('"why"', '"why', "not valid TOML"),
        ("[[known]]", "[known]", r"must start with \[\[known\]\]"),
        ("[[known]]", "[[knwon]]", "unknown section or key `knwon`"),
        ('reason = "why"', "", "entry 1: `reason` is missing"),
        ("region", "regoin", "unknown key `regoin`"),
        ('"posterior"', '"prior"', "unknown quantity"),
        ('"wrong_value"', '"agreed"', "`kind` must be one of"),
        ('["upper"]', '["top"]', "`outputs` must be among"),
        ("a+k", "z", "the region names 'z'"),
        ("4.5", "nan", "`worst_digits`"),
        ("4.5", "-1", "`worst_digits`"),
        ("digits = 6", "digits = 0", "`digits`"),
        ("digits = 6", "digits = true", "`digits` cannot be True"),
        ("digits = 6", "failed = 3", "`out_of` is missing"),
        ("digits = 6", "out_of = 3", "`failed` is missing"),
        ("digits = 6", "failed = 0\nout_of = 0", "`out_of` must be at least 1"),
        ("digits = 6", "failed = 4\nout_of = 3", "`failed` from 0 to `out_of`"),
        (STORED, "format = 1\nknown = [1]", r"must start with \[\[known\]\]"),
        ("k = 999", "k = 99999", "k must not exceed n"),
        ('outputs = ["upper"]', 'invariant = "none"', "has no invariant"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(path, old, new, message):
    path.write_text(STORED.replace(old, new))
    with pytest.raises(InputError, match=message):
        read(path)


def test_our_own_recipes_have_no_entry_in_the_repository_s_baseline(root):
    entries = read(root / "crosscheck-baseline.toml")
    assert entries
    assert [e for e in entries if e.subject.engine in e.subject.quantity.recipes] == []


@pytest.mark.parametrize(
    "change",
    [
        {"kind": Verdict.UNDECIDED},
        {"digits": 1},
        {"also": Verdict.OUT_OF_RANGE, "worst_error": 1.5e-30, "infinite": True},
        {"region": Region.parse("k = 1; or k >= 5, n <= 9", ["k", "n"])},
        {"digits": 15},
        {"failed": 0, "out_of": 1},
        {"failed": 5, "out_of": 5},
        {"subject": Subject("wald", "r"), "witness": {"k": 1, "n": 2, "level": 0.9}, "region": Region({})},
    ],
    ids=str,
)
def test_every_sort_of_entry_reads_back(path, change):
    entry = replace(read(path)[0], **change)
    append(path, [entry])
    assert read(path)[1:] == [entry]


def test_outputs_are_written_only_where_there_is_a_choice(path):
    (entry,) = read(path)
    path.write_text("")
    broken = replace(
        entry, subject=Subject("posterior", "r", "intervals_nest"), outputs=(), region=Region({})
    )
    single = replace(broken, subject=Subject("beta_cdf", "r"), witness={"x": 0.5, "a": 1, "b": 1})
    append(path, [broken, single])
    assert "outputs" not in path.read_text()
    assert [entry.subject for entry in read(path)] == [broken.subject, single.subject]


def test_an_entry_has_room_for_about_as_many_fixed_cases_as_it_saw(path):
    (uncounted,) = read(path)
    entry = replace(uncounted, failed=100, out_of=1000)
    assert uncounted.room(1000) == np.inf
    assert [entry.room(cases) for cases in (500, 1000, 4000)] == [110, 110, 420]
    assert replace(entry, subject=Subject("posterior", "table")).room(4000) == 100


def test_an_entry_tells_its_own_failures_from_others_in_one_batch(path):
    (entry,) = read(path)
    batch = Outcomes.join([failure(), failure(digits=1), failure(kind=Verdict.NAN), failure(k=998)])
    assert entry.covers(batch).tolist() == [True, False, False, False]


def test_an_entry_is_fitted_to_the_outputs_and_the_sort_of_its_failures(path):
    (entry,) = read(path)
    finite = replace(failure(digits=1), got=failure(upper=0.11).got)
    fitted = entry.fitted(finite)
    assert (fitted.outputs, fitted.infinite, fitted.worst_error < 0.02) == (("upper",), False, True)
    fitted = entry.fitted(replace(finite, got=failure(upper=np.inf).got))
    assert (fitted.infinite, fitted.worst_error) == (True, np.inf)
