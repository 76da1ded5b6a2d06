"""The lines that crosscheck and an adapter exchange. docs/gate.md is the reference."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from crosscheck.model.columns import plain, written
from crosscheck.model.sample import Sample
from crosscheck.text import COLOUR_CODE, one_line, shorten

# An unknown quantity. Its arguments suit an adapter that reads three numbers before it looks at the name.
PROBE = "crosscheck_probe 1 1 1"
WRONG_ID = "the adapter replied to the wrong id; reply once to each request, with the request's first word"

MOST_MESSAGE = 10_000  # characters of an error's text; views shorten it as they need
_REPLY = re.compile(rb"\s*=\s*(\d+)(?:\s+(.*))?", re.DOTALL)
_ESCAPE = re.compile(COLOUR_CODE.encode())
_DECIMAL = re.compile(rb"[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|nan|inf|infinity)", re.IGNORECASE)
_HEX = re.compile(rb"[+-]?0x[0-9a-f]+(?:\.[0-9a-f]*)?p[+-]?\d+", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(rb"[+-]?\d+,\d+(?:e[+-]?\d+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Reply:
    """`text` is the adapter's own for a skip or an error, and otherwise says what is wrong with the line."""

    kind: Literal["values", "skip", "error", "garbled", "stray"]
    values: tuple[float, ...] = ()
    text: str = ""


def question(quantity: str, arguments: Sequence[float | Sample]) -> str:
    """A request without its id. A sample is its length and then its values."""
    words = [f"{v.size} {written(v, ' ')}" if isinstance(v, Sample) else str(plain(v)) for v in arguments]
    return " ".join([quantity, *words])


def parse_reply(line: bytes, request_id: int, outputs: Sequence[str]) -> Reply | None:
    """What a whole line says in reply to a request, or None if it is no reply."""
    bare = _ESCAPE.sub(b"", line) if b"\x1b" in line else line
    match = _REPLY.fullmatch(bare)
    if match is None:
        return None
    if match[1] != b"%d" % request_id:
        return Reply("stray", text=WRONG_ID)
    words = (match[2] or b"").split()
    if words and (keyword := words[0].lower().rstrip(b":")) in (b"skip", b"error"):
        return Reply(
            "skip" if keyword == b"skip" else "error", text=excerpt(b" ".join(words[1:]), MOST_MESSAGE)
        )
    if bare != line:
        return _garbled("has colour codes; print plain text (is FORCE_COLOR set?)")
    values = []
    for word in words:
        if (value := _number(word)) is None:
            return _garbled(_why_no_number(word))
        values.append(value)
    if len(values) != len(outputs):
        found = "1 value" if len(values) == 1 else f"{len(values)} values"
        return _garbled(f"has {found}, not {len(outputs)} ({' '.join(outputs)})")
    return Reply("values", tuple(values))


def excerpt(output: bytes, most: int = 200) -> str:
    """An adapter's output as one short line that cannot steer a terminal."""
    return shorten(one_line(output[: 8 * most].decode(errors="replace")), most)


def _number(word: bytes) -> float | None:
    if _DECIMAL.fullmatch(word):  # float() alone would also take 1_0
        return float(word)
    if word == b"NA":
        return math.nan
    if _HEX.fullmatch(word):
        try:
            return float.fromhex(word.decode())
        except OverflowError:
            return -math.inf if word.startswith(b"-") else math.inf
    return None


def _why_no_number(word: bytes) -> str:
    if _DECIMAL_COMMA.fullmatch(word):
        return "has a decimal comma; print a decimal point, for instance under LC_ALL=C"
    if b"," in word or word.startswith((b"[", b"(")):
        return "has commas or brackets; put only spaces between values"
    return f"has {excerpt(word, 40)!r} where a number should be"


def _garbled(fault: str) -> Reply:
    return Reply("garbled", text=f"the adapter's reply {fault}")
