import pytest


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (r"5% of the 100 are errors: 5%\*100 = 0.05.", "0.05", "5.00"),
        ("We expect 0.07 × 200 = 0.14 false alarms.", "0.14", "14.00"),
        (r"We expect 80 $\times$ 0.35 = 29 to reply.", "29", "28"),
        ("They occur at 76/206 = 0.69.", "0.69", "0.37"),
        ("Φ(1.96) = 0.957", "0.957", "0.975"),
        (r"$1 - \Phi(1.5) ~ \approx ~ 7.6\%$", "7.6", "6.7"),
        (r"$\Phi(1.5) = 0.9392$", "0.9392", "0.9332"),
        (r"$-10000 \pm 2 \times 2858 \approx (-15716, -4824)$", "-4824", "-4284"),
        (r"$\pi \approx 3.1415$", "3.1415", "3.1416"),
        (r"$e^{-2} = 0.235$", "0.235", "0.135"),
        (r"$\frac{2.41}{0.07} = 32.2$", "32.2", "34.4"),
        (
            r"$\sum_{g=9}^{11} \frac{\binom{11}{g}\binom{19}{15-g}}{\binom{31}{15}} = 0.00758$",
            "0.00758",
            "0.00540",
        ),
    ],
)
def test_sums_that_fail(check, findings, text, wrong, right):
    assert findings(check(text)) == [(wrong, "wrong", right)]


@pytest.mark.parametrize(
    "text",
    [
        r"The null value is $\pi = 0.4$, so $1 - \pi = 0.6$, and the residual is $e = 1.4$.",
        r"The mean squares are 2.414 and 0.0749, so $F = \frac{2.41}{0.07} = 32.2$.",
        r"So $\Phi(0.87) = 0.8085$, from the unrounded z.",
        "Squared, it is $-3.5^2 = 12.25$.",
        "The claim $2+2 = 5$ is false.\n\nTake $2+2 = 5$ again.",
    ],
)
def test_sums_that_may_hold(check, findings, text):
    assert findings(check(text)) == []


def test_thousands_in_a_language_with_decimal_commas(check, findings, statuses):
    german = "---\nlang: de\n---\n"
    assert statuses(check(german + r"$1.200 \cdot 0{,}25 = 300$"))["300"] == "verified"
    assert findings(check(german + r"$1.200 \cdot 0{,}25 = 320$")) == [("320", "wrong", "300")]
    assert findings(check(german + r"Bei 0,5 und 0,25 ist $1.645 \cdot 2 = 3{,}29$")) == []
    assert statuses(check(german + r"Bei 0.5 ist $1.645 \cdot 2 = 3.29$"))["3.29"] == "verified"


def test_two_results_may_be_called_about_the_same(flagged):
    assert flagged(r"So $40.125 + 11.213 = 51.338 \approx 51.462$.") == []
    assert flagged(r"So $40.125 + 11.213 = 51.338 = 51.462$.") == [("51.462", "51.338")]
    assert flagged(r"So $40.125 + 11.213 = 51.338 \approx 51.46$.") == [("51.46", "51.34")]
