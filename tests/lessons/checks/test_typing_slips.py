import pytest

from crosscheck.lessons.checks.slips.keystrokes import typing_slip
from crosscheck.lessons.extracting.numbers import in_prose
from crosscheck.lessons.running.record import Step, Trust

FOUR = Step(output="508.25 0.0185714 2.262 -98.4571")
FIT = Step(
    output="""\
      Estimate Std. Error
sun     1.4371     0.2541
wind    2.8743     0.5081
rain    4.3114     0.7621
frost   5.7486     1.0161
hail    7.1857     1.2701
"""
)
WORDS = "Some words. "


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


@pytest.mark.parametrize(
    ("right", "typed"), [("508.25", "580.25"), ("0.019", "0.19"), ("2.26", "2.62"), ("-98.46", "-98.56")]
)
def test_slips_of_values_printed_above_are_found(flagged, right, typed):
    text = "The mean is 508.25, p is 0.019.\n\nAnd t is 2.26 and the log is -98.46."
    assert flagged(FOUR, text.replace(right, typed)) == [(typed, right)]


def test_several_slips_in_one_passage_are_all_found(flagged):
    text = "The mean is 580.25, p is 0.19.\n\nAnd t is 2.62 and the log is -98.56."
    assert [typed for typed, _ in flagged(FOUR, text)] == ["580.25", "0.19", "2.62", "-98.56"]


@pytest.mark.parametrize("typed", ["7.13", "7.29", "7.24", "about 7.22", "7.3"])
def test_any_digit_counts_right_under_a_lone_output(flagged, typed):
    assert len(flagged(Step(output="7.2314"), f"This gives {typed}.")) == 1


def test_among_many_unmatched_numbers_one_comes_near_by_chance(flagged):
    others = WORDS * 90 + " ".join(f"It was {k * 1.37:.2f} in a trial." for k in range(20, 40))
    assert flagged(Step(output="2.25"), "The rate is 1.25.") == [("1.25", "2.25")]
    assert flagged(Step(output="2.25"), "The rate is 1.25. ", others) == []


def test_a_near_miss_is_put_right_with_as_many_digits(flagged):
    assert flagged(Step(output="mean 27.4192"), "The mean is 27.49.") == [("27.49", "27.42")]


def test_a_simulated_result_is_no_slip_of_the_exact_one_beside_it(flagged):
    exact, text = Step(output="0.497512"), "The share is 0.4985."
    assert flagged(exact, text) == [("0.4985", "0.4975")]
    assert flagged(Step(output="0.4931", trust=Trust.UNSEEDED), exact, text) == []


def test_a_name_tells_which_of_many_values_is_meant(flagged):
    assert flagged(FIT, "The slope of rain is 4.81.") == [("4.81", "4.31")]
    assert flagged(FIT, "The depth of the well is 4.81.") == []


def test_a_neighbour_tells_which_row_is_meant(flagged):
    assert flagged(FIT, WORDS * 20, "We got 4.31 and 0.742.") == [("0.742", "0.762")]
    assert flagged(FIT, WORDS * 20, "We got 9.94 and 0.742.") == []


def test_a_match_far_away_does_not_hide_a_slip(flagged):
    far = Step(output=" ".join(f"{k / 7:.4f}" for k in range(20, 50))), WORDS * 900
    assert flagged(*far, "The mean is 4.43.") == []
    assert flagged(*far, Step(output="mean 4.3429"), "The mean is 4.43.") == [("4.43", "4.34")]


def test_a_wrong_rounding_is_found_wherever_it_was_copied(flagged):
    text = "The log is -98.45.\n\n" + WORDS * 900 + "Its size was 98.45."
    assert flagged(FOUR, text) == [("-98.45", "-98.46"), ("98.45", "98.46")]


@pytest.mark.parametrize(
    ("output", "sound", "slip"),
    [
        ("0.01237", "It grows by 0.124 in a decade.", "It grows by 0.124 in a year."),
        ("0.01237", "In 10 years it grows by 0.124.", "At 10 it grows by 0.124."),
        ("0.87681", "The share is more than 87.6%.", "The share is 87.6%."),
        ("0.547 0.435", "The rest is 0.453.", "The share is 0.453."),
        ("p-value = 0.3668", "One tail has 0.18, so p = 0.36.", "So p = 0.36."),
        ("4371", "The result is 4370.", "The result is 4731."),
        ("49.9957", "The null value is 500.", "The value is 59.996."),
        ("2.6512", "The mean of 2.41 and 2.71 is 2.56.", "The mean is 2.56."),
        ("1.1448", "The odds are 1.41 ($e^{0.344}$).", "The odds are 1.41."),
    ],
)
def test_some_differences_are_on_purpose(flagged, output, sound, slip):
    assert flagged(Step(output=output), sound) == []
    assert len(flagged(Step(output=output), slip)) == 1


def test_other_numbers_one_keystroke_away_are_left_alone(flagged):
    text = [
        "The mean of 2.41 and 2.71 is 2.56.",
        "The data are 511, 493, 580, 477, 502 and 499.",
        "It took 226 days.",
        "One group has 2.26, compared to 2.86 in the other.",
        "The plan had $72 \\cdot 6 = 432$ plants. There are 437 now.",
        "Which is t?\n\nA) 2.62\nB) 2.26",
    ]
    assert flagged(FOUR, "\n\n".join(text)) == []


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
