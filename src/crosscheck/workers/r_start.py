"""Starts the embedded R inside a worker. This script needs only rpy2."""

import contextlib
import os
import signal
from pathlib import Path


def start() -> None:
    folder = Path.cwd()
    os.chdir("/")  # rpy2 fails to start in a folder whose name is not UTF-8
    _initialise()
    os.chdir(folder)
    _mend_memoryview()


def _initialise() -> None:
    from rpy2 import rinterface
    from rpy2.rinterface_lib import callbacks, embedded

    embedded.set_initoptions(("crosscheck", "--vanilla", "--quiet", "--no-echo"))
    # rpy2 would log R's console text; as plain output, the parent can quote it after a crash.
    callbacks.consolewrite_warnerror = lambda text: os.write(2, text.encode(errors="replace"))
    rinterface.initr(interactive=False)
    # R's own handlers would turn a fatal signal into a prompt or a plain exit.
    for fatal in (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL):
        signal.signal(fatal, signal.SIG_DFL)
    # R only warns if one of these is damaged, and every answer would then be an error charged to R.
    for package in os.environ["R_DEFAULT_PACKAGES"].split(","):
        rinterface.baseenv["library"](package)


def _mend_memoryview() -> None:
    """rpy2's stride swapper returns a None that it does not own, which aborts Python 3.11 in the end.

    A plain vector has no strides to swap.
    """
    with contextlib.suppress(ImportError):  # it is optional
        from rpy2.rinterface_lib import _bufferprotocol

        swap = _bufferprotocol.memoryview_swapstrides
        _bufferprotocol.memoryview_swapstrides = lambda view: swap(view) if view.ndim > 1 else None


def version() -> str:
    from rpy2 import rinterface

    return str(rinterface.evalr("as.character(getRversion())")[0])
