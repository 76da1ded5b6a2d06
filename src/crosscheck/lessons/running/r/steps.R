# Runs a piece of a lesson's code statement by statement, and reports each as a Step.

LOADING <- c("library", "require", "suppressPackageStartupMessages", "suppressMessages", "suppressWarnings")
# Python has a worker of its own, so reticulate has nothing to do.
IDLE <- c("ggsave", "?", "help", "use_python", "use_virtualenv", "use_condaenv", "py_require")
SHORT_LESSON <- 30  # statements
WORTH_COMPILING <- c("for", "while", "repeat", "function", "replicate", "source")

trace <- new.env()

add <- function(part, items) trace$step[[part]] <- c(trace$step[[part]], items)

# Compiling our own code takes longer than a short lesson does, so R's compiler is off until it can pay.
evaluated <- function(statement, envir) {
  trace$statements <- sum(trace$statements, 1)
  if (!is.null(trace$jit) && (trace$statements > SHORT_LESSON || any(WORTH_COMPILING %in% all.names(statement)))) {
    compiler::enableJIT(trace$jit)
    trace$jit <- NULL
  }
  withVisible(eval(statement, envir))
}

start <- function(recorder, most_values) {
  trace$jit <- compiler::enableJIT(0)
  trace$recorder <- source(recorder, local = new.env())$value(NULL)
  trace$hooks <- .AutoloadEnv$.crosscheck
  trace$recorder$keep <- most_values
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
      result <- if (is_idle(statement)) withVisible(draw_saved(statement)) else evaluated(statement, globalenv())
      for (name in c(step$binds, step$changes))
        add("values", vectors(get0(name, globalenv(), inherits = FALSE), name))
      if (result$visible) show_value(result$value, spelt(statement))
    }))
    trace$lacking <- trace$lacking || !is.null(c(step$missing, step$optional))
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
  name %in% IDLE || (name %in% c("library", "require") && identical(as.character(statement)[-1], "reticulate"))
}

# Inline code or an annotation. Draws come back as their mean, standard deviation and number.
evaluate <- function(codes, annotation, draws, seconds) {
  seed <- random_state()
  # An annotation must not change what the lesson draws next.
  if (annotation && !is.null(seed)) on.exit(assign(".Random.seed", seed, envir = globalenv()))
  lapply(codes, function(code) {
    statement <- tryCatch(as.call(c(quote(`{`), parse(text = code))), error = function(e) NULL)
    if (is.null(statement)) return(list(error = "syntax error"))
    c(names_in(statement)[if (annotation) "reads" else TRUE], recording(statement, proc.time()[["elapsed"]] + seconds, function() {
      result <- evaluated(statement, if (annotation) new.env(parent = globalenv()) else globalenv())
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
