# The pipes to crosscheck. They are opened for each message, since a lesson may close all connections.

# Answers commands until told to resume.
serve <- function() repeat {
  commands <- file(pipes[[1]], "r", raw = TRUE)
  line <- readLines(commands, 1, encoding = "UTF-8")
  close(commands)
  if (!length(line)) quit("no")
  if (line == "resume()") return(invisible())
  send(eval(str2lang(line), environment(serve)))
}

send <- function(value) {
  line <- json(value)
  replies <- file(pipes[[2]], "wb", raw = TRUE)
  on.exit(close(replies))
  writeLines(line, replies, useBytes = TRUE)
}

# Lists become objects or arrays. A vector is a scalar, unless it is wrapped in I().
json <- function(x) {
  if (is.list(x)) {
    items <- vapply(x, json, "", USE.NAMES = FALSE)
    if (is.null(names(x)) || !length(x)) return(paste0("[", paste(items, collapse = ","), "]"))
    return(paste0("{", paste0('"', names(x), '":', items, collapse = ","), "}"))
  }
  several <- inherits(x, "AsIs")
  x <- unclass(x)
  items <- if (is.character(x)) json_strings(x) else if (is.logical(x)) c("false", "true")[x + 1] else json_numbers(x)
  if (several) paste0("[", paste(items, collapse = ","), "]") else items[[1]]
}

json_numbers <- function(x) {
  items <- sprintf("%.17g", x)
  if (all(is.finite(x))) return(items)
  replace(sub("Inf", "Infinity", items, fixed = TRUE), is.na(x), "NaN")
}

# Other control characters pass as they are; the reader allows them.
json_strings <- function(x) {
  x <- gsub('(["\\\\])', "\\\\\\1", enc2utf8(x), useBytes = TRUE)
  paste0('"', gsub("\n", "\\n", x, fixed = TRUE, useBytes = TRUE), '"', recycle0 = TRUE)
}
