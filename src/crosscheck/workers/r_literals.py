"""Text and numbers as R code, on one line and in ASCII, that gives back the same value in any locale."""

import math
import re
import sys
from decimal import Decimal

_ESCAPED = re.compile(r'[^ -~]|["\\]')
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\0": ""}  # R cannot hold a NUL
_LONGEST_WITH_ESCAPES = 9_000  # R's parser refuses 10,000 characters in a string that has a \U


def r_string(text: str) -> str:
    if len(text) > _LONGEST_WITH_ESCAPES:
        starts = range(0, len(text), _LONGEST_WITH_ESCAPES)
        return f"paste0({', '.join(r_string(text[at : at + _LONGEST_WITH_ESCAPES]) for at in starts)})"
    escape = "\\U{{{:x}}}"
    if re.search("[\udc80-\udcff]", text):  # a file's name that is not UTF-8, so R gets its bytes
        text, escape = text.encode(errors="surrogateescape").decode("latin-1"), "\\x{:02x}"
    return f'"{_ESCAPED.sub(lambda found: _ESCAPES.get(found[0], escape.format(ord(found[0]))), text)}"'


def r_number(number: float) -> str:
    """R's parser does not always round a decimal to the nearest double, but its division does."""
    if not math.isfinite(number):
        return "NaN" if number != number else "Inf" if number > 0 else "-Inf"
    short = Decimal(repr(number))
    if abs(number) < 1e15 and len(short.as_tuple().digits) <= 15 and short == Decimal(number):
        return f"{short:f}".removesuffix(".0")
    places = -int(short.as_tuple().exponent)
    if 0 < places <= 15 and len(short.as_tuple().digits) <= 15:
        return f"{short.scaleb(places):f}/{10**places}"
    if abs(number) < sys.float_info.min:
        return f"{int(math.ldexp(number, 1074))} * 2^-1074"
    return re.sub(r"\.?0*p", "p", number.hex())
