"""Accepted faults, and later changes to the code that has them. baseline_guard.py runs them."""
