"""Today's gates and default run beside those of an earlier commit, taking turns on the same machine."""

import argparse
import compileall
import statistics
import subprocess
import tempfile
from pathlib import Path

from timing import Timing, timed

ROOT = Path(__file__).resolve().parents[1]
QUANTILE = """from scipy.special import betaincinv
def beta_quantile(p, a, b): return float(betaincinv(a, b, p))
"""


def answers(timing: Timing) -> int:
    return sum(check["certified"] + check["agreed"] for check in timing.report["checks"])


def compare(label: str, *arguments: object, trees: tuple[Path, Path], repeats: int) -> None:
    """Each runs in its own tree, and so with its own baseline."""
    rounds = [
        [timed(*arguments, "--json", "-", cwd=str(tree), source=tree / "src") for tree in trees]
        for _ in range(repeats)
    ]
    print(label)
    medians = []
    for name, runs in zip(("then", "now"), zip(*rounds, strict=True), strict=True):
        seconds, count = statistics.median(run.seconds for run in runs), answers(runs[0])
        medians.append((seconds, count / seconds))
        memory = max(run.megabytes for run in runs)
        print(f"  {name:<5}{seconds:7.1f} s{memory:7.0f} MB{count:12,} answers   exit {runs[0].status}")
    (then, old_rate), (now, new_rate) = medians
    print(f"  {now / then:.2f} of the time, {new_rate / old_rate:.2f} of the answers a second", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="90c84b7")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        then, adapters = Path(folder), ROOT / "examples" / "adapters"
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", options.commit])
        subprocess.run(["tar", "-x", "-C", then], input=archive, check=True)
        for tree in (then, ROOT):
            compileall.compile_dir(tree / "src", quiet=1)
        (then / "quantile.py").write_text(QUANTILE)
        many = ("--regime", "classroom", "--cases", 200_000)
        for label, arguments in {
            "gate --python, 200,000 cases": (
                "gate",
                "beta_quantile",
                "--python",
                then / "quantile.py",
                *many,
            ),
            "gate --python": ("gate", "beta_cdf", "--python", adapters / "functions.py"),
            "gate --r": ("gate", "beta_cdf", "--r", adapters / "functions.R"),
            "gate --command": ("gate", "beta_cdf", "--command", f"node {adapters / 'adapter.js'}"),
            "run": ("run",),
        }.items():
            compare(label, *arguments, trees=(then, ROOT), repeats=options.repeats)


if __name__ == "__main__":
    main()
