"""Options that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from crosscheck.errors import InputError


def count(text: str) -> int:
    """Takes 5e6 and 5_000_000 too."""
    try:
        if (number := float(text)).is_integer():
            return int(number)
    except ValueError:
        pass
    raise InputError(f"--cases must be a whole number, not {text!r}")


def _duration(text: str) -> float:
    if not (match := re.fullmatch(r"([0-9]+\.?[0-9]*) ?(s|m|min|h)?", str(text))):
        raise InputError(f"a time looks like 90, 90s, 30m or 2h, not {text!r}")
    return float(match[1]) * {"m": 60, "min": 60, "h": 3600}.get(match[2], 1)


def _timeout(text: str) -> float:
    if (seconds := _duration(text)) == 0:
        raise InputError("--timeout must be more than 0")
    return seconds


Regimes = Annotated[
    list[str] | None,
    typer.Option(
        "--regime", metavar="NAME", help="classroom, production or extreme. [default: the first two]"
    ),
]
CaseCount = Annotated[
    int | None,
    typer.Option("--cases", parser=count, metavar="N", help="Swept cases per quantity and regime."),
]
Seed = Annotated[int, typer.Option(metavar="S", help="The seed of the sweeps.")]
Digits = Annotated[
    int | None, typer.Option(metavar="D", help="Correct digits demanded. [default: by regime]")
]
JobCount = Annotated[int | None, typer.Option("--jobs", metavar="J", help="[default: one per core, up to 8]")]
RVersion = Annotated[str | None, typer.Option(metavar="V", help="Use this R from `install-r`, such as 4.3.")]
Timeout = Annotated[
    float,
    typer.Option(parser=_timeout, metavar="TIME", help="The wait for one answer that counts as a hang."),
]
Hunt = Annotated[
    float,
    typer.Option(
        "--time", parser=_duration, metavar="TIME", help="Search on until this much has passed: 30m."
    ),
]
Fixtures = Annotated[bool, typer.Option(help="Include the worked examples and known hard cases.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the batches on this Dask cluster.")
]
Baseline = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Known faults. [default: crosscheck-baseline.toml, if there]"),
]
Accept = Annotated[str | None, typer.Option(metavar="REASON", help="Add the new findings to the baseline.")]
Verbose = Annotated[bool, typer.Option("--verbose", help="Show every quantity and finding in full.")]
Engines = Annotated[
    list[str] | None, typer.Option("--engine", metavar="NAME", help="python or r. [default: both]")
]

Command = Annotated[str | None, typer.Option("--command", metavar="CMD", help="An adapter: a shell command.")]
PythonSource = Annotated[
    str | None,
    typer.Option("--python", metavar="MODULE_OR_FILE", help="Python functions named after the quantities."),
]
RSource = Annotated[
    Path | None, typer.Option("--r", metavar="FILE", help="R functions named after the quantities.")
]
Interpreter = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="The Python that runs scipy, or --python. It needs no crosscheck."),
]
Like = Annotated[
    str | None, typer.Option(metavar="scipy", help="--python has scipy.stats' names and arguments.")
]
Batch = Annotated[bool, typer.Option("--batch", help="The --python functions take and return numpy arrays.")]
Dtype = Annotated[
    str,
    typer.Option("--dtype", metavar="TYPE", help="float64, or float32: 4 digits in the classroom regime."),
]
Where = Annotated[
    list[str] | None,
    typer.Option(metavar="REGION", help="The inputs that the code claims: 'n <= 170, a >= 1'."),
]
Absolute = Annotated[float, typer.Option(metavar="ERROR", help="An absolute error that the code may make.")]
Quick = Annotated[
    bool, typer.Option("--quick", help="A few hundred cases a quantity, for a pre-commit hook.")
]


def region(where: list[str] | None) -> str | None:
    """The conditions of a repeated --where all hold."""
    if where and len(where) > 1 and any(";" in part for part in where):
        raise InputError("write a region with `; or` as one --where")
    return ", ".join(where) if where else None
