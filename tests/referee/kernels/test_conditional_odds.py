from contextlib import suppress
from math import comb

import pytest
from flint import acb, arb

from crosscheck import right
from crosscheck.referee.kernels import conditional_odds
from crosscheck.referee.kernels.balls import Imprecise, Precision, unit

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


def forced_window(table, stride, reach):
    window = conditional_odds.Window(table, 0, 0.5)
    window.stride, window.reach, window.offsets = stride, reach, range(-reach, reach + 1, stride)
    return window


def weights(table, odds):
    a, b, c, d = table
    return {j: odds**j * comb(a + b, a + j) * comb(c + d, c - j) for j in range(-min(a, d), min(b, c) + 1)}


@pytest.mark.parametrize(("stride", "reach"), [(200, 3200), (20, 320)], ids=["long strides", "short window"])
def test_a_bad_window_proves_nothing(stride, reach):
    window = forced_window(WIDE[2], stride, reach)
    step = window.step()
    with pytest.raises(Imprecise):
        window.balance(step, [1 - share for share in step])


@pytest.mark.parametrize("side", [-1, 1])
def test_only_a_change_of_sign_proves_a_root(monkeypatch, side):
    def from_a_point_off_by(widths):
        monkeypatch.setattr(
            conditional_odds.Window, "_solve", lambda self, *_: side * widths * unit(self.bits)
        )
        return conditional_odds.most_likely((9, 9, 9, 9))

    assert from_a_point_off_by(0.9).contains(1)
    with pytest.raises(Imprecise):
        from_a_point_off_by(1.1)


@pytest.mark.parametrize("side", [-1, 1])
def test_the_tables_outside_a_window_stay_under_its_bound(side):
    table, reach = (400, 400, 400, 400), 20
    window, odds = forced_window(table, 1, reach), arb(1.2) ** side
    every = weights(table, odds)
    outside = sum(weight for j, weight in every.items() if abs(j) > reach) / every[-reach]
    assert window._error(window._weights(), odds) > sum(table) * outside
    with pytest.raises(Imprecise):  # the weights still rise at the edge
        window._error(window._weights(), odds**2)


def test_the_characteristic_function_stays_under_its_bound_with_the_mode_at_a_window_s_edge():
    table, stride = (60, 300, 300, 60), 6
    every = weights(table, arb(20 * 20) / (340 * 340))  # the mode is at j = -40
    left = abs(sum(weight * (acb(j) / stride).exp_pi_i() for j, weight in every.items()))
    assert left / sum(every.values()) < forced_window(table, stride, 42)._ripple()
    with pytest.raises(Imprecise):  # a cell's mean may be 0
        forced_window(table, stride, 60)._ripple()


def test_at_a_billion_an_end_of_1_has_fisher_s_tail():
    """The two come from unrelated methods: strided sums, and a contour integral."""
    arms = {"k1": 300_050_000, "n1": 10**9, "k2": 300_000_000, "n2": 10**9}
    level = 1 - 2 * right("fisher_test", **arms)["greater"]
    assert right("odds_ratio", **arms, level=level)["lower"] == pytest.approx(1, abs=1e-15)
