"""`crosscheck.analyze`: the analysis as data frames."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from crosscheck.analysis.conclusions import sensitivity, sentence
from crosscheck.analysis.data import Counts
from crosscheck.analysis.figures import Figure
from crosscheck.analysis.from_table.layouts import Choices
from crosscheck.analysis.request import LEAST_DIGITS, Number, PriorLike, Request
from crosscheck.analysis.results import Results, compute, note
from crosscheck.analysis.sources import gather
from crosscheck.analysis.views.json_report import document
from crosscheck.analysis.views.plot import plot
from crosscheck.analysis.views.terminal import render

if TYPE_CHECKING:
    import matplotlib.figure

Numbers = Number | Iterable[Number]


class Analysis(Mapping[str, pd.DataFrame]):
    """Data frames by name, also as attributes: `result["intervals"]` or `result.intervals`.

    A figure is the double nearest to the right value. Where there is none it is NaN, and the row's
    `note` says why. A table that was not asked for is absent.
    """

    def __init__(self, results: Results) -> None:
        self._results = results
        self._frames = {
            name: pd.DataFrame(
                {column: float(cell) if isinstance(cell, Figure) else cell for column, cell in row.items()}
                | {"note": note(row)}
                for row in rows
            )
            for name, rows in results.tables.items()
            if rows
        }
        verdict = sensitivity(results)
        self.hangs_on_prior = verdict.hangs_on_prior
        """None with one prior."""
        texts = [*(sentence(results, prior) for prior in results.request.priors), verdict.text]
        self.sentence = "\n".join(filter(None, texts))
        """The result, ready for a report."""

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self._frames[name]

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name.startswith("_") or name not in self._frames:
            raise AttributeError(f"this analysis has no table {name!r}")
        return self._frames[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._frames]

    def __repr__(self) -> str:
        return render(self._results).rstrip()

    def to_dict(self) -> dict[str, object]:
        """What `--json` writes, with 20 digits for each figure."""
        return document(self._results, ())

    def plot(
        self, path: str | os.PathLike[str] | None = None, *, panels: str | Sequence[str] = ()
    ) -> "matplotlib.figure.Figure":
        """The matplotlib figure, also written to `path` if that is given."""
        return plot(self._results, None if path is None else Path(path), _several(panels))


def analyze(
    counts: Counts | None = None,
    *,
    sequence: str | Iterable[object] | None = None,
    csv: str | os.PathLike[str] | None = None,
    versus: Counts | Iterable[Counts] | None = None,
    prior: PriorLike | Iterable[PriorLike] = "flat",
    level: Numbers = 0.95,
    above: Numbers | None = None,
    future: int | None = None,
    masses: bool = False,
    grid: int | None = None,
    coverage: Numbers | None = None,
    calibration: bool = False,
    digits: int = LEAST_DIGITS,
    group: str | None = None,
    outcome: str | None = None,
    success: str | None = None,
    successes: str | None = None,
    trials: str | None = None,
    control: str | None = None,
    pool: bool = False,
    drop_missing: bool = False,
    frequency: str | int | None = None,
    failures: str | None = None,
    keep_totals: bool = False,
) -> Analysis:
    """The Bayesian analysis of a rate, with certified numbers: `analyze("18/120", above=0.1).intervals`.

    The arguments are the options of `crosscheck analyze`. Counts and priors may be pairs, and a list
    stands for an option that is repeated. Raises InputError for one that cannot be used.
    """
    request = Request.parse(
        priors=_pairs(prior),
        levels=_several(level),
        thresholds=_several(above),
        future=future,
        grid=grid,
        coverage=_several(coverage),
        masses=masses,
        calibration=calibration,
        digits=digits,
    )
    choices = Choices(
        group,
        outcome,
        successes,
        trials,
        failures,
        None if frequency is None else str(frequency),
        success,
        pool,
        drop_missing,
        keep_totals,
    )
    return Analysis(compute(gather(counts, sequence, csv, _pairs(versus), choices, control), request))


def _pairs(given: Any) -> list[Any]:
    """One pair of numbers stands for itself."""
    items = _several(given)
    return [tuple(items)] if items and isinstance(items[0], Real) else items


def _several(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
