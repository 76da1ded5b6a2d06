"""Certifies a stream of recorded calls, and keeps only the counts and the wrong answers."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from crosscheck.audit.report import CallFinding, FunctionCount
from crosscheck.calls import Place, Reading, RecordedCall, Ruling, recognise
from crosscheck.calls.recognition import Unknown
from crosscheck.calls.rulings import certify_readings
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Quantity
from crosscheck.model.tolerance import Tolerance

_BATCH = 2000
_MOST_REMEMBERED = 50_000


@dataclass
class _Site:
    place: Place
    count: FunctionCount
    failures: defaultdict[Quantity, dict[Hashable, Ruling]] = field(default_factory=lambda: defaultdict(dict))
    wrong: Counter[Quantity] = field(default_factory=Counter)
    places: dict[Hashable, Place] = field(default_factory=dict)
    """Of each wrong answer, since many lines of the user's may lead to one call in a package."""


_Batch = list[tuple[_Site, Place, list[Reading | Unknown]]]


class CallTotals:
    def __init__(self, tolerance: Tolerance) -> None:
        self.libraries: set[str] = set()
        self._tolerance = tolerance
        self._sites: dict[tuple[Place, str], _Site] = {}
        self._rulings: dict[Hashable, Ruling] = {}  # test suites and loops repeat themselves

    def add(self, calls: Iterable[RecordedCall]) -> None:
        batch: _Batch = []
        waiting = 0
        for call in calls:
            self.libraries.add(call.library)
            key = (replace(call.place, via=None), call.function)
            site = self._sites.get(key) or _Site(call.place, FunctionCount(call.function))
            self._sites[key] = site
            site.count.not_sampled += call.passed_over
            batch.append((site, call.place, list(recognise(call))))
            if (waiting := waiting + 1 + call.size) >= _BATCH:
                self._certify(batch)
                batch, waiting = [], 0
        self._certify(batch)

    def counts(self) -> list[FunctionCount]:
        totals: dict[str, FunctionCount] = {}
        for part in (site.count for site in self._sites.values()):
            total = totals.setdefault(part.function, FunctionCount(part.function))
            total.certified += part.certified
            total.wrong += part.wrong
            total.unknown += part.unknown
            total.quantities |= part.quantities
            if part.unknown and not part.quantities:  # its other calls will be no better known
                total.unknown[part.unknown.most_common(1)[0][0]] += part.not_sampled
            else:
                total.not_sampled += part.not_sampled
        return [totals[function] for function in sorted(totals)]

    def findings(self) -> list[CallFinding]:
        found = [
            CallFinding(
                site.places[min(failures, key=lambda key: _badness(failures[key]))],
                site.count.function,
                quantity,
                sorted(failures.values(), key=_badness),
                site.wrong[quantity],
            )
            for site in self._sites.values()
            for quantity, failures in site.failures.items()
        ]
        return sorted(found, key=lambda each: (each.place.file, each.place.line, each.quantity.name))

    def refereed(self) -> Iterator[tuple[Place, str, str]]:
        """Each place, function and quantity that had an answer judged."""
        for site in self._sites.values():
            yield from ((site.place, site.count.function, name) for name in site.count.quantities)

    def _certify(self, batch: _Batch) -> None:
        if len(self._rulings) > _MOST_REMEMBERED:
            self._rulings.clear()
        keys = [[_identity(reading) for reading in readings] for *_, readings in batch]
        new = {
            key: reading
            for (*_, readings), of_call in zip(batch, keys, strict=True)
            for reading, key in zip(readings, of_call, strict=True)
            if key not in self._rulings
        }
        self._rulings |= zip(new, certify_readings(list(new.values()), self._tolerance), strict=True)
        for (site, place, readings), of_call in zip(batch, keys, strict=True):
            for _, row in groupby(zip(readings, of_call, strict=True), key=lambda pair: pair[0].row):
                _count(site, place, {key: self._rulings[key] for _, key in row})
        # Samples may be large.
        for key in [key for key, reading in new.items() if _holds_samples(reading)]:
            del self._rulings[key]


def _count(site: _Site, place: Place, rulings: dict[Hashable, Ruling]) -> None:
    """One answer, which may be read as several quantities. It is certified only if all of them are."""
    for key, ruling in rulings.items():
        if ruling.quantity and not ruling.unknown:
            site.count.quantities.add(ruling.quantity.name)
            if ruling.verdict is not Verdict.CERTIFIED:
                site.failures[ruling.quantity][key] = ruling
                site.places.setdefault(key, place)
    site.wrong.update({r.quantity for r in rulings.values() if r.quantity and r.verdict > Verdict.UNDECIDED})
    worst = max(rulings.values(), key=lambda ruling: ruling.verdict)
    if worst.unknown:
        site.count.unknown[worst.unknown] += 1
    elif worst.verdict is Verdict.CERTIFIED:
        site.count.certified += 1
    else:
        site.count.wrong += 1


def _identity(reading: Reading | Unknown) -> Hashable:
    if isinstance(reading, Unknown):
        return reading.reason
    got = repr(reading.got)  # NaN is not equal to itself
    return reading.quantity.name, *reading.case.values(), got, reading.shift, reading.stretch, reading.rounded


def _holds_samples(reading: Reading | Unknown) -> bool:
    return isinstance(reading, Reading) and not all(isinstance(v, float) for v in reading.case.values())


def _badness(ruling: Ruling) -> tuple[float, int]:
    return ruling.digits, -ruling.verdict
