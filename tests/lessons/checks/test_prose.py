import pytest

INTERVAL = {
    "r": "'''r\nround(qbeta(c(0.025, 0.975), 7, 10), 3)\n'''\n",
    "python": "'''python\nfrom scipy.stats import beta\nbeta.ppf([0.025, 0.975], 7, 10).round(3)\n'''\n",
}
THIRD = "'''python\nshare = 2 / 3\nprint(f'{share:.2f}')\n'''\n"


@pytest.mark.parametrize("language", INTERVAL)
def test_a_truncated_interval_end_is_found_at_two_digits(check, findings, language):
    report = check(INTERVAL[language] + "It is $[0.20,0.64]$, or 20% to 64%, but [0.20, 0.65] is right.")
    assert findings(report) == [("0.64", "suspect", "0.65"), ("64", "suspect", "65")]
    first = next(claim for claim in report.claims if claim.finding)
    assert (first.line, first.column, first.cause) == (INTERVAL[language].count("\n") + 1, 14, "truncated")


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "print(round(0.3 + 0.34451, 3))"),
        ("python", "print('%.3f' % (0.3 + 0.34451))"),
        ("python", "def show(x):\n    print('{:.3f}'.format(x + 0.3))\nshow(0.34451)"),
        ("r", "x <- round(0.3 + 0.34451, 3)\nx"),
        ("r", "cat(sprintf('%.3f', 0.3 + 0.34451))"),
    ],
)
def test_prose_is_judged_against_unrounded_values(check, language, code):
    report = check(f"'''{language}\n{code}\n'''\nIt is 0.6445, and not 0.6450.")
    assert [(c.status, c.right) for c in report.claims] == [("matched", "0.6445"), ("suspect", "0.6445")]


def test_percentages_fractions_latex_and_tables(check, statuses):
    text = (
        r"It is 66.7%, 2/3 or $\frac{2}{3}$, $6.67\times10^{-1}$, leaving 0.333."
        + "\n\n| a | 0.6667 | 66.8 % | 0.123 |"
    )
    assert statuses(check(THIRD + text)) == {
        **dict.fromkeys(["66.7", "2/3", r"\frac{2}{3}", r"6.67\times10^{-1}", "0.333", "0.6667"], "matched"),
        "66.8": "suspect",
        "0.123": "unchecked",
    }


def test_thresholds_inputs_and_hedged_numbers_are_no_near_misses(check, findings):
    assert (
        findings(check(THIRD + "'''python\nlimit = 0.668\n'''\nIt is < 0.669, under 0.668 and about 0.68."))
        == []
    )


def test_a_short_number_is_caught_under_its_output(check, findings):
    assert findings(check(THIRD + "The share is 0.66.")) == [("0.66", "suspect", "0.67")]


def test_arithmetic_needs_no_code(check, findings, statuses):
    report = check(
        "So $7/17 \\approx 0.4117$, 1/8 = 12.5%, 1/8 = 0.13, $3 \\cdot 4 = 13$ and $3 \\cdot 0.333 = 1.000$."
    )
    assert findings(report) == [("0.4117", "wrong", "0.4118"), ("13", "wrong", "12")]
    assert statuses(report)["12.5"] == statuses(report)["0.13"] == "verified"


def test_worked_out_values_and_inputs_can_be_missed_too(check, findings):
    text = (
        "'''python\nprice = 10.52\n'''\nAt 10.53 each. $0.00148 \\cdot 0.93 = 0.0013764$, so it is 0.0013765."
    )
    assert findings(check(text)) == [("10.53", "suspect", "10.52"), ("0.0013765", "suspect", "0.0013764")]


def test_a_sum_of_rounded_operands_may_differ_but_not_by_a_hair(check, findings):
    assert findings(check("$0.24 / 0.52 = 0.4615389$")) == [("0.4615389", "wrong", "0.4615385")]
    assert findings(check(r"$72/178 = 0.4045$, and $\frac{1-0.4045}{0.4045^2} = 3.6397$")) == []


def test_the_decimal_comma_comes_from_the_language_or_the_option(check, findings):
    text = THIRD + "Der Anteil ist 0,666."
    expected = [("0,666", "suspect", "0,667")]
    assert findings(check("---\nlang: de-CH\n---\n" + text)) == expected
    assert findings(check(text, decimal_comma=True)) == expected
    assert [claim.cause for claim in check(text).claims] == ["needs --decimal-comma"]


def test_a_simulation_is_not_held_against_prose(check, findings):
    code = (
        "'''python\nimport random\nexact = 1 / 2.01\nprint(exact)\nprint(0.5 + random.random() / 1e3)\n'''\n"
    )
    assert findings(check(code + "The simulation gave 0.499.")) == []


def test_results_copied_into_code_and_comments(check, findings):
    text = """
        '''r
        c(1.2344, 0.93649, 2.7183) / 7 * 7 + 1
        '''
        '''r
        2.234 + 1.937 + 3.718
        sqrt(2)  # 1.415
        '''
    """
    assert findings(check(text)) == [("1.937", "suspect", "1.936"), ("1.415", "suspect", "1.414")]


