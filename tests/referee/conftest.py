import runpy
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import mpmath
import pytest
from flint import arb, fmpq

from crosscheck.families import lookup
from crosscheck.referee import certify
from crosscheck.referee.kernels.balls import Imprecise, Precision
from crosscheck.referee.loop import enclose


def _ball(value):
    """An oracle's value. One from mpmath is trusted to 50 of its 80 digits."""
    if isinstance(value, int | Fraction):
        return arb(fmpq(value.numerator, value.denominator))
    return arb(value) * arb(1, 1e-50)


def _holds(ball, value):
    with Precision(600):
        return ball.overlaps(_ball(value))


@pytest.fixture(autouse=True)
def _working_precision():
    with mpmath.workdps(80), Precision(128):
        yield


@pytest.fixture
def holds():
    """Whether a ball holds a Fraction or an mpmath number."""
    return _holds


@pytest.fixture
def check():
    """check(name, arguments, *truths): the balls are sound at any precision, and the text has 20 digits."""

    def run(name, arguments, *truths):
        quantity = lookup(name)
        case = quantity.case(dict(zip(quantity.names, arguments, strict=True)))
        for bits in (16, 24, 40, 64, 128):
            with suppress(Imprecise):
                for ball, truth in zip(enclose(quantity, case, bits), truths, strict=True):
                    sound = ball == truth if isinstance(ball, int) else _holds(ball, truth)
                    assert sound, (name, case, bits, ball, truth)
        for right, truth in zip(certify(quantity, case).values(), truths, strict=True):
            assert (right.text == "0") == (truth == 0), (name, case, right, truth)
            with Precision(600):
                last_place = arb(10) ** (Decimal(right.text).adjusted() - 19)
                assert abs(arb(right.text) - _ball(truth)) < last_place, (name, case, right, truth)

    return run


@pytest.fixture(scope="session")
def textbook():
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("textbook.py"))))
