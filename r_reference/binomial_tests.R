# Exact binomial tests, as R has them.

binom_test <- function(k, n, p) p_values(k, n, p, "two.sided")

binom_test_less <- function(k, n, p) p_values(k, n, p, "less")

binom_test_greater <- function(k, n, p) p_values(k, n, p, "greater")

# At p = 0 or 1, binom.test gives its p-value as TRUE or FALSE.
p_values <- function(k, n, p, alternative) {
  as.double(mapply(function(k, n, p) binom.test(k, n, p, alternative)$p.value, k, n, p))
}
