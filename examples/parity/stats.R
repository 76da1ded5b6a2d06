# Pulls an observed rate towards a prior rate that is worth `weight` trials.
shrunk_rate <- function(k, n, prior.rate, weight = 20) {
  if (k > n) stop("more successes than trials")
  rate <- (k + weight * prior.rate) / (n + weight)
  list(rate = rate, per.mille = round(1000 * rate), se = sqrt(rate * (1 - rate) / (n + weight + 1)))
}
