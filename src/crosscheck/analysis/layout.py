"""Which of a table's columns hold the groups, and the outcomes or the counts."""

from dataclasses import dataclass

from crosscheck.analysis.data import MOST_GROUPS
from crosscheck.errors import InputError
from crosscheck.tables import Table
from crosscheck.tables.header import key
from crosscheck.tables.numbers import is_number, quoted, readings

GROUP = ("group", "variant", "arm", "variation", "treatment", "version", "condition", "bucket", "test_group")
OUTCOME = ("outcome", "y", "converted", "success", "conversion", "result", "response", "event", "clicked")
SUCCESSES = ("successes", "k", "conversions", "events", "hits", "clicks", "signups", "responders")
TRIALS = ("trials", "n", "total", "visitors", "users", "visits", "sessions", "impressions", "sample_size")
FAILURES = ("failures", "misses")
FREQUENCY = ("count", "freq", "frequency", "counts", "cnt", "count(*)", "_freq_")

WORDS = (("no", "yes"), ("false", "true"), ("n", "y"), ("f", "t"), ("failure", "success"), ("nein", "ja"),
         ("falsch", "wahr"), ("nem", "igen"))  # fmt: skip
_MEANINGS = {word: float(meaning) for pair in WORDS for meaning, word in enumerate(pair)}


@dataclass(frozen=True)
class Choices:
    """What the user said about a table. Whatever is left open is worked out from its header."""

    group: str | None = None
    outcome: str | None = None
    successes: str | None = None
    trials: str | None = None
    success: str | None = None
    """The label that counts as a success, where the outcomes are other words than yes and no."""
    pool: bool = False
    drop_missing: bool = False
    frequency: str | None = None
    """The column that says how many trials a row of outcomes stands for, or "1"."""

    def expected_names(self) -> list[str]:
        named = [
            name for name in (self.group, self.outcome, self.successes, self.trials, self.frequency) if name
        ]
        return [*named, *GROUP, *OUTCOME, *SUCCESSES, *TRIALS, *FAILURES]


@dataclass(frozen=True)
class Layout:
    """`main` holds successes if `trials` or `failures` is set, and otherwise outcomes."""

    main: int
    group: int | None
    trials: int | None = None
    failures: int | None = None
    frequency: int | None = None


def meaning(cell: str) -> float | None:
    """1 for a success, 0 for a failure, NaN for a missing outcome, None for anything else."""
    if not cell:
        return float("nan")
    values = list(readings(cell).values()) or [_MEANINGS.get(cell.casefold(), -1.0)]
    return values[0] if values[0] in (0, 1) or values[0] != values[0] else None


def find_layout(table: Table, choices: Choices) -> Layout:
    if (choices.outcome or choices.frequency) and (choices.successes or choices.trials):
        raise InputError(
            "give --outcome and --frequency for outcomes, or --successes and --trials for counts, not both"
        )
    if choices.group and choices.pool:
        raise InputError("give --group or --pool, not both")
    if choices.outcome:
        return _of_outcomes(table, choices, table.require(choices.outcome))
    if choices.frequency:
        known = _known(table, OUTCOME, "--outcome")
        return _of_outcomes(table, choices, _only_binary_column(table, choices) if known is None else known)

    trials = table.require(choices.trials) if choices.trials else None
    main = table.require(choices.successes) if choices.successes else _known(table, SUCCESSES, "--successes")
    named_as_counts = main is not None or trials is not None
    main = _known(table, OUTCOME, "--outcome") if main is None else main
    failures = _known(table, FAILURES, "--trials") if trials is None else None
    if trials is None and failures is None:
        trials = _known(table, TRIALS, "--trials")
    if main is None:
        main = _only_binary_column(table, choices)
    binary = choices.success is not None or _is_binary(table, main)
    beside = next(
        (c for c in (trials, failures, _known(table, FREQUENCY, "--frequency")) if c is not None), None
    )
    group = _group(table, choices, {main, beside})
    if (trials is not None or failures is not None) and (named_as_counts or not binary):
        return Layout(main, group, trials, failures)
    if beside is None:
        if choices.successes or (named_as_counts and not binary):
            raise InputError(f"{table.path} has no column trials; name it with --trials; {table.describe()}")
        return _of_outcomes(table, choices, main)
    if binary and _is_cross_table(table, main, group):
        return Layout(main, group, frequency=beside)
    outcome, other = quoted(table.label(main)), quoted(table.label(beside))
    raise InputError(
        f"{table.path} may hold outcomes or counts; give --frequency 1 for one row per trial, "
        f"--frequency {other} if each row stands for that many, or --successes {outcome} --trials {other}"
    )


