import subprocess
import sys
from pathlib import Path

import crosscheck

# These also run under the Python that --interpreter names, or that an audited program uses.
LENT = (
    "__init__.py",
    "py_reference",
    "engines/python_side.py",
    "engines/user_side.py",
    "workers/serve.py",
    "workers/python_start.py",
    "calls/recorders",
)


def test_the_code_that_other_pythons_run_needs_nothing_after_3_9():
    paths = [Path(crosscheck.__file__).parent / name for name in LENT]
    assert all(path.exists() for path in paths)
    vermin = [sys.executable, "-c", "import vermin; vermin.main()", "-t=3.9-", "--violations", "-p=1"]
    done = subprocess.run([*vermin, *paths], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
