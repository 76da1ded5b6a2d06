"""Values in R's own serialization format (native binary, version 2; "Serialization Formats" in R Internals).

A whole batch crosses as one raw vector and keeps every bit, NA's included. Building each object through
rpy2 instead would cost more than most R functions take to run.
"""

from crosscheck.parity.r_side.wire.decoding import decode
from crosscheck.parity.r_side.wire.encoding import NotInRError, encode, encode_list, message

__all__ = ["NotInRError", "decode", "encode", "encode_list", "message"]
