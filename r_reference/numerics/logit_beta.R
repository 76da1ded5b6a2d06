# A Beta variable on the scale t = logit x, for a vector t and one pair of shapes. There its density and
# both its tails are log-concave for any shapes, and nothing is lost next to 0 or 1.

# Beyond this |t| the density is exp(a t) or exp(-b t) times a constant, to 20 digits.
LOGIT_EDGE <- 80

# x^a (1 - x)^b / B(a, b), through whichever of x and 1 - x is the smaller.
dlogitbeta <- function(t, a, b, log = FALSE) {
  x <- plogis(-abs(t))
  left <- t <= 0
  shapes <- c(a, b) + 1
  density <- dbeta(x, shapes[2 - left], shapes[1 + left], log = log)
  factor <- a / (a + b) * b / (a + b + 1)
  if (log) density + log(factor) else density * factor
}

# P(T <= t). The upper tail is plogitbeta(-t, b, a).
plogitbeta <- function(t, a, b) {
  beyond <- abs(t) - LOGIT_EDGE
  if (any(beyond > 0)) {
    beyond <- pmax(beyond, 0)
    at_edge <- plogitbeta(pmax(pmin(t, LOGIT_EDGE), -LOGIT_EDGE), a, b)
    past_edge <- plogitbeta(-LOGIT_EDGE, b, a)
    return(ifelse(t < 0, at_edge * exp(-a * beyond), at_edge - past_edge * expm1(-b * beyond)))
  }
  p <- plogis(-abs(t))
  left <- t <= 0
  p[left] <- pbeta(p[left], a, b)
  p[!left] <- pbeta(p[!left], b, a, lower.tail = FALSE)
  # With one small shape, pbeta loses its digits well before it underflows.
  far <- p < 1e-200
  if (any(far)) p[far] <- dlogitbeta(t[far], a, b) / density_over_tail(t[far], a, b)
  p
}

log_plogitbeta <- function(t, a, b) {
  logs <- log(plogitbeta(t, a, b))
  far <- logs < -460
  logs[far] <- dlogitbeta(t[far], a, b, log = TRUE) - log(density_over_tail(t[far], a, b))
  logs
}

# The continued fraction of Didonato and Morris. This far out, eight terms are more than enough.
density_over_tail <- function(t, a, b) {
  x <- plogis(t)
  distance <- a * plogis(-t) - b * x + 1
  rest <- 0
  for (m in 8:1) {
    shared <- m * (b - m) * x / (a + (2 * m - 1))
    denominator <- m + shared + (a + m) / (a + 2 * m + 1) * (distance + m * (2 - x))
    rest <- shared * x * (a + (m - 1)) * (a + b + (m - 1)) / (a + (2 * m - 1)) / (denominator + rest)
  }
  a / (a + 1) * distance + rest
}

# The t with P(T <= t) = p, as far out as plogis can tell t apart. qbeta is unreliable at small shapes.
qlogitbeta <- function(p, a, b) {
  excess <- function(t) if (p < 0.5) plogitbeta(t, a, b) - p else 1 - p - plogitbeta(-t, b, a)
  rising_root(excess, -750, 750)
}

# Where a rising function crosses 0, or the end beyond which it does.
rising_root <- function(f, low, high) {
  at_ends <- c(f(low), f(high))
  if (at_ends[1] >= 0) {
    return(low)
  }
  if (at_ends[2] <= 0) {
    return(high)
  }
  uniroot(f, c(low, high), f.lower = at_ends[1], f.upper = at_ends[2], tol = 1e-15, check.conv = TRUE)$root
}
