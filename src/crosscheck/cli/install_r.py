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
) -> int:
    """Install a private R with rpy2 from conda-forge (1.5 GB, no root needed)."""
    from crosscheck.workers import r, r_install

    wanted = version or r_install.DEFAULT_VERSION
    for repair in (False, True):
        prefix = r_install.install(wanted, tuple(package or ()), repair=repair)
        try:
            with r.r_worker(wanted) as worker:
                emit(f"R {r.r_version(worker)} is ready in {prefix}\n")
            break
        except UnavailableError:
            if repair:
                raise
    return 0
