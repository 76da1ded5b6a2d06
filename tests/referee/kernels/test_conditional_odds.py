from contextlib import suppress

import pytest
from flint import arb

from crosscheck import right
from crosscheck.referee.kernels import conditional_odds
from crosscheck.referee.kernels.balls import Imprecise, Precision

WIDE = [(20_000, 30_000, 25_000, 21_000), (6000, 10**9, 10**7, 10**12), (10**5, 10**5, 10**5, 10**5)]


def roots(table):
    ends = [conditional_odds.lower_end(table, arb(tail)) for tail in (0.5, 0.025, 2.0**-54)]
    return [conditional_odds.most_likely(table), *ends]


@pytest.mark.parametrize("table", WIDE)
def test_sums_in_strides_hold_the_roots_of_sums_over_every_table(monkeypatch, table):
    assert conditional_odds.Window(table, 0, 0.5).stride > 1
    found = [roots(table)]
    for bits in (16, 32, 64):
        with Precision(bits), suppress(Imprecise):
            found.append(roots(table))
    monkeypatch.setattr(conditional_odds, "LEAST_STRIDE", 10**9)
    with Precision(192):
        truths = roots(table)
    assert len(found) > 2
    assert all(ball.contains(truth) for balls in found for ball, truth in zip(balls, truths, strict=True))


@pytest.mark.parametrize(("stride", "reach"), [(200, 3200), (20, 320)], ids=["long strides", "short window"])
def test_a_bad_window_proves_nothing(stride, reach):
    window = conditional_odds.Window(WIDE[2], 0, 0.5)
    window.stride, window.reach, window.offsets = stride, reach, range(-reach, reach + 1, stride)
    step = window.step()
    with pytest.raises(Imprecise):
        window.balance(step, [1 - share for share in step])


def test_at_a_billion_an_end_of_1_has_fisher_s_tail():
    """The two come from unrelated methods: strided sums, and a contour integral."""
    arms = {"k1": 300_050_000, "n1": 10**9, "k2": 300_000_000, "n2": 10**9}
    level = 1 - 2 * right("fisher_test", **arms)["greater"]
    assert right("odds_ratio", **arms, level=level)["lower"] == pytest.approx(1, abs=1e-15)
