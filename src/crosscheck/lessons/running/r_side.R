# Runs a lesson's R code statement by statement, and reports each as a Step.

MOST_OUTPUT <- 1e6
SEEDED <- 1
UNSEEDED <- 2
LOADING <- c("library", "require", "suppressPackageStartupMessages", "suppressMessages", "suppressWarnings")
# Python has a worker of its own, so reticulate has nothing to do.
IDLE <- c("ggsave", "?", "help", "use_python", "use_virtualenv", "use_condaenv", "py_require")

start <- function(parameters) {
  trace$stand_ins <- stand_ins()
  trace$masks <- attach(trace$stand_ins, name = "crosscheck", warn.conflicts = FALSE)
  trace$seeded <- FALSE
  options(device = function(...) grDevices::pdf(NULL), browser = nothing, pager = nothing, width = 80)
  if (length(parameters)) assign("params", parameters, envir = globalenv())
}

# A parameter written as `!r CODE`. If that fails, so will the chunks that compute with the message.
parameter <- function(code) tryCatch(eval(parse(text = code), globalenv()), error = conditionMessage)

# The steps, or the message of a syntax error. A chunk goes on after a missing package, or if it may fail.
run <- function(code, may_fail) {
  statements <- tryCatch(parse(text = code, keep.source = TRUE), error = conditionMessage)
  if (is.character(statements)) return(sub("^<text>:[0-9:]+ ", "", strsplit(statements, "\n")[[1]][1]))
  steps <- list()
  stopped <- FALSE
  for (i in seq_along(statements)) {
    statement <- statements[[i]]
    step <- c(names_in(statement), line = attr(statements, "srcref")[[i]][1] - 1)
    step <- c(step, if (stopped) list(error = "not reached") else recording(statement, function() {
      result <- withVisible(run_statement(statement))
      for (name in c(step$binds, step$changes))
        add("values", vectors(get0(name, globalenv(), inherits = FALSE), name))
      if (result$visible) show_value(result$value, spelt(statement))
    }))
    stopped <- stopped || (!is.null(step$error) && !may_fail && !called(statement) %in% LOADING)
    steps[[i]] <- step
  }
  steps
}

run_statement <- function(statement) {
  if (called(statement) %in% IDLE || grepl("^library\\(\"?reticulate\"?\\)$", spelt(statement))) return(invisible())
  if (grepl("^(library|require)\\(\"?knitr\"?\\)$", spelt(statement)) && !installed("knitr"))
    return(invisible(list2env(KNITR, trace$masks)))
  eval(statement, globalenv())
}

show_value <- function(value, label) {
  if (inherits(value, c("gg", "trellis", "htmlwidget"))) return()
  add("values", vectors(value, label))
  # From the global environment, so that the lesson's own print methods are found.
  eval(if (isS4(value)) quote(methods::show(x)) else quote(base::print(x)), list(x = value), globalenv())
}

# Inline code or an annotation. Draws come back as their mean, standard deviation and number.
evaluate <- function(codes, annotation, draws) {
  seed <- globalenv()$.Random.seed
  # An annotation must not change what the lesson draws next.
  if (annotation && !is.null(seed)) on.exit(assign(".Random.seed", seed, envir = globalenv()))
  lapply(codes, function(code) {
    statement <- tryCatch(as.call(c(quote(`{`), parse(text = code))), error = function(e) NULL)
    if (is.null(statement)) return(list(error = "syntax error"))
    c(names_in(statement)[if (annotation) "reads" else TRUE], recording(statement, function() {
      value <- eval(statement, if (annotation) new.env(parent = globalenv()) else globalenv())
      if (is.atomic(value) || annotation) {
        x <- if (annotation || is.numeric(value)) as.double(unlist(value))
        trace$step$result <- numbers(if (draws) c(mean(x), sd(x), length(x)) else x[seq_len(min(length(x), 1000))])
      }
      if (!annotation && is.atomic(value)) {
        add("values", vectors(value, code))
        cat(format(value), "\n")
      }
    }))
  })
}

# Call `action`, and return what it printed, computed and drew, and how it failed.
recording <- function(statement, action) {
  begin_trace()
  list2env(trace$stand_ins, trace$masks)
  seed <- globalenv()$.Random.seed
  messages <- character()
  aside <- function(restart) function(condition) {
    if (length(messages) < 100) messages <<- c(messages, conditionMessage(condition))
    tryInvokeRestart(restart)
  }
  path <- tempfile()
  output <- file(path, "wb")
  sinks <- sink.number()
  sink(output)
  tryCatch(
    withCallingHandlers(action(), message = aside("muffleMessage"), warning = aside("muffleWarning")),
    error = function(e) {
      trace$step$error <- text(paste("Error:", conditionMessage(e)))
      if (inherits(e, "packageNotFoundError")) trace$step$missing <- as.character(e$package)[1]
    }
  )
  while (sink.number() > sinks) sink()
  try(close(output), silent = TRUE)
  printed <- readBin(path, "raw", min(file.size(path), MOST_OUTPUT))
  trace$step$cut_short <- length(printed) >= MOST_OUTPUT
  unlink(path)

  drew <- !identical(seed, globalenv()$.Random.seed) && !called(statement) %in% LOADING
  trust <- if (!drew) 0 else if (trace$seeded) SEEDED else UNSEEDED
  if (any(CLOCKS %in% setdiff(all.names(statement), all.vars(statement)))) trust <- UNSEEDED
  trace$step$rounded <- numbers(trace$step$rounded)
  c(trace$step, list(output = text(rawToChar(printed[printed != 0])), messages = text(messages), trust = trust))
}

text <- function(pieces) iconv(paste(pieces, collapse = "\n"), "UTF-8", "UTF-8", sub = "?")
