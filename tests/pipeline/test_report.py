from types import SimpleNamespace

import pytest

from crosscheck.pipeline.report import Report

NEW, KNOWN = SimpleNamespace(known=False), SimpleNamespace(known=True)


@pytest.mark.parametrize(
    ("parts", "status"),
    [
        ({}, 0),
        ({"findings": [KNOWN], "undecided": [KNOWN]}, 0),
        ({"findings": [KNOWN, NEW], "not_checked": ["no R"]}, 1),
        ({"undecided": [KNOWN, NEW]}, 2),
        ({"not_checked": ["no R"]}, 2),
        ({"checks": []}, 2),
    ],
)
def test_a_new_finding_outranks_a_gap_and_a_gap_outranks_a_pass(parts, status):
    assert Report("run", {}, 0, 0.0, **{"checks": ["one"]} | parts).status == status
