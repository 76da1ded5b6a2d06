"""The numbers by which the format names its types and flags."""

import struct

SYMBOL, PAIR, STRING, LOGICAL, INTEGER, DOUBLE, TEXT, LIST = 1, 2, 9, 10, 13, 14, 16, 19
NULL, REFERENCE = 254, 255
OBJECT, ATTRIBUTES, TAG, UTF8 = 1 << 8, 1 << 9, 1 << 10, 1 << 15
HEADER = b"B\n" + struct.pack("=3i", 2, 0x040200, 0x020300)
NA_INTEGER = -(2**31)
NA_LOW_WORD = 1954  # NA is the NaN that ends in this
