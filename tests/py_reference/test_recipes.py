"""Every recipe, against the referee."""

import pytest

from crosscheck.cases import fixed, sweep
from crosscheck.families import QUANTITIES
from crosscheck.judge.verdicts import Verdict, judge, rule
from crosscheck.model import Cost
from crosscheck.model.columns import join, row, take
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import REGIMES
from crosscheck.model.tolerance import Tolerance

CASES = {Cost.CALL: 200, Cost.LOOP: 60, Cost.HEAVY: 20}


@pytest.mark.parametrize("regime", REGIMES.values(), ids=REGIMES)
@pytest.mark.parametrize("quantity", [q for q in QUANTITIES.values() if q.recipes], ids=lambda q: q.name)
def test_a_recipe_is_right_on_fixed_and_swept_cases(voices, quantity, regime):
    count, tolerance = CASES[quantity.cost], Tolerance(regime.run_digits, regime.zero)
    swept = sweep(quantity, regime, stream(1, quantity.name), count)
    cases = join([take(fixed(quantity, regime), slice(count)), swept])
    answers = {engine: voices[engine].answer(quantity, cases).values for engine in quantity.recipes}
    accepted = rule(quantity, cases, tolerance, list(answers.values()))
    for engine, got in answers.items():
        verdicts, *_ = judge(quantity, got, accepted, tolerance)
        assert [(engine, row(cases, i)) for i, v in enumerate(verdicts) if v != Verdict.CERTIFIED] == []


def test_a_recipe_has_no_size_limit():
    assert [q.name for q in QUANTITIES.values() if set(q.recipes) & set(q.engine_limits)] == []
