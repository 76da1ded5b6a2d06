# Runs users' functions on batches of arguments. A message is a serialized list: an action's name, then
# its arguments. The last expression here is the function that answers messages.

MOST_VALUES <- 5e6
MOST_DEPTH <- 50

sourced <- character()
script_folder <- "."

# Stands in for source(), to learn which files a snapshot depends on.
noting_source <- function(file, local = FALSE, ...) {
  if (isTRUE(local)) local <- parent.frame()
  if (!missing(file) && is.character(file)) {
    beside <- file.path(script_folder, file)
    if (!file.exists(file) && file.exists(beside)) file <- beside
    if (file.exists(file)) sourced <<- union(sourced, normalizePath(file))
  }
  base::source(file, local = local, ...)
}
attach(list(source = noting_source), name = "crosscheck", warn.conflicts = FALSE)
first_search <- search()
first_options <- options()

# Each file runs in an empty global environment, as it would in a new session.
start_afresh <- function() {
  for (name in setdiff(search(), first_search)) detach(name, character.only = TRUE, force = TRUE)
  rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
  options(first_options)
  RNGkind("default", "default", "default")
  sourced <<- character()
}

load <- function(name, package, code, folder, directory) {
  warned <- character()
  tryCatch(withCallingHandlers({
    start_afresh()
    setwd(directory)
    script_folder <<- folder
    if (!is.null(package)) {
      target <- getExportedValue(loadNamespace(package), name)
    } else {
      if (!is.null(code)) {
        for (step in parse(text = code, keep.source = FALSE, encoding = "UTF-8")) eval(step, globalenv())
      }
      # A file that lacks the function must not be answered by base R's function of that name.
      target <- get0(name, globalenv(), mode = "function", inherits = is.null(code))
    }
    if (!is.function(target)) return(list("absent", warned, ""))
    c(list("loaded", warned), parameters(name, target), list(code_near(name, target)))
  }, warning = function(w) warned <<- union(warned, text_of(w))),
  error = function(e) list("error", warned, text_of(e)))
}

# Stops after about a second, so that the caller's time limit holds for one call rather than for a batch.
run <- function(name, package, then, tags, fields, batch) {
  # Arguments are passed as variables, since functions such as t.test deparse theirs.
  variables <- ifelse(nzchar(tags), tags, paste0(".argument", seq_along(tags)))
  formulas <- variables[vapply(batch[[1L]], inherits, NA, "formula_text")]
  symbols <- structure(lapply(variables, as.name), names = tags)
  # R picks a method by the first argument, so t.test(data = d, formula = f) would miss the one for formulas.
  if (all(nzchar(tags))) symbols <- symbols[order(!variables %in% formulas)]
  request <- as.call(c(qualified(c(package, name)), symbols))
  if (!is.null(then)) request <- as.call(list(qualified(then), request))
  answers <- vector("list", length(batch))
  done <- 0L
  warned <- NULL
  note <- function(w) {
    if (length(warned) < 10L) warned <<- union(warned, text_of(w))
    if (getOption("warn") < 2) tryInvokeRestart("muffleWarning")
  }
  deadline <- proc.time()[[3L]] + 1
  more <- function() done < length(batch) && (done == 0L || proc.time()[[3L]] < deadline)
  finish <- function(value, error = NULL) {
    done <<- done + 1L
    answers[[done]] <<- list(value, error, warned)
    warned <<- NULL
  }
  # Handlers are set up once for each error rather than once for each call.
  while (more()) tryCatch(
    withCallingHandlers(
      while (more()) {
        arguments <- batch[[done + 1L]]
        names(arguments) <- variables
        if (length(formulas)) arguments <- with_formulas(arguments, formulas)
        value <- eval(request, arguments, globalenv())
        finish(if (is.null(fields)) plain(value) else lapply(fields, pick, value))
      },
      warning = note
    ),
    error = function(e) finish(NULL, text_of(e))
  )
  list(answers[seq_len(done)], enc2utf8(sourced))
}

# A function's name, with or without its package's before it.
qualified <- function(parts) {
  if (length(parts) == 1L) as.name(parts) else call("::", as.name(parts[[1L]]), as.name(parts[[2L]]))
}

