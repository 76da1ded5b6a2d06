# crosscheck gate beta_cdf binom_sf wald t_test_welch --r functions.R
#
# Each function has a quantity's name, and takes one case's parameters in order.

beta_cdf <- function(x, a, b) pbeta(x, a, b)

binom_sf <- function(k, n, p) pbinom(k, n, p, lower.tail = FALSE)

# Several outputs come back as a vector.
wald <- function(k, n, level) {
  margin <- qnorm((1 - level) / 2, lower.tail = FALSE) * sqrt(k * (n - k) / n)
  c(max(0, (k - margin) / n), min(1, (k + margin) / n))
}

# A sample is a numeric vector.
t_test_welch <- function(x, y, level) with(t.test(x, y, conf.level = level), c(statistic, parameter, p.value, conf.int))
