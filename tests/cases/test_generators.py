import numpy as np
import pytest
from scipy import special, stats

from crosscheck.cases import fixed, sweep
from crosscheck.cases.mutation import beside, between, mutate
from crosscheck.cases.shrinking import shrink
from crosscheck.families import QUANTITIES, lookup
from crosscheck.model.columns import size
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import CLASSROOM, PRODUCTION, REGIMES
from crosscheck.model.sample_domain import RealSample


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("quantity", QUANTITIES.values(), ids=QUANTITIES)
def test_every_source_stays_in_its_regime(quantity):
    count = 120 if quantity.having(RealSample) else 2000  # samples are drawn one at a time
    for regime in REGIMES.values():
        rng = stream(5)
        first, second = (sweep(quantity, regime, rng, count) for _ in range(2))
        assert size(first) == count
        for cases in (
            first,
            fixed(quantity, regime),
            mutate(quantity, regime, rng, first, count // 4),
            beside(quantity, regime, rng, first),
            between(quantity, regime, first, second),
        ):
            assert size(cases) > count // 20
            assert regime.contains(quantity, cases).all()


def test_a_stream_depends_on_its_seed_and_place_only():
    def drawn(*key):
        return sweep(lookup("beta_cdf"), PRODUCTION, stream(*key), 50)["x"].tolist()

    assert drawn(1, "here") == drawn(1, "here")
    assert drawn(1, "here") != drawn(2, "here") != drawn(2, "there")


@pytest.mark.parametrize("regime", [CLASSROOM, PRODUCTION], ids=lambda regime: regime.name)
def test_most_answers_are_informative_and_some_lie_deep_in_each_tail(regime):
    c = sweep(lookup("beta_cdf"), regime, stream(0), 20_000)
    cdf, sf = special.betainc(c["a"], c["b"], c["x"]), special.betaincc(c["a"], c["b"], c["x"])
    assert np.mean(np.minimum(cdf, sf) > 1e-6) > 0.6
    assert all(np.mean((tail > 1e-100) & (tail < 1e-30)) > 0.005 for tail in (cdf, sf))
    c = sweep(lookup("binom_pmf"), regime, stream(0), 20_000)
    assert np.mean(stats.binom.pmf(c["k"], c["n"], c["p"]) > 1e-12) > 0.7


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("beta_quantile", lambda c: (c["a"] == 1000) & (c["b"] > 1e7)),
        ("beta_cdf", lambda c: (c["a"] == c["b"]) & (c["a"] >= 1e6) & (c["x"] == 0.5)),
        ("beta_cdf", lambda c: (c["x"] == c["a"] / (c["a"] + c["b"])) & (c["a"] > 1e5)),
        ("beta_pdf", lambda c: (c["x"] == 0) & (c["a"] == 1)),
        ("binom_cdf", lambda c: (c["n"] == 1e9) & (c["k"] == 5e8) & (c["p"] == 0.5)),
        ("binom_quantile", lambda c: c["p"] == 1),
        ("posterior", lambda c: c["b"] + c["n"] - c["k"] == 1000),
        ("posterior", lambda c: c["n"] == 0),
        ("clopper_pearson", lambda c: (c["k"] == c["n"]) & (c["n"] > 1e6)),
        ("prob_b_beats_a", lambda c: (c["a1"] == c["a2"]) & (c["b1"] == c["b2"]) & (c["b1"] > 1e4)),
    ],
)
def test_the_patterns_reach_what_random_draws_miss(name, wanted):
    assert wanted(fixed(lookup(name), PRODUCTION, with_fixtures=False)).any()


def test_every_classroom_count_occurs():
    cases = fixed(lookup("binom_pmf"), CLASSROOM)
    assert set(cases["k"]) == set(cases["n"]) == set(range(1001))


def test_fixtures_come_first_and_can_be_left_out():
    quantity = lookup("beta_quantile")
    assert 9120 in fixed(quantity, PRODUCTION)["b"][:10]
    assert 9120 not in fixed(quantity, PRODUCTION, with_fixtures=False)["b"]


def test_shrinking_keeps_what_matters_and_rounds_the_rest():
    quantity = lookup("beta_quantile")
    messy = {"p": 0.3718281, "a": 1037.0, "b": 48211.337}
    simple = shrink(quantity, messy, quantity.admits, lambda c: (c["a"] == 1037) & (c["b"] > 900), 500)
    assert simple == {"p": 0.5, "a": 1037, "b": 1000}


def test_shrinking_stops_at_its_budget():
    quantity, asked = lookup("beta_quantile"), []

    def fails(cases):
        asked.append(size(cases))
        return np.zeros(size(cases), dtype=bool)

    messy = {"p": 0.3718281, "a": 1037.0, "b": 48211.337}
    assert shrink(quantity, messy, quantity.admits, fails, 12) == messy
    assert sum(asked) == 12
