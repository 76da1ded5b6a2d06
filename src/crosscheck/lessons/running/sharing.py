"""reticulate's `r.x` and `py$x`. Each language has its own worker, so plain values are copied over."""

import re

from crosscheck.lessons.document import Language
from crosscheck.lessons.running.record import Outcome
from crosscheck.lessons.running.session import Session

MOST_VALUES = 100_000
REFUSAL = (
    "of reticulate's shared variables, only plain vectors, matrices and data frames"
    f" of up to {MOST_VALUES:,} values can be read, and none set"
)
_BRIDGES: dict[Language, tuple[str, Language, re.Pattern[str]]] = {
    "python": ("r", "r", re.compile(r"""(?<![\w.])r(?:\.|\[["'])((?<=\.)\w+|[\w.]+)""")),
    "r": ("py", "python", re.compile(r"""(?<![\w.$])py(?:\$|\[\[["'])(\w+)""")),
}


class Sharing:
    def __init__(self, sessions: dict[Language, Session]) -> None:
        self._sessions = sessions
        self._named: dict[Language, set[str]] = {"r": set(), "python": set()}

    def prepare(self, language: Language, code: str) -> None:
        """Copy all that was ever named, since the code may call a function that names it."""
        bridge, other, pattern = _BRIDGES[language]
        here, giver = set(pattern.findall(code)), self._sessions[other]
        self._named[language] |= here
        if names := sorted(self._named[language]):
            packed = giver.call("pack", names, MOST_VALUES) if giver.started else []
            taker = self._sessions[language]
            taker.call("unpack", {} if isinstance(packed, Outcome) else dict(packed), REFUSAL)
            taker.variables.lend(bridge, giver.variables.worst(here or names))
