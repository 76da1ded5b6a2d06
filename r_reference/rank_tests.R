# Tests on the order of the values, as R has them.

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "rows.R")
))

rank_sum_test <- function(x, y) rank_tests(function(x, y) wilcox.test(x, y, exact = TRUE), x, y)

rank_sum_test_normal <- function(x, y) rank_tests(function(x, y) wilcox.test(x, y, exact = FALSE), x, y)

signed_rank_test <- function(x) rank_tests(function(x) wilcox.test(x, exact = TRUE), x)

signed_rank_test_normal <- function(x) rank_tests(function(x) wilcox.test(x, exact = FALSE), x)

ks_test <- function(x, y) rank_tests(function(x, y) ks.test(x, y, exact = TRUE), x, y)

rank_tests <- function(run, ...) {
  one_case <- function(...) with(run(...), c(statistic, p.value))
  do.call(per_case, c(one_case, lapply(list(...), samples), list(outputs = c("statistic", "p_value"))))
}
