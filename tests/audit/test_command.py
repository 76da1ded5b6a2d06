import json
import subprocess
import sys

import pytest
from junitparser import JUnitXml

from crosscheck.workers import r_install

# From mpmath: a sum of the masses, and a root of the density's integral.
RIGHT_TAIL, RIGHT_QUANTILE = 2.884840070401007e-07, 0.9000677609762757

TAILS = "from scipy import special\n\ndef tail(k, mean):\n    return special.pdtrc(k, mean)\n"
MAIN = """from scipy import stats
import tails
print("<the program's own>")
tails.tail(10000811, 1e7), tails.tail(10015811, 1e7)
stats.poisson.sf(10000811, 1e7)
stats.laplace.cdf([1, 2])
for i in range(3000):
    tails.special.ndtr(i / 1000)
"""


def test_a_wrong_call_in_a_module_is_found_in_every_view(cli, tmp_path):
    (tmp_path / "tails.py").write_text(TAILS)
    (tmp_path / "main.py").write_text(MAIN)
    env = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(tmp_path)}
    views = ("--json", "r.json", "--junit", "r.xml", "--html", "r.html")
    result = cli("audit", *views, "--", sys.executable, "main.py", env=env)
    assert (result.returncode, result.stdout) == (1, "<the program's own>\n")
    assert "tails.py:4 · poisson_sf · wrong value in 1 answer" in result.stderr
    assert "::error file=tails.py,line=4," in result.stderr

    report = json.loads((tmp_path / "r.json").read_text())
    [finding] = report["findings"]
    assert (finding["file"], finding["line"], finding["quantity"]) == ("tails.py", 4, "poisson_sf")
    assert finding["args"] == {"k": 10015811, "mean": 10**7}
    assert float(finding["right"]["value"]) == pytest.approx(RIGHT_TAIL, rel=1e-15)
    assert abs(finding["got"]["value"] / RIGHT_TAIL - 1) > 0.01
    counts = {row["function"].removeprefix("scipy."): row for row in report["calls"]}
    assert [counts["special.pdtrc"][key] for key in ("answers", "certified", "wrong")] == [2, 1, 1]
    assert (counts["stats.poisson.sf"]["certified"], counts["stats.laplace.cdf"]["not_known"]) == (1, 2)
    loop = counts["special.ndtr"]
    assert loop["certified"] >= 200 and loop["not_sampled"] == 3000 - loop["certified"] > 2000

    [suite] = JUnitXml.fromfile(str(tmp_path / "r.xml"))
    assert (suite.tests, suite.failures, suite.skipped) == (5, 1, 2)
    assert "special.pdtrc(k, mean)" in (tmp_path / "r.html").read_text()


def test_a_wrong_call_in_an_installed_r_package_is_found(cli, tmp_path):
    programs, package = r_install.installed(None) / "bin", tmp_path / "source" / "limits"
    (package / "R").mkdir(parents=True)
    (package / "DESCRIPTION").write_text("Package: limits\nVersion: 1.0\n")
    (package / "NAMESPACE").write_text("export(limit)\n")
    (package / "R" / "limit.R").write_text("limit <- function(n) stats::qf(0.037, 610, n)\n")
    subprocess.run(
        [programs / "R", "CMD", "INSTALL", "-l", tmp_path, package], check=True, capture_output=True
    )
    (tmp_path / "main.R").write_text("limits::limit(43000)\nlimits::limit(430000)\n")
    result = cli("audit", "--json", "-", "--", programs / "Rscript", "main.R", env={"R_LIBS": str(tmp_path)})
    report = json.loads(result.stdout)
    [finding] = report["findings"]
    assert (result.returncode, report["calls"][0]["certified"]) == (1, 1)
    assert (finding["file"], finding["line"], finding["inside"]) == ("main.R", 2, "limits::limit")
    assert finding["args"] == {"p": 0.037, "df1": 610, "df2": 430000}
    assert float(finding["right"]["value"]) == pytest.approx(RIGHT_QUANTILE, rel=1e-15)


@pytest.mark.parametrize(
    ("code", "status", "said"),
    [
        ("import scipy.special as s; s.ndtr(1)", 0, "PASSED: no finding (1 certified)"),
        ("import scipy.special as s; s.ndtr(1); exit(3)", 2, "exited with 3"),
        ("import scipy.special as s, os; s.pdtrc(10015811, 1e7); os.kill(os.getpid(), 9)", 1, "signal 9"),
        ("import scipy.special as s; s.pdtri(1, 0.5)", 2, "the referee knows none"),
        ("pass", 2, "no call to scipy"),
    ],
)
def test_the_exit_status(cli, code, status, said):
    result = cli("audit", "--", sys.executable, "-c", code)
    assert (result.returncode, said in result.stderr) == (status, True), result.stderr


@pytest.mark.parametrize("language", ["python", "r"])
def test_a_process_without_the_recorder_is_not_passed(cli, language):
    wait = {"python": "import scipy.special, time; time.sleep(0.4)", "r": "Sys.sleep(0.4)"}[language]
    rscript = r_install.installed(None) / "bin" / "Rscript"
    hidden = f"{sys.executable} -I -c" if language == "python" else f"R_TESTS= {rscript} -e"
    result = cli("audit", "--", "sh", "-c", f"{hidden} '{wait}'; {rscript} -e 'pnorm(1)'")
    assert result.returncode == 2
    assert "without the recorder" in " ".join(result.stderr.split()) and "(1 certified)" in result.stderr


def test_the_tests_of_r_cmd_check_are_recorded(cli, tmp_path):
    (tmp_path / "test.R").write_text("qf(0.037, 610, 430000)\n")
    rscript = r_install.installed(None) / "bin" / "Rscript"
    result = cli("audit", "--", rscript, "-e", "tools:::.runPackageTests()")
    assert (result.returncode, "test.R:1 · f_quantile" in result.stderr) == (1, True), result.stderr


def test_each_slice_of_a_test_along_an_axis_is_an_answer(cli):
    code = "import numpy, scipy.stats as s; s.ttest_1samp(numpy.arange(90.0).reshape(3, 30) ** 2, 0)"
    result = cli("audit", "--keep", "20", "--", sys.executable, "-c", code)
    assert "(20 certified, 10 not sampled)" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--", "python main.py"], "cannot run python main.py: No such file or directory; give its words"),
        (["--json", "main.py", "--", "true", "main.py"], "it is one of this command's inputs"),
        (["--baseline", "absent.toml", "--", "true"], "cannot read absent.toml"),
        ([], "Missing argument"),
    ],
)
def test_bad_input_is_refused(cli, tmp_path, arguments, said):
    (tmp_path / "main.py").write_text("kept")
    result = cli("audit", *arguments)
    assert (result.returncode, said in result.stderr) == (2, True), result.stderr
    assert (tmp_path / "main.py").read_text() == "kept"


def test_an_accepted_finding_no_longer_fails(cli, tmp_path):
    program = ("--", sys.executable, "-c", "import scipy.special as s; s.pdtrc(10015811, 1e7)")
    assert cli("audit", "--accept", "reported upstream", *program).returncode == 0
    result = cli("audit", *program)
    assert (result.returncode, "reported upstream" in result.stderr) == (0, True)
    assert [path.name for path in tmp_path.iterdir()] == ["crosscheck-audit.toml"]
