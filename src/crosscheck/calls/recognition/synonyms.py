"""scipy's other ways to the same functions."""

from crosscheck.model.library_calls import Function

UFUNCS = {
    "ndtr": "norm cdf at",
    "log_ndtr": "norm logcdf at",
    "ndtri": "norm ppf at",
    "ndtri_exp": "norm log_ppf at",
    "betainc": "beta cdf a b at",
    "betaincc": "beta sf a b at",
    "betaincinv": "beta ppf a b at",
    "betainccinv": "beta isf a b at",
    "btdtr": "beta cdf a b at",
    "btdtri": "beta ppf a b at",
    "gammainc": "gamma cdf a at",
    "gammaincc": "gamma sf a at",
    "gammaincinv": "gamma ppf a at",
    "gammainccinv": "gamma isf a at",
    "gdtr": "gamma cdf rate a at",
    "gdtrc": "gamma sf rate a at",
    "gdtrix": "gamma ppf rate a at",
    "chdtr": "chi2 cdf df at",
    "chdtrc": "chi2 sf df at",
    "chdtri": "chi2 isf df at",
    "stdtr": "t cdf df at",
    "stdtrit": "t ppf df at",
    "fdtr": "f cdf dfn dfd at",
    "fdtrc": "f sf dfn dfd at",
    "fdtri": "f ppf dfn dfd at",
    "nctdtr": "nct cdf df nc at",
    "nctdtrit": "nct ppf df nc at",
    "chndtr": "ncx2 cdf at df nc",
    "chndtrix": "ncx2 ppf at df nc",
    "ncfdtr": "ncf cdf dfn dfd nc at",
    "ncfdtri": "ncf ppf dfn dfd nc at",
    "bdtr": "binom cdf at count p",
    "bdtrc": "binom sf at count p",
    "nbdtr": "nbinom cdf at count p",
    "nbdtrc": "nbinom sf at count p",
    "pdtr": "poisson cdf at mu",
    "pdtrc": "poisson sf at mu",
}
"""Of scipy.special: the distribution in scipy.stats, its method, and the ufunc's inputs in order.

`rate` is 1 / scale, `count` is an `n` that the ufunc truncates, and `log_ppf` takes a log-probability.
"""

VARIABLES = {
    "Normal": ("norm", {"mu": "mean", "sigma": "sd"}),
    "StandardNormal": ("norm", {}),
    "Logistic": ("logistic", {}),
    "Uniform": ("uniform", {"a": "low", "b": "high"}),
    "Binomial": ("binom", {"n": "n", "p": "p"}),
}
"""The classes of scipy 1.15 and later: our distribution, and our names for their parameters."""

VARIABLE_METHODS: dict[str, Function] = {
    "pdf": "density",
    "pmf": "density",
    "logpdf": "log_density",
    "logpmf": "log_density",
    "cdf": "cdf",
    "logcdf": "logcdf",
    "ccdf": "sf",
    "logccdf": "logsf",
    "icdf": "quantile",
    "iccdf": "upper_quantile",
    "ilogcdf": "quantile",
    "ilogccdf": "upper_quantile",
}
