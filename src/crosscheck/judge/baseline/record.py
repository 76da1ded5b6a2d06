"""The record: a line of JSON for each subject and implementation, whose `data` holds its cases and outcomes.

Lines are sorted and rewritten only when their subject changes, so version control can merge the file.
`data` is base64 of xz of little-endian columns, in the order that `pack` gives.
"""

import base64
import io
import json
import lzma
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from crosscheck.errors import InputError
from crosscheck.judge.baseline.implementation import Implementation
from crosscheck.judge.origins import inputs
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Column
from crosscheck.model.columns import holds_samples, sizes
from crosscheck.model.regimes import REGIMES
from crosscheck.model.sample import sample_column
from crosscheck.stored import NewerFormatError, check_not_newer

FORMAT = 2
MOST_BYTES = 2**28

_NO_DIGITS = 255
_NAMES = ("quantity", "engine", "invariant")

Key = tuple[Subject, Implementation]


@dataclass(frozen=True)
class Packed:
    """One subject's recorded cases, as they are stored."""

    subject: Subject
    cases: int
    data: str

    def unpack(self) -> Outcomes:
        """Raises InputError if they are damaged."""
        try:
            unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=MOST_BYTES)
            stream = io.BytesIO(unpacker.decompress(base64.b64decode(self.data), MOST_BYTES))
            outcomes = self._columns(stream)
            if not unpacker.eof or stream.read(1) or outcomes.cases["regime"].max() >= len(REGIMES):
                raise ValueError
        except (ValueError, OverflowError, lzma.LZMAError):
            name = f"{self.subject.quantity_name} ({self.subject.engine})"
            raise InputError(f"the answers of {name} are damaged") from None
        return outcomes

    def _columns(self, stream: io.BytesIO) -> Outcomes:
        def column(dtype: str, count: int = self.cases) -> np.ndarray:
            return np.frombuffer(stream.read(count * np.dtype(dtype).itemsize), dtype, count).copy()

        def parameter() -> Column:
            if not column("u1", 1)[0]:
                return column("<f8")
            return sample_column([column("<f8", length) for length in column("<u4").tolist()])

        quantity, invariant = self.subject.quantity, self.subject.invariant_name
        regime, demanded, verdicts, faulty, tenths = (column("u1") for _ in range(5))
        cases = {name: parameter() for name in quantity.names}
        cases |= {"regime": regime + 0.0, "demanded": demanded + 0.0, "fixed": np.zeros(self.cases)}
        got = {name: column("<f8") for name in (("found", "expected") if invariant else quantity.outputs)}
        right = {name: column("<f8") for name in (() if invariant else quantity.outputs)}
        digits = np.where(tenths == _NO_DIGITS, np.nan, tenths / 10)
        return Outcomes(cases, got, right, verdicts.astype(np.int8), digits, faulty.astype(np.int8))


def pack(subject: Subject, outcomes: Outcomes) -> Packed:
    """Right values are kept for failures only, and digits in tenths: the rest would not compress."""
    failed = outcomes.verdicts >= Verdict.UNDECIDED
    tenths = np.nan_to_num(np.floor(10 * outcomes.digits + 1e-9), nan=_NO_DIGITS)
    small = (outcomes.cases["regime"], outcomes.cases["demanded"], outcomes.verdicts, outcomes.faulty, tenths)
    rights = [np.where(failed, right, np.nan) for right in outcomes.right.values()]
    parts = [column.astype("u1").tobytes() for column in small]
    parts += map(_parameter_bytes, inputs(subject.quantity, outcomes).values())
    data = b"".join([*parts, *map(_bytes, (*outcomes.got.values(), *rights))])
    filters = [{"id": lzma.FILTER_LZMA2, "dict_size": 2**20}]
    return Packed(subject, len(outcomes), base64.b64encode(lzma.compress(data, filters=filters)).decode())


def _parameter_bytes(column: Column) -> bytes:
    if not holds_samples(column):
        return b"\0" + _bytes(column)
    return b"".join([b"\1", sizes(column).astype("<u4").tobytes(), *(_bytes(each.values) for each in column)])


def _bytes(column: Column) -> bytes:
    return np.where(np.isnan(column), np.nan, column).astype("<f8").tobytes()  # a NaN's sign is chance


def parse(text: str) -> dict[Key, Packed]:
    """Raises InputError unless the text is a record."""
    record = {}
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if not line.strip():
                continue
            fields = json.loads(line)
            check_not_newer(fields["format"], FORMAT, "it")
            if fields["format"] != FORMAT:
                raise ValueError
            subject = Subject(*(str(fields[name]) for name in _NAMES))
            key = subject, Implementation.from_fields(fields)
            record[key] = Packed(subject, int(fields["cases"]), str(fields["data"]))
        except NewerFormatError:
            raise
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise InputError(f"line {number} is damaged, or is left from a merge") from None
    return record


def text_of(record: Mapping[Key, Packed]) -> str:
    lines = []
    for (subject, implementation), packed in sorted(record.items()):
        names = dict(
            zip(_NAMES, (subject.quantity_name, subject.engine, subject.invariant_name), strict=True)
        )
        names |= implementation.fields()
        lines.append(json.dumps({"format": FORMAT, **names, "cases": packed.cases, "data": packed.data}))
    return "".join(f"{line}\n" for line in lines)
