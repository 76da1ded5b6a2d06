# The Beta distribution, as R has it.

beta_pdf <- function(x, a, b) dbeta(x, a, b)

beta_cdf <- function(x, a, b) pbeta(x, a, b)

beta_sf <- function(x, a, b) pbeta(x, a, b, lower.tail = FALSE)

beta_quantile <- function(p, a, b) qbeta(p, a, b)

beta_upper_quantile <- function(p, a, b) qbeta(p, a, b, lower.tail = FALSE)
