# Learns which Beta distributions an integrand uses, and samples it where their mass lies.

watched_integrate <- function(f, lower, upper, ...) {
  f <- match.fun(f)
  if (!is.null(trace$integrand)) return(inner_integral(f, lower, upper, ...))
  outermost <- !trace$integrating
  if (outermost) {
    # An integrand's calls are the integrator's choice, not the author's.
    sink <- trace$recorder$sink
    trace$recorder$flush()
    trace$recorder$sink <- NULL
    watching <- !is.null(.AutoloadEnv$.crosscheck)
    watch_calls(FALSE)
    trace$integrating <- TRUE
    on.exit({
      trace$integrating <- FALSE
      trace$integrand <- trace$recorder$sink <- NULL
      trace$recorder$flush()
      trace$recorder$sink <- sink
      watch_calls(watching)
    })
  }
  result <- stats::integrate(f, lower, upper, ...)
  result$call <- call <- sys.call()
  if (outermost && (trace$visits$integrate <- sum(trace$visits$integrate, 1)) <= MOST_VISITS) {
    if (is.function(call[[1]])) call[[1]] <- quote(integrate)  # from do.call
    code <- spelt(call)
    add("values", vectors(result$value, code))
    trace$integrand <- list()
    try(probe(code, result$value, f, lower, upper, ...), silent = TRUE)
  }
  result
}

# Takes a line from the recorder.
note_shapes <- function(line) {
  shapes <- regmatches(line, regexec('stats::[dpq]beta".*"shape1":\\[?([^],}]+).*"shape2":\\[?([^],}]+)', line))[[1]]
  if (length(shapes)) trace$integrand <- unique(c(trace$integrand, list(numbers(shapes[-1]))))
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
  trace$recorder$flush()
  watch_calls(TRUE)
  trace$recorder$sink <- note_shapes
  .f((max(.lower, 0) + min(.upper, 1)) / 2, ...)
  trace$recorder$sink <- NULL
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
