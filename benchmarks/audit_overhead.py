"""What recording costs a loop of calls, in CPU time and in memory.

    python benchmarks/audit_overhead.py [--memory]

Each loop runs in a fresh process, with and without the recorder by turns, and the fastest run counts. The
time includes the calls that are written down. With --memory, a loop makes 1e7 calls.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from crosscheck.calls import recording_environment
from crosscheck.workers import r_install

PYTHON = """
import resource, sys, time
import numpy as np
from scipy import special, stats
frozen, vector, n = stats.t(5), np.linspace(0, 1, 100), int(sys.argv[1])
start = time.process_time()
for i in range(n):
    {call}
print((time.process_time() - start) / n, resource.getrusage(0).ru_maxrss)
"""
R = """
n <- as.numeric(commandArgs(TRUE))
vector <- seq(0, 1, length.out = 100)
loop <- function() for (i in seq_len(n)) {call}
seconds <- sum(system.time(loop())[1:2])
cat(seconds / n, gsub("\\\\D", "", grep("VmHWM", readLines("/proc/self/status"), value = TRUE)))
"""
LOOPS = [
    ("py", "stats.norm.cdf(i / n)", 50_000),
    ("py", "stats.poisson.sf(i % 50, mu=20.0)", 50_000),
    ("py", "frozen.ppf(i / n)", 30_000),
    ("py", "stats.norm.logpdf(vector, i / n, 2)", 50_000),
    ("py", "stats.ttest_1samp(vector, i / n)", 10_000),
    ("py", "special.ndtr(i / n)", 500_000),
    ("R", "pnorm(i / n, 0.5, 2)", 1_000_000),
    ("R", "stats::pgamma(i %% 50, 20, rate = 2, lower.tail = FALSE)", 1_000_000),
    ("R", "dnorm(vector, i / n, 2, log = TRUE)", 200_000),
]
LONG_LOOPS = [
    ("py", "special.stdtr(5, i / n)"),
    ("R", "pnorm(i / n, 0.5, 2)"),
]


def run(language: str, call: str, calls: int, *, recording: bool) -> tuple[float, float, float]:
    """Microseconds a call, peak megabytes, and megabytes of records."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, f"loop.{language}")
        script.write_text((PYTHON if language == "py" else R).format(call=call))
        program = sys.executable if language == "py" else r_install.installed(None) / "bin" / "Rscript"
        env = recording_environment(Path(folder)) if recording else os.environ
        seconds, kilobytes = subprocess.check_output([program, script, str(calls)], env=env).split()
        written = sum(path.stat().st_size for path in Path(folder).glob("*.jsonl"))
    return float(seconds) * 1e6, float(kilobytes) / 1e3, written / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", action="store_true")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", help="the loops whose call holds this text")
    options = parser.parse_args()
    if options.memory:
        for language, call in (loop for loop in LONG_LOOPS if options.only in loop[1]):
            for calls in (1_000_000, 10_000_000):
                _, peak, written = run(language, call, calls, recording=True)
                print(
                    f"{call:<28} {calls:>10,} calls  peak {peak:6.1f} MB  records {written:.2f} MB",
                    flush=True,
                )
        return
    for language, call, calls in (loop for loop in LOOPS if options.only in loop[1]):
        rounds = [
            [run(language, call, calls, recording=on)[0] for on in (False, True)]
            for _ in range(options.rounds)
        ]
        bare, recorded = map(min, zip(*rounds, strict=True))
        extra = recorded - bare
        print(f"{call:<58} {bare:7.2f} µs  +{extra:5.2f} µs  +{extra / bare:.0%}", flush=True)


if __name__ == "__main__":
    main()
