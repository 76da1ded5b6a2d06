"""Numbers in prose that are probably slips of computed values."""
