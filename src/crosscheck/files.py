"""Files that crosscheck writes, and data that it ships."""

import fcntl
import io
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from crosscheck.errors import InputError

MOST_TEXT_BYTES = 5 * 2**20


def shipped(folder: str) -> Path:
    """A top-level data folder: inside the package in a wheel, beside `src` in a checkout."""
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parents[1] / folder


def read_text(path: Path, most_bytes: int = MOST_TEXT_BYTES) -> str:
    """A UTF-8 file's text, without a byte-order mark and with plain line ends."""
    try:
        with path.open("rb") as stream:
            data = stream.read(most_bytes + 1)  # a pipe has no size to ask for
        if len(data) > most_bytes:
            raise InputError(f"cannot read {path}: it is over the limit of {most_bytes >> 20} MiB")
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"cannot read {path}: byte {error.start} is not UTF-8; save it as UTF-8") from None


def replace_file(path: Path, content: str | bytes) -> None:
    """Write `path` so that it holds either all of `content` or what it held before."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be renamed over
            path.write_bytes(data)
        else:
            _swap_in(path.resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for other processes and threads that are updating a file in `path`'s folder. Do not nest it.

    The lock is on the folder, since the file itself gets replaced and a lock file would be left behind.
    """
    try:
        folder = os.open(path.resolve().parent, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def update_file(path: Path, change: Callable[[str], str], most_bytes: int = MOST_TEXT_BYTES) -> str:
    """Replace a file's text ("" if there is none) by `change(text)`, losing no update made meanwhile.

    Returns the new text. One that could not be read again is not written.
    """
    with locked(path):
        text = read_text(path, most_bytes) if path.exists() else ""
        if (changed := change(text)) != text:
            if len(changed.encode(errors="backslashreplace")) > most_bytes:
                raise InputError(f"cannot write {path}: it would be over the limit of {most_bytes >> 20} MiB")
            replace_file(path, changed)
        return changed


def _swap_in(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
