"""The tests of one gate for simulated answers: certified cases, and the answers that each may have."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.errors import InputError, UndecidedError
from crosscheck.model import Case, Cost, Quantity
from crosscheck.model.columns import from_rows, spell
from crosscheck.model.regimes import CLASSROOM, PRODUCTION, Regime
from crosscheck.samplers import subjects
from crosscheck.samplers.rules import Rule, rule_for
from crosscheck.samplers.shares import ALPHA, check_alpha

MOST_DRAWS = 10**12
MOST_CASES = 100_000
_CASES = {Cost.CALL: 100, Cost.LOOP: 100, Cost.HEAVY: 40}


@dataclass(frozen=True)
class Suite:
    """All tests of one gate. They share `alpha` equally, so their draws may depend on each other."""

    rules: Sequence[Rule]
    draws: int
    alpha: float
    seed: int

    @property
    def tests(self) -> int:
        return sum(len(rule.certified) * len(rule.tested) for rule in self.rules)

    @property
    def alpha_per_test(self) -> float:
        return self.alpha / self.tests

    def visible_bias(self) -> float:
        return max(rule.visible_bias(self.draws, self.alpha_per_test) for rule in self.rules)


def plan(
    quantities: Sequence[Quantity],
    draws: int,
    *,
    regimes: Sequence[Regime] = (),
    cases: int | None = None,
    seed: int = 0,
    alpha: float = ALPHA,
    fixtures: bool = True,
    at: Case | None = None,
) -> Suite:
    """Choose and certify the cases. `at` is one case to take in their place."""
    check_alpha(alpha)
    for name, value, least, most in (
        ("simulated", draws, 1, MOST_DRAWS),
        ("cases", cases or 0, 0, MOST_CASES),
        ("seed", seed, 0, 2**64 - 1),
    ):
        if not least <= value <= most:
            raise InputError(f"--{name} must be from {least} to {most:,}, not {value}")
    rules = []
    for quantity in quantities:
        if at is not None:
            if not (right := subjects.right_values(quantity, at)):
                raise UndecidedError(f"the referee could not prove {quantity.name} at {spell(at)}")
            small = CLASSROOM.contains(quantity, from_rows(at, [at]))[0]
            rules.append(rule_for(quantity, CLASSROOM if small else PRODUCTION, [(at, right)]))
            continue
        for regime in regimes or subjects.usual_regimes(quantity):
            count = _CASES[quantity.cost] if cases is None else cases
            if not (certified := subjects.choose(quantity, regime, seed, count, with_fixtures=fixtures)):
                raise InputError(f"there is no {regime.name} case of {quantity.name} to check; raise --cases")
            rules.append(rule_for(quantity, regime, certified))
    suite = Suite(rules, draws, alpha, seed)
    if draws < (needed := math.ceil(math.log2(2 / suite.alpha_per_test))):
        raise InputError(
            f"{draws} draws are too few to check: under {needed}, a chance of 0.5 may come out as anything"
        )
    return suite
