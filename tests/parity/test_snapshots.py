import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from hypothesis.extra.pandas import column, data_frames

import crosscheck
from crosscheck.errors import UnavailableError
from crosscheck.parity import SnapshotError
from crosscheck.parity.snapshots.fingerprint import describe


@pytest.fixture
def run(tmp_path):
    (tmp_path / "main.R").write_text('source("helper.R")\nf <- function(k, by = 2) times(k, by)\n')
    (tmp_path / "helper.R").write_text("times <- function(k, by) k * by\n")

    def run(python=lambda k: 2 * k, inputs=None, r=None, **options):
        function = crosscheck.r_function("f", source=tmp_path / "main.R", **(r or {}))
        options = {"examples": 20, "snapshot": tmp_path / "new" / "f.json", **options}
        return crosscheck.assert_parity(python, function, inputs or {"k": st.integers(0, 1000)}, **options)

    run.file = tmp_path / "new" / "f.json"
    return run


def test_a_recording_replays_without_r_and_catches_a_broken_port(run, without_r):
    assert not run().replayed
    recorded = run.file.read_text()
    assert json.loads(recorded)["format"] == 2
    assert '{"inputs": {"k": 0}, "r": 0.0}' in recorded
    assert not run().replayed
    without_r()
    assert (run().replayed, run().compared) == (True, 20)
    with pytest.raises(AssertionError, match=r"(?s)19 of 20 inputs recorded from R.*f\(k = "):
        run(lambda k: 3 * k)
    assert run.file.read_text() == recorded


def test_a_failing_test_records_nothing(run):
    with pytest.raises(AssertionError):
        run(lambda k: k)
    assert not run.file.exists()


def test_no_r_and_no_snapshot_is_an_error(run, without_r):
    without_r()
    with pytest.raises(SnapshotError, match="no snapshot"):
        run()


@pytest.mark.parametrize("has_r", [True, False])
def test_a_snapshot_of_another_test_is_stale(run, tmp_path, without_r, has_r):
    run()
    if not has_r:
        without_r()
    for change, words in [
        ({"inputs": {"k": st.integers(0, 1001)}}, "input k was .*1000.* and is now .*1001"),
        (
            {"inputs": {"k": st.integers(0, 1000), "by": st.just(2)}, "python": lambda k, by: 0},
            "by was absent",
        ),
        ({"examples": 21}, "examples was 20"),
        ({"r": {"fixed": {"by": 2}}}, "fixed"),
        ({"r": {"fields": "a"}}, "fields"),
        ({"always": [{"k": 1}]}, "always"),
    ]:
        with pytest.raises(SnapshotError, match=f"stale: .*{words}"):
            run(**change)
    for name, words in (("helper.R", "helper.R has changed"), ("main.R", "R source has changed")):
        (tmp_path / name).write_text((tmp_path / name).read_text() + "by <- 3\n")
        with pytest.raises(SnapshotError, match=words):
            run()


