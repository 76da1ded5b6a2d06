"""Values as JSON, for a snapshot."""

import math
from typing import Any

from crosscheck.parity.values.forms import Atomic, Opaque, Record, Value
from crosscheck.parity.values.from_python import to_value
from crosscheck.parity.values.times import TIME_KINDS, Time

_KINDS = ("number", "logical", "text", *TIME_KINDS, "none", "list", "opaque")


def stored(value: Value) -> Any:
    """Bare for NULL and a plain scalar, else an object with its kind as a key. Times are in seconds."""
    if value is None or isinstance(value, Opaque):
        return value and {"opaque": value.what}
    if isinstance(value, Record):
        keys: tuple[str, ...] = ("names", "rows", "row_names")
        form = {"list": [stored(item) for item in value.items]}
    else:
        keys = ("names", "dim", "dimnames", "levels", "ordered", "unit")
        form = {value.kind: list(map(_stored_item, value.items))}
    extras = {key: extra for key in keys if (extra := getattr(value, key)) is not None and extra is not False}
    if isinstance(value, Atomic) and not extras and len(value.items) == 1 and value.kind != "formula":
        (item,) = form[value.kind]
        if item is not None and item is value.items[0]:
            return item
    return form | extras


def restored(form: Any) -> Value:
    if not isinstance(form, dict):
        return None if form is None else to_value(form)
    kind: Any = next(kind for kind in _KINDS if kind in form)
    items, rest = form[kind], {key: extra for key, extra in form.items() if key != kind}
    if kind == "opaque":
        return Opaque(items)
    if kind == "list":
        return Record([restored(item) for item in items], **rest)
    if kind == "number":
        items = [float(item) if isinstance(item, str) else item for item in items]
    elif kind in TIME_KINDS:
        items = [None if item is None else Time(kind, float(item)) for item in items]
    return Atomic(kind, items, **rest)


def _stored_item(item: Any) -> Any:
    if isinstance(item, Time):
        item = item.seconds
    return repr(item) if type(item) is float and not math.isfinite(item) else item
