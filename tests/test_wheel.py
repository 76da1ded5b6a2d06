"""The wheel, built from the sdist and unpacked away from the checkout, is the whole product."""

import os
import subprocess
import sys
import zipfile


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
