"""Verdicts on answers, the regions in which they fail, and the baseline of known faults."""
