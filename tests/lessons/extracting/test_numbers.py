from decimal import Decimal

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.extracting.arithmetic import Sums
from crosscheck.lessons.extracting.numbers import Notation, in_code, in_prose
from crosscheck.lessons.extracting.outputs import printed_numbers

NOISE = st.lists(st.sampled_from([*"0179.,-+e%$=/^!(){} \n", r"\frac", r"\times", "10", "{,}", "≈", "sqrt"]))


def values(text, notation=Notation.POINT):
    return [number.value for number in in_prose(text, notation)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$[0.20,0.64]$", [0.2, 0.64]),
        ("Beta(7,10)", [7, 10]),
        (r"\approx0.4118.", [0.4118]),
        ("10{,}000 or 1,234,567.5", [10_000, 1_234_567.5]),
        ("0{,}65", [0.65]),
        ("p = .035", [0.035]),
        ("0.1-0.2, then −0.3", [0.1, 0.2, -0.3]),
        (r"2.04\times 10^{-15}, 2.04 × 10⁻¹⁵, 2.04e-15", [2.04e-15] * 3),
        ("R 4.5.3, x2, PM2.5", []),
    ],
)
def test_prose_numbers(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0,6457 und 1.234,5", [0.6457, 1234.5]),
        ("[0,20; 0,65]", [0.2, 0.65]),
        ("Beta(7,10) auf [0,1]", [7, 10, 0, 1]),
        ("[0.20,0.64]", [0.2, 0.64]),
        ("(0,65)", [0.65]),
    ],
)
def test_decimal_commas(text, expected):
    assert values(text, Notation.COMMA) == values(text, Notation.MIXED) == expected


@pytest.mark.parametrize("text", ["9.7%", "9.7 %", r"$9.7\,\%$", "9.7 Prozent", "9.7 percent", "9.7-Prozent"])
def test_percentages(text):
    assert in_prose(text)[0].percent


def test_a_point_groups_thousands_only_where_commas_mark_decimals():
    assert [values("1.200 und 0.125", notation) for notation in Notation] == [
        [1.2, 0.125],
        [1200, 0.125],
        [1.2, 0.125],
    ]


def test_levels_in_labels_are_no_results():
    text = "   coef  CI[2.5%]  CI[97.5%]\n1.25\n  2.5 %  97.5 %\n0.75 1.75\naccuracy 97.5%"
    assert [number.value for number in printed_numbers(text)] == [1.25, 0.75, 1.75, 97.5]


def test_output_furniture_is_not_a_number():
    text = "## [1] 0.5 2\n[2,] 7\nnp.float64(0.25) <Figure size 640x480 with 1 Axes> 2024-01-05\n[3]"
    assert [number.value for number in printed_numbers(text)] == [0.5, 2, 7, 0.25, 3]


@given(
    st.integers(-(10**9), 10**9),
    st.integers(1, 8),
    st.booleans(),
    st.sampled_from(["is {}.", "({})", "${}$,"]),
)
def test_a_decimal_is_read_back_with_its_precision(digits, places, comma, frame):
    exact = Decimal(digits).scaleb(-places)
    written = f"{exact:f}".replace(".", "," if comma else ".")
    assume(written != "0,1")  # in brackets, that is the unit interval
    text = "so " + frame.format(written)
    (number,) = in_prose(text, Notation.COMMA if comma else Notation.POINT)
    assert (number.value, number.places, text[slice(*number.span)]) == (float(exact), places, written)
    assert number.printed(number.value) == written


@given(st.floats(1e-3, 1e6), st.integers(3, 8))
def test_the_right_value_is_printed_so_that_it_passes(value, places):
    (like,) = in_prose(f"{1:.{places}f}")
    assert in_prose(like.printed(value))[0].shows(value)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_printed_double_is_read_exactly(value):
    assert [number.value for number in in_code(f"x = {value!r},")] == [value]


@given(NOISE, st.sampled_from(Notation))
def test_any_text_gives_ordered_numbers_and_no_crash(pieces, notation):
    text = "".join(pieces)
    numbers = in_prose(text, notation)
    assert [n.span for n in numbers] == sorted(n.span for n in numbers)
    for number in numbers:
        assert text[slice(*number.span)] == number.text
        Sums(text, notation).before(number)


