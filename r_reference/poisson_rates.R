# Intervals for a Poisson rate.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "rows.R")
))

# The interval does not depend on the null rate `r`. At r = 0, poisson.test need not sum outcomes for a p-value.
poisson_interval <- function(k, exposure, level) {
  per_case(function(k, exposure, level) poisson.test(k, exposure, r = 0, conf.level = level)$conf.int,
    k, exposure, level,
    outputs = c("lower", "upper")
  )
}

poisson_posterior <- function(k, exposure, shape, rate, level) {
  shape <- shape + k
  rate <- rate + exposure
  tail <- (1 - level) / 2
  list(
    mean = shape / rate, sd = sqrt(shape) / rate, median = qgamma(0.5, shape, rate),
    lower = qgamma(tail, shape, rate), upper = qgamma(tail, shape, rate, lower.tail = FALSE)
  )
}
