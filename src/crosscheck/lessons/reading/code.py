"""Taking out of a chunk what is not code: magics, shell lines, prompts and pasted output."""

import re
from dataclasses import replace

from crosscheck.lessons.document import Chunk, Stored, blank

_MAGIC = re.compile(
    r"([ \t]*+)(?:(?:[\w, ]++=\s*)?(?:!(?!=)|%[A-Za-z])|\?+\w|[\w.]++\?+\s*$|(?:pip|conda) install ).*"
)
_TIMED = re.compile(r"^([ \t]*)%time[ \t]+(.*)", re.M)
_TRANSPARENT = ("time", "capture", "prun")  # cell magics that run their cell once, as it stands
_PROMPTS = {"python": (">>>", "..."), "r": (">", "+")}


def without_magics(chunk: Chunk) -> Chunk:
    """The chunk with IPython's own lines turned into `pass`, and counted. Offsets stay as they are."""
    if chunk.language != "python" or _parses(chunk.code):
        return chunk
    code, skipped = chunk.code, 0
    if cell := re.match(r"\s*%%(\w+).*", code):
        code, skipped = blank(cell[0]) + code[cell.end() :], 1
        if cell[1] == "R":
            return replace(chunk, language="r", code=code, skipped_lines=1)
        if cell[1] not in _TRANSPARENT:
            return replace(chunk, enabled=False, skipped_lines=len(chunk.code.strip().splitlines()))
    lines = _TIMED.sub(lambda timed: (timed[1] + timed[2]).ljust(len(timed[0])), code).split("\n")
    for index, line in enumerate(lines):
        if magic := _MAGIC.fullmatch(line):
            lines[index] = (magic[1] + ("pass" if len(line.strip()) > 3 else "()")).ljust(len(line))
            skipped += 1
    return replace(chunk, code="\n".join(lines), skipped_lines=skipped)


def shows_error(output: str) -> bool:
    """An author who keeps an error message in the output means the code to fail."""
    return bool(re.search(r"(?m)^[ \t#>]*(?:Error(?: in |:)|Traceback \(|\w+Error: )", output))


def with_pasted_output(chunk: Chunk) -> list[Chunk]:
    """Split a console transcript at its prompts, and read `#>` lines and collapsed `##` lines as output."""
    first, more = _PROMPTS[chunk.language]
    if chunk.code.lstrip().startswith(first + " "):
        return _transcript(chunk, first, more)
    collapsed = re.search(r"(?m)^[ \t]*## +\[1\] ", chunk.code)
    marks = re.compile(r"(?m)^(?:[ \t]*##(?= )|(?:.*[ \t])?#>)" if collapsed else r"(?m)^(?:.*[ \t])?#>")
    if chunk.stored or not marks.search(chunk.code):
        return [chunk]
    lines = [
        blank(mark[0]) + line[mark.end() :] if (mark := marks.match(line)) else blank(line)
        for line in chunk.code.split("\n")
    ]
    output = "\n".join(lines)
    return [
        replace(chunk, stored=Stored(output, chunk.start), may_fail=chunk.may_fail or shows_error(output))
    ]


def _transcript(chunk: Chunk, first: str, more: str) -> list[Chunk]:
    entry = re.compile(rf"(?m)^[ \t]*{re.escape(first)}(?: .*)?$(?:\n[ \t]*{re.escape(more)}(?: .*)?$)*")
    prompt = re.compile(rf"(?m)^[ \t]*(?:{re.escape(first)}|{re.escape(more)})")
    entries = list(entry.finditer(chunk.code))
    ends = [following.start() for following in entries[1:]] + [len(chunk.code)]
    return [
        replace(
            chunk,
            code=prompt.sub(lambda mark: blank(mark[0]), found[0]),
            start=chunk.start + found.start(),
            stored=Stored(chunk.code[found.end() : end], chunk.start + found.end()),
            may_fail=chunk.may_fail or shows_error(chunk.code[found.end() : end]),
        )
        for found, end in zip(entries, ends, strict=True)
    ]


def _parses(code: str) -> bool:
    import ast
    import textwrap
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(textwrap.dedent(code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
