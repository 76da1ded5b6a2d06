"""Inside the R worker: load the R files beside this one, and pass calls on to them. This needs only rpy2."""

from pathlib import Path
from typing import Any

from rpy2 import rinterface

_FILES = ("r_values.R", "r_trace.R", "r_masks.R", "r_side.R")
_side: list[Any] = []


def start(parameters: dict[str, Any]) -> None:
    # Its parent is the stats namespace, so nothing that a lesson defines or attaches can get in its way.
    side = rinterface.evalr('new.env(parent = list2env(as.list(baseenv()), parent = asNamespace("stats")))')
    for name in _FILES:
        source = Path(__file__).with_name(name).read_text(encoding="utf-8")
        code = rinterface.baseenv["parse"](text=source, **{"keep.source": False})
        rinterface.baseenv["eval"](code, side)
    _side.append(side)
    side["start"](rinterface.baseenv["list"](**{name: _to_r(value) for name, value in parameters.items()}))


def run(code: str, may_fail: bool) -> Any:
    return _from_r(_side[0]["run"](code, may_fail))


def evaluate(codes: list[str], annotation: bool, draws: bool) -> Any:
    return _from_r(_side[0]["evaluate"](rinterface.StrSexpVector(codes), annotation, draws))


def _to_r(value: Any) -> Any:
    if isinstance(value, dict) and "code" in value:
        return _side[0]["parameter"](value["code"])
    if isinstance(value, dict):
        return rinterface.baseenv["list"](**{name: _to_r(item) for name, item in value["named"].items()})
    if isinstance(value, list):
        return rinterface.baseenv["c"](*map(_to_r, value))
    return rinterface.NULL if value is None else float(value) if type(value) is int else value


def _from_r(value: Any) -> Any:
    """Lists become dicts or lists. A vector is a scalar, unless it was wrapped in I()."""
    attributes = list(value.list_attrs())
    if isinstance(value, rinterface.ListSexpVector):
        items = [_from_r(item) for item in value]
        return dict(zip(value.do_slot("names"), items, strict=True)) if "names" in attributes else items
    plain: Any = {rinterface.StrSexpVector: str, rinterface.BoolSexpVector: bool}.get(type(value), float)
    items = [plain(item) for item in value]
    return items if "class" in attributes else items[0]
