# Runs a piece of a lesson's code statement by statement, and reports each as a Step.

MOST_OUTPUT <- 1e6
SEEDED <- 1
UNSEEDED <- 2
CLOCKS <- c("Sys.time", "Sys.Date", "date", "proc.time", "system.time", "Sys.getpid", "sessionInfo", "gc", "microbenchmark")
LOADING <- c("library", "require", "suppressPackageStartupMessages", "suppressMessages", "suppressWarnings")
# Python has a worker of its own, so reticulate has nothing to do.
IDLE <- c("ggsave", "?", "help", "use_python", "use_virtualenv", "use_condaenv", "py_require")

trace <- new.env()

add <- function(part, items) trace$step[[part]] <- c(trace$step[[part]], items)

start <- function(recorder, most_values) {
  trace$libraries <- .libPaths()
  trace$recorder <- source(recorder, local = new.env())$value(NULL)
  trace$recorder$whole <- most_values
  trace$recorder$locating <- FALSE
  trace$stand_ins <- stand_ins()
  trace$masks <- attach(trace$stand_ins, name = "crosscheck", warn.conflicts = FALSE)
  trace$seeded <- trace$running <- trace$lacking <- FALSE
  options(device = nowhere, browser = nothing, pager = nothing, width = 80, knitr.graphics.error = FALSE)
  TRUE
}

# The steps, or the message of a syntax error. A chunk goes on after what a missing package causes, or if it may fail.
run <- function(code, may_fail, seconds) {
  statements <- tryCatch(parse(text = code, keep.source = TRUE), error = conditionMessage)
  if (is.character(statements)) return(sub("^<text>:[0-9:]+ ", "", strsplit(statements, "\n")[[1]][1]))
  deadline <- proc.time()[["elapsed"]] + seconds
  steps <- list()
  stopped <- FALSE
  for (i in seq_along(statements)) {
    statement <- statements[[i]]
    step <- c(names_in(statement), line = attr(statements, "srcref")[[i]][1] - 1)
    step <- c(step, if (stopped) list(error = "not reached") else recording(statement, deadline, function() {
      result <- withVisible(if (is_idle(statement)) invisible() else eval(statement, globalenv()))
      for (name in c(step$binds, step$changes))
        add("values", vectors(get0(name, globalenv(), inherits = FALSE), name))
      if (result$visible) show_value(result$value, spelt(statement))
    }))
    trace$lacking <- trace$lacking || !is.null(step$missing)
    if (!is.null(step$error) && (!may_fail || isTRUE(step$timed_out)) && !called(statement) %in% LOADING) {
      trace$seeded <- FALSE  # it may have left out some draws
      for_want <- !is.null(step$missing) || (trace$lacking && grepl("could not find function", step$error))
      stopped <- stopped || !for_want
    }
    steps[[i]] <- step
  }
  steps
}

is_idle <- function(statement) {
  name <- called(statement)
  name %in% IDLE || (name == "library" && identical(as.character(statement)[-1], "reticulate"))
}

show_value <- function(value, label) {
  if (inherits(value, c("gg", "trellis", "htmlwidget", "knit_image_paths"))) return()
  add("values", vectors(value, label))
  # From the global environment, so that the lesson's own print methods are found.
  printer <- if (!is.null(trace$printer)) trace$printer else if (isS4(value)) methods::show else print
  shown <- withVisible(eval(quote(.printer(x)), list(.printer = printer, x = value), globalenv()))
  if (shown$visible && inherits(shown$value, "knit_asis")) cat(shown$value, "\n")
  if (inherits(value, "knitr_kable") || inherits(shown$value, "knit_asis")) trace$step$markup <- TRUE
}

# Inline code or an annotation. Draws come back as their mean, standard deviation and number.
evaluate <- function(codes, annotation, draws, seconds) {
  seed <- globalenv()$.Random.seed
  # An annotation must not change what the lesson draws next.
  if (annotation && !is.null(seed)) on.exit(assign(".Random.seed", seed, envir = globalenv()))
  lapply(codes, function(code) {
    statement <- tryCatch(as.call(c(quote(`{`), parse(text = code))), error = function(e) NULL)
    if (is.null(statement)) return(list(error = "syntax error"))
    c(names_in(statement)[if (annotation) "reads" else TRUE], recording(statement, proc.time()[["elapsed"]] + seconds, function() {
      result <- withVisible(eval(statement, if (annotation) new.env(parent = globalenv()) else globalenv()))
      value <- result$value
      if (annotation) {
        x <- as.double(unlist(value))
        trace$step$result <- numbers(if (draws) c(mean(x), stats::sd(x), length(x)) else utils::head(x, 1000))
      } else if (result$visible && length(value) && (is.atomic(value) || is.list(value))) {
        add("values", vectors(value, code))
        cat(if (is.null(trace$inline)) format(value) else trace$inline(value), "\n")
      }
    }))
  })
}

# Call `action`, and return what it printed, computed and drew, and how it failed.
recording <- function(statement, deadline, action) {
  trace$step <- list(values = list(), rounded = numeric(), integrals = list())
  trace$visits <- list()
  trace$integrating <- FALSE
  list2env(trace$stand_ins, trace$masks)
  seed <- globalenv()$.Random.seed
  if (is.null(seed)) trace$seeded <- FALSE
  messages <- calls <- character()
  aside <- function(restart) function(condition) {
    if (length(messages) < 100) messages <<- c(messages, conditionMessage(condition))
    tryInvokeRestart(restart)
  }
  path <- file.path(tempdir(check = TRUE), "crosscheck-output")
  output <- file(path, "wb")
  sinks <- sink.number()
  sink(output)
  trace$running <- TRUE
  trace$recorder$sink <- function(line) calls[[length(calls) + 1]] <<- line
  failure <- tryCatch(error = identity, finally = setTimeLimit(), {
    setTimeLimit(elapsed = max(deadline - proc.time()[["elapsed"]], 0.01))
    withCallingHandlers(action(), message = aside("muffleMessage"), warning = aside("muffleWarning"))
    NULL
  })
  trace$recorder$flush()
  trace$recorder$sink <- NULL
  trace$running <- FALSE
  if (!is.null(failure)) {
    trace$step$error <- paste("Error:", paste(conditionMessage(failure), collapse = " "))
    trace$step$timed_out <- proc.time()[["elapsed"]] >= deadline
    if (inherits(failure, "packageNotFoundError")) trace$step$missing <- as.character(failure$package)[1]
  }
  while (sink.number() > sinks) sink()
  try(close(output), silent = TRUE)
  printed <- if (file.exists(path)) readBin(path, "raw", min(file.size(path), MOST_OUTPUT)) else raw()

  drew <- !identical(seed, globalenv()$.Random.seed) && !called(statement) %in% c(LOADING, "load", "rm")
  trace$step$clears <- called(statement) == "rm" && !length(ls(globalenv()))
  trust <- if (!drew) 0 else if (trace$seeded) SEEDED else UNSEEDED
  if (any(CLOCKS %in% setdiff(all.names(statement), all.vars(statement)))) trust <- UNSEEDED
  trace$step$rounded <- numbers(trace$step$rounded)
  c(trace$step, list(
    output = rawToChar(printed[printed != 0]), cut_short = length(printed) >= MOST_OUTPUT,
    messages = paste(messages, collapse = "\n"), calls = I(calls), trust = trust
  ))
}
