"""Whether Python and R would have given the same posterior. No figure of the analysis depends on them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Literal

from crosscheck.analysis.results import Results
from crosscheck.families import lookup
from crosscheck.judge.verdicts import Verdict, judge, rule
from crosscheck.model import Case
from crosscheck.model.columns import from_rows, spell

if TYPE_CHECKING:
    from crosscheck.pipeline.job_workers import JobWorkers

WAIT_SECONDS = 5.0
MOST_REMARKS = 3
POSTERIOR = lookup("posterior")
_WORDS = {"sd": "standard deviation", "lower": "credible interval", "upper": "credible interval"}


@dataclass(frozen=True)
class Opinion:
    engine: str
    title: str
    verdict: Literal["right", "wrong", "absent"]
    notes: tuple[str, ...] = ()


@contextmanager
def second_opinions(results: Results, *, asked: bool) -> Iterator[Callable[[], list[Opinion]]]:
    """Both engines work while the block runs. What it is handed waits for their opinions."""
    if not asked:
        yield list
        return
    from concurrent.futures import ThreadPoolExecutor

    from crosscheck.engines.reference import reference_engines
    from crosscheck.pipeline.jobs import Jobs

    request = results.request
    cases = [
        prior.with_data(group) | {"level": level}
        for group, prior, level in product(results.data.groups, request.priors, request.levels)
    ]
    engines = reference_engines([POSTERIOR], timeout=WAIT_SECONDS)
    with ThreadPoolExecutor(1) as background, Jobs(engines, len(engines)) as jobs:
        yield background.submit(list, jobs.map(partial(_opinion, cases=cases), ("python", "r"))).result


def remarks(opinions: Sequence[Opinion]) -> list[str]:
    lines = [note for opinion in opinions for note in opinion.notes[:MOST_REMARKS]]
    if right := [opinion.title for opinion in opinions if opinion.verdict == "right"]:
        verb = "gives" if len(right) == 1 else "give"
        lines.append(
            f"{' and '.join(right)} {verb} the same posterior mean, median and equal-tailed interval."
        )
    return lines


def _opinion(workers: "JobWorkers", engine: str, *, cases: Sequence[Case]) -> Opinion:
    from crosscheck.pipeline.single import USUAL_TOLERANCE

    state = workers.start([engine], referee=False)[engine]
    language = "R" if engine == "r" else "Python"
    if isinstance(state, str):
        return Opinion(engine, language, "absent", (f"{language} was not compared: {state}",))
    title = f"R {state['R']}" if engine == "r" else f"Python (scipy {state['scipy']})"
    batch = from_rows(POSTERIOR.names, cases)
    answers = workers.answer(engine, POSTERIOR, batch)
    accepted = rule(POSTERIOR, batch, USUAL_TOLERANCE, [answers.values])
    verdicts, _, faulty = judge(POSTERIOR, answers.values, accepted, USUAL_TOLERANCE)
    faults, gaps = [], []
    for index, case in enumerate(cases):
        replay = f"see `crosscheck eval posterior {spell(case)}`"
        if index in answers.unanswered or verdicts[index] == Verdict.UNDECIDED:
            gaps.append(f"{title} could not be compared here; {replay}")
        elif index in answers.troubles:
            faults.append(f"{title} fails here; {replay}")
        elif verdicts[index] != Verdict.CERTIFIED:
            names = (
                _WORDS.get(name, name)
                for bit, name in enumerate(POSTERIOR.outputs)
                if faulty[index] >> bit & 1
            )
            faults.append(f"{title} gives a wrong {' and '.join(dict.fromkeys(names))} here; {replay}")
    return Opinion(engine, title, "wrong" if faults else "absent" if gaps else "right", (*faults, *gaps))
