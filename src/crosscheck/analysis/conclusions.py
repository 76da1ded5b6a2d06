"""The result in sentences, and whether it hangs on the prior."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from crosscheck.analysis.data import Group
from crosscheck.analysis.figures import WIDE, Figure
from crosscheck.analysis.request import Prior, percent
from crosscheck.analysis.results import Results
from crosscheck.model.columns import plain

SHIFT = 3
"""An estimate hangs on the prior if an end of its interval moves by more than 1/SHIFT of the width."""


@dataclass(frozen=True)
class Sensitivity:
    hangs_on_prior: bool | None
    """None where there is one prior only, or a figure is undecided."""
    text: str


def counts_phrase(group: Group) -> str:
    successes = "success" if group.successes == 1 else "successes"
    return f"{group.successes:,} {successes} in {group.trials:,} trial{'' if group.trials == 1 else 's'}"


def sentence(results: Results, prior: Prior) -> str:
    control, *others = results.data.groups
    least = results.request.digits
    if not others:
        parts = [
            f"With {prior.phrase} and {counts_phrase(control)}, the posterior mean of the rate is "
            f"{_estimate(results, control, prior, first=True)}."
        ]
    else:
        estimates = [
            f"{_estimate(results, group, prior, first=group is control)} for {group.name}"
            for group in results.data.groups
        ]
        seen = [f"{counts_phrase(group)} for {group.name}" for group in results.data.groups]
        parts = [
            f"With {prior.phrase} for each group, and {_listed(seen)}, the posterior mean rate is "
            f"{_listed(estimates)}."
        ]
    for group in others:
        row = results.one("comparison", group, prior)
        parts.append(
            f"The probability that {group.name} has a higher rate than {control.name} is "
            f"{row['prob_b_beats_a'].show(least)}, with an expected difference of "
            f"{row['mean_difference'].show(least)}."
        )
    for row in results.rows("above", prior=prior.label):
        claim = _exceeds(row["group"], row["threshold"])
        parts.append(f"The probability that {claim} is {row['probability'].show(least)}.")
    return " ".join(parts)


def sensitivity(results: Results) -> Sensitivity:
    if len(results.request.priors) < 2:
        return Sensitivity(None, "")
    findings = [*_shifted_estimates(results), *_changed_decisions(results)]
    if causes := [finding for finding in findings if finding]:
        return Sensitivity(True, f"The conclusion hangs on the prior: {'; '.join(causes)}.")
    if None in findings:
        return Sensitivity(None, "Whether the conclusion hangs on the prior is undecided.")
    decided = results.tables["above"] or results.tables["comparison"]
    also = f", and they agree on what is {percent(_certainty(results))} probable" if decided else ""
    return Sensitivity(
        False,
        "The conclusion holds under all these priors: they move no end of a credible interval by more than "
        f"a third of its width{also}.",
    )


def _estimate(results: Results, group: Group, prior: Prior, *, first: bool) -> str:
    digits, row = results.digits(group), results.credible(group, prior)
    kind = f"{percent(row['level'])} equal-tailed credible interval " if first else ""
    mean = results.one("posterior", group, prior)["mean"]
    return f"{mean.show(digits)} ({kind}{row['lower'].show(digits)} to {row['upper'].show(digits)})"


def _exceeds(group: str, threshold: float) -> str:
    return f"the rate{f' of {group}' if group else ''} exceeds {plain(threshold)}"


def _listed(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]])


def _certainty(results: Results) -> float:
    return max(results.request.levels[0], 1 - results.request.levels[0])


def _shifted_estimates(results: Results) -> Iterator[str | None]:
    """A cause for each group whose interval moves; None if that cannot be told."""
    priors = results.request.priors
    for group in results.data.groups:
        rows = {prior: results.credible(group, prior) for prior in priors}
        if any(row[end].absence for row in rows.values() for end in ("lower", "upper")):
            yield None
            continue
        widest = max(WIDE.subtract(row["upper"].value, row["lower"].value) for row in rows.values())
        shifts = {
            (one, other): max(
                abs(rows[one][end].value - rows[other][end].value) for end in ("lower", "upper")
            )
            for index, one in enumerate(priors)
            for other in priors[index + 1 :]
        }
        pair = max(shifts, key=shifts.__getitem__)
        if shifts[pair] * SHIFT > widest:
            estimates = [
                f"{_estimate(results, group, prior, first=False)} with {prior.label}" for prior in pair
            ]
            whose = f" of {group.name}" if group.name else ""
            yield f"the posterior mean{whose} is {' but '.join(estimates)}"


def _changed_decisions(results: Results) -> Iterator[str | None]:
    """A cause for each claim that one prior makes probable at the level, and another does not."""
    claims: dict[str, dict[str, Figure]] = {}
    for row in results.tables["above"]:
        claims.setdefault(_exceeds(row["group"], row["threshold"]), {})[row["prior"]] = row["probability"]
    for row in results.tables["comparison"]:
        claims.setdefault(f"{row['group']} beats {row['versus']}", {})[row["prior"]] = row["prob_b_beats_a"]
    sure = Decimal(repr(_certainty(results)))
    for claim, figures in claims.items():
        if any(figure.absence for figure in figures.values()):
            yield None
            continue
        least, *_, most = sorted(figures, key=lambda label: figures[label].value)
        low, high = figures[least].value, figures[most].value
        if low < sure <= high or low <= 1 - sure < high:
            shown = (f"{figures[label].show(results.request.digits)} with {label}" for label in (most, least))
            yield f"the probability that {claim} is {' but '.join(shown)}"
