"""The first call in a worker under another Python. This script needs only the standard library."""

import importlib.util
import sys
from pathlib import Path


def lend_crosscheck() -> None:
    """Its folder may not go on sys.path, where our numpy and scipy would come with it."""
    here = Path(__file__).resolve().parent
    sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != here]  # -P came in 3.11
    spec = importlib.util.spec_from_file_location("crosscheck", here.parent / "__init__.py")
    assert spec and spec.loader
    sys.modules["crosscheck"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
