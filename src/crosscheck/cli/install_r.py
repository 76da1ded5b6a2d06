"""`crosscheck install-r`."""

from typing import Annotated

import typer

from crosscheck.cli.output import emit
from crosscheck.errors import UnavailableError


def command(
    version: Annotated[str | None, typer.Option(help="The R version, such as 4.3 or 4.3.3.")] = None,
    package: Annotated[
        list[str] | None,
        typer.Option(metavar="SPEC", help="A further conda-forge package, such as r-dplyr or rpy2=3.6.8."),
    ] = None,
    channel: Annotated[
        str,
        typer.Option(
            metavar="URL",
            envvar="CROSSCHECK_CONDA_CHANNEL",
            help="A mirror of conda-forge: its address or folder.",
        ),
    ] = "conda-forge",
) -> int:
    """Install a private R with rpy2 and knitr from conda-forge (1.5 GB, no root needed)."""
    from crosscheck.workers import r_install

    wanted, packages = version or r_install.DEFAULT_VERSION, ["r-knitr", *(package or [])]
    running = r_install.holds(wanted, packages) and _starts(wanted)  # needs neither network nor write access
    if not running:
        with r_install.turn(lambda: emit("Waiting for another install-r\n", to_stderr=True)):
            running = _starts(wanted)
            if not (running and r_install.holds(wanted, packages)):
                what = ", ".join(packages) if running else f"R {wanted}"
                emit(f"Installing {what} in {r_install.home()}\n", to_stderr=True)
                r_install.install(wanted, packages, afresh=not running, channel=channel)
                running = _start(wanted)
    emit(f"R {running} is ready in {r_install.installed(wanted)}\n")
    return 0


def _start(version: str) -> str:
    from crosscheck.workers.r import r_version, r_worker

    with r_worker(version) as worker:
        return r_version(worker)


def _starts(version: str) -> str | None:
    try:
        return _start(version)
    except UnavailableError:
        return None
