"""The child's side of a Worker: run the functions that the parent names, and send back their results.

This script needs only the standard library, so that it can run under the interpreter that has rpy2.
"""

import functools
import importlib
import runpy
import sys
from multiprocessing.connection import Connection
from typing import Any


@functools.cache
def _names(place: str) -> dict[str, Any]:
    return runpy.run_path(place) if place.endswith(".py") else vars(importlib.import_module(place))


def serve(parent: Connection) -> None:
    parent.send((True, None))
    while True:
        try:
            target, arguments = parent.recv()
        except EOFError:
            return
        place, _, name = target.rpartition(":")
        try:
            parent.send((True, _names(place)[name](*arguments)))
        except Exception as error:
            parent.send((False, (type(error).__name__, str(error).strip())))


if __name__ == "__main__":
    serve(Connection(int(sys.argv.pop())))
