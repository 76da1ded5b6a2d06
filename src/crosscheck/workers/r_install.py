"""Private R environments: r-base, rpy2 and knitr from conda-forge, in the user's cache folder."""

import math
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from crosscheck.errors import InputError, UnavailableError
from crosscheck.files import read_text, replace_file
from crosscheck.workers.worker import Worker, WorkerError

DEFAULT_VERSION = "4.5"
DEFAULT_CHANNEL = "conda-forge"
# Lists the extra packages. It is written last, so an interrupted install is never taken for a whole one.
_COMPLETE = "crosscheck-complete"
# Marks a folder as ours to delete.
_UNFINISHED = "crosscheck-unfinished"
_NEARLY_FULL = 100 * 2**20
_VERSION = re.compile(r"[0-9]+(\.[0-9]+){0,2}")


def home() -> Path:
    try:
        folder = os.environ.get("CROSSCHECK_HOME") or platformdirs.user_cache_path("crosscheck")
        return Path(folder).expanduser().absolute()
    except RuntimeError:
        raise UnavailableError("there is no home folder to keep R in; set HOME or CROSSCHECK_HOME") from None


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


def holds(version: str, packages: Sequence[str]) -> bool:
    """Whether that R was installed in full, with these further packages."""
    found = _find(version)
    return found is not None and set(packages) <= set(_extras(found))


@contextmanager
def turn(waiting: Callable[[], None]) -> Iterator[None]:
    """The sole right to change the environments. `waiting` is called if another process has it."""
    from filelock import FileLock, Timeout

    try:
        if odd := re.search(r'["$`\\\n]', str(home())):
            raise OSError(0, f"R's start-up script fails on the {odd[0]!r} in that name")
        home().mkdir(parents=True, exist_ok=True)
        lock = FileLock(home() / "install.lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            waiting()
            held = lock.acquire()
        with held:
            yield
    except OSError as error:
        raise UnavailableError(
            f"cannot install R in {home()}: {error.strerror}; set CROSSCHECK_HOME to use another folder"
        ) from None


def install(
    version: str = DEFAULT_VERSION,
    packages: Sequence[str] = (),
    *,
    afresh: bool = False,
    channel: str = DEFAULT_CHANNEL,
) -> None:
    """Add `packages` to that R or, if `afresh`, build it anew. Call it during a `turn`.

    `channel` is conda-forge, or the address or folder of a mirror of it.
    """
    found = _find(version)
    if found:
        version, packages = found.name[2:], [*_extras(found), *packages]
    # Installed files are hard links to downloaded ones, so a cache would share any damage to them.
    downloads = home() / "crosscheck-downloads"
    shutil.rmtree(downloads, ignore_errors=True)
    try:
        # In a child, since rattler's threads write on after a failure or Ctrl-C, and can crash Python's exit.
        with Worker("the installer", memory_limit=sys.maxsize) as installer:
            job = (version, packages, None if afresh else found, downloads, channel)
            installer.call(f"{__name__}:_run", *job, seconds=math.inf)
    except WorkerError as error:
        if (free := shutil.disk_usage(home()).free) < _NEARLY_FULL:
            raise OSError(0, f"it needs about 1.6 GB, and the disk is full ({free >> 20} MiB left)") from None
        cause = re.sub(r"^\w+: ", "", str(error)).replace(" Caused by:", ":")
        cause = re.sub(r"(?<=://)[^/@\s]+@", "", cause)[
            : None if "LookupError" in str(error) else 400
        ]  # a password
        source = channel if channel == DEFAULT_CHANNEL else "the mirror"
        raise UnavailableError(f"could not get R {version} from {source}: {cause}") from None
    finally:
        shutil.rmtree(downloads, ignore_errors=True)
        for prefix in home().glob("r-[0-9]*"):
            if (prefix / _UNFINISHED).exists():
                shutil.rmtree(prefix, ignore_errors=True)


def _run(*job: Any) -> None:
    import asyncio

    asyncio.run(_create(*job))


async def _create(
    version: str, packages: Sequence[str], kept: Path | None, downloads: Path, channel: str
) -> None:
    import rattler
    from rattler.exceptions import SolverError

    latest = {str(rattler.MatchSpec(spec).name): spec for spec in packages}
    present = (
        [rattler.PrefixRecord.from_path(path) for path in kept.glob("conda-meta/*.json")] if kept else []
    )
    gateway = rattler.Gateway(cache_dir=downloads / "index")

    async def solve(*specs: str) -> Any:
        return await rattler.solve(
            [channel],
            [f"r-base {version}.*", "rpy2", *specs],
            gateway=gateway,
            # One more package must not bring another BLAS or compiler runtime, and so other numbers.
            locked_packages=present,
            virtual_packages=rattler.VirtualPackage.detect(),
        )

    try:
        records = await solve(*latest.values())
    except SolverError:  # it names only the first package that it cannot have
        await solve()
        lacking = []
        for spec in latest.values():
            try:
                await solve(spec)
            except SolverError:
                lacking.append(spec)
        if not lacking:
            raise
        raise LookupError(
            f"it has no {', '.join(lacking)} for that R, so nothing was installed;"
            " `crosscheck docs --rscript` can use an R of your own"
        ) from None
    exact = next(record.version for record in records if record.name.normalized == "r-base")
    prefix = downloads.with_name(f"r-{exact}")
    if not kept:
        (prefix / _COMPLETE).unlink(missing_ok=True)
        shutil.rmtree(prefix, ignore_errors=True)
        prefix.mkdir()
        (prefix / _UNFINISHED).touch()
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
    for launcher in (prefix / "bin" / "R", prefix / "lib" / "R" / "bin" / "R"):
        replace_file(launcher, quote_paths(launcher.read_bytes()))
    (prefix / _UNFINISHED).unlink(missing_ok=True)
    replace_file(prefix / _COMPLETE, "\n".join(latest.values()))


def quote_paths(launcher: bytes) -> bytes:
    """R's start-up script has its own folder written in unquoted, which a space in the name breaks."""
    launcher = re.sub(rb"(?m)^(R_[A-Z]+_DIR)=(/.*)$", rb'\1="\2"', launcher)
    return re.sub(rb"(?m)^SED=/.*$", b"SED=sed", launcher)


def _extras(prefix: Path) -> list[str]:
    return read_text(prefix / _COMPLETE).splitlines()


def parse_version(version: str) -> tuple[int, ...]:
    if not _VERSION.fullmatch(version):
        raise InputError(f"an R version looks like 4.3 or 4.3.3, not {version!r}")
    return tuple(int(part) for part in version.split("."))


def _find(version: str | None) -> Path | None:
    wanted = parse_version(version) if version else ()
    whole = {
        parse_version(mark.parent.name[2:]): mark.parent
        for mark in home().glob(f"r-[0-9]*/{_COMPLETE}")
        if _VERSION.fullmatch(mark.parent.name[2:])  # not a copy such as r-4.5.3.old
    }
    matches = [numbers for numbers in whole if numbers[: len(wanted)] == wanted]
    return whole[max(matches)] if matches else None
