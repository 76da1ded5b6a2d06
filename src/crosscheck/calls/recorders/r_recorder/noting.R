# Turns the calls that the rewritten functions report into lines.

MOST_SITES <- 2000  # of one function; do.call() writes values into the call, so each may look new
LIBRARY <- sprintf('"language":"r","library":"R %s.%s"', R.version$major, R.version$minor)

recorder <- new.env(parent = emptyenv())
recorder$keep <- KEEP
recorder$locating <- TRUE  # whether to look for a call's file and line
recorder$statements <- 0  # of the script, that have been run
tables <- new.env(parent = emptyenv())  # by function: its sites
hooks <- new.env(parent = emptyenv())  # what the rewritten functions need, and under each one's name its latest site
stats <- NULL
gethash <- NULL

table_of <- function(name) {
  if (is.null(tables[[name]])) tables[[name]] <- utils::hashtab()
  tables[[name]]
}

find_site <- function(name, key) {
  table <- table_of(name)
  if (utils::numhash(table) >= MOST_SITES || utils::object.size(key[-1]) > 10000) key <- "others"
  site <- gethash(table, key)
  if (is.null(site)) utils::sethash(table, key, site <- new_site(name, key))
  site
}

# A call of a d, p or q function, unless the function has found by itself that it may be passed over.
note_values <- function(.name, .site, .value, ...) {
  if (!is.null(.site) && .site$left > 0 && within_bounds(.site, list(.value, ...))) {
    .site$left <- .site$left - 1
    .site$passed_over <- .site$passed_over + length(.value) - 1
    return()
  }
  if (is.null(recorder$sink) || !length(.value)) return()
  call <- sys.call(-1L)
  # The library's own call names the function; in integrate(dnorm, ...) it is the user's.
  if (identical(topenv(parent.frame(2L), NULL), stats) && identical(call[[1]], as.name(.name))) return()
  site <- hooks[[.name]] <- if (is.null(.site)) find_site(.name, call) else .site
  columns <- lapply(list(value = .value, ...), unclass)
  size <- length(columns$value)
  offer(site, sys.parent(), columns, size, function(rows) {
    columns <- columns[lengths(columns) > 0]
    picks <- pick_rows(columns, size, rows)
    columns <- lapply(columns, function(x) as.vector(if (length(x) == 1) x else x[(picks - 1) %% length(x) + 1]))
    list(arguments = columns[-1], result = columns[1], size = length(picks))
  })
}

# `given` holds the arguments as they were on entry. Only those that the function always uses are read.
note_test <- function(name, given, result) {
  if (is.null(recorder$sink) || is.null(result)) return()
  n <- sys.parent()
  frame <- parent.frame()
  caller <- parent.frame(2L)
  if (identical(topenv(caller, NULL), stats)) {
    if (!all(c(".Generic", "formula") %in% names(caller))) return()
    n <- sys.parents()[[n]]  # a formula method hands the user's call on
  }
  key <- list(name, sys.call(n), if (is.list(result)) unclass(result)[c("method", "alternative")])
  site <- find_site(name, key)
  described <- function() {
    if (!is.null(MODELS[[name]])) return(MODELS[[name]](frame, result))
    list(lapply(mget(names(given), given), plain), test_result(result))
  }
  guarded(site, if (length(parts <- described())) {
    columns <- lapply(c(parts[[2]], parts[[1]]), function(x) if (is.list(x)) x[[length(x)]] else x)
    offer(site, n, columns, 1, function(rows) list(arguments = parts[[1]], result = parts[[2]], size = 1))
  })
}

offer <- function(site, n, columns, size, describe) {
  force(n)
  span <- spans(columns)
  if (site$left > 0 && !is_new(site, span)) {
    site$left <- site$left - 1
    site$passed_over <- site$passed_over + size - 1
    return()
  }
  guarded(site, {
    if (!identical(recorder$pid, Sys.getpid())) after_fork()
    rows <- count_kept(site, span, size, sum(lengths(columns)))
    # Calls that are spelt alike share a site, though they may stand in different places.
    origin <- origin_of(n)
    if (!identical(site$origin, origin)) {
      if (site$passed_over) write_line(site, list())
      site$heading <- json_members(tryCatch(place(n, site$name), error = function(error) NULL))
      site$origin <- origin
    }
    record <- describe(rows)
    site$passed_over <- site$passed_over + size - record$size
    write_line(site, record)
  })
}

# No fault or warning of ours may reach the program, and nothing that we call is recorded.
guarded <- function(site, work) {
  sink <- recorder$sink
  if (is.null(sink)) sink <- recorder$writing
  before <- list(sink = recorder$sink, writing = recorder$writing)
  compiling <- compiler::enableJIT(0)  # compiling code that runs so seldom would cost more than it saves
  on.exit({
    list2env(before, recorder)
    compiler::enableJIT(compiling)
  })
  recorder$sink <- NULL
  recorder$writing <- sink
  suppressWarnings(tryCatch(work, error = function(error) {
    if (grepl("reached .* time limit", conditionMessage(error))) stop(error)
    try(write_line(site, list(problem = conditionMessage(error), size = 1)), silent = TRUE)
  }))
}

write_line <- function(site, record) {
  record$passed_over <- site$passed_over
  site$passed_over <- 0
  members <- c(LIBRARY, sprintf('"function":"stats::%s"', sub("[.]default$", "", site$name)), site$heading)
  recorder$writing(paste0("{", paste(c(members[nzchar(members)], json_members(record)), collapse = ","), "}"))
}

each_site <- function(visit) for (table in as.list(tables)) utils::maphash(table, function(key, site) visit(site))

# The parent reports the calls that it has passed over.
after_fork <- function() {
  if (!is.null(recorder$pid)) each_site(function(site) assign("passed_over", 0, settle(site)))
  recorder$pid <- Sys.getpid()
}

# Reports the calls passed over since the last that was kept, and starts sampling afresh.
recorder$flush <- function() {
  if (!is.null(recorder$sink) && identical(recorder$pid, Sys.getpid())) {
    each_site(function(site) if (settle(site)$passed_over) guarded(site, write_line(site, list())))
  }
  for (name in names(tables)) hooks[[name]] <- NULL
  rm(list = names(tables), envir = tables)
}
