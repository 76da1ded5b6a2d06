# The posterior of a rate.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "load.R")
))

posterior <- function(k, n, a, b, level) {
  a <- a + k
  b <- b + (n - k)
  tail <- (1 - level) / 2
  list(
    mean = a / (a + b),
    sd = sqrt(a / (a + b + 1) * b) / (a + b),
    median = qbeta(0.5, a, b),
    lower = qbeta(tail, a, b),
    upper = qbeta(1 - tail, a, b)
  )
}

hpd_interval <- function(a, b, level) {
  per_case(a, b, level, outputs = c("lower", "upper"), one_case = function(a, b, level) {
    if (min(a, b) <= 1) { # the density is greatest at an end
      edge <- qlogitbeta(level, min(a, b), max(a, b))
      return(if (a < b) c(0, plogis(edge)) else c(plogis(-edge), 1))
    }
    if (a <= b) {
      return(equal_density_ends(a, b, level))
    }
    mirror <- equal_density_ends(b, a, level)
    ends <- 1 - rev(mirror)
    # 1 - x has lost the digits of an end near 0, so that one is found again from its tail.
    if (ends[1] < 1e-3) ends[1] <- qbeta(max(1 - level - pbeta(mirror[1], b, a), 0), a, b)
    ends
  })
}

grid_posterior <- function(k, n, a, b, points, level) {
  one_grid <- function(hits, misses, steps, level) {
    weights <- grid_weights(hits, misses, steps)
    c(sum(0:steps * weights) / sum(weights), equal_tails(weights, (1 - level) / 2) - 1) / steps
  }
  per_case(one_grid, a - 1 + k, b - 1 + (n - k), points - 1, level, outputs = c("mean", "lower", "upper"))
}

# For 1 < a <= b: slides the equal-tailed interval left, keeping its mass, until its ends are equally dense.
equal_density_ends <- function(a, b, level) {
  start <- qbeta((1 - level) / 2, a, b)
  ends <- function(shift) {
    lower <- start * exp(-exp(shift))
    below <- pbeta(lower, a, b)
    left <- below + level < 0.5
    c(lower, qbeta(if (left) below + level else max(1 - level - below, 0), a, b, lower.tail = left))
  }
  # The sign of the log density's mean slope, which keeps its digits however close the ends are.
  tilt <- function(shift) {
    x <- ends(shift)
    width <- max(x[2] - x[1], 1e-17 * x[1])
    rise <- (a - 1) * log1p(max(width / x[1], 1e-17))
    fall <- (b - 1) * -log1p(-width / (1 - x[1]))
    tanh(log(rise / fall))
  }
  farthest <- log(log(start) - log(.Machine$double.xmin))
  x <- ends(rising_root(tilt, log(1e-17), farthest))
  if (x[1] < 1.000001 * .Machine$double.xmin) x[1] <- 0
  x
}

# x^hits (1 - x)^misses at x = 0:steps / steps, relative to its greatest value. It is built up from the
# ratios of neighbours, outwards from the top, so that a large n multiplies no rounding error.
grid_weights <- function(hits, misses, steps) {
  i <- seq_len(steps)
  rise <- if (hits > 0) hits * log1p(1 / (i - 1)) else 0 * i
  fall <- if (misses > 0) misses * log1p(1 / (steps - i)) else 0
  log_ratio <- rise - fall
  climbing <- log_ratio > 0
  exp(c(-rev(cumsum(rev(log_ratio[climbing]))), 0, cumsum(log_ratio[!climbing])))
}
