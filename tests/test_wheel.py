"""The wheel, built from the sdist and unpacked away from the checkout, is the whole product."""

import ast
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions


def test_the_wheel_runs_outside_the_checkout(root, tmp_path, cli):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, root]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site é"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    env = {"PYTHONPATH": str(site)}
    where = [sys.executable, "-P", "-c", "import crosscheck.files as f; print(f.shipped('r_reference'))"]
    assert subprocess.check_output(where, env=os.environ | env, text=True).startswith(str(site))
    assert (site / "crosscheck" / "py.typed").exists()

    (tmp_path / "mine.R").write_text("beta_cdf <- function(x, a, b) pbeta(x, a, b)")
    (tmp_path / "lesson.md").write_text("```r\nqbeta(0.975, 7, 10)\n```\n\nThe upper end is 0.646.\n")
    quick = ("--regime", "classroom", "--cases", "10")
    for command in (
        ("install-r",),
        ("run", "prob_b_beats_a", *quick, "--html", "run.html"),
        ("gate", "beta_cdf", "--r", "mine.R", *quick),
        ("analyze", "18/120"),
        ("docs", "lesson.md", "--html", "docs.html"),
    ):
        result = cli(*command, env=env)
        assert result.returncode == 0, (command, result.stdout, result.stderr)


def test_the_dependencies_are_what_the_source_imports(root):
    imported = set()
    for path in (root / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    imported -= {*sys.stdlib_module_names, "crosscheck", "rpy2", "distributed"}  # the last two are extras
    owners = packages_distributions()
    used = {owners[name][0].lower().replace("_", "-") for name in imported}
    declared = tomllib.loads((root / "pyproject.toml").read_text())["project"]["dependencies"]
    assert used == {re.match(r"[\w-]+", requirement)[0] for requirement in declared}
