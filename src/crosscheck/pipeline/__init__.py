"""Batches in, one Report out. `run`, `gate` and `eval` differ only in their cases and engines."""
