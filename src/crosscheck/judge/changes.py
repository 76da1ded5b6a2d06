"""Applies the guard's rule to one subject's recorded and present outcomes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from crosscheck.judge import guard
from crosscheck.judge.baseline import Entry
from crosscheck.judge.features import features
from crosscheck.judge.origins import by_tolerance
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.symptoms import FINITE, symptoms
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Column, Mask
from crosscheck.model.columns import take
from crosscheck.model.regimes import Regime
from crosscheck.model.tolerance import Tolerance


def changes(
    subject: Subject,
    before: Outcomes,
    now: Outcomes,
    entries: Sequence[Entry],
    tolerances: Mapping[Regime, Tolerance],
) -> tuple[Mask, Mask]:
    """The rows that have regressed, and those that have improved."""
    was_wrong, is_wrong = before.verdicts > Verdict.UNDECIDED, now.verdicts > Verdict.UNDECIDED
    no_number = (before.verdicts >= Verdict.NAN) | (now.verdicts >= Verdict.NAN)
    signs = [symptoms(subject.quantity, outcomes) for outcomes in (before, now)]
    worse = is_wrong & no_number & (signs[0] != signs[1]) & (now.verdicts != Verdict.INVARIANT)
    better = (before.verdicts == Verdict.UNDECIDED) & (now.verdicts < Verdict.SKIPPED)
    if all(guard.same(column, now.got[name]).all() for name, column in before.got.items()):
        return worse, better
    worst, listed = np.zeros(len(now)), np.zeros(len(now), dtype=bool)
    for entry in entries:
        listed |= (covered := entry.covers(now))
        worst = np.maximum(worst, np.where(covered, entry.worst_error, 0))
    traded = _traded(signs[0], signs[1], was_wrong & is_wrong & listed)
    places = np.column_stack(list(features(subject, now).values()))
    for then, got, right, allowed, wrong_then, wrong_now in _outputs(subject, before, now, tolerances):
        # The judge has the last word on what is right: it also forgives ill-conditioning.
        for answers, wrong in ((then, wrong_then & was_wrong), (got, wrong_now & is_wrong)):
            error = guard.errors(answers, right)
            allowed = np.where(wrong | np.isinf(error), allowed, np.maximum(allowed, error))
        worse |= wrong_now & is_wrong & guard.regressed(then, got, right, allowed, worst=worst, places=places)
        better |= guard.improved(then, got, right, allowed)
    return worse & ~(traded & listed) & ~_good_enough(now, tolerances), better & ~worse & ~traded


def _traded(before: np.ndarray, now: np.ndarray, both_listed: Mask) -> Mask:
    """The cases that gained or lost a symptom, where two accepted faults trade cases about evenly.

    That is noise too: whether a variance that has cancelled comes out negative is chance.
    """
    traded = np.zeros(len(now), dtype=bool)
    for symptom in set(np.unique(now[both_listed]).tolist()) - {FINITE}:
        gained, lost = (now == symptom) & (before != symptom), (before == symptom) & (now != symptom)
        few, many = sorted(int((rows & both_listed).sum()) for rows in (gained, lost))
        if few >= max(2, many / 4):
            traded |= gained | lost
    return traded


def _outputs(
    subject: Subject, before: Outcomes, now: Outcomes, tolerances: Mapping[Regime, Tolerance]
) -> Iterator[tuple[Column, Column, Column, Column, Mask, Mask]]:
    """The answers then and now, the right values, the errors allowed, and where it was and is at fault."""
    if subject.invariant_name:  # each side may move, so what is guarded is the digits that they share
        then, got = (1 + 10.0**-outcomes.digits for outcomes in (before, now))
        always = np.ones(len(now), dtype=bool)
        yield then, got, always + 0.0, 10.0 ** -now.cases["demanded"], always, always
        return
    rights = {name: np.where(np.isnan(right), now.got[name], right) for name, right in now.right.items()}
    allowed = {name: np.zeros(len(now)) for name in rights}
    for rows, regime, digits in by_tolerance(now):
        tolerance = replace(tolerances[regime], digits=digits)
        for name, output in subject.quantity.outputs_at(take(now.cases, rows), take(rights, rows)).items():
            with np.errstate(all="ignore"):
                low, high = output.accepted(tolerance, rights[name][rows])
                allowed[name][rows] = np.nan_to_num((high - low) / 2)
    for bit, name in enumerate(rights):
        wrong_then, wrong_now = ((outcomes.faulty >> bit) & 1 == 1 for outcomes in (before, now))
        yield before.got[name], now.got[name], rights[name], allowed[name], wrong_then, wrong_now


def _good_enough(now: Outcomes, tolerances: Mapping[Regime, Tolerance]) -> Mask:
    """Wrong at the digits that were recorded, but not at the fewer that this check demands."""
    enough = np.zeros(len(now), dtype=bool)
    for rows, regime, digits in by_tolerance(now):
        if (demanded := tolerances[regime].digits) < digits:
            enough[rows] = (now.verdicts[rows] == Verdict.WRONG_VALUE) & (now.digits[rows] >= demanded)
    whole = np.all([column == np.floor(column) for column in now.right.values()], axis=0)
    return enough & ~whole
