"""Inputs on which an obvious method, or a library function inside a recipe, goes wrong.

The right values are the referee's, to 13 digits.
"""

import pytest

from crosscheck.families import lookup
from crosscheck.model.outputs import Count

# fmt: off
HARD = [
    # A peak that an integral over [0, 1] misses.
    ("prob_b_beats_a", (500, 500, 100, 900), [6.089115379193e-91]),
    ("prob_b_beats_a", (3001, 97001, 3101, 96901), [0.9032442072999]),
    ("expected_loss", (500, 500, 100, 900), [6.357246253148e-94, 0.4]),
    # Mass closer to 0 or 1 than a double can be.
    ("prob_b_beats_a", (0.01, 0.02, 0.03, 0.01), [0.7917399653686]),
    ("prob_b_beats_a", (1e-6, 1e13, 2e-6, 1e-6), [0.8888956688636]),
    ("expected_loss", (0.01, 1e9, 0.5, 0.5), [0.49999999999, 1.196695855686e-16]),
    ("betabinom_quantile", (1e-6, 1e9, 0.01, 0.01), [0]),
    ("betabinom_quantile", (0.999999, 1e9, 0.01, 0.01), [1000000000]),
    # Tails in which betainc and pbeta lose digits.
    ("prob_b_beats_a", (8191, 146, 33.5, 220), [9.782094694674e-298]),
    ("prob_b_beats_a", (1043476.2835591936, 1000001, 21, 1012), [9.837215271184e-279]),
    # scipy's shortcuts for whole and for equal shapes.
    ("coverage", (6e-9, 1e9, 1, 1, 0.95),
     [0.9400278118995, 0.9344027034892, 0.9400278118995, 0.9625567717849]),
    ("expected_loss", (6e5, 6e5, 2e11, 2e11), [0.0001820916402998, 0.0001820916402998]),
    # Where lbeta or 1 - cdf would cancel.
    ("betabinom_pmf", (3e8, 1e9, 30, 70), [8.678386041424e-09]),
    ("betabinom_sf", (80, 100, 5, 200), [1.062967898083e-49]),
    ("betabinom_sf", (999999990, 1e9, 0.5, 3), [4.124999995359e-25]),
    ("ppc_sum", (0, 1e9, 0.01, 1e4), [1, 0.9930925450888, 1, 0]),
    ("ppc_sum", (1000, 1000, 0.5, 200), [5.592306547722e-57, 1, 1.118461309544e-56, 1.118461309544e-56]),
    ("ppc_longest_run", (3, 600, 1000, 1, 1),
     [1, 8.776348253143e-25, 1.755269650629e-24, 2.263140128678e-45]),
    ("ppc_longest_run", (60, 100, 1000, 1, 1),
     [6.327679718208e-52, 1, 1.265535943642e-51, 1.265535943642e-51]),
    # A step of the cdf that is finer than an integral's noise.
    ("betabinom_quantile", (0.5, 31839939162, 0.05, 0.05), [15919969581]),
    ("betabinom_quantile", (0.35640837875072295, 376585576005, 1, 1), [134218254605]),
    ("betabinom_quantile", (0.5, 5001, 7394604.691624232, 7394604.691624232), [2500]),
    # An end next to 0, a U shape, and the shape at which beta.ppf fails.
    ("hpd_interval", (1.01, 5, 0.95), [9.938489709576e-106, 0.4525377677352]),
    ("hpd_interval", (0.5, 0.7, 0.9), [0, 0.9188348842783]),
    ("hpd_interval", (1000, 9120, 0.95), [0.09302417412894, 0.1046487751938]),
    # Levels next to 0 and 1.
    ("hpd_interval", (1.000000001, 3, 1e-100), [5.000000411202e-10, 5.000000411202e-10]),
    ("hpd_interval", (1.001, 1 + 2**-52, 1 - 2**-53), [1.151725230573e-16, 1]),
    ("coverage", (0.41433861420954, 9999999999999, 2, 1, 1e-8),
     [0, 2.560996977074e-07, 2.560996977074e-07, 2.560996977074e-07]),
    ("coverage", (0.5, 292252849, 1, 1, 1e-12), [0, 0, 0, 9.334491815868e-05]),
    ("wilson", (1, 1e12, 1 - 1e-12), [1.893034430689e-14, 5.282524098546e-11]),
    ("wilson", (0, 10, 1e-12), [0, 1.570796326795e-25]),
    ("betabinom_quantile", (5e-324, 0, 2, 3), [0]),
    # A grid that does not resolve the posterior.
    ("grid_posterior", (5e11, 1e12, 1, 1, 4, 0.9), [0.5, 0.3333333333333, 0.6666666666667]),
    ("grid_posterior", (0, 200, 1, 1, 3, 0.95), [3.111507638931e-61, 0, 0]),
    # A prior packed tightly away from p.
    ("coverage", (0.3, 20, 200, 200, 0.95), [0, 0.9473720512703, 0.9752179237945, 0.9752179237945]),
]
# fmt: on


@pytest.mark.parametrize(
    ("engine", "name", "arguments", "right"),
    [
        pytest.param(engine, name, arguments, right, id=f"{engine}-{name}-{arguments}")
        for name, arguments, right in HARD
        for engine in lookup(name).recipes
    ],
)
def test_a_hard_case_has_nine_digits(ask, engine, name, arguments, right):
    error = 0 if Count() in lookup(name).outputs.values() else 1e-9
    assert ask(engine, name, *arguments) == pytest.approx(right, rel=error, abs=0)


def test_a_subnormal_q_is_an_error_and_not_a_guess(ask):
    with pytest.raises(ArithmeticError, match="subnormal"):
        ask("r", "betabinom_quantile", 5e-324, 8785788, 1001, 1001)
