"""Dates, instants and durations as tagged JSON and as code, for literals.py."""

from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from crosscheck.parity.values.from_python import is_pandas
from crosscheck.parity.values.times import zone_name

TIME_TAGS = ("date", "datetime", "timedelta", "Timestamp", "Timedelta")  # the classes' names


def freeze_time(thing: Any) -> dict[str, Any]:
    if is_pandas(thing, "Timedelta"):
        return {"Timedelta": str(thing)}
    if isinstance(thing, timedelta):
        return {"timedelta": [thing.days, thing.seconds, thing.microseconds]}
    if not isinstance(thing, datetime):
        return {"date": thing.isoformat()}
    tag = "Timestamp" if is_pandas(thing, "Timestamp") else "datetime"
    return {tag: thing.isoformat()} | ({"zone": zone} if (zone := zone_name(thing)) else {})


def thaw_time(tag: str, content: Any, zone: str | None) -> Any:
    if tag == "date":
        return date.fromisoformat(content)
    if tag == "timedelta":
        return timedelta(*content)
    if tag == "datetime":
        thing = datetime.fromisoformat(content)
    else:
        import pandas as pd

        thing = getattr(pd, tag)(content)
    return thing.astimezone(ZoneInfo(zone)) if zone else thing


def time_code(tag: str, content: Any, zone: str | None) -> str:
    if tag in ("date", "timedelta"):
        return repr(thaw_time(tag, content, zone))
    code = f"{'datetime.datetime.fromisoformat' if tag == 'datetime' else f'pd.{tag}'}({content!r})"
    return f"{code}.astimezone(zoneinfo.ZoneInfo({zone!r}))" if zone else code
