"""`crosscheck gate --simulated` and `crosscheck gate posterior --draws`."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosscheck.errors import InputError

if TYPE_CHECKING:
    from crosscheck.cli.targets import Target
    from crosscheck.pipeline.report import Report


def _draws(text: str) -> int:
    from crosscheck.tables.numbers import parse_column

    (count,), causes = parse_column([text.replace("_", "")], whole=True, separator=",", table_marks=set)
    if causes or not count.is_integer():
        raise InputError(f"--simulated must be a whole number of draws, not {text!r}")
    return int(count)


Simulated = Annotated[
    int | None,
    typer.Option(parser=_draws, metavar="N", help="Each answer is a share or mean of N independent draws."),
]
At = Annotated[
    str | None, typer.Option(metavar="CASE", help="With --simulated: just this case, as 'k=6 n=15 ...'.")
]
DrawFiles = Annotated[
    list[Path] | None,
    typer.Option("--draws", metavar="FILE", help="Posterior draws; repeat it for more chains."),
]
Data = Annotated[str | None, typer.Option(metavar="K/N", help="With --draws: successes/trials.")]
Prior = Annotated[str | None, typer.Option(metavar="A,B", help="With --draws: the Beta prior.")]
ColumnName = Annotated[str | None, typer.Option(metavar="NAME", help="With --draws: the rate's column.")]
Logit = Annotated[bool, typer.Option("--logit", help="With --draws: the column holds log odds.")]
Alpha = Annotated[
    float | None, typer.Option(metavar="A", help="A sampler gate's false-alarm rate. [default: 1e-6]")
]

# Where these have no effect they mislead nobody, so one CI script may pass them to every form of the gate.
_HARMLESS = ("jobs", "seed", "timeout", "fixtures", "r_version")
_ANY_SAMPLER = ("quantities", "alpha", "json_to", "junit", "html", "verbose", "name", *_HARMLESS)
_CODE = ("adapter", "python", "interpreter", "r")
_TAKES = {
    "--draws": (*_ANY_SAMPLER, "draws", "data", "prior", "column", "logit"),
    "--simulated": (*_ANY_SAMPLER, "simulated", "at", "regimes", "cases", *_CODE),
}
_OWNERS = {"at": "--simulated", "alpha": "--simulated or --draws"} | dict.fromkeys(
    ("data", "prior", "column", "logit"), "--draws"
)


def refuse_stray_options(context: typer.Context) -> None:
    """An option that asks for what this form of the gate does not do is not passed over."""
    given: Mapping[str, str] = {
        parameter.name: parameter.opts[0]
        for parameter in context.command.params
        if parameter.name
        and getattr(context.get_parameter_source(parameter.name), "name", "") == "COMMANDLINE"
    }
    way = given.get("draws") or given.get("simulated")
    for name, option in given.items():
        if way and name not in _TAKES[way]:
            raise InputError(f"{option} does not go with {way}")
        if "at" in given and name in ("regimes", "cases"):
            raise InputError(f"--at names the one case to test; leave out {option}")
        if not way and name in _OWNERS:
            raise InputError(f"{option} needs {_OWNERS[name]}")


def simulated_gate(
    names: Sequence[str],
    draws: int,
    target: "Target",
    *,
    regimes: Sequence[str] | None,
    cases: int | None,
    seed: int,
    fixtures: bool,
    at: str | None,
    alpha: float | None,
) -> "Report":
    from crosscheck.model.regimes import lookup_regimes
    from crosscheck.samplers.shares import ALPHA
    from crosscheck.samplers.simulated import gate_simulated
    from crosscheck.samplers.subjects import lookup_simulated
    from crosscheck.samplers.suite import plan

    quantities = [lookup_simulated(name) for name in dict.fromkeys(names)]
    if (found := target.engine(quantities)) is None:
        raise InputError("--simulated needs one of --command, --python and --r")
    case = None
    if at is not None:
        if len(quantities) > 1:
            raise InputError("--at names one case of one quantity")
        named = dict(word.partition("=")[::2] for word in at.split())
        if len(named) < len(at.split()):
            raise InputError(f"--at takes each parameter once, as name=value, not {at!r}")
        case = quantities[0].case(named)
    suite = plan(
        quantities,
        draws,
        regimes=lookup_regimes(regimes),
        cases=cases,
        seed=seed,
        alpha=ALPHA if alpha is None else alpha,
        fixtures=fixtures,
        at=case,
    )
    return gate_simulated(suite, found, target.replay_options)


def draws_gate(
    names: Sequence[str],
    paths: Sequence[Path],
    *,
    data: str | None,
    prior: str | None,
    column: str | None,
    logit: bool,
    alpha: float | None,
) -> "Report":
    from crosscheck.analysis import request
    from crosscheck.analysis.data import parse_counts
    from crosscheck.samplers.draws_file import read_draws
    from crosscheck.samplers.posterior import Posterior, gate_draws
    from crosscheck.samplers.shares import ALPHA

    if list(names) != ["posterior"] or data is None or prior is None:
        raise InputError("draws are checked with `gate posterior --draws FILE --data K/N --prior A,B`")
    posterior = Posterior(**request.Prior.parse(prior).with_data(parse_counts("data", data)))
    words = ["crosscheck", "gate", "posterior", *(word for path in paths for word in ("--draws", str(path)))]
    for option, value in (("--data", data), ("--prior", prior), ("--column", column), ("--alpha", alpha)):
        words += [] if value is None else [option, str(value)]
    replay = shlex.join(words + ["--logit"] * logit)
    draws = read_draws(paths, column, logit=logit)
    return gate_draws(draws, posterior, alpha=ALPHA if alpha is None else alpha, replay=replay)
