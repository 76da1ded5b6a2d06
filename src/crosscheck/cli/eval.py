"""`crosscheck eval`."""

from dataclasses import replace
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import JsonOption, check_writable, terminal, write_json
from crosscheck.errors import InputError, UndecidedError


def command(
    name: Annotated[str, typer.Argument(metavar="QUANTITY")],
    arguments: Annotated[list[str] | None, typer.Argument(metavar="name=value...")] = None,
    engines: options.Engines = None,
    adapter: options.Command = None,
    python: options.PythonSource = None,
    interpreter: options.Interpreter = None,
    like: options.Like = None,
    batch: options.Batch = False,
    r: options.RSource = None,
    invariant: Annotated[str, typer.Option(metavar="NAME", help="Test this invariant at the case.")] = "",
    regime: Annotated[str, typer.Option(metavar="NAME", help="Judge as this regime does.")] = "production",
    digits: options.Digits = None,
    dtype: options.Dtype = "float64",
    absolute: options.Absolute = 0,
    r_version: options.RVersion = None,
    timeout: options.Timeout = 10,
    json_to: JsonOption = None,
) -> int:
    """Give the certified value at one input, and each engine's answer."""
    from crosscheck.cli.targets import Target
    from crosscheck.engines.reference import reference_engines
    from crosscheck.families import lookup
    from crosscheck.model.columns import from_rows, row
    from crosscheck.model.dtypes import lookup_dtype
    from crosscheck.model.regimes import lookup_regime
    from crosscheck.pipeline import caveats
    from crosscheck.pipeline.scope import Scope
    from crosscheck.pipeline.settings import Settings
    from crosscheck.pipeline.single import evaluate
    from crosscheck.reports.checks.json_report import evaluation_document
    from crosscheck.reports.checks.terminal import evaluation_lines
    from crosscheck.workers.python import active_environment

    quantity = lookup(name)
    number_type, case = lookup_dtype(dtype), quantity.case(_named(arguments or []))
    case = row(number_type.rounded_cases(from_rows(case, [case])), 0)
    if complaint := quantity.complaint(case):
        raise InputError(f"{quantity.name}: as {dtype}, {complaint}")
    check_writable(json_to)
    target = Target(
        command=adapter,
        python=python,
        r=r,
        r_version=r_version,
        timeout=timeout,
        interpreter=interpreter,
        like=like,
        batch=batch,
        dtype=dtype,
    )
    found = target.engine([quantity])
    interpreter = active_environment("scipy") if interpreter is None else interpreter
    asked = (
        (found,)
        if found
        else reference_engines(
            [quantity], engines or (), r_version=r_version, interpreter=interpreter, timeout=timeout
        )
    )
    settings = Settings((quantity,), asked, digits=digits, scope=Scope(number_type), absolute=absolute)
    evaluation = evaluate(quantity, case, asked, settings.tolerance(lookup_regime(regime)), invariant)
    evaluation = replace(evaluation, caveats=caveats.stated(settings))
    with terminal(json_to) as console:
        for line in evaluation_lines(evaluation):
            console.print(line)
    write_json(json_to, evaluation_document(evaluation))
    if evaluation.right is None:
        raise UndecidedError("the referee could not prove this value within its work limit")
    return 0


def _named(arguments: list[str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for argument in arguments:
        name, sign, value = argument.partition("=")
        if not sign:
            raise InputError(f"write each parameter as name=value, not {argument!r}")
        if name in named:
            raise InputError(f"{name} is given twice")
        named[name] = value
    return named
