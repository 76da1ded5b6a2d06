import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import crosscheck
from crosscheck.errors import InputError
from crosscheck.families import QUANTITIES, lookup
from crosscheck.model.columns import from_rows
from crosscheck.model.regimes import REGIMES

strategies = crosscheck.strategies
PATIENT = settings(max_examples=3000, phases=[Phase.generate])


@pytest.mark.parametrize("regime", REGIMES)
@settings(max_examples=150)
@given(data=st.data())
def test_cases_lie_in_their_regime_in_parameter_order(regime, data):
    quantity = lookup(data.draw(st.sampled_from(list(QUANTITIES))))
    case = data.draw(strategies.cases(quantity.name, regime=regime))
    assert tuple(case) == quantity.names
    assert REGIMES[regime].contains(quantity, from_rows(case, [case]))[0]
    assert all(isinstance(case[p.name], int) == p.whole for p in quantity.parameters)


@given(strategies.counts("production"), strategies.priors("production"))
def test_counts_and_priors_stay_in_range(counts, prior):
    assert 0 <= counts[0] <= counts[1] <= 1e9
    assert all(0.01 <= shape <= 1e4 for shape in prior)


def test_they_shrink_to_a_flat_prior_and_few_trials():
    assert find(strategies.priors(), lambda prior: True) == (1, 1)
    assert find(strategies.counts(), lambda counts: counts[0] >= 3) == (3, 3)


@pytest.mark.parametrize(
    "wanted", [lambda c: c["a"] == 1000, lambda c: c["a"] < 0.1, lambda c: c["b"] > 1e8 and c["p"] < 1e-4]
)
def test_they_reach_round_tiny_and_huge_values(wanted):
    assert wanted(find(strategies.cases("beta_quantile", "production"), wanted, settings=PATIENT))


def test_unknown_names_are_refused():
    with pytest.raises(InputError, match="unknown regime 'big'"):
        strategies.priors("big")
    with pytest.raises(InputError, match="did you mean posterior"):
        strategies.cases("posterio")
