"""The Beta-Binomial model."""
