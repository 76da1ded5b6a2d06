import numpy as np
import pytest

import crosscheck

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("arguments", "panels"),
    [
        ({"counts": "0/0", "prior": ["flat", "jeffreys"]}, 3),
        ({"counts": "0/20", "prior": "jeffreys"}, 4),
        ({"sequence": "001000100101011", "above": 0.5}, 5),
        ({"counts": "0/1e9", "versus": "1e9/1e9", "prior": (0.01, 0.01)}, 7),
        ({"counts": "1/9", "versus": ["2/9", "3/9"]}, 2),
    ],
)
def test_the_usual_panels_are_drawn(tmp_path, arguments, panels):
    figure = crosscheck.analyze(**arguments).plot(tmp_path / "p.png")
    assert len(figure.axes) == panels
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("counts", ["18/120", "3e8/1e9"])
def test_the_drawn_posterior_holds_its_mass(counts):
    (axes,) = crosscheck.analyze(counts).plot(panels="posterior").axes
    x, y = axes.lines[1].get_data()
    assert np.sum(np.diff(x) * (y[1:] + y[:-1]) / 2) == pytest.approx(1, abs=2e-3)


def test_the_drawn_runs_are_the_checked_distribution():
    result = crosscheck.analyze(sequence="001000100101011")
    (axes,) = result.plot(panels="runs").axes
    assert sum(bar.get_height() for bar in axes.patches[:3]) == pytest.approx(result.checks.left[1])


def test_a_group_name_stays_text(tmp_path):
    (tmp_path / "t.csv").write_text("group,k,n\n_$\\bad{$,1,3\n<script>,2,3\n")
    crosscheck.analyze(csv=tmp_path / "t.csv").plot(tmp_path / "p.svg", panels="arms")
    picture = (tmp_path / "p.svg").read_text()
    assert "_$\\bad{$: 1 / 3" in picture
    assert "<script>" not in picture
