binom_quantile <- function(q, n, p) qbinom(q, n, p)
