"""`r_function` and `r_formula`: naming the R side of a test."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from crosscheck.errors import InputError
from crosscheck.parity.paths import locate
from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.values.forms import RFormula
from crosscheck.parity.values.from_python import pandas_in, to_value


def r_formula(text: str) -> RFormula:
    """A formula for R, such as `y ~ group`. Python sees it as that text."""
    if not isinstance(text, str) or "~" not in text:
        raise InputError(f"a formula is text with a ~ in it, not {text!r}")
    return RFormula(text)


def r_function(
    name: str,
    source: str | os.PathLike[str] | None = None,
    *,
    package: str | None = None,
    code: str | None = None,
    fixed: Mapping[str, object] | None = None,
    fields: str | Sequence[str] | Mapping[str, str] | None = None,
    then: str | None = None,
    r_version: str | None = None,
    timeout: float = 60,
) -> RFunction:
    """The R function `name`, from a `source` file, a `package`, R `code` or R's standard packages.

    `fixed` holds arguments that only R gets, the same on every call. `fields` picks parts of R's result:
    one name, several, or a mapping from Python's names to R's. `then` names a function, such as
    `summary`, that the result goes through first. `timeout` is in seconds for one call.

    R starts on first use, so this is safe at the top of a test module on a machine without R.
    """
    if not isinstance(name, str) or not name:
        raise InputError(f"name must be the name of an R function, not {name!r}")
    if then is not None and not (isinstance(then, str) and all(then.split("::", 1))):
        raise InputError(f"then must be the name of an R function, not {then!r}")
    if package is None and "::" in name:
        package, _, name = name.partition("::")
    if sum(origin is not None for origin in (source, package, code)) > 1:
        raise InputError("give only one of source=, package= and code=")
    if not isinstance(timeout, int | float) or not timeout > 0:
        raise InputError(f"timeout must be a positive number of seconds, not {timeout!r}")
    path = None if source is None else locate(source)
    if path is not None and not path.is_file():
        raise InputError(f"cannot read {source}: no such file here or beside the calling file")
    if not isinstance(fixed or {}, Mapping) or not all(isinstance(key, str) and key for key in fixed or {}):
        raise InputError(f"fixed must map argument names to values, not {fixed!r}")
    fixed = dict(fixed or {})
    # The user's own code may want the text, to paste more to it.
    if source is None and code is None and isinstance(text := fixed.get("formula"), str) and "~" in text:
        fixed["formula"] = RFormula(text)
    return RFunction(
        name=name,
        package=package,
        source=path,
        code=code,
        fixed={key: None if thing is None else to_value(thing) for key, thing in fixed.items()},
        fixed_pandas=pandas_in(fixed),
        fields=_fields(fields),
        lone_field=isinstance(fields, str),
        then=then,
        r_version=r_version,
        timeout=timeout,
    )


def _fields(fields: Any) -> dict[str, str] | None:
    if fields is None:
        return None
    named = {fields: fields} if isinstance(fields, str) else fields
    if isinstance(named, list | tuple):
        named = {str(path): path for path in named}
    texts = [*named, *named.values()] if isinstance(named, Mapping) else []
    if not texts or not all(isinstance(text, str) and text for text in texts):
        raise InputError(f"fields must name at least one field of R's result, not {fields!r}")
    return dict(named)
