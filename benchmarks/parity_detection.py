"""How many of the slips in porting_slips.py `assert_parity` catches with its default settings.

Beside it stands a plain Hypothesis test with as many examples, which holds the slip to the right port.
The right ports are run against R too, and any failure there is a false alarm.
"""

import argparse
import importlib
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import hypothesis
import numpy as np
from porting_slips import SLIPS

import crosscheck

HEADER = "import collections, math\nimport numpy as np\nfrom scipy import special, stats\n"


def load(folder, name, body, arguments):
    """As a module of its own, where Hypothesis too can read its constants."""
    Path(folder, f"{name}.py").write_text(f"{HEADER}def port({', '.join(arguments)}):\n    {body}\n")
    importlib.invalidate_caches()
    return importlib.import_module(name).port


def parity_fails(port, slip, seed):
    arguments = ", ".join("..." if name == "conf_level" else name for name in slip.inputs)
    original = crosscheck.r_function("f", code=f"f <- function({arguments}) {slip.r}")
    try:
        crosscheck.assert_parity(port, original, slip.inputs, seed=seed)
    except AssertionError:
        return True
    return False


def hypothesis_fails(right, wrong, slip, seed):
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=200,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(hypothesis.strategies.fixed_dictionaries(slip.inputs))
    def test(inputs):
        ours, theirs = wrong(**inputs), right(**inputs)
        if ours is None or theirs is None or isinstance(ours, str):
            assert ours == theirs
        else:
            np.testing.assert_allclose(np.array(ours, float), np.array(theirs, float), rtol=1e-10)

    try:
        test()
    except AssertionError:
        return True
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1, help="how many, from the default seed of 0 up")
    seeds = range(parser.parse_args().seeds)
    warnings.simplefilter("ignore")
    totals = {title: Counter() for title in ("assert_parity", "plain Hypothesis", "false alarms")}
    with tempfile.TemporaryDirectory() as folder:
        hypothesis.configuration.set_hypothesis_home_dir(folder)
        sys.path.insert(0, folder)
        slips = [(kind, slip) for kind, listed in SLIPS.items() for slip in listed]
        print(f"{'seeds that fail':44}", *totals, sep="  ")
        for number, (kind, slip) in enumerate(slips):
            right = load(folder, f"right_{number}", slip.port, slip.inputs)
            wrong = load(folder, f"wrong_{number}", slip.port.replace(*slip.edit), slip.inputs)
            failing = (
                [seed for seed in seeds if parity_fails(wrong, slip, seed)],
                [seed for seed in seeds if hypothesis_fails(right, wrong, slip, seed)],
                [seed for seed in seeds if parity_fails(right, slip, seed)],
            )
            cells = [f"{len(found):{len(title)}}" for title, found in zip(totals, failing, strict=True)]
            print(f"{f'{kind}: {slip.name}':44}", *cells, sep="  ", flush=True)
            for total, found in zip(totals.values(), failing, strict=True):
                total.update(found)
    for title, total in totals.items():
        print(f"{title}, of {len(slips)}, by seed:", *(total[seed] for seed in seeds))


if __name__ == "__main__":
    main()
