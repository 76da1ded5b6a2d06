"""Sound code must raise no alarm: the default gate over many seeds, on R's functions and on plain Python.

The fixed cases do not depend on the seed, so they are sent once. Exits 1 on any finding or undecided case.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from math import atan2, erfc, exp, expm1, inf, log, log1p, pi, sqrt, tan

from crosscheck.engines.answers import OpenEngine
from crosscheck.engines.python import FunctionEngine
from crosscheck.engines.r import REngine
from crosscheck.families import lookup, lookup_all
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Quantity
from crosscheck.model.columns import brief, row
from crosscheck.pipeline import plan
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.settings import Settings
from crosscheck.pipeline.work import perform

IN_R = ["norm", "lognorm", "logistic", "cauchy", "expon", "gamma_cdf", "gamma_logsf", "chisq_pdf", "t_cdf"]
IN_R += ["t_logsf", "f_sf", "poisson_logcdf", "poisson_quantile", "geom_sf", "nbinom_cdf", "beta_logpdf"]


def log_one_minus_exp(t: float) -> float:
    """log(1 - e^-t)."""
    return -inf if t == 0 else log(-expm1(-t)) if t < 0.7 else log1p(-exp(-t))


def cauchy_score(p: float) -> float:
    if p > 0.5:
        return -cauchy_score(1 - p)
    return -inf if p == 0 else -1 / tan(pi * p) if p < 0.25 else tan(pi * (p - 0.5))


IN_PYTHON = {
    "norm_cdf": lambda x, mean, sd: erfc((mean - x) / sd / sqrt(2)) / 2,
    "norm_logpdf": lambda x, mean, sd: -(((x - mean) / sd) ** 2) / 2 - log(sd * sqrt(2 * pi)),
    "logistic_logcdf": lambda x, at, scale: min((x - at) / scale, 0) - log1p(exp(-abs(x - at) / scale)),
    "cauchy_sf": lambda x, at, scale: atan2(scale, x - at) / pi,
    "cauchy_quantile": lambda p, at, scale: at + scale * cauchy_score(p),
    "uniform_sf": lambda x, low, high: (high - x) / (high - low),
    "uniform_quantile": lambda p, low, high: low + p * (high - low),
    "expon_logcdf": lambda x, rate: log_one_minus_exp(rate * x),
    "weibull_upper_quantile": lambda p, shape, scale: scale * abs(log(p)) ** (1 / shape) if p else inf,
    "geom_logsf": lambda k, p: (k + 1) * log1p(-p) if p < 1 else -inf,
}


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    subjects = [(lookup(name), partial(FunctionEngine, function)) for name, function in IN_PYTHON.items()]
    subjects += [(quantity, REngine) for quantity in lookup_all(IN_R)]
    return alarms(subjects, range(1, parser.parse_args().seeds + 1))


def alarms(subjects: list[tuple[Quantity, OpenEngine]], seeds: range) -> bool:
    total = Counter[str]()
    for quantity, engine in subjects:
        workers = JobWorkers([engine])
        for seed in seeds:
            settings = Settings((quantity,), (engine,), gate=True, seed=seed)
            tasks = (
                t
                for lot in plan.lots(settings, list(workers.engines))
                for t in lot
                if seed == 1 or t.source != "fixed"
            )
            for result in (result for task in tasks for result in perform(workers, [task])):
                total.update({verdict.word: int(result.counts[verdict]) for verdict in Verdict})
                if len(result.failures):
                    print(quantity.name, result.subject.engine, seed, brief(row(result.failures.cases, 0)))
        workers.close()
    print(f"{len(subjects)} functions, {len(seeds)} seeds:", dict(+total))
    return total.total() != total["certified"]


if __name__ == "__main__":
    sys.exit(main())
