"""Sections, tables and labelled lines for a terminal."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from crosscheck.text import printable, shorten

_WIDEST_VALUE = 40
_LONGEST_REMARK = 300


def labelled(lines: Sequence[tuple[str, str, str]]) -> Iterator[Text]:
    labels = max(8, *(len(label) for label, _, _ in lines))
    width = min(_WIDEST_VALUE, max((len(value) for _, value, remark in lines if remark), default=0))
    for label, value, remark in lines:
        line = Text.assemble((f"  {label:<{labels}}   ", "dim"), f"{value:<{width}}   ")
        line.append(shorten(remark, _LONGEST_REMARK), "italic")
        line.rstrip()
        yield line


def section(heading: str, lines: Sequence[Text]) -> Iterator[Text]:
    if lines:
        yield Text()
        yield from [Text(heading, style="bold underline")] if heading else []
        yield from lines


def indented(lines: Sequence[str], style: str) -> list[Text]:
    return [Text(f"  {printable(line)}", style=style) for line in lines]


def columns(rows: Sequence[Sequence[str]], *, left: int) -> list[Text]:
    """The first `left` columns are set flush left; the first row is a header."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = [[c.ljust(widths[i]) if i < left else c.rjust(widths[i]) for i, c in enumerate(r)] for r in rows]
    return [Text("  ".join(r).rstrip(), style="" if number else "dim") for number, r in enumerate(cells)]
