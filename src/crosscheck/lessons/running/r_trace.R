# Notes what a lesson's R code computes on the way, before it is rounded or printed.

MOST_VISITS <- 120  # of one function in one statement; after that a hot loop calls the real one
MOST_ROWS <- 32
SAMPLED_ROWS <- 12

trace <- new.env()

begin_trace <- function() {
  trace$step <- list(values = list(), rounded = numeric(), calls = list(), integrals = list())
  trace$visits <- list()
  trace$trust <- 0
  trace$integrand <- NULL
  trace$integrating <- FALSE
}

add <- function(part, items) trace$step[[part]] <- c(trace$step[[part]], items)

# A stand-in for `real` that hands each call to observe(code, result, ...).
watched <- function(name, real, observe) {
  force(name); force(observe)
  observed <- function(...) {
    call <- if (is.primitive(real)) sys.call() else trace$call
    result <- real(...)
    if (trace$integrating) return(result)
    visits <- trace$visits[[name]] <- sum(trace$visits[[name]], 1)
    if (visits <= MOST_VISITS || !is.null(trace$integrand)) {
      code <- spelt(call)
      try(observe(code, result, ...), silent = TRUE)
    } else {
      assign(name, real, envir = trace$masks)
    }
    result
  }
  if (is.primitive(real)) return(observed)
  # Functions such as MASS::fitdistr look at the names of a density's arguments.
  as.function(c(formals(real), quote({
    trace$call <- .call <- sys.call()
    .call[[1]] <- observed
    eval(.call, parent.frame())
  })))
}

note_call <- function(code, quantity, arguments, answer, output = "value", log = FALSE) {
  if (!is.null(trace$integrand)) {
    if (startsWith(quantity, "beta_")) trace$integrand <- unique(c(trace$integrand, list(numbers(unlist(arguments[-1])))))
    return()
  }
  size <- length(answer)
  picks <- if (size <= MOST_ROWS) seq_len(size) else floor(seq(1, size, length.out = SAMPLED_ROWS))
  columns <- c(arguments, list(answer))
  row <- function(i) numbers(vapply(columns, function(x) as.double(x[[(i - 1) %% length(x) + 1]]), 0))
  add("calls", list(list(
    code = code, quantity = quantity, output = output, rows = lapply(picks, row), size = size, log = isTRUE(log)
  )))
}

note_result <- function(code, result, ...) if (is.null(trace$integrand)) add("values", vectors(result, code))

note_rounding <- function(code, result, x, ...) {
  before <- vectors(x, code)
  add("values", before)
  flat <- function(found) unlist(lapply(found, `[[`, 2))
  add("rounded", setdiff(flat(vectors(result, "")), flat(before)))
}

note_formatting <- function(code, result, ...) add("values", vectors(list(...), code))

# Each takes its arguments as the real function does. A noncentral Beta is not the referee's.
DISTRIBUTIONS <- list(
  dbeta = function(x, shape1, shape2, ncp = 0, log = FALSE)
    if (missing(ncp)) list("beta_pdf", list(x, shape1, shape2), log),
  pbeta = function(q, shape1, shape2, ncp = 0, lower.tail = TRUE, log.p = FALSE)
    if (missing(ncp)) list(if (lower.tail) "beta_cdf" else "beta_sf", list(q, shape1, shape2), log.p),
  qbeta = function(p, shape1, shape2, ncp = 0, lower.tail = TRUE, log.p = FALSE)
    if (missing(ncp) && !log.p)
      list(if (lower.tail) "beta_quantile" else "beta_upper_quantile", list(p, shape1, shape2), FALSE),
  dbinom = function(x, size, prob, log = FALSE) list("binom_pmf", list(x, size, prob), log),
  pbinom = function(q, size, prob, lower.tail = TRUE, log.p = FALSE)
    list(if (lower.tail) "binom_cdf" else "binom_sf", list(q, size, prob), log.p),
  qbinom = function(p, size, prob, lower.tail = TRUE, log.p = FALSE)
    if (lower.tail && !log.p) list("binom_quantile", list(p, size, prob), FALSE)
)

note_distribution <- function(name) {
  force(name)
  function(.code, .result, ...) {
    note_result(.code, .result)
    seen <- DISTRIBUTIONS[[name]](...)
    if (!is.null(seen)) note_call(.code, seen[[1]], seen[[2]], .result, log = seen[[3]])
  }
}

