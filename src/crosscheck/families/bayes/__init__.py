"""The Beta-Binomial model: what is built on the Beta, binomial and beta-binomial distributions."""

from crosscheck.families.bayes import distribution_invariants, inference_invariants
from crosscheck.families.bayes.quantities import QUANTITIES

__all__ = ["INVARIANTS", "QUANTITIES"]

INVARIANTS = (*distribution_invariants.INVARIANTS, *inference_invariants.INVARIANTS)
