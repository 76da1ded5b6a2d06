"""R's lm against statsmodels' OLS, on data frames with a factor."""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from hypothesis import strategies as st

import crosscheck

FORMULA = "y ~ group + x"


@st.composite
def frames(draw):
    """Noisy data of full rank. On collinear columns R drops a term, and statsmodels does not."""
    rows, slope = draw(st.integers(8, 40)), draw(st.floats(-5, 5))
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    x = rng.normal(10, 3, rows)
    group = pd.Categorical(np.resize(["control", "high", "low"], rows))
    return pd.DataFrame({"x": x, "group": group, "y": slope * x + group.codes + rng.normal(size=rows)})


def test_the_fit_matches():
    def fit(data):
        model = smf.ols(FORMULA, data).fit()
        # The two label their terms and rows differently, so these are compared in order.
        return {
            "coefficients": model.params.to_numpy(),
            "residuals": model.resid.to_numpy(),
            "df_residual": model.df_resid,
        }

    lm = crosscheck.r_function(
        "lm", fixed={"formula": FORMULA}, fields=["coefficients", "residuals", "df.residual"]
    )
    crosscheck.assert_parity(fit, lm, {"data": frames()}, examples=50)


def test_the_summary_matches():
    def summary(data):
        model = smf.ols(FORMULA, data).fit()
        table = np.column_stack([model.params, model.bse, model.tvalues, model.pvalues])
        return {"coefficients": table, "r_squared": model.rsquared, "f": model.fvalue}

    r_summary = crosscheck.r_function(
        "lm_summary",
        code="lm_summary <- function(data) summary(lm(y ~ group + x, data))",
        fields={"coefficients": "coefficients", "r_squared": "r.squared", "f": "fstatistic$value"},
    )
    crosscheck.assert_parity(summary, r_summary, {"data": frames()}, examples=50)
