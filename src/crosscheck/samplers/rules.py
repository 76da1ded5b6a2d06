"""Acceptance rules for simulated answers: the range in which a perfect sampler's answer falls."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache

import numpy as np

from crosscheck.judge.verdicts import AcceptedRanges, Outputs, full_ranges
from crosscheck.model import Column, Quantity
from crosscheck.model.columns import from_rows, take
from crosscheck.model.regimes import PRODUCTION, Regime
from crosscheck.model.tolerance import Tolerance
from crosscheck.samplers import losses, subjects
from crosscheck.samplers.shares import POWER, accepted_counts, visible_bias

TOLERANCE = Tolerance(12, PRODUCTION.zero)
"""For the chance that the draws really have."""
_PRINTED = 1e-6
"""The part of a mean that is allowed for rounding it."""
_DRAW_ROUNDING = 1e-15


class Rule(ABC):
    """One quantity's certified cases in one regime. Each tested output fails with at most `alpha`."""

    def __init__(
        self, quantity: Quantity, regime: Regime, certified: Sequence[subjects.CertifiedCase]
    ) -> None:
        self.quantity, self.regime, self.certified = quantity, regime, certified
        self.cases = from_rows(quantity.names, [case for case, _ in certified])
        self.right = from_rows(quantity.outputs, [right for _, right in certified])
        self.tested = subjects.tested_outputs(quantity)

    def accepted(self, got: Outputs, draws: int, alpha: float) -> AcceptedRanges:
        low, high = (
            {n: np.clip(end, 0, 1) for n, end in ends.items()} for ends in self._ranges(got, draws, alpha)
        )
        return AcceptedRanges(self.right, low, high, self.cases)

    @abstractmethod
    def _ranges(self, got: Outputs, draws: int, alpha: float) -> tuple[Outputs, Outputs]: ...

    @abstractmethod
    def visible_bias(self, draws: int, alpha: float) -> float:
        """A shift that is caught with probability POWER in whichever answer it occurs."""


class ShareRule(Rule):
    """The exact binomial test."""

    def __init__(
        self, quantity: Quantity, regime: Regime, certified: Sequence[subjects.CertifiedCase]
    ) -> None:
        super().__init__(quantity, regime, certified)
        self._chances = {n: quantity.outputs[n].accepted(TOLERANCE, self.right[n]) for n in self.tested}
        self._widened = np.full(len(certified), subjects.is_nominal(quantity))

    def visible_bias(self, draws: int, alpha: float) -> float:
        return max(
            float(visible_bias(self.right[name], *self._counts(name, draws, alpha), draws).max())
            for name in self.tested
        )

    def _ranges(self, got: Outputs, draws: int, alpha: float) -> tuple[Outputs, Outputs]:
        """Widened for ties and ill-conditioning where an answer needs it."""
        low, high = self._shares(draws, alpha)
        outside = np.any([(got[name] < low[name]) | (got[name] > high[name]) for name in got], axis=0)
        doubted = np.flatnonzero(outside & ~self._widened)
        if not doubted.size:
            return low, high
        wider = full_ranges(self.quantity, take(self.cases, doubted), TOLERANCE)
        for name, (least, greatest) in self._chances.items():  # an undecided neighbour widens nothing
            least[doubted] = np.fmin(least[doubted], wider.low[name])
            greatest[doubted] = np.fmax(greatest[doubted], wider.high[name])
        self._widened[doubted] = True
        return self._shares(draws, alpha)

    def _counts(self, name: str, draws: int, alpha: float) -> tuple[Column, Column]:
        low, high = np.clip(self._chances[name], 0, 1)
        return accepted_counts(low, high, draws, alpha)

    def _shares(self, draws: int, alpha: float) -> tuple[Outputs, Outputs]:
        """Half a draw is allowed for rounding."""
        low, high = {}, {}
        for name in self.tested:
            least, most = self._counts(name, draws, alpha)
            low[name], high[name] = (least - 0.5) / draws, (most + 0.5) / draws
        if "two_sided" in self.right:  # whatever passing shares would give, which costs no alpha
            low["two_sided"], high["two_sided"] = (
                2 * np.minimum(ends["right"], ends["left"]) for ends in (low, high)
            )
            low["doubled"] = 2 * np.minimum(low["right"], 1 - high["right"])
            high["doubled"] = 2 * np.minimum(high["right"], 1 - low["right"])
        return low, high


class LossRule(Rule):
    """Chernoff's bound on a mean of losses."""

    def __init__(
        self, quantity: Quantity, regime: Regime, certified: Sequence[subjects.CertifiedCase]
    ) -> None:
        super().__init__(quantity, regime, certified)
        self._deviations = cache(self._work_out_deviations)

    def visible_bias(self, draws: int, alpha: float) -> float:
        """It must outweigh the range on one side and the draws' own scatter on the other."""
        passing, scatter = self._deviations(draws, alpha / 2), self._deviations(draws, 1 - POWER)
        return max(float(np.max(passing[name] + scatter[name][::-1])) for name in self.tested)

    def _ranges(self, got: Outputs, draws: int, alpha: float) -> tuple[Outputs, Outputs]:
        deviations = self._deviations(draws, alpha / 2)
        low = {name: self.right[name] - below for name, (below, _) in deviations.items()}
        return low, {name: self.right[name] + above for name, (_, above) in deviations.items()}

    def _work_out_deviations(self, draws: int, chance: float) -> Outputs:
        """By output, a row of distances below the right values and one of distances above."""
        arms = [((case["a1"], case["b1"]), (case["a2"], case["b2"])) for case, _ in self.certified]
        found = {}
        for name, pairs in (("choose_a", arms), ("choose_b", [(b, a) for a, b in arms])):
            means = self.right[name]
            deviations = [
                losses.deviations(*pair, mean, draws, chance) for pair, mean in zip(pairs, means, strict=True)
            ]
            found[name] = np.transpose(deviations) + _PRINTED * means + _DRAW_ROUNDING
        return found


def rule_for(quantity: Quantity, regime: Regime, certified: Sequence[subjects.CertifiedCase]) -> Rule:
    return (LossRule if subjects.is_mean(quantity) else ShareRule)(quantity, regime, certified)
