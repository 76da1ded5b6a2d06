"""R's p.adjust against statsmodels' multipletests. R defaults to Holm; statsmodels to Holm-Šidák."""

import pytest
from hypothesis import strategies as st
from statsmodels.stats.multitest import multipletests

import crosscheck

P_VALUES = st.lists(st.floats(0, 1), min_size=1, max_size=30)
METHODS = {
    "holm": "holm",
    "bonferroni": "bonferroni",
    "hochberg": "simes-hochberg",
    "hommel": "hommel",
    "BH": "fdr_bh",
    "BY": "fdr_by",
}
p_adjust = crosscheck.r_function("p.adjust")


def test_the_defaults_differ():
    with pytest.raises(AssertionError) as failure:
        crosscheck.assert_parity(lambda p: multipletests(p)[1], p_adjust, {"p": P_VALUES})
    print(failure.value)
    assert len(failure.value.inputs["p"]) == 2


def test_each_method_matches():
    def adjusted(p, method):
        return multipletests(p, method=METHODS[method])[1]

    crosscheck.assert_parity(adjusted, p_adjust, {"p": P_VALUES, "method": st.sampled_from(list(METHODS))})
