"""An audit from start to end."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from crosscheck.audit.baseline import AuditBaseline
from crosscheck.audit.program import run_program
from crosscheck.audit.report import AuditReport
from crosscheck.audit.totals import CallTotals
from crosscheck.audit.unseen import UnseenProcesses
from crosscheck.calls import read_folder, recording_environment
from crosscheck.model.tolerance import Tolerance


def audit(
    command: Sequence[str],
    *,
    tolerance: Tolerance,
    keep: int,
    baseline: AuditBaseline | None = None,
    accept: str | None = None,
    output_to_stderr: bool = False,
) -> AuditReport:
    """Sampling starts after `keep` values at one place. `accept` is the reason for listing new findings."""
    start, totals = time.monotonic(), CallTotals(tolerance)
    # A child that the program leaves running may still write while the folder is removed.
    with tempfile.TemporaryDirectory(prefix="crosscheck-audit-", ignore_cleanup_errors=True) as folder:
        env, watcher = recording_environment(Path(folder), keep), UnseenProcesses(Path(folder))
        status = run_program(command, env, watcher.look, output_to_stderr=output_to_stderr)
        unseen = watcher.commands()
        totals.add(read_folder(Path(folder)))
    findings, fixed = totals.findings(), []
    if baseline:
        if accept:
            baseline.accept(findings, accept)
        findings, fixed = list(baseline.applied(findings)), baseline.fixed(totals.refereed(), findings)
    libraries = sorted(totals.libraries - {""})
    seconds = time.monotonic() - start
    return AuditReport(
        command, status, tolerance.digits, libraries, totals.counts(), findings, seconds, fixed, unseen
    )
