"""Whether a baseline fails later regressions, and lets harmless changes and other seeds pass.

Each fault is accepted under the default gate. The referee's values are remembered between gates, for speed.
"""

import argparse
import shlex
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
from regressions import after_rule, before_rule, harmless
from regressions.accepted import FAULTY
from regressions.change import Change, Code, Jstat

from crosscheck.engines.command import CommandEngine
from crosscheck.engines.python import FunctionEngine
from crosscheck.families import lookup
from crosscheck.judge import baseline, verdicts
from crosscheck.judge.features import features
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.model.columns import from_rows, take
from crosscheck.model.regimes import CLASSROOM, EXTREME, PRODUCTION
from crosscheck.pipeline.check import check
from crosscheck.pipeline.examine import examine
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.report import Report
from crosscheck.pipeline.settings import Settings
from crosscheck.pipeline.single import USUAL_TOLERANCE
from crosscheck.reports.checks import words

WORK = Path("build/baseline_guard").resolve()
REGRESSIONS = {"written before the rule": before_rule.CHANGES, "written after it": after_rule.CHANGES}
HARMLESS = {"reordered arithmetic": harmless.REORDERED, "partial fixes": harmless.PARTIAL_FIXES}
RERUNS = [
    {"seed": 1},
    {"seed": 2},
    {"seed": 3, "cases": 500},
    {"seed": 4, "cases": 20_000},
    {"seed": 5, "regimes": (CLASSROOM,)},
    {"seed": 6, "regimes": (PRODUCTION,)},
]
REMEMBERED = {}


def remember_right_values() -> None:
    doubles = verdicts.doubles

    def remembered(quantity, cases, *digits):
        keys = [
            (*digits, *case) for case in zip(*(cases[name].tolist() for name in quantity.names), strict=True)
        ]
        unknown = np.array([key not in REMEMBERED for key in keys], dtype=bool)
        centres, radii = doubles(quantity, take(cases, unknown), *digits)
        rows = np.column_stack([*centres.values(), *radii.values()]).tolist()
        REMEMBERED.update(zip(compress(keys, unknown), rows, strict=True))
        table = np.array([REMEMBERED[key] for key in keys]).T.reshape(2, len(centres), len(keys))
        return [dict(zip(centres, part, strict=True)) for part in table]

    verdicts.doubles = remembered
    JobWorkers.rule = lambda _, *arguments: verdicts.rule(*arguments)


def engine(code: Code):
    if not isinstance(code, Jstat):
        return partial(FunctionEngine, code)
    original = WORK / "node_modules/jstat/dist/jstat.js"
    if not original.exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", WORK, "jstat@1.9.6"], check=True)
    source = original.read_text()
    for old, new in zip(code.edits[::2], code.edits[1::2], strict=True):
        assert old in source, f"jstat has no {old!r}"
        source = source.replace(old, new)
    folder = WORK / ("edited" if code.edits else "original")
    (folder / "node_modules").mkdir(parents=True, exist_ok=True)
    (folder / "node_modules/jstat.js").write_text(source)
    for name in ("regressions/jstat.js", "libraries/serve.js"):
        shutil.copy(Path(__file__).parent / name, folder)
    return partial(CommandEngine, f"node {shlex.quote(str(folder / 'jstat.js'))}")


def gate(name: str, code: Code, known: baseline.Baseline, accept: str | None = None, **options) -> Report:
    settings = Settings((lookup(FAULTY[name].quantity),), (engine(code),), gate=True, jobs=1)
    return check(replace(settings, **options), known, accept=accept)


def outcome(name: str, code: Code, case: dict[str, float]) -> Outcomes:
    workers = JobWorkers([engine(code)])
    try:
        subject = Subject(FAULTY[name].quantity, next(iter(workers.start())))
        return examine(workers, subject, from_rows(case, [case]), USUAL_TOLERANCE)
    finally:
        workers.close()


def answer_changed(name: str, code: Code, case: dict[str, float]) -> bool:
    before, after = (outcome(name, each, case) for each in (FAULTY[name].code, code))
    alike = np.array_equal(list(before.got.values()), list(after.got.values()), equal_nan=True)
    return not alike or before.verdicts[0] != after.verdicts[0]


def accepted(name: str, **options) -> baseline.Baseline:
    path = WORK / f"{name}.toml"
    for file in (path, baseline.record_path(path)):
        file.unlink(missing_ok=True)
    empty = baseline.Baseline(path=path)
    baseline.amend(
        empty, gate(name, FAULTY[name].code, empty, accept=FAULTY[name].kind, **options).amendments
    )
    return baseline.read(path)


def caught(change: Change, report: Report) -> bool:
    new = [finding for finding in report.findings if not finding.known]
    return bool(new) and all(answer_changed(change.of, change.code, finding.args) for finding in new)


def measure(name: str, tally: Counter, parts: list[str]) -> None:
    faulty, known = FAULTY[name], accepted(name)
    print(
        f"{name}: {len(known.entries)} entries, {baseline.record_path(known.path).stat().st_size // 1000} kB"
    )

    def count(group: str, story: object, report: Report, good: bool) -> None:
        tally.update({(group, "all"): 1, (group, "good"): good})
        if not good:
            new = [words.headline(finding, report) for finding in report.findings if not finding.known]
            print(f"  MISS ({group}): {story}", *new, *report.not_checked, sep="\n    ", flush=True)

    for group, changes in REGRESSIONS.items() if "regressions" in parts else ():
        for change in (change for change in changes if change.of == name):
            witness = dict(zip(lookup(faulty.quantity).names, map(float, change.witness), strict=True))
            found = outcome(name, change.code, witness)
            tally["inside"] += any(e.region.contains(features(e.subject, found))[0] for e in known.entries)
            report = gate(name, change.code, known)
            if not (found.faulty[0] and answer_changed(name, change.code, witness)):
                print(f"  BAD WITNESS: {change.story}; the gate's is", report.findings[0].args)
            count(f"regressions caught, {group}", change.story, report, caught(change, report))
            if not PRODUCTION.contains(lookup(faulty.quantity), found.cases)[0]:
                report = gate(name, change.code, accepted(name, regimes=(EXTREME,)), regimes=(EXTREME,))
                count(
                    "beyond the default regimes, caught in extreme",
                    change.story,
                    report,
                    caught(change, report),
                )
    for group, changes in HARMLESS.items() if "harmless" in parts else ():
        for change in (change for change in changes if change.of == name):
            report = gate(name, change.code, known)
            count(f"{group} passed", change.story, report, report.status == 0)
    for options in RERUNS if "reruns" in parts else ():
        report = gate(name, faulty.code, known, **options)
        count("reruns passed", f"seed {options['seed']}", report, report.status == 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", default=list(FAULTY), help="names in regressions/accepted.py")
    parser.add_argument("--parts", nargs="+", default=["regressions", "harmless", "reruns"])
    options = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    remember_right_values()
    tally = Counter()
    for name in options.faults:
        measure(name, tally, options.parts)
        REMEMBERED.clear()
    for group in (key[0] for key in tally if key[1:] == ("all",)):
        print(f"{group:<48}{tally[group, 'good']:>4} of {tally[group, 'all']}")
    print(f"regressions whose witness is in an accepted region: {tally['inside']}")


if __name__ == "__main__":
    main()
