# Tests that compare means, as R has them.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "rows.R")
))

t_test_one_sample <- function(x, mu, level) {
  t_tests(function(x, mu, level) t.test(x, mu = mu, conf.level = level), samples(x), mu, level)
}

t_test_welch <- function(x, y, level) {
  t_tests(function(x, y, level) t.test(x, y, conf.level = level), samples(x), samples(y), level)
}

t_test_pooled <- function(x, y, level) {
  t_tests(function(x, y, level) t.test(x, y, var.equal = TRUE, conf.level = level), samples(x), samples(y), level)
}

anova_oneway <- function(y, group) {
  per_case(function(y, group) {
    table <- anova(lm(y ~ factor(group)))
    c(table[1, "F value"], table[1, "Pr(>F)"])
  }, samples(y), samples(group), outputs = c("statistic", "p_value"))
}

t_test_power <- function(n, effect, alpha) {
  per_case(function(n, effect, alpha) power.t.test(n, effect, sig.level = alpha, strict = TRUE)$power, n, effect, alpha)
}

t_tests <- function(run, ...) {
  per_case(function(...) with(run(...), c(statistic, parameter, p.value, conf.int)), ...,
    outputs = c("statistic", "df", "p_value", "lower", "upper")
  )
}
