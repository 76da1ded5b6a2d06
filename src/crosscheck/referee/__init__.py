"""Right values with proved digits, from ball arithmetic. kernels/__init__.py maps the methods."""

from crosscheck.referee.certified import Certified
from crosscheck.referee.loop import DIGITS, certify, doubles, right

__all__ = ["DIGITS", "Certified", "certify", "doubles", "right"]
