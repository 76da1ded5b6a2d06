# Posterior predictive checks: where the observed statistic falls among replicates of n trials.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "load.R")
))

CHECK_VALUES <- c("right", "left", "two_sided", "doubled")

ppc_sum <- function(k, n, a, b) {
  one_check <- function(k, n, a, b) check_values(betabinom_tails(k - 1, n, a, b), betabinom_tails(k, n, a, b))
  per_case(one_check, k, n, a + k, b + (n - k), outputs = CHECK_VALUES)
}

ppc_longest_run <- function(run, k, n, a, b) {
  one_check <- function(run, n, a, b) {
    mass <- dbetabinom(0:n, n, a, b)
    check_values(run_tails(run - 1, n, mass), run_tails(run, n, mass))
  }
  per_case(one_check, run, n, a + k, b + (n - k), outputs = CHECK_VALUES)
}

# From c(P(T <= t), P(T > t)) at one less than the observed t, and at t itself.
check_values <- function(before, at) c(before[2], at[1], min(1, 2 * before[2], 2 * at[1]), 2 * min(before))

# c(P(T <= most), P(T > most)) for the longest run T, where `mass` is the distribution of the sum.
# Given the sum, all placings of the ones in the gaps between the zeros are equally likely.
run_tails <- function(most, n, mass) {
  if (most < 0) {
    return(c(0, 1))
  }
  if (most >= n) {
    return(c(1, 0))
  }
  run <- most + 1
  window_sums <- function(counts) {
    sums <- cumsum(counts)
    sums - c(numeric(run), sums)[seq_along(sums)]
  }
  # By the number of ones: the placings with no gap above `most`, with such a gap, and all of them.
  every <- rep(1, n + 1)
  short <- as.double(0:n <= most)
  long <- every - short
  tails <- c(sum(mass[1:run]), mass[n + 1])
  for (zeros in seq_len(n - max(run, which.max(mass > 0) - 1))) {
    last <- n - zeros + 1
    every <- cumsum(every[1:last])
    long <- window_sums(long[1:last]) + c(numeric(run), every)[1:last]
    # A difference of sums keeps its digits only while the counts rise. `short` is symmetric about half
    # of what the gaps can hold, so its falling half is copied from its rising half.
    short <- window_sums(short[1:last])
    room <- most * (zeros + 1)
    half <- room %/% 2 + 1
    if (half < last) short <- c(short[1:half], short[room - half + 2 - seq_len(room - half + 1)], numeric(last))
    tails <- tails + c(short[last], long[last]) / every[last] * mass[last]
  }
  tails / sum(tails)
}
