# Posterior predictive checks and calibration by simulation: draw p, then draw data from it.
#
# crosscheck gate ppc_sum ppc_longest_run --r simulation.R --simulated 5000
# Run with Rscript, it prints a worked example.

draws <- 5000
set.seed(1)

draw_rates <- function(a, b) rbeta(draws, a, b)

# The sum and the longest run of ones in each of `draws` new sequences, each with its own p.
replicate_data <- function(k, n, a, b) {
  p <- draw_rates(a + k, b + n - k)
  total <- run <- longest <- numeric(draws)
  for (trial in seq_len(n)) {
    success <- runif(draws) < p
    total <- total + success
    run <- (run + 1) * success
    longest <- longest + (run > longest)
  }
  list(total = total, longest = longest)
}

check_values <- function(replicated, observed) {
  right <- mean(replicated >= observed)
  left <- mean(replicated <= observed)
  c(right, left, min(1, 2 * min(right, left)), 2 * min(right, 1 - right))
}

ppc_sum <- function(k, n, a, b) check_values(replicate_data(k, n, a, b)$total, k)

ppc_longest_run <- function(run, k, n, a, b) check_values(replicate_data(k, n, a, b)$longest, run)

# A true p for each simulated study, the study's successes, and those of m new trials.
from_prior <- function(n, a, b, m = 0) {
  p <- rbeta(draws, a, b)
  list(p = p, k = rbinom(draws, n, p), new = rbinom(draws, m, p))
}

# Whether the equal-tailed interval of Beta(a, b) holds p.
holds <- function(p, a, b, level) abs(pbeta(p, a, b) - 0.5) <= level / 2

# Each study's forecast that the new sum is below, and at most, what it turned out to be.
forecasts <- function(n, m, a, b) {
  studies <- from_prior(n, a, b, m)
  j <- 0:m
  cdf <- vapply(0:n, function(k) {
    c(0, cumsum(exp(lchoose(m, j) + lbeta(a + k + j, b + n - k + m - j) - lbeta(a + k, b + n - k))))
  }, numeric(m + 2))
  at <- function(offset) cdf[cbind(studies$new + offset, studies$k + 1)]
  list(below = at(1), through = at(2))
}

credible_calibration <- function(n, a, b, level) {
  with(from_prior(n, a, b), mean(holds(p, a + k, b + n - k, level)))
}

predictive_calibration <- function(n, m, a, b, level) {
  with(forecasts(n, m, a, b), mean(through >= (1 - level) / 2 & below < (1 + level) / 2))
}

# The event is a low sum in m new trials. At the threshold a weighted coin decides, so that every study
# forecasts exactly `chance`.
forecast_calibration <- function(n, m, a, b, chance) {
  with(forecasts(n, m, a, b), mean(below + runif(draws) * (through - below) < chance))
}

# Here p is fixed, not drawn from the prior, and the credible interval promises nothing.
coverage <- function(p, n, a, b, level) {
  k <- as.numeric(rbinom(draws, n, p))
  tail <- (1 - level) / 2
  z <- -qnorm(tail)
  error <- abs(k / n - p)
  c(mean(holds(p, a + k, b + n - k, level)),
    mean(error <= z * sqrt(k * (n - k) / n^3)),
    mean(error <= z * sqrt(p * (1 - p) / n)),
    mean(pbinom(k, n, p) >= tail & pbinom(k - 1, n, p, lower.tail = FALSE) >= tail))
}

if (sys.nframe() == 0) {
  shares <- c(
    "6 of 15, flat prior: a replicate's sum is at least 6" = ppc_sum(6, 15, 1, 1)[1],
    "6 of 15, flat prior: its longest run is at least 2" = ppc_longest_run(2, 6, 15, 1, 1)[1],
    "p from the prior: the 95% credible interval holds p" = credible_calibration(15, 1, 1, 0.95),
    "p from the prior: the 95% predictive interval holds" = predictive_calibration(15, 15, 1, 1, 0.95),
    "p from the prior: an event forecast at 50% happens" = forecast_calibration(15, 15, 1, 1, 0.5),
    "p from Beta(1000, 1000): the 95% interval holds p" = credible_calibration(15, 1000, 1000, 0.95),
    "p = 0.3, prior Beta(1000, 1000): the 95% interval holds p" = coverage(0.3, 15, 1000, 1000, 0.95)[1]
  )
  writeLines(sprintf("%.3f  %s", shares, names(shares)))
}
