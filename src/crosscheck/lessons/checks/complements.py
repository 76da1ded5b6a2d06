"""Numbers that are one minus a computed probability."""

import re
from dataclasses import replace

from crosscheck.lessons.checks.matches import match
from crosscheck.lessons.checks.value_index import Hit
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.extracting.numbers import Number

_SUBTRACTS = re.compile(
    r"(?<![\d.,])(?:1|100\W{0,2})\s*[-−–]\s*\D|(?<![\d.,])1\s*[-−–]\s*0?[.,]|n[’']t\b"
    r"|\b(?:minus|menos|moins|[ck]omplement|complément|gegen(?:wahr|ereig)|remain|rest(?:e|o|ante|lich)?\b"
    r"|leav(?:es|ing)|left over|otherwise|the other|opposite|converse|not?\b|none\b|never|neither|cannot"
    r"|fail|un(?:explained|accounted)|nicht|kein|übrig|ningun|pas\b|aucun|outside|außerhalb)",
    re.I,
)
_ABOVE = re.compile(
    r"[>≥]|\\g(?:eq?|t)\b|\b(?:more|greater|higher|larger|longer|better|above|over|exceed|beyond|at least"
    r"|upper|right|mehr|größer|über|mindestens|más|mayor|al menos|plus de|au moins|supérieur)",
    re.I,
)
_BELOW = re.compile(
    r"[<≤]|\\l(?:eq?|t)\b|\b(?:less|fewer|lower|smaller|shorter|worse|below|under|at most|up to|left"
    r"|weniger|kleiner|unter|höchstens|menor|a lo sumo|moins de|au plus|inférieur)",
    re.I,
)
_UPPER_TAIL = re.compile(r"lower(?:\.tail)?\s*=\s*F|\bsf\(|\b1\s*-")
_LOWER_TAIL = re.compile(r"\bp(?!rint|rop|aste|redict|mf\b|df\b)[a-z]+\(|cdf\(|cumsum\(")


def complement(number: Number, values: Values) -> Hit | None:
    """The value of which the number is one minus."""
    rest = (100 if number.percent else 1) - abs(number.value)
    hit = match(replace(number, value=rest), values) if number.digits > 2 and rest > 0 else None
    return hit if hit and hit.value.shown and 0 < hit.value.number < 1 else None


def allows_complement(sentence: str, code: str) -> bool:
    """The sentence speaks of what is left, or of the tail that the code does not compute."""
    if _SUBTRACTS.search(sentence):
        return True
    if _UPPER_TAIL.search(code):
        return bool(_BELOW.search(sentence))
    return bool(_LOWER_TAIL.search(code) and _ABOVE.search(sentence))
