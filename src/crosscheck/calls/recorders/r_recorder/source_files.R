# Finds a call in a file of R code, with R's own parser.

indexes <- new.env()

# Each place in a file where the call is written: its line, its statement, and the body of the function around it.
matching <- function(file, call, text) {
  name <- utils::tail(all.names(call[[1]]), 1)
  index <- index_of(file)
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

index_of <- function(file) {
  if (is.null(indexes[[file]])) indexes[[file]] <- list2env(list(lines = code_lines(file)))
  indexes[[file]]
}

# A file's lines. In R Markdown and Quarto, only the R chunks and the inline code are left.
code_lines <- function(file) {
  lines <- readLines(file, warn = FALSE)
  if (!grepl("[.]([Rrq]md|rmarkdown)$", file)) return(lines)
  fences <- grepl("^\\s*```", lines, useBytes = TRUE)
  in_r <- c(FALSE, grepl("^\\s*```+\\s*[{]r\\b", lines[fences], useBytes = TRUE))[cumsum(fences) + 1]
  inline <- regmatches(lines, gregexpr("(?<=`r |`[{]r[}] )[^`]+(?=`)", lines, perl = TRUE, useBytes = TRUE))
  ifelse(fences | !in_r, vapply(inline, paste, "", collapse = ";"), lines)
}

tokens_of <- function(lines) {
  old <- options(keep.parse.data = TRUE)
  on.exit(options(old))
  tryCatch(utils::getParseData(parse(text = lines, keep.source = TRUE)), error = function(error) list())
}
