"""A distribution's eight functions, and how a user calls each in scipy and in R."""

from typing import Literal, NamedTuple

Function = Literal["density", "log_density", "cdf", "logcdf", "sf", "logsf", "quantile", "upper_quantile"]


class Spelling(NamedTuple):
    suffix: str
    """Of the quantity's name. A discrete distribution has `pmf` for `pdf`, here and in scipy."""
    scipy_method: str
    r_prefix: str
    r_options: tuple[str, ...] = ()


_UPPER, _LOG = "lower.tail = FALSE", "log.p = TRUE"
FUNCTIONS: dict[Function, Spelling] = {
    "density": Spelling("pdf", "pdf", "d"),
    "log_density": Spelling("logpdf", "logpdf", "d", ("log = TRUE",)),
    "cdf": Spelling("cdf", "cdf", "p"),
    "logcdf": Spelling("logcdf", "logcdf", "p", (_LOG,)),
    "sf": Spelling("sf", "sf", "p", (_UPPER,)),
    "logsf": Spelling("logsf", "logsf", "p", (_UPPER, _LOG)),
    "quantile": Spelling("quantile", "ppf", "q"),
    "upper_quantile": Spelling("upper_quantile", "isf", "q", (_UPPER,)),
}


def spelling(function: Function, *, discrete: bool) -> Spelling:
    found = FUNCTIONS[function]
    mass = found.suffix.replace("pdf", "pmf")
    return found._replace(suffix=mass, scipy_method=mass) if discrete and "pdf" in found.suffix else found


class LibraryName(NamedTuple):
    """What a library calls a distribution, and its arguments as expressions in our parameters."""

    name: str
    arguments: dict[str, str]

    @staticmethod
    def parse(text: str) -> "LibraryName":
        """From `gamma(a=shape, scale=scale)`."""
        name, _, arguments = text.removesuffix(")").partition("(")
        return LibraryName(name, dict(each.split("=") for each in arguments.split(", ")))


def scipy_call(library: LibraryName, spelt: Spelling, first: str) -> str:
    """It needs `from scipy import stats` and `import numpy as np`."""
    arguments = [first, *(f"{name}={value}" for name, value in library.arguments.items())]
    return f"stats.{library.name}.{spelt.scipy_method}({', '.join(arguments)})"


def r_call(library: LibraryName, spelt: Spelling, first: str) -> str:
    arguments = [first, *(f"{name} = {value}" for name, value in library.arguments.items()), *spelt.r_options]
    return f"{spelt.r_prefix}{library.name}({', '.join(arguments)})"
