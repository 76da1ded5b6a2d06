"""Invariants of the Beta, binomial and beta-binomial distributions."""

from functools import partial

import numpy as np

from crosscheck.model.claims import EPSILON, AcceptedInterval, Claim, at_most
from crosscheck.model.columns import Cases, Column
from crosscheck.model.invariant import Ask, Invariant, one
from crosscheck.model.tolerance import ULPS

LONGEST_SUM = 10_000


def _flat(ask: Ask, c: Cases) -> list[Claim]:
    return [Claim(ask("betabinom_pmf", **c)["value"], AcceptedInterval.exact(1 / (c["n"] + 1)))]


def _masses(quantity: str, ask: Ask, c: Cases) -> list[Claim]:
    lengths = c["n"].astype(int) + 1
    starts = np.cumsum(lengths) - lengths
    every = {name: np.repeat(column, lengths) for name, column in c.items()}
    every["k"] = np.arange(lengths.sum(), dtype=np.float64) - np.repeat(starts, lengths)
    return [Claim(ask(quantity, **every)["value"].sums(starts), one(c))]


def _summable(c: Cases) -> Cases:
    return c | {"k": 0 * c["k"], "n": c["n"] % (LONGEST_SUM + 1)}


def _tails(family: str, ask: Ask, c: Cases) -> list[Claim]:
    return [Claim(ask(f"{family}_cdf", **c)["value"] + ask(f"{family}_sf", **c)["value"], one(c))]


def _mirror(c: Cases) -> Cases:
    """Successes and failures exchanged."""
    mirrored = c | ({"a": c["b"], "b": c["a"]} if "a" in c else {})
    mirrored |= {name: 1 - c[name] for name in ("x", "p") if name in c}
    return mirrored | ({"k": c["n"] - c["k"]} if "k" in c else {})


def _mirrorable(c: Cases) -> Cases:
    """1 - (1 - x) is a nearby number whose complement is exact."""
    return c | {name: 1 - (1 - c[name]) for name in ("x", "p") if name in c}


def _reflection(quantity: str, partner: str, ask: Ask, c: Cases) -> list[Claim]:
    off_poles = (c["x"] > 0) & (c["x"] < 1) if quantity == "beta_pdf" else np.array(True)
    return [Claim(ask(quantity, **c)["value"].where(off_poles), ask(partner, **_mirror(c))["value"])]


def _quantile_reflection(ask: Ask, c: Cases) -> list[Claim]:
    mirrored = ask("beta_quantile", p=c["p"], a=c["b"], b=c["a"])["value"]
    return [Claim(ask("beta_upper_quantile", **c)["value"] + mirrored, one(c))]


def _monotone(quantity: str, name: str, ask: Ask, c: Cases) -> list[Claim]:
    now = c[name]
    later = np.minimum(now + 1, c["n"]) if name == "k" else now + now * (1 - now) / 1024
    first, second = ask(quantity, **c)["value"], ask(quantity, **c | {name: later})["value"]
    falling = quantity.endswith(("_sf", "_upper_quantile"))
    return [at_most(second, first) if falling else at_most(first, second)]


def _movable(p: Column) -> AcceptedInterval:
    return AcceptedInterval(p, p * (1 - ULPS * EPSILON), p * (1 + ULPS * EPSILON))


def _beta_inverse(quantity: str, tail: str, ask: Ask, c: Cases) -> list[Claim]:
    x = ask(quantity, **c)["value"]
    ends = [np.clip(np.nan_to_num(end), 0, 1) for end in (x.low, x.high)]
    masses = [ask(tail, x=end, a=c["a"], b=c["b"])["value"] for end in ends]
    less, more = masses if tail == "beta_cdf" else masses[::-1]
    return [at_most(x, one(c)), at_most(less, _movable(c["p"])), at_most(_movable(c["p"]), more)]