# A formula sees the other arguments, as it would see the variables of whoever typed it.
with_formulas <- function(arguments, formulas) {
  frame <- list2env(arguments, parent = globalenv())
  for (name in formulas) {
    parsed <- str2lang(unclass(frame[[name]]))
    if (!is.call(parsed) || !identical(parsed[[1L]], quote(`~`))) stop("not a formula: ", frame[[name]])
    frame[[name]] <- eval(parsed, frame)
  }
  frame
}

recorder <- NULL
call_lines <- character()

# What the recorder has written since it was last asked.
recorded <- function(file) {
  if (is.null(recorder)) {
    recorder <<- base::source(file, local = new.env())$value(function(line) call_lines <<- c(call_lines, line))
    recorder$locating <- FALSE
  }
  recorder$flush()
  on.exit(call_lines <<- character())
  enc2utf8(call_lines)
}

text_of <- function(condition) enc2utf8(paste(conditionMessage(condition), collapse = "\n"))

opaque <- function(...) structure(list(), opaque = enc2utf8(paste0(...)))

# Names must match in full: `$` would settle for a longer one.
pick <- function(path, value) {
  for (step in path) {
    known <- if (isS4(value)) methods::slotNames(value) else names(value)
    if (!step %in% known) {
      return(opaque("no field '", step, "' (R's result has: ", paste(known, collapse = ", "), ")"))
    }
    value <- if (isS4(value)) methods::slot(value, step) else value[[step]]
  }
  plain(value)
}

# Vectors and lists with only the attributes that wire/decoding.py reads.
plain <- function(x, depth = 0L) {
  if (is.null(x)) return(NULL)
  type <- typeof(x)
  if (type == "double" && is.null(attributes(x)) && length(x) <= MOST_VALUES) return(x)
  if (inherits(x, c("Date", "POSIXt", "difftime"))) return(plain_time(x))
  # The numbers inside these classes are not the values that they stand for.
  coded <- is.object(x) && (isS4(x) || inherits(x, "integer64"))
  if (coded || !any(type == c("double", "integer", "logical", "character", "list"))) {
    return(opaque("an R ", class(x)[[1L]]))
  }
  bare <- unclass(x)
  if (length(bare) > MOST_VALUES) return(opaque("over 5,000,000 values"))
  if (depth > MOST_DEPTH) return(opaque("a list nested more than 50 deep"))
  shape <- attr(x, "dim", exact = TRUE)
  labels <- names(bare)
  attributes(bare) <- NULL
  if (type == "list") {
    if (length(shape) > 1L) return(opaque("an R matrix of lists"))
    bare <- lapply(bare, plain, depth + 1L)
    if (is.data.frame(x)) {
      rows <- attr(x, "row.names")
      attr(bare, "rows") <- length(rows)
      if (is.character(rows)) attr(bare, "labels") <- utf8(rows)
    }
  } else if (is.factor(x)) {
    bare <- structure(utf8(levels(x))[bare], choices = utf8(levels(x)), ordered = if (is.ordered(x)) TRUE)
  } else if (type == "character") {
    bare <- enc2utf8(bare)
  }
  if (length(shape) > 1L) {
    dim(bare) <- unname(shape)
    if (!is.null(dimnames(x))) dimnames(bare) <- lapply(unname(dimnames(x)), utf8)
  } else if (!is.null(labels)) {
    names(bare) <- utf8(labels)
  }
  bare
}

plain_time <- function(x) {
  if (inherits(x, "POSIXlt")) x <- as.POSIXct(x)
  kind <- if (inherits(x, "Date")) "date" else if (inherits(x, "POSIXct")) "instant" else "duration"
  structure(plain(unclass(x) + 0), time = c(kind, if (kind == "duration") units(x) else NA))
}

utf8 <- function(labels) if (!is.null(labels)) enc2utf8(as.character(labels))

function(message) {
  request <- unserialize(message)
  action <- switch(request[[1L]], load = load, run = run, recorded = recorded)
  # rpy2 can copy an integer vector in one piece, but not a raw one. The NULL pads what that cuts off.
  reply <- serialize(list(do.call(action, request[-1L]), NULL), NULL, xdr = FALSE, version = 2L)
  readBin(reply, "integer", n = length(reply) %/% 4L)
}
