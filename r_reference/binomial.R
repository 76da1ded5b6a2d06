# The binomial distribution, as R has it.

binom_pmf <- function(k, n, p) dbinom(k, n, p)

binom_cdf <- function(k, n, p) pbinom(k, n, p)

binom_sf <- function(k, n, p) pbinom(k, n, p, lower.tail = FALSE)

binom_quantile <- function(q, n, p) qbinom(q, n, p)
