# Integrals over A ~ Beta(a1, b1) and B ~ Beta(a2, b2), on the logit scale.

# c(P(B > A), P(A > B)), each to full relative precision. A log-concave variable exceeds its mean with a
# chance of at most 1 - 1/e, so the side against the means is integrated and its complement is safe.
win_and_lose <- function(a1, b1, a2, b2) {
  if (digamma(a2) - digamma(b2) > digamma(a1) - digamma(b1)) {
    lose <- b_above_a(a2, b2, a1, b1)
    return(c(1 - lose, lose))
  }
  win <- b_above_a(a1, b1, a2, b2)
  c(win, 1 - win)
}

# The density of B against the cdf of A. If B is the wider one, 1 - A and 1 - B take their places.
b_above_a <- function(a1, b1, a2, b2) {
  if (1 / a2 + 1 / b2 > 1 / a1 + 1 / b1) {
    return(b_above_a(b2, a2, b1, a1))
  }
  inside <- integrate_peak(function(t) dlogitbeta(t, a2, b2) * plogitbeta(t, a1, b1), a1 + a2, b1 + b2)
  # Small shapes put mass beyond the edges, where both variables are exponential.
  a_below <- plogitbeta(c(-LOGIT_EDGE, LOGIT_EDGE), a1, b1)
  a_above <- plogitbeta(-LOGIT_EDGE, b1, a1)
  inside + plogitbeta(-LOGIT_EDGE, a2, b2) * a_below[1] * a2 / (a1 + a2) +
    plogitbeta(-LOGIT_EDGE, b2, a2) * (a_below[2] + a_above * b1 / (b1 + b2))
}

# log P(B > A) where that underflows, with a1 + a2 and b1 + b2 at least 1. The integrand is then one smooth
# peak, about as wide as the pooled Beta distribution, and the trapezoid rule is exact to rounding.
log_far_b_above_a <- function(a1, b1, a2, b2) {
  if (a2 + b2 < a1 + b1) {
    return(log_far_b_above_a(b2, a2, b1, a1))
  }
  step <- sqrt(1 / (a1 + a2) + 1 / (b1 + b2)) / 5
  t <- log((a1 + a2) / (b1 + b2)) + step * (-200:200)
  logs <- dlogitbeta(t, a2, b2, log = TRUE) + log_plogitbeta(t, a1, b1)
  max(logs) + log(sum(exp(logs - max(logs))) * step)
}

# Integrates, between the edges, a log-concave f that peaks near where Beta(a, b) does. One smooth peak
# takes the trapezoid rule, and anything longer integrate(). Left to itself, that steps over a narrow peak,
# so it gets panels that widen from the peak outwards.
integrate_peak <- function(f, a, b) {
  width <- min(sqrt(1 / a + 1 / b), 1)
  steps <- width * 3^seq_len(log(2 * LOGIT_EDGE / width, 3))
  cuts <- log(a / b) + c(-rev(steps), 0, steps)
  cuts <- c(-LOGIT_EDGE, cuts[abs(cuts) < LOGIT_EDGE], LOGIT_EDGE)
  heights <- f(cuts)
  peak <- max(heights)
  if (peak == 0) {
    return(0)
  }
  tall <- heights / peak > 1e-17
  panels <- which(tall[-1] | tall[-length(tall)])
  ends <- cuts[range(panels) + 0:1]
  # The rule's error falls as exp(-2 (pi width / step)^2), or as exp(-pi^2 / step) if that is more.
  step <- (2.2 / (1 / a + 1 / b) + 20)^-0.5
  nodes <- (ends[2] - ends[1]) / step
  if (nodes < 600 && all(abs(ends) < LOGIT_EDGE)) {
    return(sum(f(ends[1] + step * 0:nodes)) * step)
  }
  # Rounding t moves f by about eps / width, and integrate() cannot get under that noise.
  tolerance <- max(1e-12, 1e-14 / width)
  area <- error <- 0
  for (i in panels) {
    panel <- integrate(
      function(t) f(t) / peak, cuts[i], cuts[i + 1],
      rel.tol = tolerance, abs.tol = tolerance * width, stop.on.error = FALSE
    )
    area <- area + panel$value
    error <- error + panel$abs.error
  }
  if (error > 1e-7 * area && area * peak > 1e-308) stop("integrate() did not converge")
  area * peak
}
