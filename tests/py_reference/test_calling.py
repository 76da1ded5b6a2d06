"""The reference functions, called directly as a user would."""

import inspect
import subprocess
import sys
from importlib import import_module

import numpy as np
import pytest
from scipy import stats

from crosscheck.families import QUANTITIES
from crosscheck.families.bayes.generator import BayesGenerator
from crosscheck.workers.r import r_worker

EXAMPLE = {
    **{"x": 0.3, "p": 0.4, "q": 0.6, "level": 0.9, "k": 6, "n": 15, "m": 10, "run": 3, "points": 101},
    **{"a": 2, "b": 3, "a1": 7, "b1": 10, "a2": 9, "b2": 8},
}

# The Beta-Binomial model's quantities, which the manual offers as functions in both languages.
WRITTEN_OUT = {name: q for name, q in QUANTITIES.items() if isinstance(q.generator, BayesGenerator)}
every_quantity = pytest.mark.parametrize("quantity", WRITTEN_OUT.values(), ids=WRITTEN_OUT)


def python_function(quantity):
    return getattr(import_module(f"crosscheck.py_reference.{quantity.reference_file}"), quantity.name)


@pytest.fixture(scope="module")
def in_r(root, tmp_path_factory):
    """Evaluates R code at the top level of a clean workspace, in the checkout."""
    script = tmp_path_factory.mktemp("r") / "evaluate.py"
    script.write_text("from rpy2.rinterface import evalr\ndef run(code): return list(evalr(code))\n")
    worker = r_worker(cwd=root)
    yield lambda code: worker.call(f"{script}:run", f"rm(list = ls()); {code}", seconds=60)
    worker.close()


@every_quantity
def test_scalars_give_the_same_answer_in_both_languages(in_r, quantity):
    arguments = [EXAMPLE[name] for name in quantity.names]
    python = python_function(quantity)(*arguments)
    outputs = list(python) if len(quantity.outputs) > 1 else [python]
    assert all(np.ndim(output) == 0 for output in outputs)
    call = f"{quantity.name}({', '.join(map(str, arguments))})"
    assert in_r(f'source("r_reference/{quantity.reference_file}.R"); unlist({call})') == pytest.approx(
        outputs, rel=1e-10
    )


@every_quantity
def test_parameters_and_outputs_have_the_catalog_names(in_r, quantity):
    assert tuple(inspect.signature(python_function(quantity)).parameters) == quantity.names
    load = f'source("r_reference/{quantity.reference_file}.R")'
    assert tuple(in_r(f"{load}; names(formals({quantity.name}))")) == quantity.names
    if len(quantity.outputs) > 1:
        call = f"{quantity.name}({', '.join(str(EXAMPLE[name]) for name in quantity.names)})"
        assert in_r(f"{load}; names({call})") == list(quantity.outputs)


@pytest.mark.parametrize("chdir", ["TRUE", "FALSE"])
def test_a_family_loads_into_its_own_environment_from_a_relative_path(in_r, chdir):
    load = f'home <- new.env(); source("r_reference/comparison.R", local = home, chdir = {chdir})'
    assert in_r(f"{load}; home$prob_b_beats_a(1, 1, 2, 1)") == pytest.approx([2 / 3])
    assert in_r(f"{load}; ls()") == ["home"]


@pytest.mark.parametrize(
    ("family", "call"),
    [
        ("intervals", "wald(50000{L}, 100000{L}, 0.95)"),
        ("intervals", "wilson(50000{L}, 100000{L}, 0.95)"),
        ("posterior", "posterior(50000{L}, 100000{L}, 1{L}, 1{L}, 0.95)"),
        ("betabinomial", "betabinom_moments(100000{L}, 50000{L}, 50000{L})"),
        ("comparison", "expected_loss(50000{L}, 60000{L}, 50100{L}, 60000{L})"),
    ],
)
def test_r_integers_do_not_overflow(in_r, family, call):
    whole, double = (in_r(f'source("r_reference/{family}.R"); unlist({call.format(L=L)})') for L in ("L", ""))
    assert whole == double


def test_r_recycles_a_scalar_against_a_vector(in_r):
    load = 'source("r_reference/calibration.R")'
    curve = in_r(f"{load}; coverage(c(0.1, 0.7), 20, 2, 1, 0.95)$credible")
    assert curve == [in_r(f"{load}; coverage({p}, 20, 2, 1, 0.95)$credible")[0] for p in (0.1, 0.7)]


@pytest.mark.parametrize(
    ("name", "bare", "arguments"),
    [
        ("beta_quantile", stats.beta.ppf, (0.975, 1000, 9120)),
        ("betabinom_sf", stats.betabinom.sf, (80, 100, 5, 200)),
        ("betabinom_pmf", stats.betabinom.pmf, (3e8, 1e9, 30, 70)),
    ],
)
def test_a_fault_of_scipy_is_passed_on_as_it_is(ask, name, bare, arguments):
    assert ask("python", name, *arguments) == [bare(*arguments)]


def test_only_the_intervals_import_statsmodels():
    families = {quantity.reference_file for quantity in WRITTEN_OUT.values()} - {"intervals"}
    imports = "".join(f"import crosscheck.py_reference.{family}; " for family in families)
    subprocess.run(
        [sys.executable, "-c", f"{imports}import sys; assert 'statsmodels' not in sys.modules"], check=True
    )
