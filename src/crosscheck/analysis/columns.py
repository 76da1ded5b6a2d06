"""What a table's column is called and what it holds, as far as that tells its part."""

from functools import cached_property
from itertools import islice

import numpy as np

from crosscheck.analysis import headings
from crosscheck.tables import Table
from crosscheck.tables.grid import UNCOMPUTED
from crosscheck.tables.header import key
from crosscheck.tables.numbers import SAMPLE, is_number, readings


class TableColumn:
    def __init__(self, table: Table, index: int) -> None:
        self._table, self.index = table, index
        self.name = key(table.names[index])
        self.words = {self.name, *self.name.split("_")}
        self.cells = table.texts(index)

    @cached_property
    def labels(self) -> list[str]:
        """Its different cells; where there are very many, those of the first rows."""
        first = dict.fromkeys(self.cells[: 10 * SAMPLE])
        return list(filter(None, first if len(first) > SAMPLE + 1 else dict.fromkeys(self.cells)))

    @cached_property
    def values(self) -> np.ndarray:
        return self._table.numbers(self.index, whole=True)[0]

    @cached_property
    def binary(self) -> bool:
        """Whether it holds outcomes, but for a few slips and for totals."""
        if len(self.labels) > SAMPLE:
            return False
        odd = {label for label in self.labels if label != UNCOMPUTED and headings.meaning(label) is None}
        rows = (index for index, cell in enumerate(self.cells) if cell in odd)
        slips = (i for i in rows if not any(map(headings.TOTAL.fullmatch, self._table.row(i))))
        allowed = min(len(self.cells) // 4, 10)
        found = [self.cells[index] for index in islice(slips, allowed + 1)]
        return (
            len(odd) < max(len(self.labels), 1) and len(found) <= allowed and not any(map(is_number, found))
        )

    @cached_property
    def whole(self) -> bool:
        """Whether it holds counts, but for a few slips."""
        sample = list(islice(filter(None, self.cells), SAMPLE))
        fit = [any(v >= 0 and v.is_integer() for v in readings(cell).values()) for cell in sample]
        return not headings.SHARE.search(self.name) and (UNCOMPUTED in sample or 4 * sum(fit) >= 3 * len(fit))

    @property
    def worded(self) -> bool:
        """Whether every row has a label that is neither a number nor a date."""
        return "" not in self.cells and not any(
            label[0].isdigit() or is_number(label) for label in self.labels
        )

    @cached_property
    def unique(self) -> bool:
        """Whether nearly every row has a label of its own."""
        return len(self.labels if len(self.labels) <= SAMPLE else set(self.cells)) > 0.9 * len(self.cells)

    @property
    def row_number(self) -> bool:
        """As pandas and R put before the named columns."""
        return self.index == 0 and self.name in ("", "unnamed:_0") and any(self._table.names) and self.whole

    @property
    def incidental(self) -> bool:
        """Whether it says who or when, and so neither counts nor is an outcome."""
        patterns = (headings.PERSON, headings.ID, headings.TIME)
        return self.row_number or any(pattern.fullmatch(self.name) for pattern in patterns)

    @property
    def has_control(self) -> bool:
        return any(label.casefold() in headings.CONTROL for label in self.labels[:SAMPLE])


def combinations(*columns: TableColumn) -> int:
    """How many different rows these columns have."""
    return len(set(zip(*(column.cells for column in columns), strict=True))) or 1