def _of_outcomes(table: Table, choices: Choices, main: int) -> Layout:
    """A table of frequencies must not be taken for a handful of trials."""
    if choices.frequency:
        frequency = None if choices.frequency == "1" else table.require(choices.frequency)
        return Layout(main, _group(table, choices, {main, frequency}), frequency=frequency)
    group = _group(table, choices, {main})
    suspect = _known(table, FREQUENCY, "--frequency")
    if len(table) <= 2 * MOST_GROUPS and _is_cross_table(table, main, group):
        if suspect not in (None, main, group):
            return Layout(main, group, frequency=suspect)
        others = (column for column in range(len(table.names)) if column not in (main, group))
        suspect = next((c for c in others if table.numbers(c, whole=True)[0].max() > len(table)), None)
    if suspect is not None and suspect not in (main, group):
        name = quoted(table.label(suspect))
        raise InputError(
            f"{table.path}: give --frequency {name} if each row stands for that many trials, "
            "or --frequency 1 if it is one trial"
        )
    return Layout(main, group)


def _known(table: Table, names: tuple[str, ...], option: str) -> int | None:
    """The column with the kind's own name, or else the only one with another usual name."""
    found = [index for index, name in enumerate(table.names) if key(name) in names]
    found = [index for index in found if key(table.names[index]) == names[0]] or found
    if len(found) > 1:
        rivals = " and ".join(quoted(table.names[index]) for index in found)
        raise InputError(f"{table.path} has the columns {rivals}; choose one with {option}")
    return found[0] if found else None


def _is_binary(table: Table, column: int) -> bool:
    return all(meaning(cell) is not None for cell in set(table.texts(column)))


def _only_binary_column(table: Table, choices: Choices) -> int:
    if len(table.names) == 1:
        return 0
    taken = table.require(choices.group) if choices.group else _known(table, GROUP, "--group")
    found = [
        column
        for column in range(len(table.names))
        if column != taken and any(table.texts(column)) and _is_binary(table, column)
    ]
    if len(found) != 1 or (found == [0] and not table.names[0] and any(table.names)):  # or a row index
        raise InputError(
            f"{table.path}: name the column of outcomes with --outcome, or those of counts with "
            f"--successes and --trials; {table.describe()}"
        )
    return found[0]


def _is_cross_table(table: Table, main: int, group: int | None) -> bool:
    """Whether each group has one row of successes and one of failures, as R's table() gives them."""
    labels = [""] * len(table) if group is None else table.texts(group)
    pairs = set(zip(labels, table.texts(main), strict=True))
    return len(pairs) == len(table) == 2 * len(set(labels))


def _group(table: Table, choices: Choices, taken: set[int | None]) -> int | None:
    if choices.pool:
        return None
    if choices.group:
        return table.require(choices.group)
    if (known := _known(table, GROUP, "--group")) is not None and known not in taken:
        return known
    found = []
    for column in set(range(len(table.names))) - taken:
        texts = table.texts(column)
        labels = set(texts) - {""}
        one_each = len(labels) == len(texts) and len(taken - {None}) == 1  # ids of single trials
        worded = 1 < len(labels) <= MOST_GROUPS and not any(is_number(t) or t[0].isdigit() for t in labels)
        if worded and not one_each and "" not in texts:
            found.append(column)
    if len(found) > 1:
        rivals = " or ".join(quoted(table.label(column)) for column in sorted(found))
        raise InputError(f"{table.path} could be grouped by {rivals}; choose with --group, or give --pool")
    return found[0] if found else None
