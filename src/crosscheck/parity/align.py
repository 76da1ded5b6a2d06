"""Lining up Python's result with R's, item by item. Nothing is recycled, and nothing is left out."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from crosscheck.errors import InputError
from crosscheck.parity.values import Atomic, Labels, Opaque, Record, Value, clip, leaves, same_name, show

Block = tuple[str, Atomic, Atomic]  # where, Python's and R's; equally long


class ShapeError(Exception):
    """The two results do not have the same parts."""

    def __init__(self, where: str, python: Value, r: Value, reason: str) -> None:
        self.where, self.python, self.r, self.reason = where, show(python), show(r), reason


def align(python: Value, r: Value, where: str = "result") -> Iterator[Block]:
    """Blocks that cover all of R's items in the order of `leaves(r)`."""
    for side in (python, r):
        if isinstance(side, Opaque):
            raise InputError(
                f"cannot compare {where}, which is {side.what}; return numbers, strings or containers of"
                " them, or choose parts with r_function(fields=...)"
            )
    assert not isinstance(python, Opaque) and not isinstance(r, Opaque)
    python = python or Atomic("none", [None])
    if r is None:
        # c() is NULL, so that is how R code often spells an empty vector.
        if python.items and not (isinstance(python, Atomic) and python.kind == "none"):
            raise ShapeError(where, python, r, "R returned NULL")
        return
    if _is_table(python) or _is_table(r):
        yield from _tables(python, r, where)
        return
    yield from _items(python, r, where)


def position(where: str, vector: Atomic, index: int) -> str:
    """An item's place, counted from 0 as in Python."""
    if vector.dim:
        return f"{where}[{', '.join(map(str, np.unravel_index(index, vector.dim, order='F')))}]"
    if len(vector.items) == 1:
        return where
    return _child(where, vector.names, index)


def _child(where: str, names: Labels, index: int) -> str:
    return f"{where}[{names[index]!r}]" if names and names[index] else f"{where}[{index}]"


def _items(python: Atomic | Record, r: Atomic | Record, where: str) -> Iterator[Block]:
    if python.names and r.names:
        python = replace(python, items=[python.items[at] for at in _order(python, r, where)])
    elif len(python.items) != len(r.items):
        reason = f"Python has length {len(python.items)} and R has length {len(r.items)}"
        raise ShapeError(where, python, r, reason)
    elif isinstance(python, Record) and python.names and python.rows is None:
        raise ShapeError(where, python, r, "Python's parts have names and R's have none")
    if isinstance(python, Atomic) and isinstance(r, Atomic):
        if None not in (python.levels, r.levels) and (python.levels, python.ordered) != (r.levels, r.ordered):
            levels = [Atomic("text", side.levels or []) for side in (python, r)]
            raise ShapeError(where, levels[0], levels[1], "the factors' levels or their ordering differ")
        yield where, python, r
        return
    for index, (ours, theirs) in enumerate(zip(_parts(python), _parts(r), strict=True)):
        yield from align(ours, theirs, _child(where, r.names or python.names, index))


def _parts(value: Atomic | Record) -> list[Value]:
    if isinstance(value, Record):
        return value.items
    return [Atomic("none" if item is None else value.kind, [item]) for item in value.items]


def _order(python: Atomic | Record, r: Atomic | Record, where: str) -> list[int]:
    """For each of R's names, its place among Python's."""
    ours, theirs = python.names or [], r.names or []
    if ours == theirs:
        return list(range(len(ours)))
    for spell in (str, same_name):
        places, wanted = {spell(name): at for at, name in enumerate(ours)}, list(map(spell, theirs))
        if len(places) == len(ours) == len(wanted) and places.keys() == set(wanted):
            return [places[name] for name in wanted]
    reasons = []
    for side, names, others in (("R", theirs, set(places)), ("Python", ours, set(wanted))):
        if alone := [name for name in names if same_name(name) not in others]:
            reasons.append(f"only {side} has {clip(', '.join(map(repr, alone)))}")
    raise ShapeError(where, python, r, "; ".join(reasons) or "a name is repeated")


def _is_table(value: Atomic | Record) -> bool:
    return bool(value.dim) if isinstance(value, Atomic) else value.rows is not None


def _tables(python: Atomic | Record, r: Atomic | Record, where: str) -> Iterator[Block]:
    if isinstance(python, Record) and not python.names and python.rows is None:
        python = _stacked(python) or python
    if isinstance(python, Atomic) and isinstance(r, Atomic):
        # R keeps a one-column matrix where numpy has a vector. Either way the order is plain.
        lone = None in (python.dim, r.dim) and sum(size != 1 for size in python.dim or r.dim or []) <= 1
        if python.dim != r.dim and not lone:
            raise ShapeError(where, python, r, "the shapes differ")
        if python.names and r.dimnames and r.dim:
            r = replace(r, names=r.dimnames[r.dim.index(max(r.dim))])
        yield from _items(python, r, where)
        return
    ours, theirs = _columns(python), _columns(r)
    if ours is None or theirs is None:
        raise ShapeError(where, python, r, "only one side is a table")
    if None not in (ours.rows, theirs.rows) and ours.rows != theirs.rows:
        raise ShapeError(where, python, r, f"Python has {ours.rows} rows and R has {theirs.rows}")
    if ours.rows is None and not theirs.names:
        raise ShapeError(where, python, r, "Python's parts have names and R's have none")
    if ours.row_names and theirs.row_names and ours.row_names != theirs.row_names:
        labels = Atomic("text", ours.row_names), Atomic("text", theirs.row_names)
        raise ShapeError(where, labels[0], labels[1], "the row names differ")
    yield from _items(ours, theirs, where)


def _columns(value: Atomic | Record) -> Record | None:
    """A data frame, named columns or a matrix, as columns."""
    if isinstance(value, Record):
        return value if value.names or value.rows is not None else None
    if not value.dim or len(value.dim) != 2:
        return None
    (rows, count), (row_names, names) = value.dim, value.dimnames or (None, None)
    columns = [Atomic(value.kind, value.items[at * rows : (at + 1) * rows]) for at in range(count)]
    return Record(list(columns), names, rows, row_names)


def _stacked(rows: Record) -> Atomic | None:
    """A list of equally shaped rows as an array."""
    parts = [_stacked(row) if isinstance(row, Record) and not row.names else row for row in rows.items]
    vectors = [part for part in parts if isinstance(part, Atomic)]
    shapes = {tuple(vector.dim or [len(vector.items)]) for vector in vectors}
    if len(vectors) != len(parts) or len(shapes) != 1:
        return None
    items = [item for across in zip(*map(leaves, vectors), strict=True) for item in across]
    return Atomic(vectors[0].kind, items, dim=[len(vectors), *shapes.pop()])
