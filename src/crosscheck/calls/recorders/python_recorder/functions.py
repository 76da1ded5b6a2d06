"""The functions that are recorded, and how each kind names its arguments."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from . import describing
from .recorder import Recorder, Watched

METHODS = "pdf logpdf pmf logpmf cdf logcdf sf logsf ppf isf".split()  # noqa: SIM905
VARIABLE_METHODS = "pdf logpdf pmf logpmf cdf logcdf ccdf logccdf icdf iccdf ilogcdf ilogccdf".split()  # noqa: SIM905
UFUNCS = """
    ndtr log_ndtr ndtri ndtri_exp betainc betaincc betaincinv betainccinv btdtr btdtri
    gammainc gammaincc gammaincinv gammainccinv gdtr gdtrc gdtrix chdtr chdtrc chdtri stdtr stdtrit
    fdtr fdtrc fdtri nctdtr nctdtrit chndtr chndtrix ncfdtr ncfdtri
    bdtr bdtrc bdtri nbdtr nbdtrc nbdtri pdtr pdtrc pdtri
""".split()  # noqa: SIM905
TESTS = {
    "scipy.stats": """
        binomtest fisher_exact chi2_contingency ttest_1samp ttest_ind ttest_rel pearsonr linregress
        f_oneway mannwhitneyu wilcoxon ks_2samp kstest
    """,
    "scipy.stats.contingency": "odds_ratio",
    "statsmodels.stats.contingency_tables": "mcnemar",
    "statsmodels.stats.proportion": "binom_test",
}
OTHER_TESTS = {
    "scipy.stats": """
        alexandergovern anderson ansari barnard_exact bartlett boschloo_exact brunnermunzel chisquare
        combine_pvalues cramervonmises dunnett fligner friedmanchisquare jarque_bera kendalltau kruskal
        ks_1samp levene median_test mood normaltest poisson_means_test power_divergence ranksums shapiro
        spearmanr ttest_ind_from_stats tukey_hsd
    """,
    "statsmodels.stats.weightstats": "ttest_ind ztest",
    "statsmodels.stats.proportion": "proportions_ztest proportions_chisquare",
}
ELEMENTWISE = {
    "statsmodels.stats.proportion": "proportion_confint",
    "statsmodels.stats.rates": "confint_poisson",
    "statsmodels.stats.power": "TTestIndPower.power",
}
INTERVALS = {
    "scipy.stats._binomtest": "BinomTestResult.proportion_ci",
    "scipy.stats._odds_ratio": "OddsRatioResult.confidence_interval",
    "scipy.stats._stats_py": "TtestResult.confidence_interval PearsonRResult.confidence_interval",
}


class OtherTest(Watched):
    """One that the referee does not know. It is recorded to be counted, so its data are left out."""

    def arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        return {}


class Elementwise(Watched):
    elementwise = True


class Ufunc(Elementwise):
    first_input = 0

    def variant(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return len(args)

    def arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        inputs = self.real.nin  # type: ignore[attr-defined]
        named = {str(index): value for index, value in enumerate(args[:inputs])}
        # An output array may have overwritten an input.
        return {**named, **dict.fromkeys([*kwargs, *["out"] * len(args[inputs:])], "given")}


class DistributionMethod(Elementwise):
    """Such as `norm.cdf`. A frozen distribution's methods end up here too."""

    first_input = 1

    def variant(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return type(args[0]), len(args)

    def function(self, args: tuple[Any, ...]) -> str:
        owner: Any = args[0]
        name = str(owner.name)
        if type(getattr(sys.modules["scipy.stats"], name, None)) is type(owner):
            return f"scipy.stats.{name}.{self.name}"
        return f"{type(owner).__module__}.{type(owner).__name__}.{self.name}"

    def arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        owner, point = args[0], self.real.__code__.co_varnames[1]
        names = [point, *(owner.shapes or "").replace(",", " ").split(), "loc", "scale"]
        named = {**dict(zip(names, args[1:])), **kwargs}  # noqa: B905
        standard = getattr(sys.modules["scipy.stats"], str(owner.name), owner)
        if (owner.a, owner.b) != (getattr(standard, "a", None), getattr(standard, "b", None)):
            named["support"] = "changed"
        return {"at": named.pop(point), **named}


class VariableMethod(Elementwise):
    """Such as `Normal(mu=1, sigma=2).cdf`, from scipy 1.15 on."""

    def variant(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return type(args[0]), len(args)

    def function(self, args: tuple[Any, ...]) -> str:
        kind = type(args[0])
        module = "scipy.stats" if kind.__module__ == "scipy.stats._new_distributions" else kind.__module__
        return f"{module}.{kind.__name__}.{self.name}"

    def arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        return {**dict(zip(("at", "to"), args[1:])), **kwargs, **args[0]._original_parameters}  # noqa: B905

    def values(self, args: tuple[Any, ...], kwargs: dict[str, Any], result: Any) -> tuple[Any, ...]:
        return (result, *args[1:], *getattr(args[0], "_original_parameters", {}).values())


class IntervalOfTest(Watched):
    """A method of a test's result. Its arguments include the test's own, if that call was kept."""

    def __init__(self, name: str, real: Callable[..., Any], recorder: Recorder) -> None:
        super().__init__(name, real)
        self._recent = recorder.recent

    def arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any] | None:
        for result, given in list(self._recent):
            if result is args[0]:
                own = describing.bound(self.real, args, kwargs)
                return {**given, **{f"interval_{name}": value for name, value in own.items()}}
        return None
