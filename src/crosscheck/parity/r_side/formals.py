"""An R function's argument names."""

from dataclasses import dataclass, field

from crosscheck.parity.values.names import same_name


@dataclass(frozen=True)
class Formals:
    """Its own, those among them whose default is NULL, and those of the functions that get its `...`."""

    names: list[str]
    null: list[str]
    passed_on: list[str] = field(default_factory=list)

    def tag(self, name: str) -> str:
        """R's spelling of a name. Left as `conf_level`, it would vanish into `...` without a word."""
        for known in (self.names, self.passed_on):
            if not name or name in known:
                break
            if len(alike := {formal for formal in known if same_name(formal) == same_name(name)}) == 1:
                return alike.pop()
        return name

    def may_vanish(self, tag: str) -> bool:
        """Whether it goes into `...`, and no function is known to take it from there."""
        return "..." in self.names and tag not in self.names and tag not in self.passed_on
