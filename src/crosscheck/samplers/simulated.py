"""The gate for an answer that is a share or a mean of N independent draws."""

import math
import shlex
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import version

import numpy as np

from crosscheck.engines.answers import Answers, OpenEngine
from crosscheck.errors import UnavailableError
from crosscheck.judge.verdicts import Verdict, judge
from crosscheck.model.columns import row, spell, take
from crosscheck.pipeline.report import Answer, Check, Finding, Report
from crosscheck.pipeline.sampling import RandomFault, Sampling, Share
from crosscheck.samplers.checks import Simulation, counted_check
from crosscheck.samplers.rules import TOLERANCE, Rule
from crosscheck.samplers.shares import ALPHA, POWER
from crosscheck.samplers.subjects import is_mean
from crosscheck.samplers.suite import Suite


def gate_simulated(suite: Suite, open_engine: OpenEngine, replay_options: str = "") -> Report:
    """One engine answers the cases in order, so a seeded sampler gives the same result every time."""
    began = time.monotonic()
    checks: list[Check] = []
    findings: list[Finding] = []
    shares: list[Share] = []
    not_checked: list[str] = []
    versions = {"python-flint": version("python-flint")}
    with closing(open_engine()) as engine:
        try:
            versions |= engine.start()
            for rule in suite.rules:
                judged = _Judged(suite, rule, engine.name, engine.answer(rule.quantity, rule.cases))
                checks.append(judged.check())
                findings += judged.findings(replay_options)
                if len(rule.certified) == len(suite.rules) == 1 and checks[0].certified + len(findings):
                    shares = judged.shares(0)
                for cause, count in Counter(judged.answers.unanswered.values()).items():
                    not_checked.append(f"{rule.quantity.name}, {count} {rule.regime.name} case(s): {cause}")
        except UnavailableError as error:
            not_checked.append(str(error))
    seconds = time.monotonic() - began
    bias = suite.visible_bias() if any(check.certified or check.failed for check in checks) else None
    kinds = dict.fromkeys("mean" if is_mean(rule.quantity) else "share" for rule in suite.rules)
    subject = f"each answer is a {' or '.join(kinds)} of {suite.draws:,} draws"
    sampling = Sampling(subject, suite.alpha, suite.draws, suite.tests, bias, POWER, shares)
    return Report(
        "gate",
        versions,
        suite.seed,
        seconds,
        checks,
        findings=findings,
        not_checked=not_checked,
        sampling=sampling,
    )


class _Judged:
    def __init__(self, suite: Suite, rule: Rule, engine: str, answers: Answers) -> None:
        self.suite, self.rule, self.answers, self.got = suite, rule, answers, answers.values
        self.subject = Simulation(rule.quantity.name, engine)
        accepted = rule.accepted(self.got, suite.draws, suite.alpha_per_test)
        self.low, self.high = accepted.low, accepted.high
        self.verdicts, _, self.faulty = judge(rule.quantity, self.got, accepted, TOLERANCE)
        self.verdicts[~answers.attempted()] = Verdict.UNANSWERED
        for index, (kind, _) in answers.troubles.items():
            self.verdicts[index] = Verdict[kind.upper()]

    def check(self) -> Check:
        passed, unanswered = (
            int(np.sum(self.verdicts == v)) for v in (Verdict.CERTIFIED, Verdict.UNANSWERED)
        )
        failed = len(self.verdicts) - passed - unanswered
        return counted_check(
            self.subject, self.rule.regime, passed=passed, failed=failed, unanswered=unanswered
        )

    def shares(self, index: int) -> list[Share]:
        tables = [row(table, index) for table in (self.got, self.rule.right, self.low, self.high)]
        return [
            Share(name, got, right, low, high, low <= got <= high)
            for name in self.got
            for got, right, low, high in [[table[name] for table in tables]]
        ]

    def findings(self, replay_options: str) -> Iterator[Finding]:
        for verdict in map(Verdict, np.unique(self.verdicts[self.verdicts > Verdict.UNDECIDED])):
            rows = np.flatnonzero(self.verdicts == verdict)
            index = self._witness(rows, verdict)
            case, right = self.rule.certified[index]
            message, cause = self.answers.troubles.get(index, (None, None))[1], None
            if verdict is Verdict.WRONG_VALUE:
                share = next(share for share in self.shares(index) if not share.passed)
                message = f"{share.event} must be from {share.low:.4g} to {share.high:.4g}"
                cause = self._cause(rows)
            elif verdict is Verdict.OUT_OF_RANGE:
                message = "out of range"
            got = {} if index in self.answers.troubles else row(self.got, index)
            options = ["--simulated", str(self.suite.draws), "--at", spell(case)]
            options += ["--alpha", f"{self.suite.alpha:g}"] if self.suite.alpha != ALPHA else []
            words = ["crosscheck gate", self.rule.quantity.name, replay_options, shlex.join(options)]
            faulty = int(np.bitwise_or.reduce(self.faulty[rows]))
            outputs = tuple(name for bit, name in enumerate(self.rule.quantity.outputs) if faulty >> bit & 1)
            fault = RandomFault(self.subject, verdict, outputs, case, self.rule.regime)
            texts = {name: value.text for name, value in right.items()}
            answer, replay = Answer(got, verdict, None, message), " ".join(filter(None, words))
            yield Finding(fault, False, len(rows), answer, texts, {}, replay, cause=cause)

    def _witness(self, rows: np.ndarray, verdict: Verdict) -> int:
        """The case that is shortest to write among those far enough out to fail again on a replay."""
        if verdict is Verdict.WRONG_VALUE:
            got, right, low, high = (take(t, rows) for t in (self.got, self.rule.right, self.low, self.high))
            excess = np.max([abs(got[n] - right[n]) / (high[n] - low[n]) for n in self.rule.tested], axis=0)
            rows = rows[excess >= min(1, excess.max())]
        return min(rows.tolist(), key=lambda index: len(spell(self.rule.certified[index][0])))

    def _cause(self, rows: np.ndarray) -> str | None:
        if is_mean(self.rule.quantity):
            swapped = zip(self.got, reversed(self.got), strict=True)
            fits = [(self.low[b] <= self.got[a]) & (self.got[a] <= self.high[b]) for a, b in swapped]
            return (
                "swapped arms: each loss is right for the other" if np.all(fits, axis=0)[rows].all() else None
            )
        got = np.concatenate([self.got[name][rows] for name in self.rule.tested])
        right = np.concatenate([self.rule.right[name][rows] for name in self.rule.tested])
        inner = np.unique(got[(got > 0) & (got < 1)])
        if len(inner) >= 3 and np.all(abs(1 - got - right) <= 4 / math.sqrt(self.suite.draws)):
            return "wrong tail or swapped arms: the answers are 1 minus the right ones"
        seen = np.unique([self.got[name] for name in self.rule.tested])
        if len(seen := seen[(seen > 0) & (seen < 1)]) < 10:
            return None
        for fewer in sorted(step * 10**power for step in (1, 2, 4, 5) for power in range(1, 12)):
            if fewer < self.suite.draws and np.allclose(
                seen * fewer, np.rint(seen * fewer), rtol=1e-12, atol=0
            ):
                return f"every answer is a multiple of 1/{fewer}: fewer draws than stated, or too few digits"
        return None
