"""Whether the default gate, with the fixtures left out, finds the faults of three past releases."""

import shlex
import shutil
import sys
from pathlib import Path

from libraries.library import FOLDER
from libraries.measure import gate, shell


def venv(name: str, packages: str) -> str:
    return f'"$PYTHON" -m venv {name} && {name}/bin/pip install -q {packages}'


RELEASES = {  # how to install it, the way in, and the quantity and kind of its fault
    "cprior 0.4.0": (
        venv("cprior-env", "cprior==0.4.0 mpmath scipy pandas matplotlib jinja2"),  # it declares none of them
        "--python with_cprior.py --interpreter cprior-env",
        ("prob_b_beats_a", "wrong_value"),
    ),
    "scipy 1.14.0": (
        venv("scipy-env", "scipy==1.14.0"),
        "--python scipy.stats --like scipy --batch --interpreter scipy-env",
        ("beta_quantile", "nan"),
    ),
    "R 4.3.3": (
        '"$PYTHON" -m crosscheck install-r --version 4.3.3',
        "--r base.R --r-version 4.3.3",
        ("binom_quantile", "wrong_value"),
    ),
}


def main() -> int:
    folder, missed = Path("build/past_faults"), False
    shutil.copytree(FOLDER / "past", folder, dirs_exist_ok=True)
    for title, (install, way_in, (quantity, kind)) in RELEASES.items():
        shell(install, folder)
        findings = gate([quantity], [*shlex.split(way_in), *sys.argv[1:]], folder)["findings"]
        found = next((finding for finding in findings if finding["kind"] == kind), None)
        print(title, quantity, *([found[key] for key in ("args", "got", "right")] if found else ["MISSED"]))
        missed |= not found
    return missed


if __name__ == "__main__":
    sys.exit(main())
