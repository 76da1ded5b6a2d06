import random

import pytest
from flint import arb

from crosscheck.referee.kernels.balls import Precision
from crosscheck.referee.kernels.series import in_doubles


def test_the_bound_on_rounding_holds_a_sum_of_doubles():
    rng = random.Random(1)
    for _ in range(100):
        bottom = 10 ** rng.uniform(0, 4)
        sizes = bottom * (1 - 10 ** rng.uniform(-5, 0)), rng.uniform(-0.9, 0.6), bottom, 1
        top, step, bottom, rise = (arb(size) * (1 + rng.uniform(-1, 1) * arb(2.0**-54)) for size in sizes)
        total, term, taken = in_doubles(top, step, bottom, rise, 40)
        with Precision(200):
            true_total, true_term = arb(0), arb(1)
            for j in range(taken):
                true_total, true_term = (
                    true_total + true_term,
                    true_term * (top + j * step) / (bottom + j * rise),
                )
        assert total.contains(true_total)
        assert term.contains(true_term)
        assert total.rel_accuracy_bits() >= 38


@pytest.mark.parametrize(
    "arguments",
    [
        (3, 0.5, 2, 1),  # terms that grow at first
        (-0.5, -1, 5, 0),  # and in the end
        (arb(1, 2.0**-50), 0.5, 2, 1),  # a ball too wide to be read as a double
        (arb("1e400"), 0.5, 2, 1),
    ],
)
def test_doubles_are_refused_where_the_bound_does_not_apply(arguments):
    assert in_doubles(*map(arb, arguments), 30) is None
