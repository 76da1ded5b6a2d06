"""Times `analyze`, `vectors`, `gate --draws` and the table reader, as users call them."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

READ = (
    "import sys; from crosscheck.families import lookup; from crosscheck.tables import read_cases; "
    "read_cases(sys.argv[1], lookup('beta_cdf'), outputs=True)"
)


def write_tables(folder: Path, rows: int) -> None:
    rng = np.random.default_rng(0)
    groups, outcomes = rng.choice(["A", "B"], rows).tolist(), (rng.random(rows) < 0.1).tolist()
    lines = (f"{i},{group},{won:d}\n" for i, (group, won) in enumerate(zip(groups, outcomes, strict=True)))
    (folder / "outcomes.csv").write_text("visit,group,converted\n" + "".join(lines))
    pd.read_csv(folder / "outcomes.csv", nrows=rows // 10).to_excel(folder / "outcomes.xlsx", index=False)
    for name, length, others in (("long.csv", rows, 0), ("wide.csv", rows // 50, 200)):
        draws = pd.DataFrame(rng.normal(size=(length, others))).add_prefix("b")
        draws = draws.assign(chain=np.arange(length) * 4 // length, theta=rng.beta(19, 103, length))
        draws.to_csv(folder / name, index=False, float_format="%.6g")
    columns = [rng.random(rows), rng.integers(1, 1000, rows), rng.integers(1, 1000, rows), rng.random(rows)]
    lines = [",".join(map(repr, row)) + "\n" for row in zip(*(c.tolist() for c in columns), strict=True)]
    for name, count in (("cases.csv", rows), ("tenth.csv", rows // 10), ("hundredth.csv", rows // 100)):
        (folder / name).write_text("x,a,b,value\n" + "".join(lines[:count]))


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds by the clock, and of CPU in the command itself and the children it waited for."""

    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began, used = time.perf_counter(), cpu()
    subprocess.run([sys.executable, *command], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began, cpu() - used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="rows in the large tables")
    parser.add_argument("--repeats", type=int, default=3, help="the quickest of this many runs is shown")
    options = parser.parse_args()
    commands = {
        text: ["-m", "crosscheck", *text.split()]
        for text in (
            "analyze 18/120 --above 0.1",
            "analyze 18/120 --above 0.1 --no-engines",
            "analyze 18/120 --versus 30/125 --plot p.png",
            "analyze --sequence 001000100101011 --prior flat --prior 1,4 --grid 2001 --calibration",
            "analyze 3e8/1e9 --versus 300030000/1e9 --prior jeffreys",
            "analyze 3e8/1e9 --versus 300030000/1e9 --plot p.png",
            "analyze --csv outcomes.csv",
            "analyze --csv outcomes.csv --no-engines",
            "analyze --csv outcomes.xlsx --no-engines",
            "gate posterior --draws long.csv --data 18/120 --prior 1,1",
            "gate posterior --draws wide.csv --data 18/120 --prior 1,1",
            "vectors beta_cdf --out v.csv",
            "vectors beta_cdf --inputs hundredth.csv --out v.csv",
        )
    } | {f"read_cases({name})": ["-c", READ, name] for name in ("tenth.csv", "cases.csv")}
    with tempfile.TemporaryDirectory() as folder:
        write_tables(Path(folder), options.rows)
        print(f"{options.rows:,} rows in the long tables, and a tenth in the workbook\n  wall     cpu")
        for label, command in commands.items():
            wall, cpu = min(measure(command, Path(folder)) for _ in range(options.repeats))
            print(f"{wall:5.2f} s {cpu:5.2f} s  {label}", flush=True)


if __name__ == "__main__":
    main()
