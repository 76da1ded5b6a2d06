"""The command line. Each command parses, calls and prints, and imports what it needs when it runs."""

import os
import signal
import sys
import traceback
from importlib import import_module

import typer

from crosscheck.errors import CrosscheckError

COMMANDS = (
    "run",
    "gate",
    "eval",
    "vectors",
    "analyze",
    "list",
    "docs",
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
    """Check Beta-Binomial numbers in Python, R and other implementations against a certified referee.

    Exit status: 0 passed, 1 a finding that the baseline does not list, 2 something could not be checked.
    """
    if version:
        from importlib.metadata import version as version_of

        print(f"crosscheck {version_of('crosscheck-stats')}")
        raise typer.Exit(0)
    if context.invoked_subcommand is None:
        print(context.get_help())
        raise typer.Exit(NOT_CHECKED)
    return 0


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = _app()(prog_name="crosscheck", standalone_mode=False)
        sys.stdout.flush()
    except CrosscheckError as error:
        status = _refuse(str(error))
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except Exception as error:
        if hasattr(error, "format_message"):  # a usage error
            status = _refuse(error.format_message())
        else:
            traceback.print_exc()  # our own bug: status 1 would read as a finding
            status = NOT_CHECKED
    if status == 130:
        _refuse("interrupted")
    sys.exit(status or 0)


def _refuse(message: str) -> int:
    os.write(2, f"crosscheck: {message}\n".encode(errors="backslashreplace"))
    return NOT_CHECKED
