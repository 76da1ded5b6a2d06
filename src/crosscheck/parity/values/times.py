"""Dates, instants and durations, which R holds as numbers with a class."""

import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any, Literal, get_args

import numpy as np

TimeKind = Literal["date", "instant", "duration"]
TIME_KINDS: tuple[TimeKind, ...] = get_args(TimeKind)
SECONDS_IN = {"secs": 1, "mins": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}  # difftime's units
_EPOCH = datetime(1970, 1, 1)
_UNDER_A_MICROSECOND = 0.9e-6  # Python rounds to microseconds, and R's doubles are nearly as coarse


@dataclass(frozen=True, slots=True)
class Time:
    """A length of time, or the time since 1970 began in UTC."""

    kind: TimeKind
    seconds: float

    def __repr__(self) -> str:
        return f"{self.in_python()}{' UTC' * (self.kind == 'instant')}"

    def in_python(self) -> date | timedelta | float:
        """The bare seconds, if Python has no such time."""
        with suppress(OverflowError):
            span = timedelta(seconds=self.seconds)
            if self.kind == "duration":
                return span
            return (_EPOCH + span).date() if self.kind == "date" else _EPOCH + span
        return self.seconds

    def matches(self, right: "Time", relative: float) -> bool:
        """Digits mean nothing on a calendar. A date matches its midnight, as pandas has no other form."""
        if (self.kind == "duration") != (right.kind == "duration") or math.isinf(right.seconds):
            return False
        room = relative * abs(right.seconds) if self.kind == "duration" else 2 * math.ulp(right.seconds)
        return abs(self.seconds - right.seconds) <= max(room, _UNDER_A_MICROSECOND)


def time_of(thing: Any) -> Time | None:
    """From a scalar of Python's, numpy's or pandas'. An instant with no zone is in UTC."""
    if thing != thing:
        return None
    if isinstance(thing, np.timedelta64):
        return Time("duration", float(thing / np.timedelta64(1, "s")))
    if isinstance(thing, np.datetime64):
        kind: TimeKind = "date" if np.datetime_data(thing.dtype)[0] in ("Y", "M", "W", "D") else "instant"
        return Time(kind, float((thing - np.datetime64(0, "s")) / np.timedelta64(1, "s")))
    if isinstance(thing, timedelta):
        return Time("duration", thing.total_seconds())
    if isinstance(thing, datetime):
        return Time("instant", (thing if thing.tzinfo else thing.replace(tzinfo=UTC)).timestamp())
    return Time("date", (thing - _EPOCH.date()).total_seconds())


def zone_name(thing: datetime) -> str | None:
    """Such as Europe/Paris. zoneinfo and pytz each have their own word for it."""
    return getattr(thing.tzinfo, "key", None) or getattr(thing.tzinfo, "zone", None)


def r_zone(thing: Any) -> str:
    """The zone in which R reads an instant as the same time of day."""
    if not isinstance(thing, datetime):
        return "UTC"
    if name := zone_name(thing):
        return name
    if not (minutes := (thing.utcoffset() or timedelta()) // timedelta(minutes=1)):
        return "UTC"
    return (
        f"LOCAL{'-' if minutes > 0 else '+'}{abs(minutes) // 60}:{abs(minutes) % 60:02}"  # POSIX counts west
    )


def seconds_per_number(kind: TimeKind, unit: str | None) -> int:
    """What 1 stands for in R's vector of this kind."""
    return SECONDS_IN[{"date": "days", "instant": "secs"}.get(kind) or unit or "secs"]


def times_from(numbers: Any, kind: TimeKind, unit: str | None) -> list[Time | None]:
    scale = seconds_per_number(kind, unit)
    return [None if number is None or number != number else Time(kind, number * scale) for number in numbers]


def numbers_from(times: Any, kind: TimeKind, unit: str | None) -> list[float | None]:
    scale = seconds_per_number(kind, unit)
    return [time and time.seconds / scale for time in times]
