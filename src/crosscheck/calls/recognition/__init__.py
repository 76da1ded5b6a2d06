"""Which quantities a recorded call computes, and at which cases."""

from collections.abc import Iterator

from crosscheck.calls.recognition import distributions, python_tests, r_tests
from crosscheck.calls.recognition.reading import NotKnown, Reading, Unknown, refuse_other
from crosscheck.calls.records import RecordedCall

__all__ = ["Reading", "Unknown", "recognise"]


def recognise(call: RecordedCall) -> Iterator[Reading | Unknown]:
    """At least one for each of the call's `size` rows. Limits and domains are not looked at yet."""
    if not call.size:
        return
    tests = r_tests if call.language == "r" else python_tests
    try:
        if call.problem:
            raise NotKnown(f"it could not be recorded ({call.problem})")
        rows = tests.rows(call) or distributions.rows(call)
        refuse_other(call.arguments, call.result)
    except NotKnown as reason:
        yield from (Unknown(str(reason), row) for row in range(call.size))
        return
    for row in range(call.size):
        try:
            yield from [reading._replace(row=row) for reading in rows(row)]
        except NotKnown as reason:
            yield Unknown(str(reason), row)
        except (TypeError, ValueError, LookupError, ArithmeticError) as error:
            # Libraries take more forms of argument than can be listed, such as several axes at once.
            yield Unknown(f"its arguments have an unusual form ({type(error).__name__})", row)
