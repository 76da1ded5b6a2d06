import json
import shlex
import subprocess
import sys
import venv
from pathlib import Path

import numpy as np
import openpyxl
import pytest

ALIKE = """
import numpy as np
__version__ = "2.5"
class expon:
    def cdf(x, scale): return -np.expm1(-x / scale)
    def sf(x, scale): return np.exp(-x / scale) * np.where(scale == 0.5, 0.9, 1).astype(scale.dtype)
"""
PLAIN = """
import math
def expon_cdf(x, rate): return -math.expm1(-x * rate)
"""
ADAPTER = """
import math, sys
for line in sys.stdin:
    id, name, *words = line.split()
    x, rate = map(float, words[:2])
    print("=", id, -math.expm1(-x * rate) if name == "expon_cdf" and rate <= 100 else "skip", flush=True)
"""


@pytest.fixture
def report(cli):
    def run(*arguments):
        result = cli(*arguments, "--json", "-")
        assert result.stdout, result.stderr
        return json.loads(result.stdout) | {"text": result.stderr, "exit": result.returncode}

    return run


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """An environment with nothing in it."""
    venv.create(folder := tmp_path_factory.mktemp("a venv"), symlinks=True)
    return folder


def test_a_library_like_scipy_needs_no_adapter_and_its_findings_replay(report, tmp_path):
    (tmp_path / "alike.py").write_text(ALIKE)
    found = report(
        "gate", "expon", "--python", "alike", "--like", "scipy", "--batch", "--dtype", "float32", "--quick"
    )
    (finding,) = found["findings"]
    assert (found["name"], finding["quantity"], finding["args"]["rate"]) == ("alike 2.5", "expon_sf", 2)
    assert {(c["regime"], c["digits"]) for c in found["checks"]} == {("classroom", 4)}
    assert len(found["not_offered"]) == 6
    assert all(word in found["text"] for word in ("Judged as float32", "A quick check", "Not offered"))
    replayed = report(*shlex.split(finding["reproduce"])[1:])["engines"]["function"]
    assert (replayed["verdict"], replayed["got"]) == ("wrong_value", finding["got"])
    alone = subprocess.check_output([sys.executable, "-c", finding["call"]], cwd=tmp_path, text=True)
    assert np.float32(alone) == pytest.approx(finding["got"]["value"])


def test_another_interpreter_needs_nothing_and_is_lent_nothing(report, tmp_path, bare):
    (tmp_path / "plain.py").write_text(PLAIN)
    gate = ("gate", "expon_cdf", "--python", "plain.py", "--interpreter", bare, "--quick")
    assert report(*gate)["exit"] == 0
    (tmp_path / "plain.py").write_text(f"import numpy\n{PLAIN}")
    assert "No module named 'numpy'" in report(*gate)["not_checked"][0]


def test_run_uses_the_interpreter_s_scipy_and_says_what_it_lacks(report, tmp_path):
    venv.create(folder := tmp_path / "project", symlinks=True)
    (packages,) = folder.glob("lib/python*/site-packages")
    ours = Path(np.__file__).parents[1]
    for path in (*ours.glob("numpy*"), *ours.glob("scipy*")):
        (packages / path.name).symlink_to(path)
    found = report(
        "run", "t_cdf", "fisher_test", "ks_test", "--engine", "python", "--interpreter", folder, "--cases", 2
    )
    assert "statsmodels" not in found["versions"]
    assert {c["quantity"] for c in found["checks"] if c["certified"]} == {"t_cdf", "ks_test"}
    assert "No module named 'statsmodels'" in found["not_checked"][0]


def test_what_a_command_always_skips_is_not_offered(report, tmp_path):
    (tmp_path / "adapter.py").write_text(ADAPTER)
    command = ("--command", f"{sys.executable} adapter.py", "--quick")
    found = report("gate", "expon", *command, "--where", "rate <= 100", "--name", "ours 1.0")
    assert (found["exit"], len(found["not_offered"]), found["name"]) == (0, 7, "ours 1.0")
    found = report("gate", "expon", "expon_sf", "t", *command)
    assert found["exit"] == 2
    assert [line.split(":")[0] for line in found["not_checked"]] == ["t", "expon_cdf", "expon_sf"]


def test_an_r_file_need_not_offer_every_function(report, tmp_path):
    (tmp_path / "mine.R").write_text("expon_cdf <- function(x, rate) pexp(x, rate)\n")
    found = report("gate", "expon", "--r", "mine.R", "--quick")
    assert (found["exit"], len(found["not_offered"])) == (0, 7)


def test_a_table_offers_the_functions_that_it_names_and_takes_the_options(report, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "expon_cdf"
    for sheet, value in ((book.active, 0.0951626), (book.create_sheet("expon_sf"), 0.9048)):
        for row in (("x", "rate", "value"), (0.1, 1, value), (1, 500, 0.5)):
            sheet.append(row)
    book.save(tmp_path / "mine.xlsx")
    gate = ("gate", "expon", "--table", "mine.xlsx", "--dtype", "float32")
    found = report(*gate, "--where", "rate <= 100")
    assert (found["exit"], [check["cases"] for check in found["checks"]]) == (0, [1, 1])
    assert "For expon_sf, 1 of 2 rows lie outside --where." in found["caveats"]
    assert report(*gate, "--where", "rate <= 0.5")["exit"] == 2


def test_run_keeps_its_invariants_to_the_domain_and_the_absolute_error(report):
    found = report(
        "run", "t_cdf", "--engine", "python", "--quick", "--where", "df = 7", "--absolute", "1e-12"
    )
    assert (found["exit"], len(found["caveats"])) == (0, 3)
    assert any(check["held"] for check in found["invariants"])


def test_vectors_take_the_options(cli, tmp_path):
    options = ("--dtype", "float32", "--where", "sd = 1", "--absolute", "1e-6", "--cases", 30, "--jobs", 1)
    assert cli("vectors", "norm_sf", "--out", "v.json", *options).returncode == 0
    written = json.loads((tmp_path / "v.json").read_text())
    assert (written["digits"], len(written["caveats"]), len(written["vectors"])) == (4, 3, 30)
    for vector in written["vectors"]:
        (low, high), args = vector["accepted"]["value"], vector["args"]
        assert args["sd"] == 1 and args["x"] == float(np.float32(args["x"])) and high - low >= 1e-6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gate t_cdf --command cat --batch", "--batch needs --python"),
        ("gate t_cdf --command cat --interpreter python3", "--interpreter needs --python"),
        ("gate t_cdf --python math --like R", "--like takes scipy"),
        ("gate wilson --python math --like scipy", "wilson is none"),
        ("run t_cdf --interpreter nowhere", "there is no Python at 'nowhere'"),
        ("run t_cdf --interpreter /bin/true", "does not run as Python"),
        ("eval norm_cdf x=0 mean=0 sd=1e-60 --dtype float32", "as float32, sd must be"),
        ("vectors t_cdf --out - --where df>=1e12", "no case of"),
    ],
)
def test_options_that_cannot_be_met_are_refused(cli, arguments, message):
    result = cli(*arguments.split())
    assert result.returncode == 2 and message in result.stderr and "Traceback" not in result.stderr


def test_gating_a_command_imports_no_scipy(cli, tmp_path):
    (tmp_path / "adapter.py").write_text(ADAPTER)
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['scipy'] = None\n")
    command = f"{sys.executable} adapter.py"
    gate = ("gate", "expon_cdf", "--command", command, "--quick", "--where", "rate <= 100")
    assert cli(*gate, "--html", "gate.html", env={"PYTHONPATH": str(tmp_path)}).returncode == 0
