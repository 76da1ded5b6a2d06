# Where a call was made. Rscript keeps no line numbers, and asking it to would change how functions print,
# so the call is looked for in the program's files.

LONGEST_CODE <- 200
BASE_PACKAGES <- c("base", "stats", "graphics", "utils", "methods", "parallel")

starting_folder <- NULL
script <- character()

script_file <- function() {
  given <- commandArgs()
  given <- given[seq_len(match("--args", given, length(given)))]
  named <- c(sub("^--file=", "", grep("^--file=", given, value = TRUE)), given[match("-f", given) + 1])
  named <- gsub("~+~", " ", named[!is.na(named)], fixed = TRUE)
  normalizePath(named[file.exists(named)], mustWork = FALSE)
}

package_of <- function(frame) {
  top <- topenv(frame, NULL)
  if (isNamespace(top)) getNamespaceName(top)[[1]] else ""
}

# Only the package's name for a function that it does not define at its top level, such as a callback.
function_name <- function(package, call) {
  name <- if (!is.function(call[[1]])) utils::tail(all.names(call[[1]]), 1)
  if (isTRUE(name %in% names(asNamespace(package)))) paste0(package, "::", name) else package
}

spelt <- function(call, name) {
  if (is.function(call[[1]])) call[[1]] <- as.name(name)
  attributes(call) <- NULL
  substr(paste(trimws(deparse(call, width.cutoff = 500L, nlines = 4L)), collapse = " "), 1, LONGEST_CODE)
}

# What the place of frame `n`'s call depends on. It is quicker to find than the place.
origin_of <- function(n) {
  calls <- sys.calls()[seq_len(n)]
  sourcing <- which(vapply(calls, function(call) identical(call[[1]], quote(source)), NA))
  chunk <- if (isNamespaceLoaded("knitr")) knitr::opts_current$get("label")
  list(calls, lapply(sourcing, function(at) sys.frame(at)$i), chunk)
}

# The place of the call that made frame number `n`.
place <- function(n, name) {
  frames <- sys.frames()
  calls <- sys.calls()
  parents <- sys.parents()
  found <- NULL
  naming <- TRUE
  while (n > 0) {
    caller <- if (parents[[n]] < n) parents[[n]] else n - 1L
    package <- if (caller) package_of(frames[[caller]]) else ""
    if (!package %in% BASE_PACKAGES) {
      # eval() makes a frame of its own for the code's environment; the function's frame is the first.
      owner <- Position(function(frame) caller && identical(frame, frames[[caller]]), frames, nomatch = 0L)
      within <- if (owner && !is.primitive(sys.function(owner))) sys.function(owner)
      call <- calls[[n - (n > 1 && !is.null(frames[[n]]$.Generic))]]  # a method's call bears its own name
      if (is.null(found)) found <- list(code = spelt(call, name))
      spot <- if (recorder$locating) locate(call, within, frames)
      if (length(spot) || !recorder$locating && !nzchar(package)) return(c(spot, found))
      naming <- naming && nzchar(package) && !any(grepl("::", found$inside))
      if (naming) found$inside <- function_name(package, calls[[owner]])
    }
    n <- if (caller) caller else n - 1L  # do.call() and eval() pass their own caller off as the parent
  }
  found
}

# The file and line of a call that stands in the function `within`, or in none.
locate <- function(call, within, frames) {
  reference <- attr(call, "srcref")
  attributes(call) <- NULL
  if (is.function(call[[1]])) return(NULL)
  text <- deparse(call, nlines = 20L)
  source <- attr(reference, "srcfile")
  if (is.character(source$filename) && is_file(file <- in_folder(source$filename, c(source$wd, ".")[[1]]))) {
    lines <- vapply(matching(file, call, text), `[[`, 0, "line")
    return(list(file = file, line = c(lines[lines >= reference[[1]] & lines <= reference[[3]]], reference[[1]])[[1]]))
  }
  body <- if (!is.null(within)) deparse(body(within))
  running <- running_files(frames)
  for (file in unique(c(names(running), if (!is.null(within)) nearby_files()))) {
    found <- Filter(function(match) identical(match$body, body), matching(file, call, text))
    ahead <- Filter(function(match) all(c(match$statement, match$line) >= running[[file]]), found)
    if (length(found)) return(list(file = file, line = c(ahead, found)[[1]]$line))
  }
}

is_file <- function(path) file.exists(path) & !dir.exists(path)

in_folder <- function(path, folder) {
  relative <- !grepl("^[/~]", path)
  normalizePath(replace(path, relative, file.path(folder, path[relative])), mustWork = FALSE)
}

# The files that are being run, innermost first, each with the statement or the line that it has reached.
running_files <- function(frames) {
  files <- list()
  add <- function(file, statement = 0, line = 0) {
    if (is_file(file)) files <<- c(structure(list(c(statement = statement, line = line)), names = file), files)
  }
  for (file in script) add(file, statement = recorder$statements + 1)
  if (isNamespaceLoaded("knitr") && is.character(input <- knitr::current_input(dir = TRUE))) {
    quarto <- sub("[.]rmarkdown$", ".qmd", input)
    file <- normalizePath(if (is_file(quarto)) quarto else input, mustWork = FALSE)
    add(file, line = chunk_start(index_of(file)$lines, knitr::opts_current$get("code")))
  }
  for (n in seq_along(frames)) {
    by <- sys.function(n)
    file <- if (identical(by, source)) frames[[n]]$ofile else if (identical(by, sys.source)) frames[[n]]$file
    if (is.character(file)) add(in_folder(file, c(frames[[n]]$owd, ".")[[1]]), statement = sum(frames[[n]]$i))
  }
  files
}

chunk_start <- function(lines, code) {
  sum(Find(function(at) identical(lines[at + seq_along(code) - 1], as.vector(code)), which(lines == code[1])))
}

# Where else a function may have come from: files that the script names, and a project's R files.
nearby_files <- function() {
  if (is.null(recorder$nearby)) {
    folders <- unique(c(starting_folder, dirname(script)))
    named <- unlist(lapply(script, function(file) {
      lines <- readLines(file, warn = FALSE)
      unlist(regmatches(lines, gregexpr("[^\"']+[.][Rr](?=[\"'])", lines, perl = TRUE, useBytes = TRUE)))
    }))
    listed <- list.files(c(folders, file.path(folders, "R")), "[.][Rr]$", full.names = TRUE)
    files <- unique(c(unlist(lapply(folders, in_folder, path = as.character(named))), listed))
    recorder$nearby <- files[is_file(as.character(files))]
  }
  recorder$nearby
}