def test_a_document_with_nothing_checked_says_so(check):
    assert check("It is 0.123.").nothing_checked
    assert check("'''python\nx = 1\n'''").nothing_checked


def test_line_ends_a_byte_order_mark_and_accents_change_nothing(write, tmp_path):
    from crosscheck.lessons.check import check_lessons

    plain = write(THIRD + "'''r\ncat('Größe', 1 / 7)\n'''\n'''\nGröße 0.1428572\n'''\nÉs így 0.666.")
    other = tmp_path / "előadás ü" / "óra.md"
    other.parent.mkdir()
    other.write_bytes(b"\xef\xbb\xbf" + plain.read_bytes().replace(b"\n", b"\r\n"))
    first, second = (
        [(c.line, c.column, c.text, c.status, c.right) for c in document.claims]
        for document in check_lessons([plain, other]).documents
    )
    assert (
        first == second == [(9, 7, "0.1428572", "stale", "0.1428571"), (11, 8, "0.666", "suspect", "0.667")]
    )


def test_a_sum_may_open_a_sentence_but_not_follow_an_entity(check, findings):
    assert findings(check("Seven came up. 7/20 = 0.36.")) == [("0.36", "wrong", "0.35")]
    assert findings(check("It has a 1/2 &times; 1/2 = 1/4 chance.")) == []


def test_a_ratio_of_counts_is_no_percentage(check, findings):
    assert findings(check("So 7/20 = 0.35%, and 100 * 7/2000 = 0.35%.")) == [("0.35", "wrong", "35.00")]


def test_levels_are_not_taken_for_rounded_operands(check, findings):
    assert findings(check(r"$0.007 \cdot 0.95 = 0.00668$")) == [("0.00668", "wrong", "0.00665")]


def test_a_hair_is_too_little_even_for_a_rounded_operand(check, findings):
    assert findings(check("$1/93 = 0.0108$ and $1/0.0108 = 92.59256$")) == [("92.59256", "wrong", "92.59259")]


def test_an_operand_that_is_restated_nearby_must_be_the_same(check, findings, statuses):
    total = "So $1 - 0.0215 = 0.9785$."
    report = check("It is 2.17%. " + total)
    assert findings(report) == [("2.17", "suspect", "2.15")]
    assert findings(check("It is 2.17%. " + "Other words. " * 200 + total)) == []
    assert findings(check(r"It is 99.5%, and $0.996 \cdot 0.005 = 0.00498$.")) == []
    assert statuses(check(r"$2.17 \cdot 3 = 6.51$"))["2.17"] == "unchecked"


def test_the_operand_is_blamed_if_a_computed_value_mends_the_sum(check, findings):
    code = "```python\nterms = [0.01 * (k + 1) * 0.9**k for k in range(9)]\n```\n"
    assert findings(check(code + "$0.018 + 0.0242 + 0.02916 = 0.07146$")) == [("0.0242", "suspect", "0.0243")]


def test_a_comment_that_is_only_a_number_is_its_lines_result(check, findings):
    code = "```python\nprint(3 / 7)  # => 0.4386\nprint(2 / 7)  # 0.286\nprint(1 / 7)  # unlike 0.512\n```"
    assert findings(check(code)) == [("0.4386", "suspect", "0.4286")]


def test_one_minus_a_value_matches_only_if_the_words_allow_it(check):
    code = "```python\nfrom scipy.stats import norm\nprint(norm.cdf(1.3))\n```\n"
    text = "P(Z > 1.3) = 0.0968. The rest is 9.68%. P(Z < 1.3) = 0.0968. The answer is 0.0968."
    claims = [c for c in check(code + text).claims if c.kind == "prose" and "968" in c.text.replace(".", "")]
    assert [claim.status for claim in claims] == ["matched", "matched", "unchecked", "unchecked"]
    assert all("one minus" in (claim.cause or claim.detail) for claim in claims)


def test_a_plots_grid_is_neither_matched_nor_missed(check, statuses):
    code = "```python\ngrid = [(k + 0.5) ** 0.5 / 14.2 for k in range(200)]\n```\n"
    assert statuses(check(code + "It is 0.706, or 0.99718.")) == {
        "0.706": "unchecked",
        "0.99718": "unchecked",
    }


def test_code_that_failed_mutes_only_the_prose_next_to_it(check, findings):
    failing = "```python\nprint(undefined)\n```\n"
    assert findings(check(failing + THIRD + "It is 0.666.")) == [("0.666", "suspect", "0.667")]
    assert findings(check(THIRD + failing + "It is 0.666.")) == []


def test_a_number_that_trails_off_is_truncated_on_purpose(check, findings):
    assert findings(check(THIRD + "It is 0.666... exactly.")) == []


def test_a_myst_comment_is_no_prose(check, findings):
    assert findings(check(THIRD + "% it was 0.6668\n\nIt is 0.6667.")) == []
