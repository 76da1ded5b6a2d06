"""Finding the files that a test names, and telling when one has changed."""

import hashlib
import os
import sys
from pathlib import Path


def locate(place: str | os.PathLike[str]) -> Path:
    """A path from the working folder or, if only there it exists, from the file that called our caller."""
    beside = Path(sys._getframe(2).f_code.co_filename).parent / place
    return (beside if beside.exists() and not Path(place).exists() else Path(place)).absolute()


def file_digest(path: Path) -> str:
    """The same for a checkout with Windows line ends."""
    try:
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    except OSError:
        return "unreadable"
    return hashlib.sha256(data).hexdigest()
