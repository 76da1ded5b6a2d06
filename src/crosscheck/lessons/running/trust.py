"""How far each of a session's variables can be trusted."""

from collections.abc import Iterable

from crosscheck.lessons.running.record import Step, Trust


class Variables:
    def __init__(self) -> None:
        self._trust: dict[str, Trust] = {}
        self._function_reads: dict[str, list[str]] = {}
        self._lent: dict[str, Trust] = {}

    def lend(self, name: str, trust: Trust) -> None:
        """For a name that gives the other language's variables, unless the lesson binds it."""
        self._lent[name] = trust

    def worst(self, names: Iterable[str]) -> Trust:
        known = (self._trust.get(name, self._lent.get(name, Trust.EXACT)) for name in names)
        return max(known, default=Trust.EXACT)

    def broken(self, names: Iterable[str]) -> set[str]:
        return {name for name in names if self.worst([name]) is Trust.BROKEN}

    def spoil(self, names: Iterable[str] | None = None) -> None:
        """By default, all of them."""
        self._trust |= dict.fromkeys(self._trust if names is None else names, Trust.BROKEN)

    def spread(self, step: Step, *, expected: bool) -> None:
        """A statement is no better than the variables it reads, and hands that on to those it writes."""
        if step.clears:
            self._trust, self._function_reads = {}, {}
        reads, waiting = set(step.reads), list(step.reads)
        while waiting:
            further = set(self._function_reads.get(waiting.pop(), ())) - reads
            reads |= further
            waiting += further
        for name in step.binds:
            self._function_reads.pop(name, None)
        if step.defines_function:  # what it reads counts when it is called
            self._function_reads |= dict.fromkeys(step.binds, step.reads)
            reads = set()
        step.trust = max(step.trust, self.worst(reads))
        if step.error and expected:
            return
        if step.error:
            step.trust = Trust.BROKEN
        self._trust |= dict.fromkeys(step.binds, step.trust)
        self._trust |= {name: max(step.trust, self._trust.get(name, Trust.EXACT)) for name in step.changes}
