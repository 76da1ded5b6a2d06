# The beta-binomial distribution, which base R lacks.

# Up to this many trials, adding up the masses is quicker than an integral.
FEW_TRIALS <- 1000

# Bayes' rule, likelihood * prior / posterior, holds at any rate x. At the posterior mean no large terms
# cancel, as they do in lchoose + lbeta - lbeta. The mirror image is used where that mean is above 1/2.
dbetabinom <- function(k, n, a, b, log = FALSE) {
  outside <- k < 0 | k > n
  k <- pmin(pmax(k, 0), n)
  keep <- a + k <= b + (n - k)
  flip <- !keep
  hits <- keep * k + flip * (n - k)
  first <- keep * a + flip * b
  second <- keep * b + flip * a
  x <- (first + hits) / (a + b + n)
  prior <- dbeta(x, first, second, log = TRUE)
  posterior <- dbeta(x, first + hits, second + (n - hits), log = TRUE)
  mass <- ifelse(outside, -Inf, pmin(dbinom(hits, n, x, log = TRUE) + (prior - posterior), 0))
  if (log) mass else exp(mass)
}

# All n + 1 masses of one case, from the ratios of neighbours, outwards from the greatest.
betabinom_masses <- function(n, a, b) {
  k <- seq_len(n)
  ratios <- (n - k + 1) * (a + (k - 1)) / (k * (b + (n - k)))
  before <- k < which.max(c(0, cumsum(log(ratios))))
  masses <- c(rev.default(cumprod(1 / rev.default(ratios[before]))), 1, cumprod(ratios[!before]))
  masses / sum(masses)
}

# c(P(K <= k), P(K > k)) for one case. K <= k when the (k + 1)th smallest of n uniforms is above the rate.
betabinom_tails <- function(k, n, a, b) {
  if (k < 0) {
    return(c(0, 1))
  }
  if (k >= n) {
    return(c(1, 0))
  }
  if (a == b && 2 * k + 1 == n) { # an integral's noise would break this tie
    return(c(0.5, 0.5))
  }
  if (n > FEW_TRIALS) {
    return(order_statistic_tails(k + 1, n - k, a, b))
  }
  mass <- betabinom_masses(n, a, b)
  tails <- c(sum(mass[1:(k + 1)]), sum(mass[(k + 2):(n + 1)]))
  tails / sum(tails)
}

# The log of the lower (side 1) or upper (side 2) tail, past underflow too.
betabinom_log_tail <- function(k, n, a, b, side) {
  tails <- betabinom_tails(k, n, a, b)
  if (tails[side] > 0.5) {
    return(log1p(-tails[3 - side]))
  }
  if (tails[side] > 1e-250 || k < 0 || k >= n) {
    return(log(tails[side]))
  }
  if (side == 1) log_far_b_above_a(a, b, k + 1, n - k) else log_far_b_above_a(k + 1, n - k, a, b)
}

# The chances that U ~ Beta(rank, rest) lies above and below a Beta(a, b) rate. A quantile has to tell
# k from k + 1, and at n = 1e9 rounding in U's narrow density is a thousandth of that step. So where the
# rate's tails hardly change across U, they are averaged with weights that sum to 1, and the noise cancels.
order_statistic_tails <- function(rank, rest, a, b) {
  if (min(rank, rest) > FEW_TRIALS) {
    t <- log(rank / rest) + sqrt(1 / rank + 1 / rest) * (-20:20) / 2
    below <- plogitbeta(t, a, b)
    above <- plogitbeta(-t, b, a)
    if (max(below) < 2 * min(below) && max(above) < 2 * min(above)) {
      weights <- dlogitbeta(t, rank, rest)
      return(c(sum(weights * below), sum(weights * above)) / sum(weights))
    }
  }
  win_and_lose(a, b, rank, rest)
}
