"""A lesson report for a terminal, as JSON, for CI systems and as a page."""
