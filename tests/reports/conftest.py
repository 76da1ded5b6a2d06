"""Real commands, each run once with every report switched on."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

AWKWARD = "<img src=x onerror=alert(1)> ]]> ``` | 100% ##[group]é \x1b[31m \x00 \ufffe"

FUNCTIONS = f"""
from scipy import stats

def binom_cdf(k, n, p):
    return stats.binom.cdf(k, n, p) * (0.999 if n > 500 else 1)

def binom_sf(k, n, p):
    if n == 100:
        raise ValueError({AWKWARD!r})
    return stats.binom.sf(k, n, p)

def binom_pmf(k, n, p):
    return stats.binom.pmf(k, n, p)
"""

LESSON = """# A lesson <script>document.title = "ran"</script>

```python
from scipy import stats
upper = stats.beta.ppf(0.975, 7, 10)
print(upper)
```

The end is 0.6457, not 0.70<!--=py upper -->;\xa0we guess 0.123. <img src=x onerror=alert(1)> \x1b

```python
import a_package_that_is_absent
```
"""


@dataclass
class Published:
    folder: Path
    status: int
    stdout: str
    stderr: str

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def awkward():
    """What an engine says in the `gate` scenario."""
    return AWKWARD


@pytest.fixture(scope="session")
def published(tmp_path_factory, root):
    """published("gate") is that scenario's output, with out.xml, out.html, out.json and summary.md."""
    quick = ["--regime", "classroom", "--cases", "40", "--jobs", "1"]
    gate = ["gate", "binom_cdf", "binom_sf", "binom_pmf", "--python", "functions.py", *quick]
    simulation = root / "examples" / "simulation"
    draws = ["gate", "posterior", "--draws", "draws.csv", "--prior", "1,1", "--data"]
    scenarios = {
        "gate": gate,
        "known": [*gate, "--accept", "<b>reported</b> upstream"],
        "no R": ["run", "binom_pmf", *quick, "--r-version", "1.0"],
        "no engine": ["run", "binom_pmf", *quick, "--engine", "r", "--r-version", "1.0"],
        "simulated": ["gate", "ppc_sum", "--python", simulation / "mode_mistake.py", "--simulated", "2000"],
        "draws": [*draws, "18/120"],
        "docs": ["docs", "a,b.md"],
        "notebook": ["docs", "lesson.ipynb", "--json", "-"],
    }
    done = {}

    def run(name):
        if name not in done:
            folder = tmp_path_factory.mktemp("published")
            _write_inputs(folder)
            if name == "draws":
                with (folder / "draws.csv").open("w") as file:
                    subprocess.run([sys.executable, simulation / "metropolis.py"], stdout=file, check=True)
            github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary.md", "GITHUB_WORKSPACE": ".."}
            reports = ["--junit", "out.xml", "--html", "out.html"]
            reports += [] if "--json" in scenarios[name] else ["--json", "out.json"]
            command = [sys.executable, "-P", "-m", "crosscheck", *scenarios[name], *reports]
            result = subprocess.run(
                command, cwd=folder, env=os.environ | github, capture_output=True, text=True
            )
            done[name] = Published(folder, result.returncode, result.stdout, result.stderr)
        return done[name]

    return run


def _write_inputs(folder):
    (folder / "summary.md").write_text("From an earlier command")
    (folder / "functions.py").write_text(FUNCTIONS, encoding="utf-8")
    (folder / "a,b.md").write_text(LESSON, encoding="utf-8")
    stale = v4.new_code_cell('print("é", 1 / 8)', outputs=[v4.new_output("stream", text="é 0.375\n")])
    cells = [v4.new_markdown_cell('The "share" is $\\approx 0.125$.'), stale]
    nbformat.write(
        v4.new_notebook(cells=cells, metadata={"language_info": {"name": "python"}}), folder / "lesson.ipynb"
    )
