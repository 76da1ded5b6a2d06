"""What a Python function refers to."""

import sys
import sysconfig
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


def is_users(function: FunctionType) -> bool:
    """Hypothesis's wrappers borrow the name and module of what they wrap, but not its globals."""
    home = str(function.__globals__.get("__name__", "")).partition(".")[0]
    file = str(function.__globals__.get("__file__", ""))
    return not (home in ("hypothesis", *sys.stdlib_module_names) or file.startswith(_LIBRARIES)) and not (
        home.startswith("hypothesis_temporary")
    )


def _is_library(module: ModuleType) -> bool:
    return (getattr(module, "__file__", None) or _LIBRARIES[0]).startswith(_LIBRARIES)


def _content(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:  # not yet assigned
        return None


def closure_of(function: FunctionType) -> dict[str, Any]:
    return dict(zip(function.__code__.co_freevars, map(_content, function.__closure__ or ()), strict=True))


def globals_of(function: FunctionType, *, into_libraries: bool = False) -> dict[str, Any]:
    names = {name for code in codes_in(function.__code__) for name in code.co_names}
    found = {name: function.__globals__[name] for name in names & function.__globals__.keys()}
    for prefix, module in list(found.items()):  # such as `limits.MOST`
        if isinstance(module, ModuleType) and (into_libraries or not _is_library(module)):
            found |= {f"{prefix}.{name}": vars(module)[name] for name in names & vars(module).keys()}
    return found


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)
