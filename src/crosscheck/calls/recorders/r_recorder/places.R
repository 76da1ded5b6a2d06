# Where a call was made. Rscript keeps no line numbers, and asking it to would change how functions print,
# so the call is looked for in the program's files.

LONGEST_CODE <- 200
BASE_PACKAGES <- c("base", "stats", "graphics", "utils", "methods", "parallel")

starting_folder <- NULL
script <- character()
indexes <- new.env()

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

spelt <- function(call, name) {
  if (is.function(call[[1]])) call[[1]] <- as.name(name)
  attributes(call) <- NULL
  substr(paste(trimws(deparse(call, width.cutoff = 500L, nlines = 4L)), collapse = " "), 1, LONGEST_CODE)
}

# What the place of frame `n`'s call depends on. It is quicker to find than the place.
origin_of <- function(n) {
  calls <- sys.calls()[seq_len(n)]
  sourcing <- which(vapply(calls, function(call) identical(call[[1]], quote(source)), NA))
  list(calls[[n]], lapply(calls, `[[`, 1), lapply(sourcing, function(at) sys.frame(at)$i))
}

# The place of the call that made frame number `n`.
place <- function(n, name) {
  frames <- sys.frames()
  calls <- sys.calls()
  parents <- sys.parents()
  found <- NULL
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
      if (nzchar(package) && is.null(found$inside)) {
        head <- calls[[owner]][[1]]
        found$inside <- paste0(package, "::", if (is.function(head)) "?" else sub(".*:", "", deparse(head)[[1]]))
      }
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
    statements <- vapply(found, `[[`, 0, "statement")
    if (length(found)) return(list(file = file, line = found[[match(running[file], statements, 1L)]]$line))
  }
}

is_file <- function(path) file.exists(path) & !dir.exists(path)

in_folder <- function(path, folder) {
  relative <- !grepl("^[/~]", path)
  normalizePath(replace(path, relative, file.path(folder, path[relative])), mustWork = FALSE)
}

# The files that are being run, innermost first, each with the number of its current statement.
running_files <- function(frames) {
  files <- structure(rep(recorder$statements + 1, length(script)), names = script)
  if (isNamespaceLoaded("knitr") && is.character(input <- knitr::current_input(dir = TRUE))) {
    quarto <- sub("[.]rmarkdown$", ".qmd", input)
    files <- c(structure(NA, names = normalizePath(if (is_file(quarto)) quarto else input, mustWork = FALSE)), files)
  }
  for (n in seq_along(frames)) {
    by <- sys.function(n)
    file <- if (identical(by, source)) frames[[n]]$ofile else if (identical(by, sys.source)) frames[[n]]$file
    if (is.character(file)) {
      file <- in_folder(file, c(frames[[n]]$owd, ".")[[1]])
      files <- c(structure(c(frames[[n]]$i, NA)[[1]], names = file), files)
    }
  }
  files[is_file(as.character(names(files)))]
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

# Each place in a file where the call is written: its line, its statement, and the body of the function around it.
matching <- function(file, call, text) {
  name <- utils::tail(all.names(call[[1]]), 1)
  if (is.null(indexes[[file]])) indexes[[file]] <- list2env(list(lines = code_lines(file)))
  index <- indexes[[file]]
  if (!length(name) || !any(grepl(name, index$lines, fixed = TRUE, useBytes = TRUE))) return(list())
  if (is.null(index$tokens)) index$tokens <- tokens_of(index$lines)
  tokens <- index$tokens
  if (!length(tokens)) return(list())
  up <- function(rows) match(tokens$parent[rows], tokens$id)
  code_at <- function(row) str2lang(utils::getParseText(tokens, tokens$id[[row]]))
  statements <- which(tokens$parent == 0 & !tokens$terminal)
  functions <- up(which(tokens$token %in% c("FUNCTION", "'\\\\'")))
  if (is.null(index$calls[[name]])) {
    index$calls <- c(index$calls, structure(names = name, list(
      lapply(up(up(which(tokens$token == "SYMBOL_FUNCTION_CALL" & tokens$text == name))), function(row) {
        chain <- row
        while (tokens$parent[[chain[[1]]]] > 0) chain <- c(up(chain[[1]]), chain)
        piped <- any(tokens$token[tokens$parent == tokens$parent[[row]]] == "PIPE") &&
          row == max(which(tokens$parent == tokens$parent[[row]] & !tokens$terminal))
        around <- utils::tail(intersect(chain, functions), 1)
        list(
          text = deparse(code_at(if (piped) up(row) else row), nlines = 20L), line = tokens$line1[[row]],
          statement = match(chain[[1]], statements), body = if (length(around)) deparse(code_at(around)[[3]])
        )
      })
    )))
  }
  Filter(function(match) identical(match$text, text), index$calls[[name]])
}

# A file's lines. In R Markdown and Quarto, those outside the R chunks are blank.
code_lines <- function(file) {
  lines <- readLines(file, warn = FALSE)
  if (!grepl("[.]([Rrq]md|rmarkdown)$", file)) return(lines)
  fences <- grepl("^\\s*```", lines, useBytes = TRUE)
  in_r <- c(FALSE, grepl("^\\s*```+\\s*[{]r\\b", lines[fences], useBytes = TRUE))[cumsum(fences) + 1]
  replace(lines, fences | !in_r, "")
}

tokens_of <- function(lines) {
  old <- options(keep.parse.data = TRUE)
  on.exit(options(old))
  tryCatch(utils::getParseData(parse(text = lines, keep.source = TRUE)), error = function(error) list())
}
