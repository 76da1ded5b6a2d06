"""Invariants of the Beta, binomial and beta-binomial distributions."""

from functools import partial

import numpy as np

from crosscheck.model.claims import AcceptedInterval, Relation, at_most
from crosscheck.model.columns import Cases
from crosscheck.model.invariant import Ask, Invariant, one

LONGEST_SUM = 10_000


def _flat(ask: Ask, c: Cases) -> list[Relation]:
    return [Relation(ask("betabinom_pmf", **c)["value"], AcceptedInterval.exact(1 / (c["n"] + 1)))]


def _masses(quantity: str, ask: Ask, c: Cases) -> list[Relation]:
    lengths = c["n"].astype(int) + 1
    starts = np.cumsum(lengths) - lengths
    every = {name: np.repeat(column, lengths) for name, column in c.items()}
    every["k"] = np.arange(lengths.sum(), dtype=np.float64) - np.repeat(starts, lengths)
    return [Relation(ask(quantity, **every)["value"].sums(starts), one(c))]


def _summable(c: Cases) -> Cases:
    return c | {"k": 0 * c["k"], "n": c["n"] % (LONGEST_SUM + 1)}


def _mirror(c: Cases) -> Cases:
    """Successes and failures exchanged."""
    mirrored = c | ({"a": c["b"], "b": c["a"]} if "a" in c else {})
    mirrored |= {name: 1 - c[name] for name in ("x", "p") if name in c}
    return mirrored | ({"k": c["n"] - c["k"]} if "k" in c else {})


def _mirrorable(c: Cases) -> Cases:
    """1 - (1 - x) is a nearby number whose complement is exact."""
    return c | {name: 1 - (1 - c[name]) for name in ("x", "p") if name in c}


def _reflection(quantity: str, partner: str, ask: Ask, c: Cases) -> list[Relation]:
    off_poles = (c["x"] > 0) & (c["x"] < 1) if quantity == "beta_pdf" else np.array(True)
    return [Relation(ask(quantity, **c)["value"].where(off_poles), ask(partner, **_mirror(c))["value"])]


def _quantile_reflection(ask: Ask, c: Cases) -> list[Relation]:
    mirrored = ask("beta_quantile", p=c["p"], a=c["b"], b=c["a"])["value"]
    return [Relation(ask("beta_upper_quantile", **c)["value"] + mirrored, one(c))]


def _identity(ask: Ask, c: Cases) -> list[Relation]:
    beta = ask("beta_cdf", x=c["p"], a=c["k"] + 1, b=c["n"] - c["k"])["value"]
    return [Relation(ask("binom_sf", **c)["value"], beta)]


def _below_n(c: Cases) -> Cases:
    n = np.maximum(c["n"], 1)
    return c | {"n": n, "k": np.minimum(c["k"], n - 1)}


def _variance_parts(ask: Ask, c: Cases) -> list[Relation]:
    got = ask("betabinom_moments", **c)
    return [Relation(got["variance"], got["sampling_variance"] + got["parameter_variance"])]


def _overdispersion(ask: Ask, c: Cases) -> list[Relation]:
    plug_in = c["n"] * c["a"] * c["b"] / (c["a"] + c["b"]) ** 2
    return [at_most(AcceptedInterval.exact(plug_in), ask("betabinom_moments", **c)["variance"])]


_PARTNERS = {
    "beta_pdf": "beta_pdf",
    "beta_cdf": "beta_sf",
    "binom_pmf": "binom_pmf",
    "betabinom_pmf": "betabinom_pmf",
}
_REFLECTION = "exchanging successes and failures mirrors the answer"

# fmt: off
INVARIANTS = (
    Invariant("flat_prior_predictive", "betabinom_pmf",
              "under a flat prior each count has probability 1/(n + 1), so 1/16 at n = 15", _flat,
              suit=lambda c: c | dict.fromkeys("ab", np.ones_like(c["n"])),
              examples=[{"k": k, "n": 15, "a": 1, "b": 1} for k in range(16)]),
    *(Invariant("masses_sum_to_one", name, "the masses of 0 to n sum to 1", partial(_masses, name),
                suit=_summable, share=0.05)
      for name in ("binom_pmf", "betabinom_pmf")),
    *(Invariant("reflection", name, _REFLECTION, partial(_reflection, name, partner), suit=_mirrorable)
      for name, partner in _PARTNERS.items()),
    Invariant("reflection", "beta_upper_quantile", _REFLECTION, _quantile_reflection),
    Invariant("binomial_beta_identity", "binom_sf", "P(K > k) is the cdf of Beta(k + 1, n - k) at p",
              _identity, suit=_below_n),
    Invariant("variance_is_sum_of_parts", "betabinom_moments",
              "predictive variance is sampling variance plus parameter variance", _variance_parts),
    Invariant("variance_at_least_plug_in", "betabinom_moments",
              "predictive variance is at least the binomial's at the mean rate", _overdispersion),
)
# fmt: on
