"""How much time `crosscheck docs` adds to what a book's own code takes.

The code is executed three times: once to learn which chunks run, then as plain scripts under Rscript and
Python, with no knitr or Jupyter, and then by the checker. Times are CPU seconds of all processes.
"""

import argparse
import contextlib
import ctypes
import json
import os
import subprocess
import sys
import tempfile
import textwrap
from collections import defaultdict
from pathlib import Path

from crosscheck.lessons.document import Chunk
from crosscheck.lessons.reading import files
from crosscheck.lessons.running.runner import Limits, run_all
from crosscheck.workers import r_install

SET_CHILD_SUBREAPER = 36


def children_seconds():
    with contextlib.suppress(ChildProcessError):  # the checker's R outlives its worker for a moment
        while True:
            os.wait()
    return sum(os.times()[2:4])


def cpu_seconds(command, **options):
    before = children_seconds()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False, **options)
    return children_seconds() - before


def sessions(documents, setup, limits, exclude):
    """The code that ran in each folder, session and language."""
    codes = defaultdict(list)
    for document, run in run_all(documents, setup, limits, exclude=exclude):
        for item, outcome in run.items():
            if isinstance(item, Chunk) and not outcome.passed_over:
                session = document.project.chapters or document.path
                codes[document.project.folder, session, item.language].append(textwrap.dedent(item.code))
    return codes


def plain_seconds(folder, language, codes, rscript):
    with tempfile.NamedTemporaryFile("w") as script:
        if language == "r":
            script.write("pdf(NULL)\n")
            for code in (json.dumps(code, ensure_ascii=False) for code in codes):
                script.write(f"try(source(exprs = parse(text = {code}), echo = FALSE, print.eval = TRUE))\n")
        else:
            for code in codes:
                plain = "\n".join(line for line in code.split("\n") if not line.startswith(("%", "!")))
                script.write(f"try: exec({plain!r})\nexcept Exception: pass\n")
        script.flush()
        command = [rscript, "--no-init-file"] if language == "r" else [sys.executable]
        env = os.environ | {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        return cpu_seconds([*command, script.name], cwd=folder, env=env)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", type=Path, help="a whole book, or lessons that stand alone")
    parser.add_argument("--setup", action="append", default=[], type=Path)
    parser.add_argument("--exclude", action="append", default=[])
    parser.add_argument("--rscript", type=Path, default=r_install.installed() / "bin" / "Rscript")
    options = parser.parse_args()
    ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    documents = [files.read(path) for path in files.lessons(options.lessons, options.exclude)]
    setup = list(map(files.setup_chunk, options.setup))
    codes = sessions(documents, setup, Limits(rscript=options.rscript), options.exclude)
    own = sum(plain_seconds(key[0], key[2], code, options.rscript) for key, code in codes.items())
    given = [f"--{name}={value}" for name in ("setup", "exclude") for value in getattr(options, name)]
    checker = [sys.executable, "-m", "crosscheck", "docs", "--jobs=1", f"--rscript={options.rscript}"]
    checked = cpu_seconds([*checker, *given, *options.lessons])
    aim = 1.3 * own + 0.5 * len(documents)
    print(f"{len(documents)} files: own code {own:.2f} s, checked {checked:.2f} s, aim {aim:.2f} s")


if __name__ == "__main__":
    main()
