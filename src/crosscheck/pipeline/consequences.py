"""Traces a broken invariant to the answers that it was built from, which may be known faults."""

from collections.abc import Sequence
from copy import copy

import numpy as np

from crosscheck.engines.answers import Answers
from crosscheck.judge.baseline import Entry
from crosscheck.judge.origins import by_tolerance
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Cases, Quantity
from crosscheck.model.columns import size
from crosscheck.pipeline.probing import Prober

_MOST_FAILURES = 30
_MOST_ANSWERS = 1000


def known_cause(prober: Prober, failures: Outcomes, entries: Sequence[Entry]) -> Entry | None:
    """An entry behind these failures, if each rests on wrong answers and `entries` cover them all."""
    if len(failures) > _MOST_FAILURES or not entries:
        return None
    found = None
    for rows, regime, digits in by_tolerance(failures):
        for index in rows:
            asked = _questions(prober, failures.take(np.array([index])))
            if sum(size(cases) for _, cases in asked) > _MOST_ANSWERS:
                return None
            behind = []
            for quantity, cases in asked:
                subject = Subject(quantity.name, prober.subject.engine)
                judged = Prober(prober.workers, subject, prober.tolerances).examine(cases, regime, digits)
                wrong = judged.take(judged.verdicts >= Verdict.UNDECIDED)
                own = [(entry, entry.covers(wrong)) for entry in entries if entry.subject == subject]
                if len(wrong) and not (own and np.any([covered for _, covered in own], axis=0).all()):
                    return None
                behind += [entry for entry, covered in own if covered.any()]
            if not behind:
                return None
            found = found or behind[0]
    return found


def _questions(prober: Prober, failure: Outcomes) -> list[tuple[Quantity, Cases]]:
    asked, listening = [], copy(prober.workers)

    def answer(engine: str, quantity: Quantity, cases: Cases) -> Answers:
        asked.append((quantity, cases))
        return prober.workers.answer(engine, quantity, cases)

    listening.answer = answer  # type: ignore[method-assign]
    Prober(listening, prober.subject, prober.tolerances).again(failure)
    return asked
