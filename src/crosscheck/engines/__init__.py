"""Engines answer batches of cases: Python, R, a user's functions, a command, a table."""