note_interval <- function(code, quantity, k, n, ends) {
  arguments <- list(k, n, attr(ends, "conf.level"))
  note_call(code, quantity, arguments, ends[1], "lower")
  note_call(code, quantity, arguments, ends[2], "upper")
}

note_binom_test <- function(.code, .test, ...) {
  note_result(.code, .test)
  quantity <- c(two.sided = "binom_test", less = "binom_test_less", greater = "binom_test_greater")
  arguments <- list(.test$statistic, .test$parameter, .test$null.value)
  note_call(.code, quantity[[.test$alternative]], arguments, as.double(.test$p.value))
  if (.test$alternative == "two.sided")
    note_interval(.code, "clopper_pearson", .test$statistic, .test$parameter, .test$conf.int)
}

note_prop_test <- function(.code, .test, ...) {
  note_result(.code, .test)
  counts <- (function(x, n = NULL, p, alternative, conf.level, correct = TRUE) if (!correct) c(x, n))(...)
  if (length(counts) == 2 && length(.test$estimate) == 1 && .test$alternative == "two.sided")
    note_interval(.code, "wilson", counts[1], round(counts[1] / .test$estimate), .test$conf.int)
}

watched_integrate <- function(f, lower, upper, ...) {
  f <- match.fun(f)
  if (!is.null(trace$integrand)) return(inner_integral(f, lower, upper, ...))
  outermost <- !trace$integrating
  if (outermost) {
    trace$integrating <- TRUE
    on.exit(trace$integrating <- FALSE)
  }
  result <- stats::integrate(f, lower, upper, ...)
  result$call <- sys.call()
  if (outermost && length(trace$step$values) < 10 * MOST_VISITS) {
    call <- sys.call()
    if (is.function(call[[1]])) call[[1]] <- quote(integrate)  # from do.call
    code <- spelt(call)
    add("values", vectors(result$value, code))
    trace$integrating <- FALSE
    spent <- as.list(trace$masks)
    list2env(trace$stand_ins, trace$masks)
    trace$integrand <- list()
    try(probe(code, result$value, f, lower, upper, ...), silent = TRUE)
    trace$integrand <- NULL
    list2env(spent, trace$masks)
  }
  result
}

# So many standard deviations from the means of the integrand's Beta distributions.
around_means <- function(sides) unlist(lapply(trace$integrand[seq_len(min(length(trace$integrand), 2))], function(s) {
  s[1] / sum(s) + sides * sqrt(prod(s) / (sum(s) + 1)) / sum(s) * min(s, 1)
}))

# One within an integrand that is being sampled. It must not miss the peak, as the lesson's own may.
inner_integral <- function(.f, .lower, .upper, ..., subdivisions, rel.tol, abs.tol, stop.on.error) {
  breaks <- around_means(c(-30, -8, -2, 2, 8, 30))
  ends <- c(.lower, sort(breaks[breaks > .lower & breaks < .upper]), .upper)
  integrand <- function(x) .f(x, ...)
  piece <- function(from, to) stats::integrate(integrand, from, to, rel.tol = 1e-9, abs.tol = 0, stop.on.error = FALSE)$value
  list(value = sum(mapply(piece, ends[-length(ends)], ends[-1])))
}

# Learn which Beta distributions the integrand uses, and sample it where their mass lies.
probe <- function(.code, .value, .f, .lower, .upper, ..., subdivisions, rel.tol = .Machine$double.eps^0.25,
                  abs.tol = rel.tol, stop.on.error, keep.xy, aux) {
  if (max(.lower, 0) >= min(.upper, 1)) return()
  .f((max(.lower, 0) + min(.upper, 1)) / 2, ...)
  shapes <- trace$integrand
  if (!length(shapes) %in% 1:2) return()
  # The outer points show up a factor such as (x > 0.2).
  edges <- unlist(lapply(shapes, function(s) c(s[1] / sum(s) / 1000, 1 - s[2] / sum(s) / 1000)))
  points <- c(around_means(c(-7, -0.6, 0.1, 0.5, 7)), edges)
  probes <- lapply(points[points > 0 & points < 1], function(x) numbers(c(x, .f(x, ...))))
  add("integrals", list(list(
    code = .code, limits = numbers(c(.lower, .upper)), value = .value,
    tolerances = numbers(c(abs.tol, rel.tol)), shapes = shapes, probes = probes
  )))
}
