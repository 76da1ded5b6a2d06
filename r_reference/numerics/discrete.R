# Searching discrete distributions.

# How far a probability may lie from `tail` and still equal it. Flat priors and usual levels tie exactly
# (1/40 at 95%), and rounding, of the sum or of the level, must not break the tie.
tie_slack <- function(tail) 1e-13 * tail + pmin(2^-53, 1e-10 * tail)

# The first positions at which the cumulative share of `weights` reaches tail and 1 - tail.
equal_tails <- function(weights, tail, slack = tie_slack(tail)) {
  total <- sum(weights)
  from_above <- cumsum(weights[length(weights):1])
  c(1 + sum(cumsum(weights) < (tail - slack) * total), sum(from_above > (tail + slack) * total))
}

# For each case, the least k in 0..n at which `holds` turns TRUE, or n + 1. It is called with one k a case.
least_k <- function(holds, n) {
  low <- rep(-1, length(n))
  high <- n + 1
  while (any(high - low > 1)) {
    k <- pmin(ceiling((low + high) / 2), n)
    yes <- holds(k)
    if (anyNA(yes)) stop("a probability is NaN")
    high[yes] <- k[yes]
    low[!yes & k < high] <- k[!yes & k < high]
  }
  high
}
