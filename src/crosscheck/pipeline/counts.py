"""A check's totals, as its report gives them."""

import math

from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.regimes import Regime
from crosscheck.model.tolerance import stated_digits
from crosscheck.pipeline.report import Check
from crosscheck.pipeline.settings import Settings
from crosscheck.pipeline.totals import Totals
from crosscheck.text import counted


def counts_of(settings: Settings, totals: Totals, subject: Subject, regime: Regime) -> Check:
    counts, worst = totals.counts[subject, regime].tolist(), totals.worst_digits[subject, regime]
    return Check(
        subject,
        regime.name,
        settings.tolerance(regime).digits,
        cases=sum(counts),
        certified=counts[Verdict.CERTIFIED],
        agreed=counts[Verdict.AGREED],
        held=counts[Verdict.HELD],
        undecided=counts[Verdict.UNDECIDED],
        skipped=counts[Verdict.SKIPPED] + counts[Verdict.UNANSWERED],
        failed=sum(counts[Verdict.UNDECIDED + 1 :]),
        unanswered=counts[Verdict.UNANSWERED],
        worst_digits=stated_digits(worst) if math.isfinite(worst) else None,
    )


def unanswered(totals: Totals) -> list[str]:
    return [
        f"{quantity}: {counted(count, 'case')} got no answer from {engine}: {reason}"
        for (engine, quantity), reasons in totals.unanswered.items()
        for reason, count in reasons.items()
    ]
