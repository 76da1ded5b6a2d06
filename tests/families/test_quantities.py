import importlib
import math
import re
from dataclasses import replace

import pytest

from crosscheck.cases.fixtures import records
from crosscheck.errors import InputError
from crosscheck.families import QUANTITIES, lookup, lookup_all
from crosscheck.families.bayes.parameters import trials
from crosscheck.families.bayes.quantities import bayes
from crosscheck.model.outputs import Count


@pytest.mark.parametrize("quantity", QUANTITIES.values(), ids=QUANTITIES)
def test_each_language_has_a_call_or_a_function_of_the_quantity_s_name(root, quantity):
    if not quantity.declared_call("python"):
        module = importlib.import_module(f"crosscheck.py_reference.{quantity.reference_file}")
        assert callable(getattr(module, quantity.name))
    if not quantity.declared_call("r"):
        source = (root / "r_reference" / f"{quantity.reference_file}.R").read_text()
        assert re.search(rf"^{quantity.name} <- ", source, re.MULTILINE)


def test_a_distribution_s_name_stands_for_its_functions_and_nothing_built_on_it():
    names = [quantity.name for quantity in lookup_all(["betabinom_sf", "betabinom", "wald"])]
    assert (len(names), names[0], names[-1]) == (9, "betabinom_sf", "wald")
    with pytest.raises(InputError, match="t is a distribution; name one of its functions: t_pdf, t_logpdf"):
        lookup("t")


def test_a_declaration_gives_the_calls_that_a_user_would_write():
    assert lookup("expon_logsf").calls == {
        "python": "stats.expon.logsf(x, scale=1 / rate)",
        "r": "pexp(x, rate = rate, lower.tail = FALSE, log.p = TRUE)",
    }


def test_every_fixture_lies_in_its_domain_and_has_every_output():
    for record in records():
        quantity = lookup(record["quantity"])
        assert quantity.complaint(record["args"]) is None
        assert list(record["right"]) == list(quantity.outputs)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"k": 16}, "k must not exceed n"),
        ({"k": 1.5}, "k must be a whole number"),
        ({"a": -1}, "a must be from 1e-06"),
        ({"a": 1e-7}, "a must be from 1e-06"),
        ({"n": 1e14}, r"n must be a whole number from 0 to 1e\+13"),
        ({"level": 95}, "for 95% write 0.95"),
        ({"level": 1}, "strictly between 0 and 1"),
        ({"b": math.nan}, "not nan"),
        ({"b": "inf"}, "not inf"),
        ({"b": "1,5"}, "b must be a number, not '1,5'"),
        ({"n": 10**400}, "too large"),
        ({"c": 1}, "no parameter 'c'"),
    ],
)
def test_a_bad_argument_is_named(change, message):
    with pytest.raises(InputError, match=message):
        lookup("posterior").case({"k": 6, "n": 15, "a": 1, "b": 1, "level": 0.95} | change)


def test_arguments_may_come_in_any_order_as_text_or_hex():
    assert list(lookup("beta_cdf").case({"b": "1e1", "x": "0x1.8p-1", "a": 2}).items()) == [
        ("x", 0.75),
        ("a", 2.0),
        ("b", 10.0),
    ]


def test_an_entry_that_the_generator_or_the_judge_cannot_serve_is_refused():
    with pytest.raises(ValueError, match="must be n or n m, not n1 n2"):
        bayes("new", "new", "", (trials("n1"), trials("n2")), {"value": Count()})
    with pytest.raises(ValueError, match="at most 7 outputs"):
        replace(lookup("binom_cdf"), outputs=dict.fromkeys("abcdefgh", Count()))
