# Tests on tables of counts, as R has them.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "rows.R")
))

fisher_test <- function(k1, n1, k2, n2) {
  per_case(function(...) {
    p_value <- function(side) fisher.test(two_arms(...), alternative = side, conf.int = FALSE)$p.value
    c(p_value("two.sided"), p_value("less"), p_value("greater"))
  }, k1, n1, k2, n2, outputs = c("two_sided", "less", "greater"))
}

odds_ratio <- function(k1, n1, k2, n2, level) {
  per_case(function(level, ...) {
    test <- fisher.test(two_arms(...), conf.level = level)
    c(test$estimate, test$conf.int)
  }, level, k1, n1, k2, n2, outputs = c("estimate", "lower", "upper"))
}

chisq_test_2x2 <- function(k1, n1, k2, n2) {
  per_case(function(...) {
    plain <- chisq.test(two_arms(...), correct = FALSE)
    yates <- chisq.test(two_arms(...))
    c(plain$statistic, plain$p.value, yates$statistic, yates$p.value)
  }, k1, n1, k2, n2, outputs = c("statistic", "p_value", "yates_statistic", "yates_p_value"))
}

# binom.test would sum every outcome; a symmetric distribution needs one tail only.
mcnemar_test <- function(b, c) {
  per_case(function(b, c) {
    test <- mcnemar.test(matrix(c(0, c, b, 0), 2))
    c(test$statistic, test$p.value, min(1, 2 * pbinom(min(b, c), b + c, 0.5)))
  }, b, c, outputs = c("statistic", "p_value", "exact_p_value"))
}

chisq_test <- function(counts, rows) {
  per_case(function(counts, rows) {
    test <- chisq.test(matrix(counts, rows, byrow = TRUE), correct = FALSE)
    c(test$statistic, test$parameter, test$p.value)
  }, samples(counts), rows, outputs = c("statistic", "df", "p_value"))
}

two_arms <- function(k1, n1, k2, n2) rbind(c(k1, n1 - k1), c(k2, n2 - k2))
