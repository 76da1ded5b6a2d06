import pytest

from crosscheck.cases.fixtures import records
from crosscheck.catalog import lookup
from crosscheck.catalog.columns import from_rows
from crosscheck.catalog.regimes import REGIMES
from crosscheck.catalog.tolerance import Tolerance
from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.pipeline.examine import examine


@pytest.mark.parametrize("record", [r for r in records() if "engine" in r], ids=lambda r: r["note"])
def test_each_listed_fault_still_fails_in_the_pinned_versions(crew, root, record):
    quantity, cases = lookup(record["quantity"]), from_rows(record["args"], [record["args"]])
    regimes = [regime for regime in REGIMES.values() if regime.contains(quantity, cases)[0]]
    subject = Subject(quantity.name, record["engine"])
    verdicts = [examine(crew, subject, cases, Tolerance(r.run_digits, r.zero)).verdicts[0] for r in regimes]
    assert max(verdicts) > Verdict.UNDECIDED
    assert f"`{record['note']}`" in (root / "docs" / "upstream-faults.md").read_text()
