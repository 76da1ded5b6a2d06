"""Student's t distribution."""

from crosscheck.referee.kernels.student import log_density, tails
from crosscheck.referee.kernels.student import quantile as inverse

__all__ = ["inverse", "log_density", "tails"]
