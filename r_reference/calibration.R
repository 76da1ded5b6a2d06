# How often intervals hold what they are meant to.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "load.R")
))

# An interval holds p for one stretch of k, found by bisection in all cases at once. No end is computed:
# a quantile lies past p when the distribution function at p says so.
coverage <- function(p, n, a, b, level) {
  cases <- max(lengths(list(p, n, a, b, level)))
  p <- rep_len(p, cases)
  n <- rep_len(n, cases)
  flip <- p > 0.5
  first <- ifelse(flip, b, a)
  second <- ifelse(flip, a, b)
  p <- pmin(p, 1 - p)
  tail <- (1 - level) / 2
  tail <- tail - tie_slack(tail)
  z <- sqrt(qchisq(level, 1))
  held <- function(upper_reaches, lower_passes) {
    binomial_between(least_k(upper_reaches, n), least_k(lower_passes, n) - 1, n, p)
  }
  wald_margin <- function(k) z * sqrt(k * (n - k) / n)
  score_margin <- z * sqrt(n * p * (1 - p))
  list(
    credible = held(
      function(k) pbeta(p, first + k, second + (n - k), lower.tail = FALSE) >= tail,
      function(k) pbeta(p, first + k, second + (n - k)) < tail
    ),
    wald = held(function(k) n * p - k <= wald_margin(k), function(k) k - n * p > wald_margin(k)),
    wilson = binomial_between(ceiling(n * p - score_margin), floor(n * p + score_margin), n, p),
    clopper_pearson = held(
      function(k) pbinom(k, n, p) >= tail,
      function(k) pbinom(k - 1, n, p, lower.tail = FALSE) < tail
    )
  )
}

predictive_calibration <- function(n, m, a, b, level) {
  per_case(n, m, a, b, (1 - level) / 2, one_case = function(n, m, a, b, tail) {
    one_sequence <- betabinom_masses(n + m, a, b) / choose(n + m, 0:(n + m))
    orders <- choose(n, 0:n)
    new_orders <- choose(m, 0:m)
    slack <- tie_slack(tail)
    # After k successes: the chance of data and future together inside the interval, and in all.
    inside <- whole <- 0
    for (k in 0:n) {
      joint <- new_orders * one_sequence[(k + 1):(k + m + 1)]
      ends <- equal_tails(joint, tail, slack)
      inside <- inside + orders[k + 1] * sum(joint[ends[1]:ends[2]])
      whole <- whole + orders[k + 1] * sum(joint)
    }
    inside / whole
  })
}

# P(from <= K <= to), from the tail in which the difference keeps its digits.
binomial_between <- function(from, to, n, p) {
  from_above <- pbinom(from - 1, n, p, lower.tail = FALSE) - pbinom(to, n, p, lower.tail = FALSE)
  from_below <- pbinom(to, n, p) - pbinom(from - 1, n, p)
  mass <- ifelse(from > to, 0, ifelse(from > n * p, from_above, from_below))
  too_thin <- from <= to & to - from + 1 < sqrt(n * p * (1 - p)) / 100
  for (i in which(too_thin)) mass[i] <- sum(dbinom(from[i]:to[i], n[i], p[i]))
  mass
}
