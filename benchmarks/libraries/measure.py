"""Installs a library and gates it. Each quantity's result is kept, so nothing is measured twice."""

import json
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from .library import Library

REGIMES = ("classroom", "production")


def fewest_digits(result: dict, regime: str) -> float:
    """Of one quantity. The classroom regime lies within the production one, so its cases count for both."""
    return min(
        check["worst_digits"] for check in result["checks"] if check["regime"] in ("classroom", regime)
    )


def shell(script: str, folder: Path) -> None:
    command = ["sh", "-c", f'PYTHON="$0"; {script}', sys.executable]
    subprocess.run(command, cwd=folder, stdout=sys.stderr, check=True)


def prepare(library: Library, folder: Path) -> None:
    if not (installed := folder / f"{library.title}.installed").exists():
        shell(library.install, folder)
        installed.touch()
    if not library.file:
        return
    source, built = folder / library.file, folder / f"{library.file}.built"
    source.write_text(library.adapter())
    if not (built.exists() and built.read_text() == source.read_text()):
        shell(library.build, folder)
        built.write_text(source.read_text())


def gate(names: list[str], options: list[str], folder: Path) -> dict:
    """The JSON report."""
    command = [sys.executable, "-P", "-m", "crosscheck", "gate", *names, *options, "--no-fixtures"]
    ran = subprocess.run([*command, "--json", "-"], cwd=folder, stdout=subprocess.PIPE, check=False)
    if not ran.stdout:
        sys.exit(f"no report from: {shlex.join(command)}")
    return json.loads(ran.stdout)


def measure(library: Library, folder: Path, cases: int, jobs: int) -> dict[str, dict]:
    """The checks and findings of each quantity."""
    store = folder / f"{library.title}.json"
    results = json.loads(store.read_text()) if store.exists() else {}
    asked = {
        name: [call, library.gate, cases, *library.options(name)] for name, call in library.offered.items()
    }
    pending = defaultdict(list)
    for name in asked:
        if results.get(name, {}).get("asked") != asked[name]:
            pending[library.options(name)].append(name)
    if pending:
        prepare(library, folder)
    common = [*shlex.split(library.gate), "--name", library.title, "--timeout", str(library.timeout)]
    for options, names in pending.items():
        print(library.title, *options, f"({len(names)} functions)", file=sys.stderr)
        report = gate(names, [*common, *options, "--cases", str(cases), "--jobs", str(jobs)], folder)
        if report["incomplete"]:
            sys.exit("interrupted")
        for name in names:
            own = {
                key: [row for row in report[key] if row["quantity"] == name] for key in ("checks", "findings")
            }
            results[name] = {"asked": asked[name], **own}
        store.write_text(json.dumps(results))
    return {name: results[name] for name in asked}
