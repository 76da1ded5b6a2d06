"""The environment variables that make a program and its children record their calls."""

import os
from collections.abc import Mapping
from pathlib import Path

from crosscheck.calls.recorders.python_recorder.sampling import KEEP

_RECORDERS = Path(__file__).absolute().with_name("recorders")
R_RECORDER = _RECORDERS / "r_recorder" / "recorder.R"
_R_STARTUP = str(R_RECORDER.with_name("startup.R"))
# tox drops the variables that it is not told to pass. Its ini and TOML files name their sections differently.
_THROUGH_TOX = [
    f"{section}.pass_env+=PYTHONPATH,R_TESTS,CROSSCHECK_*"
    for section in ("testenv", "env_run_base", "tool.tox.env_run_base")
]


def recording_environment(
    folder: Path, keep: int = KEEP, base: Mapping[str, str] = os.environ
) -> dict[str, str]:
    """`base`, set to record into `folder`. Sampling starts after `keep` values at one place."""
    paths = [str(_RECORDERS / "python_startup"), base.get("PYTHONPATH", "")]
    hidden = base.get("R_TESTS", "")
    return {
        **base,
        **({} if hidden == _R_STARTUP else {"CROSSCHECK_HIDDEN_R_TESTS": hidden}),
        "CROSSCHECK_CALLS": str(folder.absolute()),
        "CROSSCHECK_CALLS_KEEP": str(keep),
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        "R_TESTS": _R_STARTUP,
        "TOX_OVERRIDE": ";".join(filter(None, [base.get("TOX_OVERRIDE"), *_THROUGH_TOX])),
    }
