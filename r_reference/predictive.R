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
    mass <- betabinom_masses(n, a, b)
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
  placings <- cumprod(c(1, (n:1) / (1:n)))
  # By the number of zeros: the share of placings with no gap above `most`. They are counted, by the number
  # of ones, until they are the most. From there on the others are found, so the smaller share keeps its digits.
  share <- numeric(n + 1)
  short <- rep(1, run)
  for (zeros in 0:n) {
    ones <- n - zeros
    if (ones < length(short)) share[zeros + 1] <- short[ones + 1] / placings[zeros + 1]
    if (share[zeros + 1] > 0.5) break
    # With one more gap. A difference of sums keeps its digits only while the counts rise. They are symmetric
    # about half of what the gaps can hold, so their falling half is copied from their rising half.
    room <- most * (zeros + 2)
    half <- room %/% 2 + 1
    rising <- seq_len(min(half, ones))
    sums <- cumsum(short[rising])
    short <- sums - c(numeric(run), sums)[rising]
    if (half < ones) short <- c(short, short[room - half + 2 - seq_len(min(room + 1, ones) - half)])
  }
  counted <- 0:n < zeros
  long <- share_with_run(run, n)[!counted]
  mass <- rev(mass)
  tails <- c(sum(c(share[counted], 1 - long) * mass), sum(c(1 - share[counted], long) * mass))
  tails / sum(tails)
}

# By the number of zeros, from inclusion and exclusion. Where it is under 1/2, term j is under 1 / j!.
share_with_run <- function(run, n) {
  share <- 0
  ways <- -1
  for (j in seq_len(min(n %/% run, 18))) {
    ways <- ways * (j - 2 - 0:n) / j
    share <- share + ways * cumprod(c(1, pmax.int(n:1 - j * run, 0) / n:1))
  }
  share
}
