"""Starts the embedded R inside a worker. This script needs only rpy2."""

import os
import signal


def start() -> None:
    from rpy2 import rinterface
    from rpy2.rinterface_lib import callbacks, embedded

    embedded.set_initoptions(("crosscheck", "--vanilla", "--quiet", "--no-echo"))
    # rpy2 would log R's console text; as plain output, the parent can quote it after a crash.
    callbacks.consolewrite_warnerror = lambda text: os.write(2, text.encode(errors="replace"))
    rinterface.initr(interactive=False)
    # R's own handlers would turn a fatal signal into a prompt or a plain exit.
    for fatal in (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL):
        signal.signal(fatal, signal.SIG_DFL)


def version() -> str:
    from rpy2 import rinterface

    return str(rinterface.evalr("as.character(getRversion())")[0])
