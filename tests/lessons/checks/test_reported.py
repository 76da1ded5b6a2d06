import pytest

# Each has the p-value at {}; the right ones are from R's pt, pf, pchisq and pnorm.
FORMS = [
    ("t(18) = 2.10, p = {}", ".050"),
    ("*t*(18) = -2.10, *p* = {}", ".050"),
    ("$t$(18) =2.10 with $p$={}", "0.050"),
    (r"$t_{{18}} = 2.10,\ p = {}$", "0.050"),
    ("<i>t</i>(18) = 2.10, *d* = 0.48, 95% CI [0.00, 0.95],\n*p* = {}", ".050"),
    ("t = 2.10, df = 18, p-value = {}", "0.050"),
    ("t = 2.10 on 18 degrees of freedom, p = {}", ".050"),
    ("t(23.03) = 2.03, p = {}", ".054"),
    ("F(2,120) = 4.13, MSE = 10.08, p = {}", ".018"),
    ("$(F_{{1,5}} = 21.6, p = {})$", ".0056"),
    (r"$\chi^2(3) = 8.44$, $p = {}$", ".038"),
    (r"$\chi^2_3 = 8.44$, $p = {}$", ".038"),
    ("χ²(3, *N* = 200) = 8.44, p = {}", ".038"),
    ("χ<sup>2</sup>(3) = 8.44; p = {}", ".038"),
    ("X-squared = 8.44, df = 3, p-value = {}", "0.038"),
    ("z = 2.26, N = 20, p = {}", ".024"),
    ("r(28) = .42, p = {}", ".021"),
]


@pytest.mark.parametrize(("form", "p"), FORMS)
def test_a_p_value_must_go_with_its_statistic(check, findings, statuses, form, p):
    wrong = p.replace(".0", ".1")
    report = check(f"One gave {form.format(p)}.\n\nAnother gave {form.format(wrong)}.")
    assert statuses(report)[p] == "verified"
    assert findings(report) == [(wrong, "wrong", p)]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("t(18) = 2.1, p = .046", "verified"),  # t may have been 2.14
        ("t(18) = 2.10, p = .046", "wrong"),
        ("t(18) = 2.10, one-sided; so t(18) = 2.10, p = .025", "verified"),
        ("The test is one-tailed.\n\nIt gives t(18) = 2.10, p = .025", "verified"),
        ("The test is one-tailed.\n\n## Another\n\nIt gives t(18) = 2.10, p = .025", "wrong"),
        ("t(18) = 2.10, p = .025", "wrong"),
        ("Some tests are one-sided. Ours gave t(18) = 2.10, p = .025 (two-tailed)", "wrong"),
        ("One-sided, t(18) = 0.50, p > .90", "wrong"),
        ("t(18) = 2.10, p < .01", "wrong"),
        (r"t(18) = 3.10, p \< .01", "verified"),
        ("t(18) = 3.10, p > .05", "wrong"),
        ("t(18) = 9.10, p = .000", "verified"),
        ("With Bonferroni's correction, t(18) = 2.10, p = .15", "unchecked"),
        ("With Bonferroni's correction, t(18) = 2.10, p = .015", "wrong"),
        ("The variances differ, F(9, 9) = 0.20, p = .025", "unchecked"),
        ("To estimate a proportion we take z = 1.96, p = 0.4", "unchecked"),
        ("With t(18) = 2.10 the test fails, but a coin has p = 0.4", "unchecked"),
        ("Here t_1 = 2.10, p = .04", "unchecked"),
        ("r = .42, p = .31", "unchecked"),
        ("t(99999999999999999) = 2.10, p = .31", "unchecked"),
        (r"*F*(2, 42) = 4.5, $\eta_p^2$ = 0.176", "verified"),
        (r"*F*(2, 42) = 0.017, $\eta_{p}^{2}$ = 0.176", "wrong"),
        (r"*F*(2, 42) = 0.017, $\eta^2$ = 0.176", "unchecked"),
    ],
)
def test_what_a_report_allows(check, text, status):
    assert check(text + ".").claims[-1].status == status


def test_a_test_in_german(check, findings):
    text = "---\nlang: de\n---\nEs gilt t(23,03) = 2,03; p = 0,054 und F(2,120) = 4,13, p = 0,081."
    assert findings(check(text)) == [("0,081", "wrong", "0,018")]


def test_the_statistic_is_blamed_if_the_code_gives_the_p_value(check, findings):
    code = "```python\nfrom scipy.stats import f\nprint(108 / 5, f.sf(108 / 5, 1, 5))\n```\n"
    assert findings(check(code + "So F(1, 5) = 26.1, p = .0056.")) == [("26.1", "suspect", "21.6")]
