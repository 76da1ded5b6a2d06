"""Running one lesson, or a book's chapters one after another in the same sessions."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.files import read_text
from crosscheck.lessons.document import Chunk, Document, Expression, Language
from crosscheck.lessons.reading import frozen
from crosscheck.lessons.reading.options import mapping
from crosscheck.lessons.running import knitting, programs
from crosscheck.lessons.running.knitting import Item
from crosscheck.lessons.running.programs import Limits
from crosscheck.lessons.running.record import Outcome, Run
from crosscheck.lessons.running.session import Session
from crosscheck.lessons.running.sharing import Sharing

_SWITCHED_OFF = Outcome(passed_over="switched off")


class Sessions:
    """An R and a Python for lessons like `first`. Each starts when it is first needed."""

    def __init__(self, first: Document, setup: Sequence[Chunk], limits: Limits) -> None:
        project = first.project
        self._setup = setup
        self._r = Session("r", lambda: programs.R(project, limits), limits)
        python = Session("python", lambda: programs.Python(project, limits, notebook=first.notebook), limits)
        self._by_language: dict[Language, Session] = {"r": self._r, "python": python}
        self._sharing = Sharing(self._by_language)
        self._has_knitr = False

    def close(self) -> None:
        for session in self._by_language.values():
            session.close()

    def abort(self) -> None:
        """From any thread."""
        for session in self._by_language.values():
            session.abort()

    def run(self, document: Document) -> tuple[Document, Run]:
        """The lesson with its chunks as they ran, and their outcomes. Hidden scripts come first in those."""
        revived = [session.revive() for session in self._by_language.values()]
        if any(revived):
            note = "an earlier chapter ended its session, so this one ran in a new one"
            document = replace(document, notes=(*document.notes, note))
        items: list[Item] = [*document.chunks, *(e for e in document.expressions if not e.skip)]
        used = {item.language for item in items if isinstance(item, Expression) or item.enabled}
        hidden: Run = {}
        no_knitr = None
        if "r" in used or document.knitr:
            no_knitr = self._begin_r(document, hidden)
        hidden |= {chunk: self._run(document, chunk) for chunk in self._setup if chunk.language in used}
        if document.knitr and not no_knitr:
            done = list(knitting.knit(document, self._r, lambda item: self._run(document, item)))
        else:
            items.sort(key=lambda item: item.start)
            done = [(item, item, no_knitr or self._run(document, item)) for item in items]
        run = self._completed(document, items, done)
        if self._r.started:
            hidden |= self._scripts(document, document.project.after)
        return _with_frozen_output(document, hidden, run)

    def _begin_r(self, document: Document, hidden: Run) -> Outcome | None:
        """Run what comes before a lesson's R code. Gives the failure if it needs knitr and has none."""
        project = document.project
        if not self._r.started:
            self._has_knitr = False
            hidden |= self._scripts(document, list(filter(None, [programs.profile(project)])))
            self._r.call("setwd", str(project.folder))
        has_parameters = "params" in mapping(document.front_matter)
        if (document.knitr or has_parameters) and not self._has_knitr:
            if failure := knitting.prepare(document, self._r):
                return failure
            self._has_knitr = True
        if (
            has_parameters
            and isinstance(error := self._r.call("set_parameters", document.front_matter), str)
            and error
        ):
            chunk = Chunk("r", "params <- NULL", 0, borrowed="params")
            hidden[chunk] = self._r.unable(chunk, error)
        hidden |= self._scripts(document, project.before)
        return None

    def _scripts(self, document: Document, paths: Sequence[Path]) -> Run:
        run: Run = {}
        for path in paths:
            chunk = Chunk("r", "", 0, borrowed=path.name)
            try:
                chunk = replace(chunk, code=read_text(path))
            except InputError as error:
                run[chunk] = Outcome(failure=str(error))
            else:
                run[chunk] = self._run(document, chunk)
        return run

    def _run(self, document: Document, item: Item) -> Outcome:
        session = self._by_language[item.language]
        session.place = document.place(item.start)
        if document.knitr and (isinstance(item, Expression) or item.enabled):
            self._sharing.prepare(item.language, item.code)
        if isinstance(item, Expression):
            return _SWITCHED_OFF if item.skip else session.expression(item)
        return session.chunk(item) if item.enabled else _SWITCHED_OFF

    def _completed(
        self, document: Document, items: list[Item], done: list[tuple[Item, Item, Outcome]]
    ) -> Run:
        """With the items that were never reached, and with annotations tried again at the end."""
        reached = {read for read, _, _ in done}
        run: Run = {ran: outcome for _, ran, outcome in done}
        run |= {
            c: _SWITCHED_OFF for c in items if isinstance(c, Chunk) and c not in reached and c.code.strip()
        }
        # The text may give a result before the code that computes it.
        for item in items:
            if isinstance(item, Expression) and item.annotation:
                outcome = run.get(item)
                if outcome is None or (outcome.failure and not outcome.lost):
                    run[item] = self._run(document, item)
        return dict(sorted(run.items(), key=lambda pair: pair[0].start))


def _with_frozen_output(document: Document, hidden: Run, run: Run) -> tuple[Document, Run]:
    def holding(run: Run) -> Document:
        expressions = {
            *(e for e in run if isinstance(e, Expression)),
            *(e for e in document.expressions if e.skip),
        }
        chunks = tuple(item for item in run if isinstance(item, Chunk))
        return replace(document, chunks=chunks, expressions=tuple(sorted(expressions, key=lambda e: e.start)))

    stored, notes = frozen.outputs(holding(run))
    run = {
        replace(item, stored=stored[item]) if item in stored else item: outcome
        for item, outcome in run.items()
    }
    return replace(holding(run), notes=(*document.notes, *notes)), hidden | run
