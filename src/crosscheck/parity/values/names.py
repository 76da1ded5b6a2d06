"""Names that the two languages spell differently."""

import re

_TERMS = {"Intercept": "(Intercept)", "const": "(Intercept)", "Residual": "Residuals"}


def same_name(name: str) -> str:
    """The spelling shared by R's `conf.level` or `lambda` and Python's `conf_level` or `lambda_`."""
    return name.replace(".", "_").rstrip("_")


def same_term(name: str) -> str:
    """The spelling shared by a model's term in R, `drugB`, and in statsmodels, `C(drug)[T.B]`."""
    name = re.sub(r"\b(?:C|Q|factor|as\.factor)\(['\"]?([\w.]+)['\"]?\)", r"\1", name)
    name = re.sub(r"\[(?:T\.)?([^]]*)\]", r"\1", name.replace("[T.True]", "TRUE"))
    return ":".join(sorted(same_name(_TERMS.get(name, name)).split(":")))
