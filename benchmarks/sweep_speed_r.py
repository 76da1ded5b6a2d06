"""The parts of sweep_speed.py that run with R in their process."""

import time

from rpy2 import rinterface


def bare_seconds(source: str, name: str, columns: list[bytes]) -> float:
    if source.startswith("function("):
        rinterface.globalenv[name] = rinterface.evalr(source)
    else:
        rinterface.baseenv["source"](source, chdir=True)
    rinterface.evalr("options(warn = -1)")
    vectors = [rinterface.FloatSexpVector.from_memoryview(memoryview(data).cast("d")) for data in columns]
    began = time.perf_counter()
    rinterface.globalenv[name](*vectors)
    return time.perf_counter() - began


def loop_rate(examples: int) -> float:
    """Cases a second of the test that one would write first."""
    from hypothesis import given, settings
    from hypothesis import strategies as st
    from rpy2 import robjects
    from scipy import stats

    qbeta, gaps = robjects.r["qbeta"], []

    @settings(max_examples=examples, deadline=None, database=None, derandomize=True)
    @given(st.floats(0.001, 0.999), st.floats(0.5, 1200), st.floats(0.5, 1200))
    def test(p: float, a: float, b: float) -> None:
        gaps.append(abs(stats.beta.ppf(p, a, b) - qbeta(p, a, b)[0]))

    began = time.perf_counter()
    test()
    return len(gaps) / (time.perf_counter() - began)