def test_a_checkout_elsewhere_with_windows_line_ends_still_fits(run, tmp_path, without_r):
    run()
    assert str(tmp_path) not in run.file.read_text()
    for path in (run.file, tmp_path / "main.R", tmp_path / "helper.R"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    without_r()
    assert run().replayed


def test_a_snapshot_that_a_formatter_rewrote_still_fits(run, without_r):
    run()
    run.file.write_text(json.dumps(json.loads(run.file.read_text()), indent=4, sort_keys=True))
    without_r()
    assert run().replayed


def test_an_r_that_answers_differently_makes_the_snapshot_stale(r, tmp_path):
    data = tmp_path / "factor.txt"
    f = r("function(k, file) k * scan(file, quiet = TRUE)", fixed={"file": str(data)})
    data.write_text("2")
    crosscheck.assert_parity(lambda k: 2 * k, f, {"k": st.integers(0, 5)}, snapshot=tmp_path / "s.json")
    data.write_text("3")
    with pytest.raises(SnapshotError, match="no longer answers"):
        crosscheck.assert_parity(lambda k: 3 * k, f, {"k": st.integers(0, 5)}, snapshot=tmp_path / "s.json")


def test_recording_again_is_asked_for_and_needs_r(run, monkeypatch, without_r):
    run()
    monkeypatch.setenv("CROSSCHECK_SNAPSHOT", "record")
    run(examples=5)
    monkeypatch.setenv("CROSSCHECK_SNAPSHOT", "replay")
    assert run(examples=5).replayed
    monkeypatch.setenv("CROSSCHECK_SNAPSHOT", "record")
    without_r()
    with pytest.raises(UnavailableError):
        run()


def test_recording_does_not_overwrite_another_kind_of_file(run, tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSCHECK_SNAPSHOT", "record")
    for name, text in (("notes.txt", "keep"), ("report.json", '{"format": 1, "checks": []}')):
        (tmp_path / name).write_text(text)
        with pytest.raises(SnapshotError):
            run(snapshot=tmp_path / name)
        assert (tmp_path / name).read_text() == text


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "not a parity snapshot"),
        (lambda text: text.replace('"format": 2', '"format": 3'), "format 3: upgrade"),
        (lambda text: text.replace('"r": 0.0', '"r": 1.0'), "checksum"),
        (lambda text: json.dumps({**json.loads(text), "examples": []}), "checksum"),
    ],
)
def test_a_damaged_or_newer_snapshot_is_named_and_kept(run, damage, words):
    run()
    run.file.write_text(damaged := damage(run.file.read_text()))
    with pytest.raises(SnapshotError, match=words):
        run()
    assert run.file.read_text() == damaged


def test_every_kind_of_value_is_replayed(r, tmp_path, without_r):
    inputs = {
        "v": st.lists(st.none() | st.floats()),
        "s": st.text(),
        "m": arrays(np.float64, (2, 3)),
        "d": data_frames([column("x", dtype=float), column("b", dtype=bool)]),
        "g": st.lists(st.sampled_from("ab")).map(pd.Categorical),
        "n": st.fixed_dictionaries({"z": st.integers(-(2**53), 2**53), "a": st.tuples(st.booleans())}),
        "w": st.none(),
    }
    pair = (lambda **given: given), r("function(v, s, m, d, g, n, w = NULL) as.list(environment())"), inputs
    crosscheck.assert_parity(*pair, examples=30, snapshot=tmp_path / "s.json")
    text = (tmp_path / "s.json").read_text()
    (tmp_path / "s.json").write_text(json.dumps(json.loads(text), allow_nan=False, indent=1))
    without_r()
    assert crosscheck.assert_parity(*pair, examples=30, snapshot=tmp_path / "s.json").compared == 30


STRATEGIES = [
    "st.composite(lambda draw: draw(st.integers(0, LIMIT)))()",
    "st.integers().map(lambda k: k % LIMIT)",
    "st.lists(st.integers().filter(small))",
    "st.integers(1, 3).flatmap(lambda n: st.lists(INNER, min_size=n))",
    "st.deferred(lambda: INNER)",
    "sizes()",
    "st.sampled_from([*range(600), LIMIT])",
    "st.just(np.append(np.zeros(2000), [LIMIT, 0, 0, 0, 0]))",
]
MODULE = """
import numpy as np
from hypothesis import strategies as st
LIMIT = {limit}
INNER = st.integers(0, LIMIT)
def small(k):
    return k < {limit}  # {comment}
@st.composite
def sizes(draw):
    return draw(st.integers(0, {limit}))
strategy = {strategy}
"""


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_change_that_a_strategys_repr_hides_is_seen(r, tmp_path, strategy):
    def described(name, limit):
        (path := tmp_path / f"{name}.py").write_text(
            MODULE.format(limit=limit, comment=name, strategy=strategy)
        )
        exec(compile(path.read_text(), path, "exec"), names := {"__name__": name, "__file__": str(path)})
        before = describe(names["strategy"])
        crosscheck.assert_parity(
            lambda x: 1, r("function(x) 1"), {"x": names["strategy"].map(str)}, examples=5
        )
        assert describe(names["strategy"]) == before
        return before

    assert described("first", 5) == described("second", 5) != described("third", 6)
