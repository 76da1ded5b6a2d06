"""Starts the recorder in any Python that has this folder on PYTHONPATH. Even Python 2 must get through it."""

import os
import sys

here = os.path.dirname(os.path.abspath(__file__))  # noqa: PTH100, PTH120
sys.path[:] = [entry for entry in sys.path if entry != here]

if sys.version_info >= (3, 8) and os.environ.get("CROSSCHECK_CALLS"):
    sys.path.insert(0, os.path.dirname(here))  # noqa: PTH120
    try:
        recorder = __import__("python_recorder")
    finally:
        del sys.path[0]
    recorder.record_to(os.environ["CROSSCHECK_CALLS"], int(os.environ["CROSSCHECK_CALLS_KEEP"]))

# Run the sitecustomize that this one hides. If there is none, `site` expects and ignores the ImportError.
this = sys.modules.pop("sitecustomize")
__import__("sitecustomize")
