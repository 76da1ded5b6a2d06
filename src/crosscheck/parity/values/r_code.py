"""Values as R code that gives back the same bits."""

import re
from dataclasses import replace
from datetime import date
from typing import Any

from crosscheck.parity.values.forms import Atomic, Labels, Opaque, Record, Value
from crosscheck.parity.values.times import TIME_KINDS, TimeKind, numbers_from
from crosscheck.workers.r_literals import r_number, r_string

_RESERVED = re.compile(r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_\w+_)?")
_NA = {"text": "NA_character_", "logical": "NA"}
_EMPTY = {"text": "character(0)", "logical": "logical(0)"}


def r_code(value: Value) -> str:
    if value is None or isinstance(value, Opaque):
        return "NULL"
    if isinstance(value, Record):
        parts = [r_code(item) for item in value.items]
        code = _named("list", parts, value.names)
        if value.rows is None:
            return code
        counted = f"c(NA, -{value.rows}L)" if value.rows else "integer(0)"  # R's form for no row names
        rows = r_code(Atomic("text", value.row_names)) if value.row_names else counted
        return f'structure({code}, class = "data.frame", row.names = {rows})'
    if value.kind == "formula":
        return f"as.formula({r_string(value.items[0])})"
    if value.kind in TIME_KINDS:
        return _times(value, value.kind)
    parts = [_NA.get(value.kind, "NA_real_") if item is None else _item(item) for item in value.items]
    if not parts:
        code = _EMPTY.get(value.kind, "numeric(0)")
    else:
        code = parts[0] if len(parts) == 1 and not value.names else _named("c", parts, value.names)
    if value.levels is not None:
        levels = r_code(Atomic("text", value.levels))
        return f"factor({code}, levels = {levels}{', ordered = TRUE' * value.ordered})"
    if value.dim and len(value.dim) == 2:
        return f"matrix({code}, nrow = {value.dim[0]}, ncol = {value.dim[1]})"
    return f"array({code}, dim = c({', '.join(map(str, value.dim))}))" if value.dim else code


def r_name(name: str) -> str:
    if _is_plain(name):
        return name
    return "`" + name.replace("\\", "\\\\").replace("`", "\\`").replace("\n", "\\n") + "`"


def _times(value: Atomic, kind: TimeKind) -> str:
    days = [item and item.in_python() for item in value.items] if kind == "date" and not value.dim else []
    if days and all(day is None or isinstance(day, date) for day in days):
        return f"as.Date({r_code(Atomic('text', [day and str(day) for day in days], value.names))})"
    numbers = r_code(replace(value, kind="number", items=numbers_from(value.items, kind, value.unit)))
    if kind == "date":
        return f".Date({numbers})"
    return f"{'.POSIXct' if kind == 'instant' else '.difftime'}({numbers}, {r_string(value.unit or '')})"


def _is_plain(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z][A-Za-z0-9._]*", name)) and not _RESERVED.fullmatch(name)


def _item(item: Any) -> str:
    if isinstance(item, str):
        return r_string(item)
    return str(item).upper() if isinstance(item, bool) else r_number(float(item))


def _named(maker: str, parts: list[str], names: Labels) -> str:
    if names and all(_is_plain(name) and name not in ("recursive", "use.names") for name in names):
        return f"{maker}({', '.join(f'{name} = {part}' for name, part in zip(names, parts, strict=True))})"
    code = f"{maker}({', '.join(parts)})"
    return code if names is None else f"setNames({code}, {r_code(Atomic('text', names))})"
