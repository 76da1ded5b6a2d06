"""Right values with proved digits, from ball arithmetic. docs/referee.md has the methods."""

from crosscheck.referee.certified import Certified
from crosscheck.referee.loop import DIGITS, certify, doubles, right

__all__ = ["DIGITS", "Certified", "certify", "doubles", "right"]
