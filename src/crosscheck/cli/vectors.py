"""`crosscheck vectors`."""

from pathlib import Path
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import check_writable, emit
from crosscheck.errors import InputError
from crosscheck.files import replace_file

SEPARATORS = {".csv": ",", ".tsv": "\t"}
MOST_PROBLEMS_SHOWN = 20


def command(
    quantity_name: Annotated[str, typer.Argument(metavar="QUANTITY")],
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="A .csv, .tsv or .json file; - means CSV on standard output.")
    ],
    inputs: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of your own cases, a column per parameter.")
    ] = None,
    cases: Annotated[
        int | None,
        typer.Option(
            parser=options.count, metavar="N", help="How many cases to generate. [default: 100 to 1000]"
        ),
    ] = None,
    regime: options.Regimes = None,
    seed: options.Seed = 0,
    digits: options.Digits = None,
    dtype: options.Dtype = "float64",
    where: options.Where = None,
    absolute: options.Absolute = 0,
    jobs: options.JobCount = None,
) -> int:
    """Write certified test vectors: right values to 20 digits, and the range of right answers."""
    from crosscheck.families import lookup
    from crosscheck.model.dtypes import lookup_dtype
    from crosscheck.model.regimes import PRODUCTION, lookup_regimes
    from crosscheck.pipeline import caveats, vectors
    from crosscheck.pipeline.scope import Scope
    from crosscheck.pipeline.settings import Settings, default_jobs
    from crosscheck.reports.vectors import as_json, as_table, entries
    from crosscheck.tables import read_cases
    from crosscheck.tables.writer import check_not_source

    quantity, printed = lookup(quantity_name), str(out) == "-"
    suffix = ".csv" if printed else out.suffix.lower()
    if suffix not in (*SEPARATORS, ".json"):
        raise InputError(f"cannot write {out}: the name must end in .csv, .tsv or .json")
    check_writable(None if printed else out)
    check_not_source(inputs, out)
    regimes = lookup_regimes(regime)
    if inputs is not None and (cases is not None or where or len(regimes) > 1):
        raise InputError("--inputs takes the place of --cases and --where, and is judged in one regime")
    scope = Scope.of([quantity], lookup_dtype(dtype), options.region(where))
    settings = Settings(
        (quantity,),
        (),
        gate=True,
        seed=seed,
        digits=digits,
        scope=scope,
        absolute=absolute,
        jobs=default_jobs() if jobs is None else jobs,
    )

    given = None if inputs is None else read_cases(inputs, quantity, outputs=False, dtype=scope.dtype)
    if given is None:
        count = vectors.USUAL_COUNT[quantity.cost] if cases is None else cases
        shares = vectors.generate(quantity, regimes or scope.dtype.regimes, count, seed, scope)
    else:
        vectors.check_count(len(given.source))
        given.source.refuse_strays(min(len(quantity.names), 3))  # they have no cells to carry along
        shares = [(regimes[0] if regimes else PRODUCTION, given.cases)]
    judged = [(settings.tolerance(regime), share) for regime, share in shares]
    found = entries(quantity, list(vectors.certify_all(quantity, judged, settings.jobs)), given)

    demanded, stated = judged[0][0].digits, caveats.stated(settings)
    text = (
        as_json(quantity, found, demanded, stated)
        if suffix == ".json"
        else as_table(quantity, found, SEPARATORS[suffix])
    )
    if printed:
        emit(text)
    else:
        replace_file(out, text)
    problems = [f"{inputs}, row {e.row}: {e.problem}" if e.row else e.problem for e in found if e.problem]
    lines = [f"crosscheck: {problem}\n" for problem in problems[:MOST_PROBLEMS_SHOWN]]
    if len(problems) > MOST_PROBLEMS_SHOWN:
        lines.append(f"crosscheck: and {len(problems) - MOST_PROBLEMS_SHOWN:,} more without a vector\n")
    emit("".join(lines), to_stderr=True)
    done = f"{len(found) - len(problems):,}{f' of {len(found):,}' if problems else ''}"
    place = "standard output" if printed else out
    emit(
        f"{quantity.name}: {done} certified, with ranges for {demanded} digits, in {place}\n"
        + "".join(f"{line}\n" for line in stated),
        to_stderr=printed,
    )
    return 2 if problems else 0
