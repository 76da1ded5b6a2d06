"""Records a program's statistical calls, recognises them as quantities, and certifies them.

Names are imported when first used, so that a process which only records does not load the referee.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crosscheck.calls.environment import R_RECORDER as R_RECORDER
    from crosscheck.calls.environment import recording_environment as recording_environment
    from crosscheck.calls.recognition import Reading as Reading
    from crosscheck.calls.recognition import recognise as recognise
    from crosscheck.calls.records import Place as Place
    from crosscheck.calls.records import RecordedCall as RecordedCall
    from crosscheck.calls.records import read_folder as read_folder
    from crosscheck.calls.records import read_lines as read_lines
    from crosscheck.calls.rulings import Ruling as Ruling
    from crosscheck.calls.unrecorded import right_values as right_values

_HOMES = {
    "environment": ("R_RECORDER", "recording_environment"),
    "recognition": ("Reading", "recognise"),
    "records": ("Place", "RecordedCall", "read_folder", "read_lines"),
    "rulings": ("Ruling",),
    "unrecorded": ("right_values",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
