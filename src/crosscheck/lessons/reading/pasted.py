"""Output that stands in the text: under a chunk, between its lines, or in a console transcript."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from crosscheck.lessons.document import Chunk, Stored, blank
from crosscheck.lessons.reading.blocks import Block
from crosscheck.lessons.reading.options import Header

_PROMPTS = {"python": (">>>", "..."), "r": (">", "+")}
_OUTPUT_FENCE = re.compile("|text|txt|plaintext|plain|output|out|console|none|stdout|rout")
_OUTPUT_LABEL = re.compile(
    r"[\s>*_#]*(?:(?:the )?(?:output|result|out|ausgabe|ergebnis|salida|resultado|sortie|kimenet)"
    r"s?(?: is)?)?[\s*_:]*"
    r"|[\s>]*(?::::.*|</?div\b[^>]*>|<!--.*-->|!\[.*)\s*",
    re.I,
)
_ANNOUNCES = re.compile(
    r"\b(?:print|output|result|give|return|yield|produc|show|display|get\b|see\b|obt|ausgabe|ergeb|ergibt|liefert"
    r"|erh[aä]lt|salida|imprim|devuelve|sortie|résultat|affich|donne|kimenet|eredmény)",
    re.I,
)
_CODE = re.compile(r"(?m)^ *(?:>>> |> \S|[\w.]+ <- |import \w|library\()")
_FROM_R = re.compile(r"(?m)^[ \t]*(?:#>|(?:## +)?\[1\] )")
_LONGEST_SENTENCE = 300


def shows_error(output: str) -> bool:
    """An author who keeps an error message in the output means the code to fail."""
    return bool(re.search(r"(?m)^[ \t#>]*(?:Error(?: in |:)|Traceback \(|\w+Error: )", output))


def is_plain(block: Block, header: Header) -> bool:
    """Whether a fence could hold output."""
    knitted = all(line.lstrip().startswith(("##", "#>")) for line in block.text.splitlines())
    return (bool(_OUTPUT_FENCE.fullmatch(header.name)) and not _CODE.search(block.text)) or (
        knitted and "[1]" in block.text
    )


def output_after(
    found: Sequence[Block], index: int, headers: Mapping[Block, Header]
) -> tuple[Stored | None, list[Block]]:
    """What the plain fences and indented lines after a chunk hold, and those blocks.

    A label may stand in between, or one sentence. It is only a guess then, as under a chunk that the
    renderer runs, where authors type tables too.
    """
    executable = headers[found[index]].executable
    indent = re.compile(rf"[ >]{{{_margin(found[index].text) + 4},}}+\S|\t")
    shown: list[Block] = []
    sentence = ""
    for block in (found[position] for position in range(index + 1, len(found))):
        if block.info is not None:
            if not is_plain(block, headers[block]):
                break
            shown.append(block)
        elif not executable and not sentence and block.text.strip(" \t>") and indent.match(block.text):
            shown.append(replace(block, text=re.sub(r"^(?: ?>)+", lambda marks: blank(marks[0]), block.text)))
        elif len(block.text) > 500 or not _OUTPUT_LABEL.fullmatch(block.text):
            if shown or len(sentence + block.text) > _LONGEST_SENTENCE or block.text.startswith("#"):
                break
            sentence += block.text
    if not shown:
        return None, []
    stored = _joined(shown)
    from_r = _FROM_R.search(stored.text)
    if sentence and not _ANNOUNCES.search(sentence) and not (from_r and sentence.rstrip().endswith(":")):
        return None, []
    return replace(stored, guess="block" if (sentence or executable) and not from_r else ""), shown


def with_output(chunk: Chunk, below: Stored | None) -> list[Chunk]:
    """Split a console transcript at its prompts, and read `#>` and `##` lines as output."""
    first, more = _PROMPTS[chunk.language]
    if chunk.code.lstrip().startswith(first + " ") and (chunk.tentative or chunk.language == "python"):
        *earlier, last = _transcript(chunk, first, more)
        if below and last.stored and not last.stored.text.strip():
            last = _storing(last, below)
        elif below and last.stored:
            gap = "\n" * (below.start - last.stored.start - len(last.stored.text))
            last = _storing(last, replace(last.stored, text=last.stored.text + gap + below.text))
        return [*earlier, last]
    if below:
        return [_storing(chunk, below)]
    surely = re.search(r"(?m)^[ \t]*## +\[1\] ", chunk.code)
    arrows = re.compile(r"(?m)^(?:.*[ \t])?#>")
    guessed = chunk.tentative and not surely and not arrows.search(chunk.code)
    marks = re.compile(rf"(?m)^[ \t]*##(?= )|{arrows.pattern[4:]}") if surely or guessed else arrows
    lines = [
        blank(mark[0]) + line[mark.end() :] if (mark := marks.match(line)) else blank(line)
        for line in chunk.code.split("\n")
    ]
    stored = Stored("\n".join(lines), chunk.start, guess="comments" if guessed else "")
    return [_storing(chunk, stored) if stored.text.strip() else chunk]


def _margin(code: str) -> int:
    return min((len(line) - len(line.lstrip()) for line in code.split("\n") if line.strip()), default=0)


def _storing(chunk: Chunk, stored: Stored) -> Chunk:
    return replace(chunk, stored=stored, may_fail=chunk.may_fail or shows_error(stored.text))


def _joined(shown: Sequence[Block]) -> Stored:
    start = shown[0].start
    pieces, end = [], start
    for block in shown:
        inner = block.start if block.info is None else block.inner
        pieces.append("\n" * (inner - end) + block.text)
        end = inner + len(block.text)
    return Stored("".join(pieces), start)


def _transcript(chunk: Chunk, first: str, more: str) -> list[Chunk]:
    entry = re.compile(rf"(?m)^[ \t]*{re.escape(first)}(?: .*)?$(?:\n[ \t]*{re.escape(more)}(?: .*)?$)*")
    prompt = re.compile(rf"(?m)^[ \t]*(?:{re.escape(first)}|{re.escape(more)})")
    entries = list(entry.finditer(chunk.code))
    ends = [following.start() for following in entries[1:]] + [len(chunk.code)]
    return [
        _storing(
            replace(
                chunk,
                code=prompt.sub(lambda mark: blank(mark[0]), found[0]),
                start=chunk.start + found.start(),
            ),
            Stored(chunk.code[found.end() : end], chunk.start + found.end()),
        )
        for found, end in zip(entries, ends, strict=True)
    ]
