"""A finding's map of the error over the inputs, as shapes for an SVG."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from crosscheck.judge.baseline import Entry
from crosscheck.judge.symptoms import NUMBERS
from crosscheck.model import Column, Mask
from crosscheck.model.columns import join
from crosscheck.model.domains import UnitInterval
from crosscheck.model.tolerance import MOST_DIGITS
from crosscheck.pipeline.report import Finding
from crosscheck.reports.checks.axes import Axis, Tick

_MOST_PROFILES = 6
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
    if not (failing and passing and len(failing.digits) and isinstance(entry := finding.entry, Entry)):
        return None
    features = join([passing.features, failing.features])  # the witness is the last row
    digits = np.concatenate([passing.digits, failing.digits])
    bad = np.arange(len(digits)) >= len(passing.digits)
    features = {name: values for name, values in features.items() if np.isfinite(values[bad]).any()}
    graded = finding.kind in NUMBERS
    near = bad & (digits >= 3) & graded
    groups = {"pass": ~bad, "near": near, "far": bad & ~near}
    chances = {parameter.name for parameter in quantity.having(UnitInterval)}
    chances |= {name for name in features if name.startswith("right") and _all_chances(features[name])}

    def axis(name: str, start: int, end: int, gap: int) -> Axis:
        return Axis(name, features[name], start, end, probability=name in chances, gap=gap)

    def profile(name: str, across: tuple[int, int, int], scale: Digits) -> Panel:
        demanded = int(scale.place(np.array([entry.digits + 0.0]))[0])
        return _panel(axis(name, *across), scale, features[name], digits, groups, demanded)

    # A sample is no coordinate, so its features stand in for it.
    inputs = [name for name in quantity.names if name in features]
    if len(inputs) < len(quantity.names):
        inputs = [name for name in features if not name.startswith("right")]
    across, *up = _most_telling(finding, features, inputs, bad)
    if up:
        main = _panel(
            axis(across, 62, 452, 46), axis(up[0], 296, 8, 24), features[across], features[up[0]], groups
        )
    else:
        main = profile(across, (62, 452, 46), Digits(296, 8))
    profiles = [profile(name, (26, 232, 42), Digits(116, 8)) for name in inputs[:_MOST_PROFILES] if graded]
    return ErrorMap(main, profiles, len(failing.digits) - 1, len(passing.digits), bool(near.any()))


def _all_chances(values: Column) -> bool:
    return not ((values < 0) | (values > 1)).any()


def _panel(
    x: Axis, y: Axis | Digits, xs: Column, ys: Column, groups: Mapping[str, Mask], demanded: int | None = None
) -> Panel:
    known = ~np.isnan(xs) & ~np.isnan(ys)
    points = np.column_stack([x.place(np.nan_to_num(xs)), y.place(np.nan_to_num(ys))])
    marks = {
        name: "".join(
            (_DOT if name == "pass" else _CROSS).format(*point)
            for point in np.unique(points[rows & known], axis=0).tolist()
        )
        for name, rows in groups.items()
    }
    return Panel(x, y, marks, tuple(points[-1].tolist()) if known[-1] else None, demanded)


def _most_telling(
    finding: Finding, features: Mapping[str, Column], inputs: list[str], bad: Mask
) -> list[str]:
    """The two features whose failing range holds the fewest passes; those in the stated region first."""
    stated = {name for box in (finding.region.boxes if finding.region else ()) for name in box.ranges}
    left = ~bad
    chosen: list[str] = []

    def inside(name: str) -> Mask:
        values = features[name]
        return (values >= np.nanmin(values[bad])) & (values <= np.nanmax(values[bad]))

    def rank(name: str) -> tuple[bool, bool, int]:
        constant = np.nanmin(features[name]) == np.nanmax(features[name])
        return constant, name not in stated, int(np.sum(left & inside(name)))

    names = [name for name in features if name in stated or name in inputs]
    while names and len(chosen) < 2:
        chosen.append(min(names, key=rank))
        left = left & inside(chosen[-1])
        names.remove(chosen[-1])
    return chosen
