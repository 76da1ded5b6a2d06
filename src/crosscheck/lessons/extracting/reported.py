"""Test results as papers report them: t(18) = 2.10, p = .050."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from crosscheck.lessons.document import Span
from crosscheck.lessons.extracting.numbers import Notation, Number, in_prose

# Emphasis, maths delimiters and spacing, but no blank line.
_FILL = (
    r"(?:[ \t\u00a0\u202f$*_~{}]|\n>?(?![ \t>]*\n)|&nbsp;|\\[,;:! ()]"
    r"|\\(?:text(?:it|bf|rm)?|math(?:it|bf|rm)|mbox|emph|left|right|q?quad)(?![a-z])){0,24}+"
)
_SQUARE = r"(?:\ *\^\{?2[ }^]*|[²2]|-squared?|-Quadrat)"
_EQUALS = r"(?:=|≈|\\approx)"
_JOINING = r"(?:and|with|so|an?|the|giving|gives|und|mit|y|con|et|avec)\b"
_DF = r"[0-9][0-9.,;{}\\ ]{0,24}"
_STATISTIC = re.compile(
    rf"""(?<![^\W_])(?<![\\^])(?:(?P<letter>[tTFrzZ])|(?:\\[cC]hi|χ|[cC]hi|X)[*$]?{_SQUARE}
        | \\chi(?=_\{{?\d+\}}?\^\{{?2))
    (?: {_FILL}\((?:df\ ?=\ ?)?(?P<df>{_DF}?)(?:[,;]{_FILL}[Nn]{_FILL}=[^()]{{1,12}})?{_FILL}\)
      | [*$]?(?:_\{{?|~|\ {{5}})\(?(?P<subscript>{_DF}?)\)?[}}~]?(?:\^\{{?2)? )?
    {_FILL}{_EQUALS}{_FILL}(?:[-−–]\ ?)?(?=\.?[0-9])""",
    re.X,
)
_NEXT = re.compile(
    rf"""(?:{_FILL}(?:[,;(]|{_JOINING})){{1,3}}{_FILL}
    (?: (?P<p>[pP](?:{_FILL}[- ]?(?:value|Wert|valor))?|valor[- ]{_FILL}[pP])
      | (?P<df>df|gl)
      | (?P<eta>(?i:partial){_FILL}(?:\\eta|η|eta)[*$]?(?:{_SQUARE}|\ squared)
        | (?:\\eta|η)[*$]?(?:{_FILL}p{_FILL}{_SQUARE}|{_SQUARE}{_FILL}(?:p|partial)))
      | (?![tFzZ]{_FILL}=)[^\s=<>(),;.|]{{1,20}}?(?:\ [^\s=<>(),;.|]{{1,6}}?)?? )
    {_FILL}(?P<relation>{_EQUALS}|\\?[<>]=?|[≤≥]|\\[lg](?:eq?|t)|&[lg]t;|\bof\b)
    {_FILL}(?:[-−–]\ ?)?(?=\.?[0-9])""",
    re.X,
)
_INTERVAL = re.compile(rf"{_FILL}[,;]{_FILL}\d\d{_FILL}\\?%[^\[\]\n]{{1,16}}\[[^\[\]\n]{{1,40}}\]")
_ON_DF = re.compile(rf"{_FILL}(?:on|with){_FILL}(?P<df>[0-9.]+){_FILL}(?:degrees? of freedom|df\b|DF\b)")
_CALCULATED = re.compile(r"[ $]*(?:[×·/^+]|\*\ ?[\d.]|\\(?:times|cdot))")
_MOST_ASIDES = 5  # such as "d = 0.5" between a statistic and its p-value
_LEAST_SUBSCRIPT = 4  # t_1 and r_2 number things more often than they give degrees of freedom


@dataclass(frozen=True)
class ReportedTest:
    """`kind` is t, F, χ², z or r. `relation` is =, < or >, and `effect` a partial eta squared."""

    kind: str
    dfs: tuple[Number, ...]
    statistic: Number
    p: Number | None
    relation: str
    effect: Number | None
    span: Span

    @property
    def text(self) -> str:
        dfs = f"({', '.join(df.text for df in self.dfs)})" if self.dfs else ""
        return f"{self.kind}{dfs} = {self.statistic.text}"


def reported_tests(prose: str, numbers: Mapping[int, Number], notation: Notation) -> Iterator[ReportedTest]:
    """`numbers` are the prose's, by where they start."""

    def number_at(offset: int) -> Number | None:
        number = numbers.get(offset) or numbers.get(offset - 1)
        return None if not number or number.fraction or _CALCULATED.match(prose, number.span.end) else number

    for match in _STATISTIC.finditer(prose):
        if not (statistic := number_at(match.end())):
            continue
        kind = {"T": "t", "Z": "z", None: "χ²"}.get(match["letter"], match["letter"])
        dfs = _degrees(match["df"] or match["subscript"] or "", kind, notation)
        if match["subscript"] and kind in "tr" and dfs and dfs[0].value < _LEAST_SUBSCRIPT:
            continue
        found: dict[str, Number] = {}
        relation, end = "=", statistic.span.end
        if (on := _ON_DF.match(prose, end)) and (df := number_at(on.start("df"))):
            found["df"], end = df, on.end()
        for _ in range(_MOST_ASIDES):
            interval = _INTERVAL.match(prose, end)
            part = _NEXT.match(prose, interval.end() if interval else end)
            if not part or not (number := number_at(part.end())):
                break
            name, end = next((name for name in ("p", "df", "eta") if part[name]), ""), number.span.end
            if name == "p" and name not in found:
                relation = _relation(part["relation"])
            if name == "p" or _relation(part["relation"]) == "=":
                found.setdefault(name, number)
        dfs = dfs or ((found["df"],) if "df" in found and kind != "z" else ())
        effect = found.get("eta") if kind == "F" else None
        if len(dfs) == {"z": 0, "F": 2}.get(kind, 1) and all(df.value >= 1 for df in dfs):
            yield ReportedTest(
                kind, dfs, statistic, found.get("p"), relation, effect, Span(match.start(), end)
            )


def _degrees(text: str, kind: str, notation: Notation) -> tuple[Number, ...]:
    if kind == "F":  # the comma in F(2,120) parts two numbers, in any notation
        parts = re.split(r";|, |,\\", text) if re.search(r";|, |,\\", text) else text.split(",")
        return tuple(number for part in parts for number in in_prose(part, notation))
    return tuple(in_prose(text, notation))


def _relation(written: str) -> str:
    return "<" if re.search("<|≤|l[et]", written) else ">" if re.search(">|≥|g[et]", written) else "="
