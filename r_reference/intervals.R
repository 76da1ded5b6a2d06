# Confidence intervals for a rate.

wald <- function(k, n, level) {
  margin <- critical_z(level) * sqrt(k / n * (n - k)) / n
  list(lower = pmax(k / n - margin, 0), upper = pmin(k / n + margin, 1))
}

# The interval of prop.test(correct = FALSE). Its ends are the roots of a quadratic, and the lower one
# comes from their product, which does not cancel.
wilson <- function(k, n, level) {
  z <- critical_z(level)
  reach <- k + z^2 / 2 + z * sqrt(k / n * (n - k) + z^2 / 4)
  list(lower = k^2 / (n * pmax(reach, 1)), upper = pmax(pmin(reach / (n + z^2), 1), k / n))
}

jeffreys <- function(k, n, level) {
  tail <- (1 - level) / 2
  list(lower = qbeta(tail, k + 0.5, n - k + 0.5), upper = qbeta(1 - tail, k + 0.5, n - k + 0.5))
}

# The two calls behind binom.test's conf.int. A shape of 0 is a point mass, which pins k = 0 and k = n.
clopper_pearson <- function(k, n, level) {
  tail <- (1 - level) / 2
  list(lower = qbeta(tail, k, n - k + 1), upper = qbeta(1 - tail, k + 1, n - k))
}

# 1 - level rounds away a tiny level; there the normal distribution is flat.
critical_z <- function(level) {
  z <- qnorm((1 - level) / 2, lower.tail = FALSE)
  tiny <- level < 1e-5
  z[tiny] <- level[tiny] * sqrt(pi / 2)
  z
}
