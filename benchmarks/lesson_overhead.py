"""How much time `crosscheck docs` adds to what a lesson's own code takes.

The lesson's code is executed: as plain scripts under Python and Rscript, and then by the checker.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from crosscheck.lessons.reading import files
from crosscheck.workers import r_install


def timed(commands, **options):
    """Wall and CPU seconds."""

    def cpu():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall, used = time.perf_counter(), cpu()
    for command in commands:
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False, **options)
    return time.perf_counter() - wall, cpu() - used


def plain_scripts(path, setup, folder):
    chunks = [chunk for chunk in files.read(path).chunks if chunk.enabled]
    for language in sorted({chunk.language for chunk in chunks}):
        codes = [
            textwrap.dedent(c.code)
            for c in (*map(files.setup_chunk, setup), *chunks)
            if c.language == language
        ]
        script = folder / f"lesson.{language}"
        if language == "r":
            script.write_text("pdf(NULL)\noptions(error = expression(NULL))\n" + "\n".join(codes))
            yield [r_install.installed() / "bin" / "Rscript", script]
        else:
            script.write_text("".join(f"try: exec({code!r})\nexcept Exception: pass\n" for code in codes))
            yield [sys.executable, script]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", type=Path)
    parser.add_argument("--setup", action="append", default=[], type=Path)
    parser.add_argument("--repeats", type=int, default=3, help="the best run counts")
    options = parser.parse_args()

    paths = list(files.lessons(options.lessons))
    checker = [sys.executable, "-m", "crosscheck", "docs", *(f"--setup={path}" for path in options.setup)]

    def best(commands, **more):
        runs = [timed(commands, **more) for _ in range(options.repeats)]
        return tuple(map(min, zip(*runs, strict=True)))

    print(f"{'seconds':44} {'own code':>9} {'checked':>9} {'added':>9} {'added CPU':>10}")
    for path in paths:
        with tempfile.TemporaryDirectory() as folder:
            scripts = list(plain_scripts(path, options.setup, Path(folder)))
            own = best(scripts, cwd=path.parent, env={**os.environ, "MPLBACKEND": "agg"})
        checked = best([[*checker, path]])
        added = checked[0] - own[0], checked[1] - own[1]
        print(f"{path.name[:44]:44} {own[0]:9.2f} {checked[0]:9.2f} {added[0]:9.2f} {added[1]:10.2f}")
    if len(paths) > 1:
        for jobs in sorted({1, os.cpu_count() or 1}):
            seconds, _ = best([[*checker, f"--jobs={jobs}", *paths]])
            print(f"all {len(paths)} with --jobs {jobs}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
