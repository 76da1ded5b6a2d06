"""The command line. Each command parses, calls and prints, and imports what it needs when it runs."""

import contextlib
import gc
import os
import signal
import sys
import traceback
from importlib import import_module
from pathlib import Path

import typer

from crosscheck.cli.output import emit
from crosscheck.errors import CrosscheckError

COMMANDS = (
    "run",
    "gate",
    "eval",
    "vectors",
    "analyze",
    "list",
    "docs",
    "audit",
    "install-r",
)
NOT_CHECKED = 2


def _app() -> typer.Typer:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_root)
    for name in COMMANDS:
        app.command(name)(import_module(f"crosscheck.cli.{name.replace('-', '_')}").command)
    return app


def _root(
    context: typer.Context, version: bool = typer.Option(False, "--version", help="Show the version.")
) -> int:
    """Check statistical functions in Python, R and other implementations against a certified referee.

    Exit status: 0 passed, 1 a finding that the baseline does not list, 2 something could not be checked.
    """
    if version:
        from importlib.metadata import version as version_of

        emit(f"crosscheck {version_of('crosscheck-stats')}\n")
        raise typer.Exit(0)
    if context.invoked_subcommand is None:
        emit(context.get_help() + "\n")
        raise typer.Exit(NOT_CHECKED)
    return 0


def main() -> None:
    gc.set_threshold(50_000)  # imports make many objects and no garbage
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    _open_closed_streams()
    try:
        _check_working_folder()
        status = _app()(prog_name="crosscheck", standalone_mode=False)
        sys.stdout.flush()
    except CrosscheckError as error:
        status = _refuse(str(error))
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except SystemExit:  # how click and rich leave on a broken pipe, with a status that means a finding
        status = NOT_CHECKED
    except MemoryError:
        status = _refuse("out of memory")
    except OSError as error:
        status = _refuse(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
    except Exception as error:
        if hasattr(error, "format_message"):  # a usage error
            status = _refuse(error.format_message())
        else:
            status = _refuse(traceback.format_exc().rstrip())  # our own bug: 1 would read as a finding
    if status == 130:
        _refuse("interrupted")
    with contextlib.suppress(CrosscheckError):
        emit("")  # output that is still stuck would make Python exit with 120
    gc.freeze()  # or Python would go through them all once more as it ends
    sys.exit(status or 0)


def _interrupt(*_: object) -> None:
    """A second exception would cut the clearing up short, and leave us waiting for busy workers."""
    signal.signal(signal.SIGTERM, lambda *_: None)  # `timeout` sends two
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the workers' guards clear up after that
    raise KeyboardInterrupt


def _open_closed_streams() -> None:
    """Otherwise the first file or socket opened would take a closed stream's number, and its traffic."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115


def _check_working_folder() -> None:
    try:
        Path.cwd()
    except FileNotFoundError:
        raise CrosscheckError("the working folder no longer exists") from None


def _refuse(message: str) -> int:
    with contextlib.suppress(CrosscheckError):
        emit(f"crosscheck: {message}\n", to_stderr=True)
    return NOT_CHECKED
