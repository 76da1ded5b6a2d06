"""Gate the example adapters over many seeds, and time each gate. Exits 1 if any gate does not pass."""

import argparse
import json
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from crosscheck.workers import r_install


def adapters():
    rscript = shutil.which("Rscript") or str(r_install.installed(None) / "bin/Rscript")
    return {
        "javascript": ("beta_pdf beta_cdf beta_quantile binom_pmf binom_cdf", "--command", "node adapter.js"),
        "c": ("binom_cdf", "--command", "{ [ -x c ] || cc -O2 adapter.c -o c; } && ./c"),
        "java": ("betabinom_moments", "--command", "java Adapter.java"),
        "r": ("beta_cdf binom_cdf", "--command", shlex.join([rscript, "adapter.R"])),
        "python": ("wald wilson", "--command", shlex.join([sys.executable, "adapter.py"])),
        "python-functions": ("beta_cdf betabinom_moments", "--python", "functions.py"),
        "r-functions": ("binom_sf wald", "--r", "functions.R"),
    }


def processor_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    known = adapters()
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `crosscheck gate`.")
    parser.add_argument("--only", action="append", choices=known)
    parser.add_argument("--seeds", type=int, default=20)
    arguments, options = parser.parse_known_args()
    sound = True
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).parents[1] / "examples/adapters", folder, dirs_exist_ok=True)
        for name in arguments.only or known:
            quantities, *source = known[name]
            command = [sys.executable, "-m", "crosscheck", "gate", *quantities.split(), *source, *options]
            passed, certified, seconds, used = 0, 0, [], processor_seconds()
            for seed in range(1, arguments.seeds + 1):
                began = time.monotonic()
                result = subprocess.run(
                    [*command, f"--seed={seed}", "--json=-"], cwd=folder, capture_output=True, text=True
                )
                seconds.append(time.monotonic() - began)
                if result.returncode:
                    print(result.stderr, flush=True)
                else:
                    passed += 1
                    certified += sum(check["certified"] for check in json.loads(result.stdout)["checks"])
            each = (processor_seconds() - used) / arguments.seeds
            print(
                f"{name:17} {passed} of {arguments.seeds} seeds pass, {certified:,} answers certified;"
                f" a gate takes {statistics.median(seconds):.1f} s ({each:.1f} s of CPU)",
                flush=True,
            )
            sound &= passed == arguments.seeds
    return not sound


if __name__ == "__main__":
    sys.exit(main())
