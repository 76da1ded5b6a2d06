"""Parts failures by cause, and finds the region of each part."""

import numpy as np

from crosscheck.judge.clusters import at_magic_values, region_of
from crosscheck.judge.features import features, telling
from crosscheck.judge.origins import hashes, inputs, is_table
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.regions import Region
from crosscheck.judge.symptoms import COSTLY, NUMBERS, by_error
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.columns import join, take
from crosscheck.model.dtypes import Dtype

_NEAR_MISS = 0.7  # digits
_PASSES = 6000
_OTHER_CAUSE = 10  # failures


def by_cause(
    subject: Subject, failures: Outcomes, met: int, passes: Outcomes, dtype: Dtype
) -> list[np.ndarray]:
    """Failures with one symptom stay together, unless their errors or a special case tell of two causes.

    The check itself met the first `met` of them, and the passes.
    """
    parts, sound = [], subject.quantity.features(passes.cases)
    for rows in by_error(subject.quantity, failures, dtype):
        special = at_magic_values(subject.quantity.features(take(failures.cases, rows)), sound, rows < met)
        apart = special.any() and (rows[~special] < met).sum() >= _OTHER_CAUSE and not is_table(failures)
        parts += [rows[special], rows[~special]] if apart else [rows]
    return [rows for rows in parts if (rows < met).any()]


def extent(subject: Subject, failures: Outcomes, passes: Outcomes, *, wide: bool = False) -> Region:
    """A tight region describes the failures. A wide one is to hold those of other seeds too."""
    quantity, kind = subject.quantity, Verdict(failures.verdicts[0])
    if kind not in COSTLY and len(np.unique(hashes(inputs(quantity, failures)))) == 1:
        # A fault that showed nowhere else, such as a slip in a table, excuses nothing around it.
        only = quantity.features(take(failures.cases, slice(1)))
        names = quantity.names if set(quantity.names) <= set(only) else list(only)
        return Region({name: (float(only[name][0]),) * 2 for name in names})
    wide &= not is_table(failures)
    failing = {
        name: column
        for name, column in features(subject, failures).items()
        if name in telling(subject, failures)
    }
    if wide and kind in NUMBERS and (failures.digits > failures.cases["demanded"] - 1).any():
        # Where errors rise to the tolerance slowly, cases that only just pass show where others will fail.
        near = (passes.verdicts == Verdict.CERTIFIED) & (
            passes.digits < passes.cases["demanded"] + _NEAR_MISS
        )
        near &= np.isin(passes.cases["regime"], failures.cases["regime"])
        failing, passes = join([failing, features(subject, passes.take(near))]), passes.take(~near)
    return region_of(
        failing,
        features(subject, passes.take(np.arange(len(passes))[:: len(passes) // _PASSES + 1])),
        wide=wide,
    )
