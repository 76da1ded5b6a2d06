import csv

import pytest

from crosscheck.cases.fixtures import records
from crosscheck.families import lookup
from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.columns import from_rows
from crosscheck.model.regimes import REGIMES
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline.examine import examine

FAULTS = [record for record in records() if "engine" in record]


@pytest.mark.parametrize("record", FAULTS, ids=lambda r: r["note"])
def test_each_listed_fault_still_fails_in_the_pinned_versions(workers, record):
    quantity, cases = lookup(record["quantity"]), from_rows(record["args"], [record["args"]])
    regimes = [regime for regime in REGIMES.values() if regime.contains(quantity, cases)[0]]
    subject = Subject(quantity.name, record["engine"])
    verdicts = [
        examine(workers, subject, cases, Tolerance(r.run_digits, r.zero)).verdicts[0] for r in regimes
    ]
    assert max(verdicts) > Verdict.UNDECIDED


def test_the_published_list_has_just_these_faults(root):
    with (root / "docs" / "upstream-faults.csv").open(encoding="utf-8", newline="") as file:
        assert {row["call"] for row in csv.DictReader(file)} == {record["note"] for record in FAULTS}
