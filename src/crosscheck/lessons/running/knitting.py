"""Following knitr through a lesson. It decides which code runs and in what order; the sessions run it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from crosscheck.lessons.document import Chunk, Document, Expression
from crosscheck.lessons.reading.knitr import key_of
from crosscheck.lessons.reading.options import listed, section
from crosscheck.lessons.reading.quarto import EXECUTE
from crosscheck.lessons.running.record import Outcome
from crosscheck.lessons.running.session import Session

Item = Chunk | Expression


def prepare(document: Document, r: Session) -> Outcome | None:
    """Load knitr with the project's defaults, or say why not."""
    settings = document.project.settings
    execute = {key: value for key, value in section(settings, "execute").items() if key in EXECUTE}
    chunk_options = execute | {
        str(key).replace("-", "."): value for key, value in section(settings, "knitr", "opts_chunk").items()
    }
    knit_options = {"rmarkdown.pandoc.to": _target(document)} | section(settings, "knitr", "opts_knit")
    reply = r.call("prepare_knitr", chunk_options, knit_options)
    return reply if isinstance(reply, Outcome) else r.lacking(["knitr"]) if reply else None


def _target(document: Document) -> str:
    """Code may ask what it is rendered to. That is HTML, unless the lesson is only ever a PDF."""
    key = "output" if document.path.suffix.lower() == ".rmd" else "format"
    formats = listed(document.project.settings.get(key)) or section(document.project.settings, key)
    return (
        "latex" if formats and all(re.search("pdf|beamer|latex", str(name)) for name in formats) else "html"
    )


def knit(
    document: Document, r: Session, run: Callable[[Item], Outcome]
) -> Iterator[tuple[Item, Item, Outcome]]:
    """Each item that knitr comes to: as it was read, as it ran, and its outcome."""
    items: dict[str, Item] = {chunk.key: chunk for chunk in document.chunks if chunk.key}
    items |= {key_of(expression): expression for expression in document.expressions}
    seen: set[Item] = set()
    of_children = [item for item in items.values() if document.stretch_at(item.start).child]
    place = 0
    df_print = str(document.project.settings.get("df-print")) if document.frozen else None
    path, folder = str(document.path.resolve()), str(document.project.folder)
    event = r.call(
        "knit",
        path,
        document.knitr,
        folder,
        document.project.quarto,
        df_print,
        document.front_matter,
        _referred_to(document),
    )
    while not isinstance(event, Outcome) and event["event"] != "done":
        own = None if event.get("child") else items.get(event["key"])  # a child inherits its parent's key
        read = own or _in_child(of_children, event, seen) or items.get(event["key"])
        place = read.start if read else place
        if event["event"] == "caption":
            if document.frozen:
                of = read if isinstance(read, Chunk) else Chunk("r", "", place)
                caption = Expression("r", event["caption"], of.span_at(), caption=(of.key, event["option"]))
                yield caption, caption, run(caption)
            read = None
        elif event["event"] == "failed":
            read = read or Chunk("r", "", place, borrowed="knitr")
            if isinstance(read, Chunk) and read not in seen:
                yield read, read, r.unable(read, f"knitr: {event['message']}")
        elif event["event"] == "chunk":
            read = read if isinstance(read, Chunk) else Chunk("r", "", place)
            ran = _as_knitted(read, event, again=read in seen)
            yield read, ran, run(ran)
        elif read:
            yield read, read, run(read)
        else:  # inline code in a comment, or in a child that code chooses
            unseen = Chunk("r", event["code"], place, borrowed=f"`r {event['code'][:40]}`", included=False)
            if (outcome := run(unseen)).failure:
                yield unseen, unseen, outcome
        seen |= {read} if read else set()
        event = r.call("resume")
    if isinstance(event, Outcome) or event["message"]:
        failed = event if isinstance(event, Outcome) else Outcome(failure=f"knitr: {event['message']}"[:300])
        rest = [item for item in items.values() if item not in seen and not _is_skipped(item)]
        yield from ((item, item, failed) for item in rest)


def _referred_to(document: Document) -> list[str]:
    """The later chapters, if this one may use their chunks."""
    chapters = document.project.chapters
    if not chapters or not re.search(r"ref[.-]label|<<.+>>", document.body):
        return []
    return list(map(str, chapters[chapters.index(document.path.resolve()) + 1 :]))


def _in_child(items: list[Item], event: dict[str, Any], seen: set[Item]) -> Item | None:
    """knitr reads a child from its file, where nothing has a key, so its items are known by their code."""
    kind = {"chunk": Chunk, "caption": Chunk, "inline": Expression}.get(event["event"])
    alike = [item for item in items if type(item) is kind and _lines(item.code) == _lines(event["code"])]
    waiting = [item for item in alike if item not in seen]
    if event["event"] == "caption" and event["late"]:
        return next((item for item in reversed(alike) if item in seen), None)
    return next(iter(waiting), None)


def _is_skipped(item: Item) -> bool:
    return item.skip if isinstance(item, Expression) else not item.enabled


def _as_knitted(chunk: Chunk, event: dict[str, Any], *, again: bool) -> Chunk:
    chunk = replace(
        chunk,
        language=event["language"],
        may_fail=chunk.may_fail or event["may_fail"],
        included=event["included"],
        as_is=event["as_is"],
        collapsed=event["collapsed"],
        stored=None if again else chunk.stored,
    )
    if _lines(event["code"]) == _lines(chunk.code):
        return chunk
    return replace(
        chunk, code=event["code"], borrowed=chunk.borrowed or event["child"] or "code from elsewhere"
    )


def _lines(code: str) -> list[str]:
    return [line.strip() for line in code.split("\n") if not re.fullmatch(r"\s*(# ?\|.*)?", line)]
