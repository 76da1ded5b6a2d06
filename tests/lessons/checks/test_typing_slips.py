import pytest

from crosscheck.lessons.checks.keystrokes import typing_slip
from crosscheck.lessons.extracting.numbers import in_prose

CODE = "```python\nprint(2033 / 4, 0.13 / 7, 15.834 / 7, -689.2 / 7)\n```\n"


@pytest.mark.parametrize(
    ("written", "right", "name"),
    [
        ("0.36", 0.0361, "decimal point misplaced"),
        ("0.0036", 0.0361, "decimal point misplaced"),
        ("73.2", 72.3, "digits swapped"),
        ("0.204", 0.024, "digits swapped"),
        ("2.626", 2.2622, "digits swapped"),
        ("-98.56", -98.456, "one digit mistyped"),
        ("2.14e-15", 2.04e-15, "one digit mistyped"),
        ("0.137", 0.12371, "a digit dropped"),
        ("0.96", 10.96, "a digit dropped"),
        ("12.335", 12.35, "a digit doubled"),
        ("36.1", 0.361, None),
        ("0.123", 0.1234, None),
        ("0.321", 0.123, None),
    ],
)
def test_kinds_of_slip(written, right, name):
    slip = typing_slip(in_prose(written)[0], right)
    assert (slip and slip.name) == name


def test_slips_of_values_printed_above_are_found(check, findings):
    assert findings(
        check(CODE + "The mean is 580.25, p is 0.19.\n\nAnd t is 2.62 and the log is -98.56.")
    ) == [
        ("580.25", "suspect", "508.25"),
        ("0.19", "suspect", "0.019"),
        ("2.62", "suspect", "2.26"),
        ("-98.56", "suspect", "-98.46"),
    ]


def test_other_numbers_one_keystroke_away_are_left_alone(check, findings):
    text = [
        "The mean of 2.41 and 2.71 is 2.56.",
        "The data are 511, 493, 580, 477, 502 and 499.",
        "It took 226 days.",
        "One group has 2.26, compared to 2.86 in the other.",
        "The plan had $72 \\cdot 6 = 432$ plants. There are 437 now.",
        "Which is t?\n\nA) 2.62\nB) 2.26",
    ]
    assert findings(check(CODE + "\n\n".join(text))) == []


def test_a_round_number_is_no_slip_of_a_result(check, findings):
    assert findings(check("```python\nprint(349.97 / 7)\n```\nThe null value is 500.")) == []


def test_stored_output_serves_where_its_code_no_longer_runs(check, findings):
    code = "```python\nprint(undefined)\n```\n```\n0.36412\n```\n"
    assert findings(check(code + "It is 0.364, or 0.634.")) == [("0.634", "suspect", "0.364")]


def test_an_interval_that_is_restated_must_be_the_same(check, findings):
    text = "It runs from -0.07 to 0.48. Not every result will fall between -0.07 to {}."
    assert findings(check(text.format("-0.048"))) == [("-0.048", "suspect", "0.48")]
    assert findings(check(text.format("0.41"))) == []


def test_a_comment_must_repeat_its_setting_if_a_line_like_it_does(check, findings):
    code = (
        "```python\ndict(prob=0.15)  # for p=0.15\ndict(prob=0.80)  # for p=0.30\ndict(n=4)  # try n=5\n```"
    )
    assert findings(check(code)) == [("0.30", "suspect", "0.80")]
