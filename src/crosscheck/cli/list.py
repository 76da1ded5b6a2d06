"""`crosscheck list`."""

from typing import Annotated

import typer

from crosscheck.cli.output import JsonOption, terminal, write_json


def command(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[QUANTITY]...", help="Show domains, limits and invariants.")
    ] = None,
    json_to: JsonOption = None,
) -> int:
    """List the quantities, with their parameters and outputs."""
    from crosscheck.families import QUANTITIES, invariants_of, lookup_all

    quantities = lookup_all(names or QUANTITIES)
    with terminal(json_to) as console:
        for quantity in quantities:
            outputs = "" if "value" in quantity.outputs else f" ({' '.join(quantity.outputs)})"
            console.print(f"{quantity.name:<23} {' '.join(quantity.names):<21} {quantity.summary}{outputs}")
            lines = [f"{parameter.name}: {parameter.domain}" for parameter in quantity.parameters]
            lines += [rule.text for rule in quantity.rules]
            for engine, limits in quantity.engine_limits.items():
                lines += [f"{engine} is asked only up to {name} = {most:g}" for name, most in limits.items()]
            lines += [f"invariant {each.name}: {each.statement}" for each in invariants_of(quantity.name)]
            for line in lines if names else ():
                console.print(f"  {line}")
    entries = [
        {
            "name": quantity.name,
            "summary": quantity.summary,
            "parameters": {parameter.name: str(parameter.domain) for parameter in quantity.parameters},
            "outputs": [*quantity.outputs],
            "invariants": [invariant.name for invariant in invariants_of(quantity.name)],
        }
        for quantity in quantities
    ]
    write_json(json_to, {"format": 1, "quantities": entries})
    return 0
