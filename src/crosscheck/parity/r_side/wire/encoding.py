"""Values as bytes for R."""

import struct
from typing import Any

from crosscheck.errors import InputError
from crosscheck.parity.r_side.wire.codes import (
    ATTRIBUTES,
    DOUBLE,
    HEADER,
    INTEGER,
    LIST,
    LOGICAL,
    NA_INTEGER,
    NA_LOW_WORD,
    NULL,
    OBJECT,
    PAIR,
    STRING,
    SYMBOL,
    TAG,
    TEXT,
    UTF8,
)
from crosscheck.parity.values.forms import Atomic, Floats, Opaque, Record, Value
from crosscheck.parity.values.times import TIME_KINDS, numbers_from
from crosscheck.text import shorten

_NA_DOUBLE = struct.pack("=Q", 0x7FF0_0000_0000_0000 + NA_LOW_WORD)
_NAN = struct.pack("=Q", 0x7FF8_0000_0000_0000)
_END = struct.pack("=i", NULL)
_CLASSES = {
    "date": ["Date"],
    "instant": ["POSIXct", "POSIXt"],
    "duration": ["difftime"],
    "formula": ["formula_text"],
}
_two = struct.Struct("=2i").pack
_double = struct.Struct("=d").pack


class NotInRError(InputError):
    """A string that no R session can hold, so that R has no answer to compare."""


def message(*parts: bytes) -> bytes:
    """What `unserialize` reads as a list of these encoded parts."""
    return b"".join((HEADER, _two(LIST, len(parts)), *parts))


def encode_list(parts: tuple[bytes, ...] | list[bytes]) -> bytes:
    return b"".join((_two(LIST, len(parts)), *parts))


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
        code, body = LIST, b"".join(map(encode, value.items))
        if value.rows is not None:
            counted = _integers([NA_INTEGER, -value.rows] if value.rows else [])
            extras["row.names"] = _strings(value.row_names) if value.row_names else counted
            extras["class"] = _strings(["data.frame"])
    elif value.levels is not None:
        codes = {level: code for code, level in enumerate(value.levels, 1)}
        code, body = INTEGER, _integers([codes.get(item, NA_INTEGER) for item in value.items])[8:]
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
    flags = code | ATTRIBUTES | (OBJECT if "class" in extras else 0)
    pairs = (_two(PAIR | TAG, SYMBOL) + _string(name) + extra for name, extra in extras.items())
    return _two(flags, len(value.items)) + body + b"".join(pairs) + _END


def _atoms(vector: Atomic) -> tuple[int, bytes]:
    if vector.kind in ("text", "formula"):
        return TEXT, b"".join(map(_string, vector.items))
    if vector.kind == "logical":
        return LOGICAL, _integers([NA_INTEGER if item is None else item for item in vector.items])[8:]
    if isinstance(vector.items, Floats):
        return DOUBLE, vector.items.array.tobytes()
    items = (
        numbers_from(vector.items, vector.kind, vector.unit) if vector.kind in TIME_KINDS else vector.items
    )
    # Integers go as doubles, as they do when typed into R: its own integers overflow at 2^31.
    return DOUBLE, b"".join([_double(x) if type(x) is float and x == x else _odd(x) for x in items])


def _odd(number: Any) -> bytes:
    if number is None:
        return _NA_DOUBLE
    if number != number:
        return _NAN  # whatever its payload, which R might read as NA
    if number.bit_length() > 1023 or float(number) != number:
        raise InputError(
            f"R cannot hold the integer {shorten(str(number), 40)} exactly; keep integers within ±2**53,"
            " or pass floats"
        )
    return _double(number)


def _integers(numbers: list[int]) -> bytes:
    return struct.pack(f"={len(numbers) + 2}i", INTEGER, len(numbers), *numbers)


def _strings(texts: list[str]) -> bytes:
    return _two(TEXT, len(texts)) + b"".join(map(_string, texts))


def _string(text: str | None) -> bytes:
    if text is None:
        return _two(STRING, -1)
    try:
        data = text.encode()
    except UnicodeEncodeError:
        raise NotInRError(f"R cannot hold a lone surrogate, as in {shorten(repr(text))}") from None
    if 0 in data:
        raise NotInRError(f"R cannot hold a NUL character, as in {shorten(repr(text))}")
    return _two(STRING | UTF8, len(data)) + data