def _count_inverse(family: str, ask: Ask, c: Cases) -> list[Claim]:
    k = ask(f"{family}_quantile", **c)["value"]
    at = np.clip(np.nan_to_num(k.value), 0, c["n"]).round()
    rest = {name: column for name, column in c.items() if name != "q"}
    before, reached = (ask(f"{family}_cdf", k=j, **rest)["value"] for j in (np.maximum(at - 1, 0), at))
    q = _movable(c["q"]).where(~np.isnan(k.low))
    return [Claim(k, AcceptedInterval.exact(at)), at_most(before.where(at > 0), q), at_most(q, reached)]


def _identity(ask: Ask, c: Cases) -> list[Claim]:
    beta = ask("beta_cdf", x=c["p"], a=c["k"] + 1, b=c["n"] - c["k"])["value"]
    return [Claim(ask("binom_sf", **c)["value"], beta)]


def _below_n(c: Cases) -> Cases:
    n = np.maximum(c["n"], 1)
    return c | {"n": n, "k": np.minimum(c["k"], n - 1)}


def _variance_parts(ask: Ask, c: Cases) -> list[Claim]:
    got = ask("betabinom_moments", **c)
    return [Claim(got["variance"], got["sampling_variance"] + got["parameter_variance"])]


def _overdispersion(ask: Ask, c: Cases) -> list[Claim]:
    plug_in = c["n"] * c["a"] * c["b"] / (c["a"] + c["b"]) ** 2
    return [at_most(AcceptedInterval.exact(plug_in), ask("betabinom_moments", **c)["variance"])]


_RISING = {
    "beta_cdf": "x",
    "beta_quantile": "p",
    "binom_cdf": "k",
    "binom_quantile": "q",
    "betabinom_cdf": "k",
}
_FALLING = {"beta_sf": "x", "beta_upper_quantile": "p", "binom_sf": "k", "betabinom_sf": "k"}
_PARTNERS = {
    "beta_pdf": "beta_pdf",
    "beta_cdf": "beta_sf",
    "binom_pmf": "binom_pmf",
    "betabinom_pmf": "betabinom_pmf",
}
_REFLECTION = "exchanging successes and failures mirrors the answer"
_INVERSE = "the distribution function at a quantile gives back its probability"

# fmt: off
INVARIANTS = (
    Invariant("flat_prior_predictive", "betabinom_pmf",
              "under a flat prior each count has probability 1/(n + 1), so 1/16 at n = 15", _flat,
              suit=lambda c: c | dict.fromkeys("ab", np.ones_like(c["n"])),
              examples=[{"k": k, "n": 15, "a": 1, "b": 1} for k in range(16)]),
    *(Invariant("masses_sum_to_one", name, "the masses of 0 to n sum to 1", partial(_masses, name),
                suit=_summable, share=0.05)
      for name in ("binom_pmf", "betabinom_pmf")),
    *(Invariant("cdf_plus_sf", f"{family}_cdf", "cdf + sf = 1", partial(_tails, family))
      for family in ("beta", "binom", "betabinom")),
    *(Invariant("reflection", name, _REFLECTION, partial(_reflection, name, partner), suit=_mirrorable)
      for name, partner in _PARTNERS.items()),
    Invariant("reflection", "beta_upper_quantile", _REFLECTION, _quantile_reflection),
    *(Invariant("monotonicity", name, "tails and quantiles move one way", partial(_monotone, name, along))
      for name, along in (_RISING | _FALLING).items()),
    *(Invariant("quantile_against_cdf", name, _INVERSE, partial(_beta_inverse, name, tail))
      for name, tail in (("beta_quantile", "beta_cdf"), ("beta_upper_quantile", "beta_sf"))),
    *(Invariant("quantile_against_cdf", f"{family}_quantile", _INVERSE, partial(_count_inverse, family))
      for family in ("binom", "betabinom")),
    Invariant("binomial_beta_identity", "binom_sf", "P(K > k) is the cdf of Beta(k + 1, n - k) at p",
              _identity, suit=_below_n),
    Invariant("variance_is_sum_of_parts", "betabinom_moments",
              "predictive variance is sampling variance plus parameter variance", _variance_parts),
    Invariant("variance_at_least_plug_in", "betabinom_moments",
              "predictive variance is at least the binomial's at the mean rate", _overdispersion),
)
# fmt: on
