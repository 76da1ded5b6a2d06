# Notes what one statement prints, computes and draws.

MOST_OUTPUT <- 1e6
# A statement that has gone on for both is a simulation, which watching would make several times as slow.
LOOP_CALLS <- 60
LOOP_SECONDS <- 0.1
SEEDED <- 1
UNSEEDED <- 2
CLOCKS <- c("Sys.time", "Sys.Date", "date", "proc.time", "system.time", "Sys.getpid", "sessionInfo", "gc", "microbenchmark")

# Even a paused recorder costs more than a call of pnorm(); with its hooks taken away it costs next to nothing.
watch_calls <- function(on) assign(".crosscheck", if (on) trace$hooks, envir = .AutoloadEnv)

random_state <- function() globalenv()$.Random.seed

# Call `action`, and return what it printed, computed and drew, and how it failed.
recording <- function(statement, deadline, action) {
  trace$step <- list(values = list(), rounded = numeric(), integrals = list())
  trace$visits <- list()
  trace$integrating <- FALSE
  list2env(trace$stand_ins, trace$masks)
  trace$seed <- random_state()
  if (is.null(trace$seed)) trace$seeded <- FALSE
  messages <- calls <- character()
  aside <- function(restart) function(condition) {
    if (length(messages) < 100) messages <<- c(messages, conditionMessage(condition))
    tryInvokeRestart(restart)
  }
  printed <- capturing()
  trace$running <- TRUE
  began <- proc.time()[["elapsed"]]
  trace$recorder$sink <- function(line) {
    calls[[length(calls) + 1]] <<- line
    if (length(calls) >= LOOP_CALLS && proc.time()[["elapsed"]] > began + LOOP_SECONDS) watch_calls(FALSE)
  }
  failure <- tryCatch(error = identity, finally = setTimeLimit(), {
    setTimeLimit(elapsed = max(deadline - proc.time()[["elapsed"]], 0.01))
    withCallingHandlers(action(), message = aside("muffleMessage"), warning = aside("muffleWarning"))
    NULL
  })
  trace$recorder$flush()
  trace$recorder$sink <- NULL
  watch_calls(TRUE)
  trace$running <- FALSE
  if (!is.null(failure)) {
    trace$step$error <- paste("Error:", paste(conditionMessage(failure), collapse = " "))
    trace$step$timed_out <- proc.time()[["elapsed"]] >= deadline
    if (inherits(failure, "packageNotFoundError")) trace$step$missing <- as.character(failure$package)[1]
  }
  # A package is optional only if the statement asks whether it is there, and then neither installs it nor fails.
  if (!is.null(trace$step$optional) && (called(statement) %in% LOADING || isTRUE(trace$step$skipped) || !is.null(failure)))
    trace$step[c("missing", "optional")] <- list(trace$step$optional, "")
  printed <- printed()

  drew <- !identical(trace$seed, random_state()) && !called(statement) %in% c(LOADING, "load", "rm")
  trace$step$clears <- called(statement) == "rm" && !length(ls(globalenv()))
  trust <- if (!drew) 0 else if (trace$seeded) SEEDED else UNSEEDED
  if (any(CLOCKS %in% setdiff(all.names(statement), all.vars(statement)))) trust <- UNSEEDED
  trace$step$rounded <- numbers(trace$step$rounded)
  c(trace$step, list(
    output = rawToChar(printed[printed != 0]), cut_short = length(printed) >= MOST_OUTPUT,
    messages = paste(messages, collapse = "\n"), calls = I(calls), trust = trust
  ))
}

# Starts to capture the output, and gives a function that ends this and returns the bytes.
# While the lesson has a sink of its own on top, ours stays in place.
capturing <- function() {
  if (!sink.number() || is.null(trace$output)) {
    trace$output_path <- file.path(tempdir(check = TRUE), "crosscheck-output")
    sink(trace$output <- file(trace$output_path, "wb"))
  }
  before <- file.size(trace$output_path)
  function() {
    try(flush(trace$output), silent = TRUE)
    if (sink.number() <= 1) {
      if (sink.number()) sink()
      try(close(trace$output), silent = TRUE)
      trace$output <- NULL
    }
    size <- min(file.size(trace$output_path), before + MOST_OUTPUT)
    if (is.na(size) || size <= before) raw() else readBin(trace$output_path, "raw", size)[(before + 1):size]
  }
}
