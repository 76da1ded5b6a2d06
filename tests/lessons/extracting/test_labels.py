import pytest

from crosscheck.lessons.extracting.labels import label, printed_name

OUTPUT = """\
            Estimate Std. Error t value Pr(>|t|)
(Intercept)  12.5310     1.2040  10.408 3.10e-09
rain         -4.3114     0.7621  -5.657 2.28e-05

Residual standard error: 1.873 on 18 degrees of freedom
Multiple R-squared:  0.6400,	Adjusted R-squared:  0.6203
"""


@pytest.mark.parametrize(
    ("words", "quantity"),
    [
        ("with a $p$-value of", "p"),
        ("so *t*(18) =", "statistic"),
        ("Welch's $t(", "df"),
        (r"and $\bar{x} =", "mean"),
        ("the mean has a standard error of", "error"),
        ("la desviación es", "deviation"),
        ("we get $R^{2} =", "explained"),
        ("fit$conf.int", "interval"),
        ("this means that it took", None),
    ],
)
def test_the_last_quantity_that_is_named(words, quantity):
    assert label(words).quantities[-1:] == ((quantity,) if quantity else ())


@pytest.mark.parametrize(
    ("number", "name"),
    [
        ("-4.3114", "rain Estimate"),
        ("0.7621", "rain Std. Error"),
        ("10.408", "(Intercept) t value"),
        ("2.28e-05", "rain Pr(>|t|)"),
        ("1.873", "Residual standard error:"),
        ("0.6203", "Adjusted R-squared:"),
    ],
)
def test_a_printed_number_is_named_by_its_row_and_column(number, name):
    assert printed_name(OUTPUT, OUTPUT.index(number)).replace(" -", " ").strip(",").split() == name.split()


def test_names_in_code_are_split_into_words():
    assert label("fit$soilDepth_rain").stems == label("fit of the depth of soil, rainfall").stems
