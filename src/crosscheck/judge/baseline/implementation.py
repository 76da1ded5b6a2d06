"""Whose faults an entry lists, where several implementations share a baseline."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from crosscheck.model.dtypes import FLOAT64

_VERSION = re.compile(r"\s+\S*\d.*|(^|[@=_-]+)v?\d.*", re.DOTALL)


class Implementation(NamedTuple):
    """A command or a file does not identify one, since its entries must outlive moves and upgrades."""

    name: str = ""
    dtype: str = FLOAT64.name

    @classmethod
    def called(cls, title: str, dtype: str) -> "Implementation":
        """`title` is a gate's --name, which may end in a version."""
        return cls(_VERSION.sub("", title.strip()).casefold(), dtype)

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "Implementation":
        return cls.called(str(fields.get("implementation", "")), str(fields.get("dtype", FLOAT64.name)))

    def fields(self) -> dict[str, str]:
        """As it is stored, without the defaults."""
        stated = {"implementation": self.name, "dtype": self.dtype * (self.dtype != FLOAT64.name)}
        return {key: value for key, value in stated.items() if value}

    def among(self, listed: Collection["Implementation"]) -> "Implementation":
        """The listed one whose entries apply to this one; or itself. A missing name matches any other."""
        alike = {other for other in listed if other.dtype == self.dtype and not (other.name and self.name)}
        return alike.pop() if self not in listed and len(alike) == 1 else self

    def __str__(self) -> str:
        return f"{self.name or 'an unnamed implementation'} in {self.dtype}"


UNNAMED = Implementation()
