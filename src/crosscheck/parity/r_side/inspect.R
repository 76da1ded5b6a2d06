# Reads a function without running it: which arguments it takes, and which code it reaches.

MOST_FUNCTIONS <- 40L
CLASSES <- c("default", "formula", "data.frame", "matrix", "factor", "numeric", "Date")

# Its argument names, those among them that default to NULL, and those of the functions that get its `...`.
parameters <- function(name, target) {
  found <- c(header(target), header(methods_of(name, target, "default")[[1L]]))
  further <- unlist(lapply(reach(name, target, dots_receivers), function(each) names(header(each))))
  lapply(list(names(found), names(found)[vapply(found, is.null, NA)], unique(further)), as.character)
}

# The text in which constants are sought: the user's functions, the user's settings, and packages' functions.
code_near <- function(name, target) {
  functions <- reach(name, target, helpers)
  own <- vapply(functions, is_users, NA)
  settings <- lapply(functions[own], function(each) {
    values <- mget(mentioned(each), environment(each), ifnotfound = list(NULL), inherits = TRUE)
    Filter(function(value) (is.atomic(value) || is.list(value)) && utils::object.size(value) < 2000, values)
  })
  lapply(list(functions[own], settings, functions[!own]), function(things) {
    enc2utf8(paste(unlist(lapply(things, deparse, 500L, control = "digits17")), collapse = "\n"))
  })
}

header <- function(f) if (is.function(f) && is.function(args(f))) formals(args(f))

is_users <- function(f) !is.primitive(f) && identical(topenv(environment(f)), globalenv())

mentioned <- function(f) unique(c(character(), all.names(body(f)), unlist(lapply(formals(f), all.names))))

methods_of <- function(name, f, classes = CLASSES) {
  home <- if (is.primitive(f)) baseenv() else environment(f)
  lapply(classes, function(class) utils::getS3method(name, class, optional = TRUE, envir = home))
}

# A function, then its methods and what `onward` names from it, and so on; the nearest first.
reach <- function(name, target, onward) {
  found <- structure(list(target), names = name)
  at <- 0L
  while ((at <- at + 1L) <= min(length(found), MOST_FUNCTIONS)) {
    f <- found[[at]]
    if (is.primitive(f)) next
    more <- onward(f)
    if ("UseMethod" %in% all.names(body(f))) {
      generic <- names(found)[[at]]
      methods <- tryCatch(methods_of(generic, f), error = function(e) vector("list", length(CLASSES)))
      more <- c(structure(methods, names = paste(generic, CLASSES, sep = ".")), more)
    }
    found <- c(found, Filter(is.function, more[setdiff(names(more), names(found))]))
  }
  utils::head(found, MOST_FUNCTIONS)
}

# The function that `f` means by `name` or `package::name`, in a named list. An absent package shows on a call.
resolve <- function(head, f) {
  if (is.character(head) && length(head) == 1L && nzchar(head)) head <- as.name(head)
  if (is.name(head) && nzchar(name <- as.character(head))) {
    return(structure(list(get0(name, environment(f), mode = "function")), names = name))
  }
  if (is.call(head) && identical(head[[1L]], quote(`::`))) {
    structure(list(tryCatch(eval(head), error = function(e) NULL)), names = as.character(head[[3L]]))
  }
}

# What `pick` makes of each call in some code that mentions `word`.
from_calls <- function(code, word, pick) {
  if (!is.call(code) || !word %in% all.names(code)) return(NULL)
  c(pick(code), do.call(c, lapply(unname(as.list(code)), from_calls, word, pick)))
}

# A function that is itself an argument counts too, as in lapply(x, f, ...) and do.call(f, list(...)).
dots_receivers <- function(f) {
  from_calls(body(f), "...", function(call) {
    parts <- unname(as.list(call))
    passes <- identical(parts[[1L]], quote(do.call)) || any(vapply(parts, identical, NA, quote(...)))
    if (passes) do.call(c, lapply(parts[!vapply(parts, identical, NA, quote(...))], resolve, f))
  })
}

# From the user's code, all but base R's plumbing; from a package's, only what it keeps to itself or adds to R.
helpers <- function(f) {
  found <- mget(mentioned(f), environment(f), "function", list(NULL), inherits = TRUE)
  found <- Filter(function(each) is.function(each) && !is.primitive(each), found)
  homes <- vapply(found, function(each) environmentName(topenv(environment(each))), "")
  if (is_users(f)) return(c(found[homes != "base"], from_calls(body(f), "::", function(call) resolve(call, f))))
  home <- environmentName(topenv(environment(f)))
  if (!home %in% c("base", "stats", "utils")) found[homes == home]
}
