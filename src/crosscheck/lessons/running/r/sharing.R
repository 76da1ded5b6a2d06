# R's side of reticulate's `r.x` and `py$x`. A packed value has a `type`, and either `values` and `dim`, or `columns`.

pack <- function(names, most) {
  found <- lapply(names, function(name) list(name, packed(get0(name, globalenv(), inherits = TRUE), most)))
  Filter(function(pair) !is.null(pair[[2]]), found)
}

packed <- function(x, most, column = FALSE) {
  if (is.data.frame(x)) {
    columns <- if (prod(dim(x)) <= most) lapply(unname(as.list(x)), packed, most, column = TRUE)
    if (!length(columns) || !all(lengths(columns))) return(NULL)
    rows <- attr(x, "row.names")
    return(list(type = "frame", names = I(names(x)), columns = columns, rows = I(if (is.character(rows)) rows else character())))
  }
  if (length(x) > most || !typeof(x) %in% c("double", "integer", "logical", "character")) return(NULL)
  if ((anyNA(x) && !is.double(x)) || (column && !is.null(dim(x)))) return(NULL)
  type <- if (column && identical(class(x), "factor")) "factor" else if (!is.object(x)) typeof(x)
  if (!is.null(type)) list(type = type, values = I(as.vector(x)), dim = I(as.integer(dim(x))), levels = I(as.character(levels(x))))
}

# As a stand-in, so that a lesson's own `py` comes first.
unpack <- function(variables, refusal) {
  refuse <- function(x, name, value) stop("py$", name, ": ", refusal, call. = FALSE)
  read <- function(x, name) if (is.null(variables[[name]])) refuse(x, name) else unpacked(variables[[name]])
  for (generic in c("$", "[[")) {
    registerS3method(generic, "crosscheck_py", read, baseenv())
    registerS3method(paste0(generic, "<-"), "crosscheck_py", refuse, baseenv())
  }
  trace$stand_ins$py <- structure(list(), class = "crosscheck_py")
  TRUE
}

unpacked <- function(x) {
  if (x$type == "frame") return(data.frame(lapply(x$columns, unpacked), check.names = FALSE))
  structure(as.vector(x$values, x$type), dim = x$dim)
}
