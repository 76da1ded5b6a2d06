"""How a right value most likely became the number that was written."""

from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal

from crosscheck.lessons.extracting.numbers import Number


def likely_cause(number: Number, right: float) -> str:
    """`right` is on the number's own scale."""
    if number.fraction or not 0 < abs(right) < float("inf"):
        return "another value"
    if number.shows(-right):
        return "wrong sign"
    if any(number.shows(right * factor) for factor in (0.01, 0.1, 10, 100)) and (
        number.digits > 1 or number.places > 1
    ):
        return "decimal point misplaced"
    step = Decimal(repr(number.unit)).normalize()
    exact, written = abs(Decimal(repr(right))), abs(Decimal(repr(number.value)))
    if abs(exact - written) < step:
        if exact.quantize(step, ROUND_DOWN) == written:
            return "truncated"
        once = exact.quantize(step / 10, ROUND_HALF_UP)
        twice = {once.quantize(step, mode) for mode in (ROUND_HALF_UP, ROUND_HALF_EVEN)}
        return "rounded twice" if written in twice else "rounded up"
    printed = number.printed(right)
    differing = [i for i, (a, b) in enumerate(zip(printed, number.text, strict=False)) if a != b]
    if sorted(printed) == sorted(number.text) and len(differing) == 2:
        return "digits swapped"
    return "mistyped or stale" if abs(exact - written) < 10 * step else "stale or another value"
