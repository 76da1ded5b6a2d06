import pytest

from crosscheck.engines.python import PythonEngine
from crosscheck.engines.r import REngine
from crosscheck.families import lookup
from crosscheck.model.columns import from_rows


@pytest.fixture(scope="session")
def voices():
    """The two reference engines, by name."""
    engines = {"python": PythonEngine(), "r": REngine()}
    yield engines
    for engine in engines.values():
        engine.close()


@pytest.fixture
def ask(voices):
    """One engine's outputs for one case: ask("r", "beta_cdf", 0.5, 2, 3)."""

    def outputs(engine, name, *arguments):
        quantity = lookup(name)
        case = quantity.case(dict(zip(quantity.names, arguments, strict=True)))
        answers = voices[engine].answer(quantity, from_rows(quantity.names, [case]))
        if answers.troubles:
            raise ArithmeticError(answers.troubles[0])
        return [float(column[0]) for column in answers.values.values()]

    return outputs
