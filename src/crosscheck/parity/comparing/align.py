"""Lining up Python's result with R's, item by item. Nothing is recycled, and nothing is left out."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from crosscheck.errors import InputError
from crosscheck.parity.values.forms import Atomic, Labels, Opaque, Record, Value, leaves, show
from crosscheck.parity.values.names import same_name, same_term
from crosscheck.parity.values.times import times_from
from crosscheck.text import shorten

Place = tuple[str | int, ...]  # the names or indexes that lead to a part of a result
Block = tuple[Place, Atomic, Atomic]  # where, Python's and R's; equally long


class ShapeError(Exception):
    """The two results do not have the same parts."""

    def __init__(self, where: Place, python: Value, r: Value, reason: str) -> None:
        self.where, self.python, self.r, self.reason = spelled(where), show(python), show(r), reason


def align(python: Value, r: Value, where: Place = ()) -> Iterator[Block]:
    """Blocks that cover all of R's items in the order of `leaves(r)`."""
    for side in (python, r):
        if isinstance(side, Opaque):
            raise InputError(
                f"cannot compare {spelled(where)}, which is {side.what}; return numbers, strings or"
                " containers of them, or choose parts with r_function(fields=...)"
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


def spelled(where: Place) -> str:
    return "result" + "".join(f"[{shorten(repr(step), 60)}]" for step in where)


def _child(where: Place, names: Labels, index: int) -> Place:
    return *where, names[index] if names and names[index] else index


def _items(python: Atomic | Record, r: Atomic | Record, where: Place) -> Iterator[Block]:
    if python.names and r.names:
        python = replace(python, items=[python.items[at] for at in _order(python, r, where)], names=r.names)
    elif len(python.items) != len(r.items):
        reason = f"Python has length {len(python.items)} and R has length {len(r.items)}"
        raise ShapeError(where, python, r, reason)
    if isinstance(python, Atomic) and isinstance(r, Atomic):
        if None not in (python.levels, r.levels) and (python.levels, python.ordered) != (r.levels, r.ordered):
            levels = [Atomic("text", side.levels or []) for side in (python, r)]
            raise ShapeError(where, levels[0], levels[1], "the factors' levels or their ordering differ")
        if (python.kind, r.kind) == ("number", "duration"):  # such as `(end - start).days`
            python = replace(python, items=times_from(python.items, "duration", r.unit))
        yield where, python, r
        return
    for index, (ours, theirs) in enumerate(zip(_parts(python), _parts(r), strict=True)):
        yield from align(ours, theirs, _child(where, r.names or python.names, index))


def _parts(value: Atomic | Record) -> list[Value]:
    if isinstance(value, Record):
        return value.items
    return [
        Atomic("none" if item is None else value.kind, [item], unit=value.unit, from_pandas=value.from_pandas)
        for item in value.items
    ]


def _order(python: Atomic | Record, r: Atomic | Record, where: Place) -> list[int]:
    """For each of R's names, its place among Python's."""
    ours, theirs = python.names or [], r.names or []
    if ours == theirs:
        return list(range(len(ours)))
    for spell in (str, same_name, same_term):
        if order := _places(ours, theirs, spell):
            return order
    reasons = []
    for side, names, others in (("R", theirs, ours), ("Python", ours, theirs)):
        known = set(map(same_term, others))
        if alone := [name for name in names if same_term(name) not in known]:
            more = f" and {len(alone) - 8} more" * (len(alone) > 8)
            reasons.append(f"only {side} has {shorten(', '.join(map(repr, alone[:8])))}{more}")
    if reasons and all(map(str.isdigit, ours + theirs)):
        reasons.append("if these number rows, which R does from 1, return series.to_numpy()")
    raise ShapeError(where, python, r, "; ".join(reasons) or "a name is repeated")


def _places(ours: list[str], theirs: list[str], spell: Callable[[str], str]) -> list[int] | None:
    places, wanted = {spell(name): at for at, name in enumerate(ours)}, list(map(spell, theirs))
    alike = len(places) == len(ours) == len(wanted) and places.keys() == set(wanted)
    return [places[name] for name in wanted] if alike else None


def _is_table(value: Atomic | Record) -> bool:
    return bool(value.dim) if isinstance(value, Atomic) else value.rows is not None


def _tables(python: Atomic | Record, r: Atomic | Record, where: Place) -> Iterator[Block]:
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
    if ours.row_names and theirs.row_names and ours.row_names != theirs.row_names:
        ours = _in_order_of_terms(ours, theirs.row_names, where)
    yield from _items(ours, theirs, where)


def _in_order_of_terms(table: Record, wanted: list[str], where: Place) -> Record:
    """Rows keep their order, but for a model's terms, which each library spells and sorts in its own way."""
    names = table.row_names or []
    order = None if sorted(names) == sorted(wanted) else _places(names, wanted, same_term)
    columns = [column for column in table.items if isinstance(column, Atomic)]
    if order is None or len(columns) < len(table.items):
        first = next(at for at, pair in enumerate(zip(names, wanted, strict=True)) if len(set(pair)) > 1)
        rest = Atomic("text", names[first:]), Atomic("text", wanted[first:])
        raise ShapeError(where, *rest, f"the row names differ, from row {first} on")
    return replace(table, items=[replace(each, items=[each.items[at] for at in order]) for each in columns])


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
