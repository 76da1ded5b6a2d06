"""The gate for a file of posterior draws: the shares of the draws between certified quantiles."""

import time
from importlib.metadata import version

import numpy as np

from crosscheck.families import lookup
from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Case
from crosscheck.model.columns import from_rows, plain
from crosscheck.model.regimes import CLASSROOM, PRODUCTION
from crosscheck.pipeline.report import Answer, Finding, Report
from crosscheck.pipeline.sampling import RandomFault, Sampling, Share
from crosscheck.referee import right
from crosscheck.samplers.checks import counted_check
from crosscheck.samplers.draws_file import Draws
from crosscheck.samplers.mixing import effective_sample_size
from crosscheck.samplers.shares import ALPHA, POWER, accepted_counts, check_alpha, visible_bias
from crosscheck.text import counted

LEAST_EFFECTIVE_DRAWS = 200
_MOST_BLUR = 0.05
_TAILS = (0.005, 0.025, 0.1, 0.25, 0.5, 0.75, 0.9, 0.975, 0.995)
# Lower tails see a shift; central intervals see a wrong spread.
_BANDS = [*((0.0, tail) for tail in _TAILS), (0.25, 0.75), (0.1, 0.9), (0.025, 0.975)]
_CHANCES = np.array([round(high - low, 3) for low, high in _BANDS])
_SUBJECT = Subject("posterior", "draws")


class Posterior:
    """The certified posterior of k successes in n trials under a Beta(a, b) prior."""

    def __init__(self, k: float, n: float, a: float, b: float) -> None:
        self.case: Case = {"k": k, "n": n, "a": a, "b": b, "level": 0.95}
        self.summary = right("posterior", **self.case)
        self.shapes = {"a": a + k, "b": b + (n - k)}
        self.quantiles = {p: float(right("beta_quantile", p=p, **self.shapes)["value"]) for p in _TAILS}
        small = CLASSROOM.contains(lookup("posterior"), from_rows(self.case, [self.case]))[0]
        self.regime = CLASSROOM if small else PRODUCTION


def gate_draws(draws: Draws, posterior: Posterior, *, alpha: float = ALPHA, replay: str = "") -> Report:
    check_alpha(alpha)
    began, each = time.monotonic(), alpha / len(_BANDS)
    pooled = np.concatenate(draws.chains)
    mixing = effective_sample_size(draws.chains, _BANDS)
    shares: list[Share] = []
    bias = None
    if not (obstacle := _obstacle(draws, mixing.draws)):
        shares, bias, blur = _test(draws, posterior, max(mixing.cautious(each), 1), each)
        if blur > _MOST_BLUR and all(share.passed for share in shares):
            shares, bias = [], None
            obstacle = (
                f"too few digits: {blur:.0%} of the draws cannot be told from a quantile of the posterior"
            )

    findings = []
    if failed := [share for share in shares if not share.passed]:
        worst = max(failed, key=lambda share: abs(share.got - share.right) / (share.high - share.low))
        message = f"{worst.got:.1%} of the draws are {worst.event}, where {worst.right:.1%} is right"
        median, lower, upper = np.quantile(pooled, [0.5, 0.025, 0.975])
        got = {"mean": pooled.mean(), "sd": pooled.std(), "median": median, "lower": lower, "upper": upper}
        answer = Answer(
            {name: float(value) for name, value in got.items()}, Verdict.WRONG_VALUE, None, message
        )
        fault = RandomFault(_SUBJECT, answer.verdict, (), posterior.case, posterior.regime)
        texts = {name: value.text for name, value in posterior.summary.items()}
        findings.append(Finding(fault, False, 1, answer, texts, {}, replay, cause=_cause(draws, answer.got)))
    passed = not (obstacle or failed)
    check = counted_check(
        _SUBJECT, posterior.regime, passed=int(passed), failed=len(findings), unanswered=int(not shares)
    )
    versions, seconds = {"python-flint": version("python-flint")}, time.monotonic() - began
    unchecked = [obstacle] if obstacle else []
    chains = counted(len(draws.chains), "chain")
    law = "Beta({}, {})".format(*map(plain, posterior.shapes.values()))
    subject = f"{len(pooled):,} draws of {draws.column} in {chains}, against {law}"
    sampling = Sampling(subject, alpha, len(pooled), len(shares), bias, POWER, shares, mixing.draws)
    return Report(
        "gate", versions, 0, seconds, [check], findings=findings, not_checked=unchecked, sampling=sampling
    )


def _obstacle(draws: Draws, effective: float) -> str | None:
    long_chains = [chain.tobytes() for chain in draws.chains if len(chain) >= 50]
    if len(set(long_chains)) < len(long_chains):
        return "two chains are identical; give each chain its own seed, and each file once"
    if effective >= LEAST_EFFECTIVE_DRAWS:
        return None
    pooled = np.concatenate(draws.chains)
    if pooled.min() == pooled.max():
        cure = "all draws are equal: the sampler is stuck, or too few digits were printed"
    elif len(pooled) > 10 and np.all(np.diff(pooled) >= 0):
        cure = "the draws are sorted; save them in the order in which they were drawn"
    elif len(draws.chains) > 1 and np.var([chain.mean() for chain in draws.chains]) > 0.1 * pooled.var():
        cure = "the chains disagree; run them longer, and leave out the warm-up"
    else:
        cure = "draw more, and leave out the warm-up"
    return f"too few effective draws: {int(effective)}, where {LEAST_EFFECTIVE_DRAWS} are needed; {cure}"


def _test(
    draws: Draws, posterior: Posterior, effective: int, alpha: float
) -> tuple[list[Share], float, float]:
    """The shares, the smallest visible bias, and the largest share that rounding leaves in doubt."""
    pooled = np.concatenate(draws.chains)
    least, most = accepted_counts(_CHANCES, _CHANCES, effective, alpha)
    # A share of more draws than `effective` falls between whole counts, so each end gets one count more.
    lows, highs = np.maximum(least - 1, 0), np.minimum(most + 1, effective)
    shares, blurs = [], []
    for (below, above), chance, low, high in zip(_BANDS, _CHANCES, lows, highs, strict=True):
        left, end = posterior.quantiles.get(below, -np.inf), posterior.quantiles[above]
        surely = np.mean((draws.least > left) & (draws.greatest <= end))
        perhaps = np.mean((draws.greatest > left) & (draws.least <= end))
        got = float(np.mean((pooled > left) & (pooled <= end)))
        passed = bool(perhaps >= low / effective and surely <= high / effective)
        event = f"in the central {100 * chance:g}%" if below else f"below the {100 * above:g}% quantile"
        shares.append(
            Share(event, got, float(chance), float(low / effective), float(high / effective), passed)
        )
        blurs.append(float(perhaps - surely))
    return shares, float(np.max(visible_bias(_CHANCES, lows, highs, effective) + blurs)), max(blurs)


def _cause(draws: Draws, got: dict[str, float]) -> str:
    if "intercept" in draws.column.lower() and not draws.logit:
        return "an intercept is usually in log odds; if this one is, add --logit"
    total = got["mean"] * (1 - got["mean"]) / max(got["sd"] ** 2, 1e-300) - 1
    a, b = (plain(float(f"{total * part:.3g}")) for part in (got["mean"], 1 - got["mean"]))
    return f"the draws have the mean and the spread of Beta({a}, {b}); check the prior and the data"
