# Two arms, A ~ Beta(a1, b1) and B ~ Beta(a2, b2).

# source() keeps the path of this file in `ofile`.
source(local = TRUE, chdir = TRUE, with(
  Find(function(frame) !is.null(frame$ofile), sys.frames(), right = TRUE),
  file.path(if (chdir) "." else dirname(ofile), "numerics", "load.R")
))

prob_b_beats_a <- function(a1, b1, a2, b2) {
  per_case(function(...) win_and_lose(...)[1], a1, b1, a2, b2)
}

# The two losses differ by E[B - A]. The smaller is integrated, so that nothing is subtracted.
expected_loss <- function(a1, b1, a2, b2) {
  per_case(a1, b1, a2, b2, outputs = c("choose_a", "choose_b"), one_case = function(a1, b1, a2, b2) {
    lift <- (a2 * b1 - a1 * b2) / ((a1 + b1) * (a2 + b2))
    if (lift > 0) b_excess(a2, b2, a1, b1) + c(lift, 0) else b_excess(a1, b1, a2, b2) - c(0, lift)
  })
}

# E[max(B - A, 0)] is the integral of P(A < x < B) over x.
b_excess <- function(a1, b1, a2, b2) {
  integrate_peak(function(t) plogitbeta(t, a1, b1) * plogitbeta(-t, b2, a2) * dlogis(t), a1 + a2, b1 + b2)
}
