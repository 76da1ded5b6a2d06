"""What a column is called and what it holds, as far as that tells its part."""

import re
from functools import cached_property
from itertools import islice

from crosscheck.analysis.data import CONTROL, MOST_GROUPS
from crosscheck.tables import Table
from crosscheck.tables.grid import UNCOMPUTED
from crosscheck.tables.header import key
from crosscheck.tables.numbers import SAMPLE, is_number, readings

# A plain name leaves no doubt about a column's part. Beside another name, a like column is a rival.
PLAIN_GROUP = {"group", "variant", "arm", "variation", "treatment", "test_group"}
GROUP = PLAIN_GROUP | {"version", "condition", "bucket"}
PLAIN_RESULT = {"outcome", "y", "yes", "converted", "success", "successes", "k", "conversions", "responders"}
SUCCESSES = {"successes", "k", "conversions", "events", "hits", "clicks", "signups", "responders"}
RESULT = PLAIN_RESULT | SUCCESSES | {"conversion", "result", "response", "event", "clicked"}
RESULT_WORDS = RESULT | {"bought", "purchased", "purchases", "orders", "subscribed", "retained"}
TRIALS = {"trials", "n", "total", "visitors", "users", "visits", "sessions", "impressions", "sample_size"}
FREQUENCY = {"count", "freq", "frequency", "counts", "cnt", "count(*)", "_freq_"}
FAILURES = {"failures", "misses"}
NAMES = GROUP | RESULT | TRIALS | FREQUENCY | FAILURES

PERSON = re.compile(r"(user|visit(or)?|session|customer|subject|patient|participant|trial)_?(id)?")
ID = re.compile(r"(.+_)?(uu)?id")
TIME = re.compile(r"(.+_)?(year|month|week|day|date|hour|time|timestamp|age)")
SHARE = re.compile(r"rate|ratio|pct|percent|%")
TOTAL = re.compile(
    r"(?i)((.+ )?(sub-?|grand)?totals?|(all|total)( .+)?|sum|overall|average|mean"
    r"|(ins)?gesamt(ergebnis)?|summe|összesen):?"
)
YES_FOR_NO = {"no": "yes", "false": "true", "n": "y", "f": "t", "failure": "success"}
YES_FOR_NO |= {"nein": "ja", "falsch": "wahr", "nem": "igen"}
_MEANINGS = dict.fromkeys(YES_FOR_NO, 0.0) | dict.fromkeys(YES_FOR_NO.values(), 1.0)
_MOST_SLIPS = 10


def meaning(cell: str) -> float | None:
    """1 for a success, 0 for a failure, NaN for a missing outcome, None for anything else."""
    value = next(iter(readings(cell or "NA").values()), _MEANINGS.get(cell.casefold()))
    return value if value in (0, 1) or value != value else None


class TableColumn:
    """Only the cells that a question needs are looked at: a table may have millions."""

    def __init__(self, table: Table, index: int) -> None:
        self._table, self.index, self.label = table, index, table.label(index)
        self.name = name = key(table.names[index])
        self.words = {name, *name.split("_")}
        self.head = table.texts(index, 10 * SAMPLE)
        self.unique = len(set(self.head)) > 0.9 * len(self.head)
        self.row_number = index == 0 and name in ("", "unnamed:_0") and any(table.names) and self.whole
        self.says_who_or_when = self.row_number or any(each.fullmatch(name) for each in (PERSON, ID, TIME))
        telling = set(name.split("_")) - {"num", "number", "of", "unique", "daily", "user"}
        sizes = TRIALS | FREQUENCY | {"people"}
        self.named_as_trials = name in sizes or set() < telling <= sizes

    @cached_property
    def cells(self) -> list[str]:
        return self._table.texts(self.index)

    @cached_property
    def labels(self) -> list[str]:
        """Its different cells; where there are very many, those of the first rows."""
        return list(filter(None, dict.fromkeys(self.head if len(set(self.head)) > SAMPLE else self.cells)))

    @cached_property
    def binary(self) -> bool:
        """Whether it holds outcomes, but for a few slips and a last row with their total."""
        odd = [each for each in self.labels if each != UNCOMPUTED and meaning(each) is None]
        if len(odd) == len(self.labels) > 0 or len(odd) > _MOST_SLIPS:
            return False
        trials = self.cells[:-1] if odd and any(map(TOTAL.fullmatch, self._table.row(-1))) else self.cells
        slips = [cell for cell in trials if cell in odd] if odd else []
        return len(slips) <= min(len(self.cells) // 4, _MOST_SLIPS) and not any(map(is_number, slips))

    @cached_property
    def whole(self) -> bool:
        """Whether it holds counts, but for a few slips."""
        sample = list(islice(filter(None, self.head if any(self.head) else self.cells), SAMPLE))
        fit = [any(v >= 0 and v.is_integer() for v in readings(cell).values()) for cell in sample]
        return not SHARE.search(self.name) and (UNCOMPUTED in sample or 4 * sum(fit) >= 3 * len(fit))

    @property
    def few_labels(self) -> bool:
        return 1 < len(self.labels) <= MOST_GROUPS or (self.labels == [UNCOMPUTED] and self.whole)

    @property
    def worded(self) -> bool:
        """Whether every row has a label that is neither a number nor a date."""
        return not any(each[0].isdigit() or is_number(each) for each in self.labels) and "" not in self.cells

    @property
    def has_control(self) -> bool:
        return any(label.casefold() in CONTROL for label in self.labels)

    def names_failures_of(self, other: "TableColumn") -> bool:
        negated = {f"{no}_{other.name}" for no in ("no", "non", "not")}
        return self.name in FAILURES | negated or YES_FOR_NO.get(self.name) == other.name


def kinds(*columns: TableColumn) -> int:
    """How many different rows these columns have."""
    return len(set(zip(*(column.cells for column in columns), strict=True))) or 1
