from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.analysis.figures import Figure, digits_to_part


def figure(text):
    return Figure(Decimal(text))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("0.15", "0.1500"),
        ("0.093076099", "0.09308"),
        ("0.099996", "0.1000"),
        ("0.12345000000000000001", "0.1235"),  # a float would lose the last digit
        ("0.12354999999999999999", "0.1235"),
        ("0.99996", "0.99996"),
        ("-0.999997", "-0.999997"),
        ("0.00001", "1.000e-05"),
        ("2.8754e-66735253", "2.875e-66735253"),
        ("0", "0"),
        ("1.0000000000000000000", "1"),
    ],
)
def test_a_figure_is_rounded_once(text, shown):
    assert figure(text).show(4) == shown


def test_a_figure_too_near_one_for_its_digits_is_written_by_its_distance():
    assert Figure(Decimal(1), gap=Decimal("3.21549e-45")).show(4) == "1 - 3.215e-45"


def test_a_large_amount_is_not_padded_with_zeros():
    assert Figure.exact(Fraction(1234567, 10)).show_amount(4) == "123,457"


@given(st.integers(1, 10**20 - 1), st.integers(0, 30))
def test_what_lies_between_zero_and_one_reads_as_neither(digits, shift):
    value = Decimal(digits).scaleb(-20 - shift)
    shown = Figure(value).show(4)
    read = 1 - Fraction(shown[4:]) if shown.startswith("1 - ") else Fraction(shown.removeprefix("> "))
    assert 0 < read < 1
    assert abs(read - Fraction(value)) <= Fraction(value) / 2000


def test_an_interval_gets_the_digits_that_tell_its_ends_apart():
    ends = figure("0.4999690102"), figure("0.5000309897")
    digits = digits_to_part([ends], 4)
    assert [end.show(digits) for end in ends] == ["0.499969", "0.500031"]
