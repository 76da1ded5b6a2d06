# The beta-binomial distribution.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "load.R")
))

betabinom_pmf <- function(k, n, a, b) dbetabinom(k, n, a, b)

betabinom_cdf <- function(k, n, a, b) per_case(function(...) betabinom_tails(...)[1], k, n, a, b)

betabinom_sf <- function(k, n, a, b) per_case(function(...) betabinom_tails(...)[2], k, n, a, b)

betabinom_moments <- function(n, a, b) {
  rate_variance <- a * b / ((a + b)^2 * (a + b + 1))
  list(
    mean = n * a / (a + b),
    variance = n * (a + b + n) * rate_variance,
    sampling_variance = n * (a + b) * rate_variance,
    parameter_variance = n^2 * rate_variance
  )
}
