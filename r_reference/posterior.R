# The posterior of a rate.

posterior <- function(k, n, a, b, level) {
  a <- a + k
  b <- b + (n - k)
  tail <- (1 - level) / 2
  list(
    mean = a / (a + b),
    sd = sqrt(a * b / (a + b + 1)) / (a + b),
    median = qbeta(0.5, a, b),
    lower = qbeta(tail, a, b),
    upper = qbeta(1 - tail, a, b)
  )
}
