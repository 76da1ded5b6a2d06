"""The tests of one gate for simulated shares: certified cases, and the answers that each may have."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from crosscheck.errors import InputError, UndecidedError
from crosscheck.judge.verdicts import Outputs, accepted_range
from crosscheck.model import Case, Column, Cost, Quantity
from crosscheck.model.columns import from_rows, row, spell
from crosscheck.model.regimes import CLASSROOM, PRODUCTION, Regime
from crosscheck.model.tolerance import Tolerance
from crosscheck.samplers import subjects
from crosscheck.samplers.shares import ALPHA, accepted_counts, check_alpha, visible_bias

MOST_DRAWS = 10**12
MOST_CASES = 100_000
_CASES = {Cost.CALL: 100, Cost.LOOP: 100, Cost.HEAVY: 40}
_TOLERANCE = Tolerance(12, PRODUCTION.zero)


class Cell:
    """One quantity's cases in one regime, with the answers that each may have."""

    def __init__(self, quantity: Quantity, regime: Regime, ruled: Sequence[subjects.Ruled]) -> None:
        self.quantity, self.regime, self.ruled = quantity, regime, ruled
        self.cases = from_rows(quantity.names, [case for case, _ in ruled])
        self.right = from_rows(quantity.outputs, [right for _, right in ruled])
        self.shares = subjects.shares_of(quantity)
        self._chances = {n: quantity.outputs[n].accepted(_TOLERANCE, self.right[n]) for n in self.shares}
        self._widened = np.full(len(ruled), subjects.is_nominal(quantity))

    def counts(self, name: str, draws: int, alpha: float) -> tuple[Column, Column]:
        low, high = np.clip(self._chances[name], 0, 1)
        return accepted_counts(low, high, draws, alpha)

    def ranges(self, draws: int, alpha: float) -> tuple[Outputs, Outputs]:
        """The least and the greatest answer that passes. Half a draw is allowed for rounding."""
        low, high = {}, {}
        for name in self.shares:
            least, most = self.counts(name, draws, alpha)
            low[name], high[name] = (least - 0.5) / draws, (most + 0.5) / draws
        if "two_sided" in self.right:  # whatever passing shares would give, which costs no alpha
            low["two_sided"], high["two_sided"] = (
                np.minimum(1, 2 * np.minimum(ends["right"], ends["left"])) for ends in (low, high)
            )
            low["doubled"] = 2 * np.minimum(low["right"], 1 - high["right"])
            high["doubled"] = np.minimum(1, 2 * np.minimum(high["right"], 1 - low["right"]))
        return low, high

    def judge(self, got: Outputs, draws: int, alpha: float) -> tuple[Outputs, Outputs]:
        """The ranges again, widened for ties and ill-conditioning where an answer needs it."""
        low, high = self.ranges(draws, alpha)
        outside = np.any([(got[name] < low[name]) | (got[name] > high[name]) for name in got], axis=0)
        doubted = np.flatnonzero(outside & ~self._widened)
        for index in doubted.tolist():
            if wider := accepted_range(self.quantity, row(self.cases, index), _TOLERANCE):
                for name, (least, greatest) in self._chances.items():
                    least[index], greatest[index] = wider[name]
        self._widened[doubted] = True
        return self.ranges(draws, alpha) if doubted.size else (low, high)


@dataclass(frozen=True)
class Suite:
    """All tests of one gate. They share `alpha` equally, so their draws may depend on each other."""

    cells: Sequence[Cell]
    draws: int
    alpha: float
    seed: int

    @property
    def tests(self) -> int:
        return sum(len(cell.ruled) * len(cell.shares) for cell in self.cells)

    @property
    def each(self) -> float:
        return self.alpha / self.tests

    def visible_bias(self) -> float:
        return max(
            float(visible_bias(cell.right[name], *cell.counts(name, self.draws, self.each), self.draws).max())
            for cell in self.cells
            for name in cell.shares
        )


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
    cells = []
    for quantity in quantities:
        if at is not None:
            if not (right := subjects.right_values(quantity, at)):
                raise UndecidedError(f"the referee could not prove {quantity.name} at {spell(at)}")
            small = CLASSROOM.contains(quantity, from_rows(at, [at]))[0]
            cells.append(Cell(quantity, CLASSROOM if small else PRODUCTION, [(at, right)]))
            continue
        for regime in regimes or subjects.usual_regimes(quantity):
            count = _CASES[quantity.cost] if cases is None else cases
            if not (ruled := subjects.choose(quantity, regime, seed, count, with_fixtures=fixtures)):
                raise InputError(f"there is no {regime.name} case of {quantity.name} to check; raise --cases")
            cells.append(Cell(quantity, regime, ruled))
    suite = Suite(cells, draws, alpha, seed)
    if draws < (needed := math.ceil(math.log2(2 / suite.each))):
        raise InputError(
            f"{draws} draws are too few to check: under {needed}, a chance of 0.5 may come out as anything"
        )
    return suite
