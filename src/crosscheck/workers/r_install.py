"""Private R environments: r-base and rpy2 from conda-forge, in the user's cache folder."""

import os
import re
import shutil
from pathlib import Path

import platformdirs

from crosscheck.errors import InputError, UnavailableError

DEFAULT_VERSION = "4.5"
# Lists the extra packages. It is written last, so an interrupted install is never taken for a whole one.
_COMPLETE = "crosscheck-complete"


def home() -> Path:
    return Path(os.environ.get("CROSSCHECK_HOME") or platformdirs.user_cache_path("crosscheck")).absolute()


def installed(version: str | None = None) -> Path:
    """The newest whole environment whose R version starts with `version`.

    With no version given, CROSSCHECK_R_VERSION decides; failing that the default version, then any.
    """
    version = version or os.environ.get("CROSSCHECK_R_VERSION")
    found = _find(version) if version else _find(DEFAULT_VERSION) or _find(None)
    if found is None and version:
        raise UnavailableError(
            f"R {version} is not installed; run `crosscheck install-r --version {version}`"
        )
    if found is None:
        raise UnavailableError("R is not installed; run `crosscheck install-r`")
    return found


def install(version: str = DEFAULT_VERSION, packages: tuple[str, ...] = (), *, repair: bool = False) -> Path:
    """Install that R and further conda-forge `packages`, unless they are there. `repair` starts afresh."""
    import asyncio

    from filelock import FileLock

    parse_version(version)
    try:
        home().mkdir(parents=True, exist_ok=True)
        with FileLock(home() / "install.lock"):
            found = _find(version)
            present = (found / _COMPLETE).read_text().splitlines() if found else []
            if found and not repair and set(packages) <= set(present):
                return found
            exact = found.name[2:] if found else version
            return asyncio.run(_create(exact, [*present, *packages], keep=bool(found) and not repair))
    except OSError as error:
        raise UnavailableError(
            f"cannot install R in {home()}: {error.strerror}; set CROSSCHECK_HOME to use another folder"
        ) from None


async def _create(version: str, packages: list[str], *, keep: bool) -> Path:
    import rattler

    try:
        specs = [rattler.MatchSpec(spec) for spec in packages]
        latest = {str(spec.name): text for spec, text in zip(specs, packages, strict=True)}
        records = await rattler.solve(
            ["conda-forge"],
            [f"r-base {version}.*", "rpy2", *latest.values()],
            gateway=rattler.Gateway(cache_dir=home() / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        exact = next(record.version for record in records if record.name.normalized == "r-base")
        prefix = home() / f"r-{exact}"
        (prefix / _COMPLETE).unlink(missing_ok=True)
        if not keep:
            shutil.rmtree(prefix, ignore_errors=True)
        await rattler.install(records, prefix, cache_dir=home() / "packages", show_progress=False)
    except Exception as error:  # rattler's many error classes share no base
        cause = " ".join(str(error).split())[:300]
        raise UnavailableError(f"could not get R {version} from conda-forge: {cause}") from None
    (prefix / _COMPLETE).write_text("\n".join(latest.values()))
    return prefix


def parse_version(version: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[0-9]+(\.[0-9]+){0,2}", version):
        raise InputError(f"an R version looks like 4.3 or 4.3.3, not {version!r}")
    return tuple(int(part) for part in version.split("."))


def _find(version: str | None) -> Path | None:
    wanted = parse_version(version) if version else ()
    whole = {
        parse_version(mark.parent.name[2:]): mark.parent for mark in home().glob(f"r-[0-9]*/{_COMPLETE}")
    }
    matches = [numbers for numbers in whole if numbers[: len(wanted)] == wanted]
    return whole[max(matches)] if matches else None
