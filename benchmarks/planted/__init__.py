"""Faults of the kinds that real libraries have, for benchmarks/detection.py."""
