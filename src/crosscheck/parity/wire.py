"""Values in R's own serialization format (native binary, version 2; "Serialization Formats" in R Internals).

A whole batch crosses as one raw vector and keeps every bit, NA's included. Building each object through
rpy2 instead would cost more than most R functions take to run.
"""

import struct
from typing import Any

import numpy as np

from crosscheck.errors import InputError
from crosscheck.parity.times import TIME_KINDS, numbers_from, times_from
from crosscheck.parity.values import Atomic, Floats, Labels, Opaque, Record, Value, clip

_SYMBOL, _PAIR, _STRING, _LOGICAL, _INTEGER, _DOUBLE, _TEXT, _LIST = 1, 2, 9, 10, 13, 14, 16, 19
_NULL, _REFERENCE = 254, 255
_OBJECT, _ATTRIBUTES, _TAG, _UTF8 = 1 << 8, 1 << 9, 1 << 10, 1 << 15
_HEADER = b"B\n" + struct.pack("=3i", 2, 0x040200, 0x020300)
_NA_INTEGER = -(2**31)
_NA_LOW_WORD = 1954  # NA is the NaN that ends in this
_NA_DOUBLE = struct.pack("=Q", 0x7FF0_0000_0000_0000 + _NA_LOW_WORD)
_NAN = struct.pack("=Q", 0x7FF8_0000_0000_0000)
_END = struct.pack("=i", _NULL)
_CLASSES = {
    "date": ["Date"],
    "instant": ["POSIXct", "POSIXt"],
    "duration": ["difftime"],
    "formula": ["formula_text"],
}
_two = struct.Struct("=2i").pack
_double = struct.Struct("=d").pack
_bits_at = struct.Struct("=Q").unpack_from
_int_at = struct.Struct("=i").unpack_from


class NotInRError(InputError):
    """A string that no R session can hold, so that R has no answer to compare."""


def message(*parts: bytes) -> bytes:
    """What `unserialize` reads as a list of these encoded parts."""
    return b"".join((_HEADER, _two(_LIST, len(parts)), *parts))


def encode_list(parts: tuple[bytes, ...] | list[bytes]) -> bytes:
    return b"".join((_two(_LIST, len(parts)), *parts))


def encode(value: Value) -> bytes:
    if value is None:
        return _END
    if isinstance(value, Opaque):
        raise InputError(
            f"cannot pass {value.what} to R; use numbers, strings, dates, lists, dicts with string keys,"
            " arrays or data frames"
        )
    extras: dict[str, bytes] = {}
    if value.names is not None:
        extras["names"] = _strings(value.names)
    if isinstance(value, Record):
        code, body = _LIST, b"".join(map(encode, value.items))
        if value.rows is not None:
            counted = _integers([_NA_INTEGER, -value.rows] if value.rows else [])
            extras["row.names"] = _strings(value.row_names) if value.row_names else counted
            extras["class"] = _strings(["data.frame"])
    elif value.levels is not None:
        codes = {level: code for code, level in enumerate(value.levels, 1)}
        code, body = _INTEGER, _integers([codes.get(item, _NA_INTEGER) for item in value.items])[8:]
        extras["levels"] = _strings(value.levels)
        extras["class"] = _strings(["ordered", "factor"] if value.ordered else ["factor"])
    else:
        code, body = _atoms(value)
        if value.kind in _CLASSES:
            extras["class"] = _strings(_CLASSES[value.kind])
        if value.unit:
            extras["tzone" if value.kind == "instant" else "units"] = _strings([value.unit])
        if value.dim:
            extras["dim"] = _integers(value.dim)
    if not extras:
        return _two(code, len(value.items)) + body
    flags = code | _ATTRIBUTES | (_OBJECT if "class" in extras else 0)
    pairs = (_two(_PAIR | _TAG, _SYMBOL) + _string(name) + extra for name, extra in extras.items())
    return _two(flags, len(value.items)) + body + b"".join(pairs) + _END


def _atoms(vector: Atomic) -> tuple[int, bytes]:
    if vector.kind in ("text", "formula"):
        return _TEXT, b"".join(map(_string, vector.items))
    if vector.kind == "logical":
        return _LOGICAL, _integers([_NA_INTEGER if item is None else item for item in vector.items])[8:]
    if isinstance(vector.items, Floats):
        return _DOUBLE, vector.items.array.tobytes()
    items = (
        numbers_from(vector.items, vector.kind, vector.unit) if vector.kind in TIME_KINDS else vector.items
    )
    # Integers go as doubles, as they do when typed into R: its own integers overflow at 2^31.
    return _DOUBLE, b"".join([_double(x) if type(x) is float and x == x else _odd(x) for x in items])


def _odd(number: Any) -> bytes:
    if number is None:
        return _NA_DOUBLE
    if number != number:
        return _NAN  # whatever its payload, which R might read as NA
    if number.bit_length() > 1023 or float(number) != number:
        raise InputError(
            f"R cannot hold the integer {clip(str(number), 40)} exactly; keep integers within ±2**53,"
            " or pass floats"
        )
    return _double(number)


def _integers(numbers: list[int]) -> bytes:
    return struct.pack(f"={len(numbers) + 2}i", _INTEGER, len(numbers), *numbers)


def _strings(texts: list[str]) -> bytes:
    return _two(_TEXT, len(texts)) + b"".join(map(_string, texts))


def _string(text: str | None) -> bytes:
    if text is None:
        return _two(_STRING, -1)
    try:
        data = text.encode()
    except UnicodeEncodeError:
        raise NotInRError(f"R cannot hold a lone surrogate, as in {clip(repr(text))}") from None
    if 0 in data:
        raise NotInRError(f"R cannot hold a NUL character, as in {clip(repr(text))}")
    return _two(_STRING | _UTF8, len(data)) + data


def decode(data: bytes) -> Any:
    """The first item of the list that bridge.R sent. It sends only plain vectors and lists."""
    return _Reader(data).value()


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, len(_HEADER) + 8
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
        if (code := flags & 255) == _NULL:
            return None
        size = self.integer()
        value: Atomic | Record
        if code == _DOUBLE:
            value = Atomic("number", self.doubles(size))
        elif code == _LIST:
            value = Record([self.value() for _ in range(size)])
        elif code == _TEXT:
            value = Atomic("text", [self.string() for _ in range(size)])
        else:
            whole = struct.unpack_from(f"={size}i", self.data, self.at)
            self.at += 4 * size
            kind = bool if code == _LOGICAL else int
            items = [None if item == _NA_INTEGER else kind(item) for item in whole]
            value = Atomic("logical" if code == _LOGICAL else "number", items)
        return _dressed(value, self.attributes()) if flags & _ATTRIBUTES else value

    def doubles(self, size: int) -> Floats | list[float | None]:
        start, self.at = self.at, self.at + 8 * size
        if size >= Floats.SHORTEST:
            array = np.frombuffer(self.data, float, size, start)
            if not np.isnan(array).any():
                return Floats(array)
        items = list(struct.unpack_from(f"={size}d", self.data, start))
        for index, item in enumerate(items):
            if item != item and _bits_at(self.data, start + 8 * index)[0] & 0xFFFF_FFFF == _NA_LOW_WORD:
                items[index] = None
        return items

    def attributes(self) -> dict[str | None, Any]:
        found = {}
        while self.integer() & 255 == _PAIR:
            flags = self.integer()
            if flags & 255 != _REFERENCE:
                self.symbols.append(self.string())
            name = self.symbols[(flags >> 8) - 1 if flags & 255 == _REFERENCE else -1]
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
