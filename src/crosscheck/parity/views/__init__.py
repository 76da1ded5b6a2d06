"""A failure as text."""
