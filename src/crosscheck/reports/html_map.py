"""A finding's map of the error over the inputs, as shapes for an SVG."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from crosscheck.judge.features import of_inputs
from crosscheck.model import Column, Mask
from crosscheck.model.columns import from_rows, join
from crosscheck.model.domains import UnitInterval
from crosscheck.model.tolerance import MOST_DIGITS
from crosscheck.pipeline.report import Finding
from crosscheck.reports.html_axes import Axis, Tick

_DOT, _CROSS = "M{} {}h0", "M{} {}m-3-3l6 6m0-6l-6 6"


@dataclass(frozen=True)
class Digits:
    """The upright axis of a small panel."""

    start: int
    end: int
    name: str = "digits"

    def place(self, values: Column) -> np.ndarray:
        return np.rint(self.start + (0.06 + 0.88 * values / MOST_DIGITS) * (self.end - self.start)).astype(
            int
        )

    @property
    def ticks(self) -> list[Tick]:
        marks = np.arange(0, MOST_DIGITS + 1, 5)
        return [
            Tick(int(at), str(mark)) for at, mark in zip(self.place(marks.astype(float)), marks, strict=True)
        ]


@dataclass(frozen=True)
class Panel:
    x: Axis
    y: Axis | Digits
    marks: dict[str, str]
    """Path data by CSS class, in drawing order."""
    witness: tuple[int, int] | None
    demanded: int | None = None
    """The height of the digits demanded."""


@dataclass(frozen=True)
class ErrorMap:
    main: Panel
    profiles: list[Panel]
    failing: int
    passing: int
    graded: bool
    """Whether some failures have correct digits."""


def error_map(finding: Finding) -> ErrorMap | None:
    """None where there is no sample, as for a sampler."""
    failing, passing, quantity = finding.failing, finding.passing, finding.subject.quantity
    if not len(failing.digits):
        return None
    # The witness is the last row.
    cases = join([passing.cases, failing.cases, from_rows(quantity.names, [finding.args])])
    last = np.nan if finding.answer.digits is None else finding.answer.digits
    digits = np.concatenate([passing.digits, failing.digits, [last]])
    bad = np.arange(len(digits)) >= len(passing.digits)
    graded = not finding.subject.invariant_name and finding.kind.word in ("wrong_value", "out_of_range")
    near = bad & (digits >= 3) & graded
    groups = {"pass": ~bad, "near": near, "far": bad & ~near}
    features = of_inputs(quantity, cases)
    chances = {parameter.name for parameter in quantity.having(UnitInterval)}

    def axis(name: str, start: int, end: int, gap: int) -> Axis:
        return Axis(name, features[name], start, end, probability=name in chances, gap=gap)

    across, up = _most_telling(finding, features, bad)
    main = _panel(axis(across, 62, 452, 46), axis(up, 296, 8, 24), features[across], features[up], groups)
    profiles = []
    for name in quantity.names if graded else ():
        scale = Digits(116, 8)
        demanded = int(scale.place(np.array([finding.entry.digits + 0.0]))[0])
        profiles.append(_panel(axis(name, 26, 232, 42), scale, features[name], digits, groups, demanded))
    return ErrorMap(main, profiles, len(failing.digits), len(passing.digits), bool(near.any()))


def _panel(
    x: Axis, y: Axis | Digits, xs: Column, ys: Column, groups: Mapping[str, Mask], demanded: int | None = None
) -> Panel:
    known = ~np.isnan(ys)
    points = np.column_stack([x.place(xs), y.place(np.nan_to_num(ys))])
    marks = {
        name: "".join(
            (_DOT if name == "pass" else _CROSS).format(*point)
            for point in np.unique(points[rows & known], axis=0).tolist()
        )
        for name, rows in groups.items()
    }
    return Panel(x, y, marks, tuple(points[-1].tolist()) if known[-1] else None, demanded)


def _most_telling(finding: Finding, features: Mapping[str, Column], bad: Mask) -> list[str]:
    """The two inputs whose failing range holds the fewest passes; those in the stated region first."""
    quantity, ranges = finding.subject.quantity, finding.region.ranges
    left, chosen = ~bad, []

    def inside(name: str) -> Mask:
        values = features[name]
        return (values >= values[bad].min()) & (values <= values[bad].max())

    names = [name for name in features if name in ranges or name in quantity.names]
    for _ in range(2):
        chosen.append(
            min(names, key=lambda n: (np.ptp(features[n]) == 0, n not in ranges, np.sum(left & inside(n))))
        )
        left = left & inside(chosen[-1])
        names.remove(chosen[-1])
    return chosen
