# Correlation and the straight line of least squares, as R has them.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "rows.R")
))

pearson_test <- function(x, y, level) {
  per_case(function(x, y, level) with(cor.test(x, y, conf.level = level), c(estimate, p.value, conf.int)),
    samples(x), samples(y), level,
    outputs = c("estimate", "p_value", "lower", "upper")
  )
}

# Where lm finds no slope, the summary has no row for it, and its outputs are NA.
linear_fit <- function(x, y) {
  per_case(function(x, y) {
    fit <- summary(lm(y ~ x))
    table <- rbind(coef(fit), NA)
    c(table[1:2, "Estimate"], table[1:2, "Std. Error"], fit$r.squared, table[2, "Pr(>|t|)"])
  }, samples(x), samples(y), outputs = c("intercept", "slope", "intercept_se", "slope_se", "r_squared", "p_value"))
}
