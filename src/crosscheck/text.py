"""Text for people to read. What comes from users and their code cannot steer a terminal or break a page."""

import re

COLOUR_CODE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\(B)"
# Control characters, what XML forbids, and marks that reverse the text around them.
_UNSAFE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"


def printable(text: str, *, lines: bool = False) -> str:
    """With what cannot be shown written as escapes. With `lines`, tabs and line breaks stay."""
    unsafe = _UNSAFE if lines else f"\t\n{_UNSAFE}"
    return re.sub(f"[{unsafe}]", lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """Printable, without colour codes, and with one space for each run of blanks and control characters."""
    return printable(re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", re.sub(COLOUR_CODE, "", text)).strip())


def shorten(text: str, most: int = 400) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
