"""The report of `run`, `gate` or `eval` for a terminal, as JSON, for CI systems and as a page."""
