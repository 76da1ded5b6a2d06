"""The code that free_throws.md uses but does not show."""

from scipy import stats

session = stats.binom(12, 0.7)
