# Tests on the order of the values, as R has them.

source("numerics/rows.R", local = TRUE)

rank_sum_test <- function(x, y) rank_tests(function(x, y) wilcox.test(x, y, exact = TRUE), x, y)

rank_sum_test_normal <- function(x, y) rank_tests(function(x, y) wilcox.test(x, y, exact = FALSE), x, y)

signed_rank_test <- function(x) rank_tests(function(x) wilcox.test(x, exact = TRUE), x)

signed_rank_test_normal <- function(x) rank_tests(function(x) wilcox.test(x, exact = FALSE), x)

ks_test <- function(x, y) rank_tests(function(x, y) ks.test(x, y, exact = TRUE), x, y)

rank_tests <- function(run, ...) {
  one_case <- function(...) with(run(...), c(statistic, p.value))
  do.call(per_case, c(one_case, lapply(list(...), samples), list(outputs = c("statistic", "p_value"))))
}
