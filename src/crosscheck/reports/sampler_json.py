"""A sampler gate as a JSON document: that of any gate, and a `sampler` section."""

from typing import Any

from crosscheck.reports.documents import check_document, numbers
from crosscheck.samplers.record import SamplerReport
from crosscheck.samplers.shares import POWER


def sampler_document(record: SamplerReport) -> dict[str, Any]:
    shares = [
        {"event": s.event, **numbers({"got": s.got, "right": s.right, "low": s.low, "high": s.high})}
        | {"passed": s.passed}
        for s in record.shares
    ]
    return check_document(record.report) | {
        "sampler": {
            "false_alarm_rate": record.alpha,
            "tests": record.tests,
            "draws": record.draws,
            "effective_draws": record.effective_draws,
            "smallest_visible_bias": record.visible_bias,
            "power": POWER,
            "shares": shares,
        }
    }
