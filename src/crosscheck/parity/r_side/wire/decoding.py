"""R's bytes as values."""

import struct
from typing import Any

import numpy as np

from crosscheck.parity.r_side.wire.codes import (
    ATTRIBUTES,
    DOUBLE,
    HEADER,
    LIST,
    LOGICAL,
    NA_INTEGER,
    NA_LOW_WORD,
    NULL,
    PAIR,
    REFERENCE,
    TEXT,
)
from crosscheck.parity.values.forms import Atomic, Floats, Labels, Opaque, Record, Value
from crosscheck.parity.values.times import times_from

_bits_at = struct.Struct("=Q").unpack_from
_int_at = struct.Struct("=i").unpack_from


def decode(data: bytes) -> Any:
    """The first item of the list that bridge.R sent. It sends only plain vectors and lists."""
    return _Reader(data).value()


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, len(HEADER) + 8
        self.symbols: list[str | None] = []

    def integer(self) -> int:
        self.at += 4
        return _int_at(self.data, self.at - 4)[0]

    def string(self) -> str | None:
        self.at += 4
        if (size := self.integer()) < 0:
            return None
        self.at += size
        return self.data[self.at - size : self.at].decode(errors="surrogateescape")

    def value(self) -> Value:
        flags = self.integer()
        if (code := flags & 255) == NULL:
            return None
        size = self.integer()
        value: Atomic | Record
        if code == DOUBLE:
            value = Atomic("number", self.doubles(size))
        elif code == LIST:
            value = Record([self.value() for _ in range(size)])
        elif code == TEXT:
            value = Atomic("text", [self.string() for _ in range(size)])
        else:
            whole = struct.unpack_from(f"={size}i", self.data, self.at)
            self.at += 4 * size
            kind = bool if code == LOGICAL else int
            items = [None if item == NA_INTEGER else kind(item) for item in whole]
            value = Atomic("logical" if code == LOGICAL else "number", items)
        return _dressed(value, self.attributes()) if flags & ATTRIBUTES else value

    def doubles(self, size: int) -> Floats | list[float | None]:
        start, self.at = self.at, self.at + 8 * size
        if size >= Floats.SHORTEST:
            array = np.frombuffer(self.data, float, size, start)
            if not np.isnan(array).any():
                return Floats(array)
        items = list(struct.unpack_from(f"={size}d", self.data, start))
        for index, item in enumerate(items):
            if item != item and _bits_at(self.data, start + 8 * index)[0] & 0xFFFF_FFFF == NA_LOW_WORD:
                items[index] = None
        return items

    def attributes(self) -> dict[str | None, Any]:
        found = {}
        while self.integer() & 255 == PAIR:
            flags = self.integer()
            if flags & 255 != REFERENCE:
                self.symbols.append(self.string())
            name = self.symbols[(flags >> 8) - 1 if flags & 255 == REFERENCE else -1]
            found[name] = self.value()
        return found


def _dressed(value: Atomic | Record, extras: dict[str | None, Any]) -> Value:
    if "opaque" in extras:
        return Opaque(extras["opaque"].items[0])
    value.names = _labels(extras.get("names"))
    if isinstance(value, Record):
        if "rows" in extras:
            value.rows, value.row_names = extras["rows"].items[0], _labels(extras.get("labels"))
        return value
    value.levels, value.ordered = _labels(extras.get("choices")), "ordered" in extras
    if "time" in extras:
        kind, value.unit = extras["time"].items
        value.kind, value.items = kind, times_from(value.items, kind, value.unit)
    if "dim" in extras:
        value.dim = extras["dim"].items
    if "dimnames" in extras:
        value.dimnames = [_labels(side) for side in extras["dimnames"].items]
    return value


def _labels(vector: Atomic | None) -> Labels:
    return None if vector is None else ["<NA>" if item is None else item for item in vector.items]
