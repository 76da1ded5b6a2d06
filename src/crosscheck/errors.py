"""Errors that users are meant to read."""


class CrosscheckError(Exception):
    """Something could not be checked. The message is one line: the cause and, if known, the cure."""


class InputError(CrosscheckError, ValueError):
    """An argument, option or file that crosscheck cannot use."""


class UnavailableError(CrosscheckError):
    """An engine cannot be started."""


class UndecidedError(CrosscheckError, ArithmeticError):
    """The referee could not prove a value within its work limit."""
