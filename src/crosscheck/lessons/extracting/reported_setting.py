"""What the words around a reported test say about how its p-value was found."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crosscheck.lessons.extracting.passages import LONGEST, headings, paragraph, sentence
from crosscheck.lessons.extracting.reported import ReportedTest

_TWO_SIDED = re.compile(r"\b(?:two|2)[- ](?:sided|tail)|zweiseitig|bilat[eé]ra|dos colas", re.I)
_ONE_SIDED = re.compile(
    r"\b(?:one|1|single|left|right|upper|lower)[- ](?:sided|tail)|(?<!non-)(?<!non)\b(?:uni)?directional"
    r"|\b(?:ein|links|rechts)seitig|\bgerichtet|unilat[eé]ra|\bun[ai] co[ld]a|eenzijdig|egyoldal"
    r"|\bH_\{?[1aA]\}?\$?\s*:[^=\n]{1,40}[<>]",
    re.I,
)
_ADJUSTED = re.compile(
    r"\b(?:adjust|ajust|corrected|correction|korrigiert|korrektur|corregid|corrigé|bonferroni|holm|tukey"
    r"|scheff|[sš]id[aá]k|dunnett|hochberg|FDR|greenhouse|huynh)",
    re.I,
)
_RESAMPLED = re.compile(
    r"\b(?:permut|bootstrap|monte.carlo|randomi[sz]ation test|simul|exact (?:test|\W*p\b))", re.I
)
_OF_VARIANCES = re.compile(r"\bvar\.test|variances|varianzas|varianzen|two[- ](?:sided|tailed)", re.I)
_OF_A_SHARE = re.compile(r"proporti|proporci|anteil|sample size|margin|stichprobenumfang|tamaño", re.I)
_WELCH = re.compile(r"welch|satterthwaite|unequal var", re.I)
_JUST_AFTER = 14  # characters, as in "p = .03 (two-tailed)"


@dataclass(frozen=True)
class Setting:
    one_sided: bool
    adjusted: bool
    resampled: bool
    welch: bool
    of_variances: bool
    of_a_share: bool


def settings(prose: str, tests: Sequence[ReportedTest]) -> Iterator[Setting]:
    lead_from = end = 0
    for test in tests:
        around = paragraph(prose, test.span)
        if around.start >= end:
            lead_from, end = end, around.end
        # A test's sides may be settled in the paragraphs before it, back to a heading or another test.
        lead = prose[max(lead_from, around.start - LONGEST) : around.start]
        words = prose[around.start : around.end]
        own = prose[sentence(prose, test.span).start : test.span.end + _JUST_AFTER]
        two_sided = _TWO_SIDED.search(own) and not _ONE_SIDED.search(own)
        yield Setting(
            one_sided=not two_sided
            and bool(_ONE_SIDED.search(lead[max(headings(lead), default=0) :] + words)),
            adjusted=bool(_ADJUSTED.search(words)),
            resampled=bool(_RESAMPLED.search(words)),
            welch=bool(_WELCH.search(words)),
            of_variances=bool(_OF_VARIANCES.search(words)),
            of_a_share=bool(_OF_A_SHARE.search(words)),
        )
