"""Records a program's statistical calls, recognises them as quantities, and certifies them."""

from crosscheck.calls.environment import R_RECORDER, recording_environment
from crosscheck.calls.records import Place, RecordedCall, read_folder, read_lines

__all__ = ["R_RECORDER", "Place", "RecordedCall", "read_folder", "read_lines", "recording_environment"]
