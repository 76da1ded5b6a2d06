"""Tests, intervals and power, on counts and on samples. docs/quantities.md has the full definitions."""

from crosscheck.families.stat_tests import count_invariants, on_counts, on_samples, sample_invariants

QUANTITIES = (*on_counts.QUANTITIES, *on_samples.QUANTITIES)
INVARIANTS = (*count_invariants.INVARIANTS, *sample_invariants.INVARIANTS)
