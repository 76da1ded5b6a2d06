# The beta-binomial distribution.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "load.R")
))

betabinom_pmf <- function(k, n, a, b) dbetabinom(k, n, a, b)

betabinom_logpmf <- function(k, n, a, b) dbetabinom(k, n, a, b, log = TRUE)

betabinom_cdf <- function(k, n, a, b) per_case(function(...) betabinom_tails(...)[1], k, n, a, b)

betabinom_sf <- function(k, n, a, b) per_case(function(...) betabinom_tails(...)[2], k, n, a, b)

betabinom_logcdf <- function(k, n, a, b) per_case(function(...) betabinom_log_tail(..., side = 1), k, n, a, b)

betabinom_logsf <- function(k, n, a, b) per_case(function(...) betabinom_log_tail(..., side = 2), k, n, a, b)

betabinom_quantile <- function(q, n, a, b) per_case(search_betabinom, q, n, a, b)

betabinom_upper_quantile <- function(q, n, a, b) {
  per_case(function(...) search_betabinom(..., upper = TRUE), q, n, a, b)
}

betabinom_moments <- function(n, a, b) {
  rate_variance <- a / (a + b)^2 * b / (a + b + 1)
  list(
    mean = a / (a + b) * n,
    variance = rate_variance * n * (a + b + n),
    sampling_variance = rate_variance * n * (a + b),
    parameter_variance = rate_variance * n^2
  )
}

# Newton's method on the logarithm of the smaller tail, inside a bracket that only ever shrinks.
search_betabinom <- function(q, n, a, b, upper = FALSE) {
  if (q < .Machine$double.xmin && n > 0) stop("q is subnormal, and a double has too few digits to place it")
  side <- if (xor(q <= 0.5, upper)) 1 else 2
  tail <- min(q, 1 - q)
  slack <- min(tie_slack(tail), 1e-6 * tail / (n + 1)) # a tie is far narrower than a step
  if (n <= FEW_TRIALS) {
    return(equal_tails(betabinom_masses(n, a, b), tail, slack)[side] - 1)
  }
  low <- -1
  high <- n
  # The first guess is from the Beta distribution with the mean and variance of K / n.
  shrink <- (n - 1) / (n + a + b)
  guess <- n * suppressWarnings(qbeta(q, a * shrink, b * shrink, lower.tail = !upper))
  tries <- 0
  while (high - low > 1) {
    tries <- tries + 1
    if (tries > 12 || !is.finite(guess)) guess <- (low + high) / 2
    k <- min(max(floor(guess), low + 1), high - 1)
    at_k <- betabinom_tails(k, n, a, b)[side]
    reached <- if (side == 1) at_k >= tail - slack else at_k <= tail + slack
    if (reached) high <- k else low <- k
    guess <- k + c(1, -1)[side] * log(tail / at_k) * at_k / dbetabinom(k, n, a, b)
  }
  high
}
