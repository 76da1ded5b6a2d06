# The unrounded numbers inside an R value, and the names that a statement reads and writes.

MOST_ELEMENTS <- 200  # anything longer is data or a grid, not a result
MOST_PARTS <- 60
# The parts of a fitted model that only repeat its data or hold its working.
WORKING <- c("qr", "model", "data", "effects", "weights", "prior.weights", "control", "R", "assign")

numbers <- function(x) I(as.double(unclass(x)))

# A list of list(label, numbers).
vectors <- function(value, label) {
  found <- list()
  visits <- 0
  walk <- function(x, label, depth) {
    visits <<- visits + 1
    if (length(found) >= MOST_PARTS || visits > 20 * MOST_PARTS || inherits(x, c("factor", "gg"))) return()
    if (typeof(x) %in% c("double", "integer")) {
      size <- length(unclass(x))
      if (size > 0 && size <= MOST_ELEMENTS) found[[length(found) + 1]] <<- list(label, numbers(x))
    } else if (typeof(x) == "list" && depth > 0) {
      x <- unclass(x)
      for (i in seq_len(min(length(x), MOST_PARTS))) {
        name <- if (is.null(names(x)) || is.na(names(x)[i])) "" else names(x)[i]
        part <- if (nzchar(name)) paste0(label, "$", name) else paste0(label, "[[", i, "]]")
        if (!name %in% WORKING) walk(x[[i]], part, depth - 1)
      }
    }
  }
  try(walk(value, substr(label, 1, 80), 3), silent = TRUE)
  found
}

spelt <- function(code) paste(trimws(deparse(code, width.cutoff = 500L, nlines = 20L)), collapse = " ")

called <- function(code) {
  if (!is.call(code)) return("")
  head <- code[[1]]
  if (is.call(head) && identical(head[[1]], quote(`::`))) head <- head[[3]]
  if (is.name(head)) as.character(head) else ""
}

ASSIGNING <- c("<-", "=", "<<-", "%<>%")

# The `reads`, `binds`, `changes` and `defines_function` of a Step.
names_in <- function(statement) {
  binds <- changes <- character()
  walk <- function(code, certain) {
    if (is.name(code)) return(if (!as.character(code) %in% binds) as.character(code))
    if (!is.call(code)) return(character())
    name <- called(code)
    parts <- as.list(code)
    if (name == "function") return(setdiff(all.names(code[[3]]), c(names(code[[2]]), locals(code[[3]]))))
    if (name %in% c("$", "@")) parts <- parts[2]
    if (name %in% c(ASSIGNING, "for") && length(parts) > 2) {
      target <- code[[2]]
      whole <- !is.call(target) && name != "%<>%"
      while (is.call(target) && length(target) > 1) target <- target[[2]]
      target <- as.character(target)[1]
      # The value is read before the name is set, and a loop's body after.
      first <- walk(code[[3]], certain)
      if (whole && certain) binds <<- c(binds, target) else changes <<- c(changes, target)
      return(c(first, unlist(lapply(parts[-c(if (whole) 2, 3)], walk, certain))))
    }
    unlist(lapply(parts, walk, certain && name != "if"))
  }
  reads <- tryCatch(walk(statement, TRUE), error = function(e) all.names(statement))
  list(
    reads = I(unique(as.character(reads))), binds = I(unique(binds)), changes = I(unique(changes)),
    defines_function = called(statement) %in% ASSIGNING && called(statement[[3]]) == "function"
  )
}

locals <- function(code) {
  if (!is.call(code)) return(character())
  own <- if (called(code) %in% c("<-", "=", "for") && is.name(code[[2]])) as.character(code[[2]])
  c(own, unlist(lapply(as.list(code), locals)))
}