def left_side(text):
    total = Sums(text, Notation.POINT).before(in_prose(text)[-1])
    return total and total.value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$15\cdot 7/17\approx6.18$", 15 * 7 / 17),
        (r"$$E = \frac{7}{7+13} = 0.35.$$", 0.35),
        (r"${10\choose 4}\cdot 0.4^4\cdot (1-0.4)^{10-4}=0.25$", 210 * 0.4**4 * 0.6**6),
        (r"$\frac{5!}{3!} + \sqrt{4} = 22$", 22),
        ("$-2^2 -1 = 5$", -5),
        ("the mean is 7/17 = 0.41", 7 / 17),
        ("a share (1/4 = 0.25)", 0.25),
        ("that is 0.24 /\n0.52 = 0.46", 0.24 / 0.52),
        (r"$P ~ = ~ \frac{1}{8} ~ \approx ~ 0.13$", 0.125),
        (r"$$P = 1 \qquad + \quad 1/8 \quad = \quad 1.13$$", 1.125),
        (r"$$n = 4 \qquad 1/8 \: = \; 0.13$$", 0.125),
        (r"it is 12×$\sqrt{2}$ = 16.97", 12 * 2**0.5),
        (r"we expect 80 $\times$ 0.35 = 28", 28),
        (r"we expect 80 × $0.35 = 28$", 28),
        (r"we expect 80 × 0.35 $\approx$ 28", 28),
        (r"so $n = 80$ × $0.35$ = 28", 28),
        (r"- $3 \cdot 4 = 12$", 12),
        (r"$\sum_{k=0}^2 \binom{4}{k} 0.5^k 0.5^{4-k} = 0.69$", 11 / 16),
        (r"$\sum_{k=1}^{3} k^2 + 1 = 15$", 15),
        (r"$5 \pm 2 \times 0.3 = (4.4, 5.6)$", 5.6),
        ("Φ(1.96) = 0.975", 0.9750021048517795),
        (r"$\Phi(2) - \Phi(-2) \approx 95\%$", 0.9544997361036416),
        (r"$z = \Phi^{-1}(0.95) \approx 1.645$", 1.6448536269514722),
        ("so 0.423 = 42.3%", 0.423),
        ("$$\\begin{aligned} P &= 1 - 0.2 \\\\\n &= 0.8 \\end{aligned}$$", 0.8),
    ],
)
def test_written_arithmetic(text, expected):
    assert left_side(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        "$x + 1/2 = 0.7$",
        r"$\log(2) = 0.69$",
        "f(1/2) = 0.3",
        "$P(X = 1/2) = 0.3$",
        "$1/2 = 0.25 x$",
        "10% of 3/4 = 0.075",
        r"$2\frac{1}{2} = 2.5$",
        r"$\sum_{k=1}^{n} 1/2 = 1.5$",
        r"$\sum_{k=1}^{9999} \sum_{j=1}^{9999} k j = 1.5$",
        r"$a \quad 2 \cdot 3 x = 6.5$",
        "$x$ - 2 + 3 = 5",
        "1 200 = 1.5",
        r"$1/2 ~ = ~ 0.25 ~ + ~ 0.25 x$",
        r"$1/2 = 0.25$ × 2.0",
        r"$\Phi^{-1}(1.5) = 2.5$",
        "$9^{9^{9^9}} = 1.5$",
        "$1/0 = 1.5$",
    ],
)
def test_what_is_not_plain_arithmetic_is_left_alone(text):
    assert left_side(text) is None


@pytest.mark.parametrize(
    ("written", "right", "cause"),
    [
        ("0.64", 0.6457, "truncated"),
        ("0.937", 0.93649, "rounded twice"),
        ("1.73", 1.7218, "rounded up"),
        ("0.1575", 0.1557, "digits swapped"),
        ("-0.25", 0.25, "wrong sign"),
        ("0.025", 0.25, "decimal point misplaced"),
        ("0.1553", 0.1557, "mistyped or stale"),
    ],
)
def test_causes(written, right, cause):
    assert likely_cause(in_prose(written)[0], right) == cause
