"""Files that users keep from one version to the next: opening them, and checking their format."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crosscheck.errors import InputError
from crosscheck.files import MOST_TEXT_BYTES, read_text, update_file


class NewerFormatError(InputError):
    """A later crosscheck wrote the file, so it is neither damaged nor to be replaced."""


def check_not_newer(
    found: object, newest: int, name: object, error: type[Exception] = NewerFormatError
) -> None:
    if type(found) is int and found > newest:
        raise error(f"{name} has format {found}: upgrade crosscheck")


@dataclass(frozen=True)
class TomlFormat:
    """A kind of baseline. It is read in every format up to `number`, and written in that one."""

    number: int
    comment: str
    """What a new file starts with."""
    sections: tuple[str, ...] = ("known",)
    most_bytes: int = MOST_TEXT_BYTES

    def read(self, path: Path, *, may_be_new: bool = False) -> dict[str, Any]:
        return self.parse("" if may_be_new and not path.exists() else read_text(path, self.most_bytes), path)

    def parse(self, text: str, path: Path) -> dict[str, Any]:
        """The content, whose `known` is a list of tables. Raises InputError if it is damaged or too new."""
        try:
            content = tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"{path} is not valid TOML: {error}") from None
        found = content.pop("format", None if content else self.number)
        check_not_newer(found, self.number, path)
        if found not in range(1, self.number + 1):
            raise InputError(f"{path} lacks the line `format = {self.number}`")
        if unknown := [key for key in content if key not in self.sections]:
            raise InputError(f"{path}: unknown section or key `{unknown[0]}`; entries start with [[known]]")
        known = content.setdefault("known", [])
        if not isinstance(known, list) or not all(isinstance(table, dict) for table in known):
            raise InputError(f"{path}: each entry must start with [[known]]")
        return content

    def editable(self, text: str) -> Any:
        """Text that `parse` accepts, as a document that keeps its comments and layout."""
        import tomlkit

        document = tomlkit.parse(text)
        if "format" not in document:
            document = tomlkit.parse(f"{text.rstrip()}\n{self.comment}format = {self.number}\n".lstrip())
        document["format"] = self.number
        if not document.get("known"):
            document["known"] = tomlkit.aot()
        return document

    def update(self, path: Path, change: Callable[[Any], None]) -> dict[str, Any]:
        """Change the file as it is now, losing no update made meanwhile. Returns the new content."""

        def changed(text: str) -> str:
            self.parse(text, path)
            change(document := self.editable(text))
            return document.as_string()

        return self.parse(update_file(path, changed, self.most_bytes), path)
