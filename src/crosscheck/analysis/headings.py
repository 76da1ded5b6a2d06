"""What the usual names of columns and labels mean. A plain name leaves no doubt; a possible one does."""

import re

from crosscheck.tables.numbers import readings

PLAIN_GROUP = {"group", "variant", "arm", "variation", "treatment", "test_group"}
GROUP = PLAIN_GROUP | {"version", "condition", "bucket"}
PLAIN_RESULT = {"outcome", "y", "yes", "converted", "success", "successes", "k", "conversions", "responders"}
OUTCOME = {
    "outcome",
    "y",
    "yes",
    "converted",
    "success",
    "conversion",
    "result",
    "response",
    "event",
    "clicked",
}
SUCCESSES = {"successes", "k", "conversions", "events", "hits", "clicks", "signups", "responders"}
RESULT_WORDS = OUTCOME | SUCCESSES | {"bought", "purchased", "purchases", "orders", "subscribed", "retained"}
TRIALS = {"trials", "n", "total", "visitors", "users", "visits", "sessions", "impressions", "sample_size"}
FAILURES = {"failures", "misses"}
FREQUENCY = {"count", "freq", "frequency", "counts", "cnt", "count(*)", "_freq_"}
WEIGHT = {"weight", "weights", "wt"}
ALL = GROUP | OUTCOME | SUCCESSES | TRIALS | FAILURES | FREQUENCY

CONTROL = ("control", "ctrl", "baseline", "placebo", "original", "old", "a")
WORDS = (("no", "yes"), ("false", "true"), ("n", "y"), ("f", "t"), ("failure", "success"), ("nein", "ja"),
         ("falsch", "wahr"), ("nem", "igen"))  # fmt: skip
_MEANINGS = {word: float(meaning) for pair in WORDS for meaning, word in enumerate(pair)}

PERSON = re.compile(r"(user|visit(or)?|session|customer|subject|patient|participant|trial)_?(id)?")
ID = re.compile(r"(.+_)?(uu)?id")
TIME = re.compile(r"(.+_)?(year|month|week|day|date|hour|time|timestamp|age)")
TOTAL = re.compile(
    r"(?i)((.+ )?(sub-?|grand)?totals?|(all|total)( .+)?|sum|overall|average|mean"
    r"|(ins)?gesamt(ergebnis)?|summe|összesen):?"
)
SHARE = re.compile(r"rate|ratio|pct|percent|%")


def counts_trials(name: str) -> bool:
    """Whether a name is that of a number of trials, as num_users is."""
    words = set(name.split("_")) - {"num", "number", "of", "unique", "daily"}
    known = TRIALS | FREQUENCY | {"people"}
    return name in known or (not words.isdisjoint(known) and words <= known | {"user"})


def opposites(name: str) -> set[str]:
    """What the failures may be called beside successes of this name."""
    return (
        FAILURES | {no for no, yes in WORDS if yes == name} | {f"{no}_{name}" for no in ("no", "non", "not")}
    )


def meaning(cell: str) -> float | None:
    """1 for a success, 0 for a failure, NaN for a missing outcome, None for anything else."""
    if not cell:
        return float("nan")
    values = list(readings(cell).values()) or [_MEANINGS.get(cell.casefold(), -1.0)]
    return values[0] if values[0] in (0, 1) or values[0] != values[0] else None
