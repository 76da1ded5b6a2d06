# Lets knitr go through a lesson. Wherever it would run code, it tells crosscheck, which has that code run.

# A cache would hide the code, and no figure is kept.
FORCED <- list(
  cache = FALSE, tidy = FALSE, fig.keep = "none", fig.show = "asis", dev = "png", dpi = 20, fig.retina = 1,
  dev.args = NULL, fig.showtext = NULL, fig.cap = NULL, fig.alt = NULL, fig.scap = NULL, fig.subcap = NULL, dependson = NULL
)
WORKING_ENGINES <- c("cat", "Rcpp", "sql", "stan")  # R code needs what they make; the others are skipped

tell <- function(event, key, ...) {
  send(list(event = event, key = if (is.character(key)) key else "", ...))
  serve()
}

tell_chunk <- function(language, code, options) {
  input <- if (isTRUE(knitr::opts_knit$get("child"))) knitr::current_input()
  tell(
    "chunk", options$crosscheck, language = language, code = paste(code, collapse = "\n"),
    may_fail = isTRUE(options$error) || identical(options$error, 0),
    included = !isFALSE(options$include), collapsed = isTRUE(options$collapse),
    as_is = "asis" %in% c(options$results, options[["output"]]), child = c(input, "")[[1]]
  )
}

# Code that a chunk knits by itself is part of that chunk, and goes to knitr's own hooks.
hook_into_knitr <- function() {
  knitr::render_markdown()
  own <- knitr::knit_hooks$get()
  knitr::knit_hooks$set(
    evaluate = function(code, ..., output_handler) {
      if (trace$running) return(own$evaluate(code, ..., output_handler = output_handler))
      trace$printer <- function(x) output_handler$value(x, TRUE)
      on.exit(trace$printer <- NULL)
      tell_chunk("r", code, knitr::opts_current$get())
      list()
    },
    evaluate.inline = function(code, envir) {
      if (trace$running) return(own$evaluate.inline(code, envir))
      trace$inline <- function(x) knitr::knit_hooks$get("inline")(knitr::knit_print(x, inline = TRUE))
      key <- if (startsWith(code, ".crosscheck_")) substring(code, 13)
      tell("inline", key, code = code)
      ""
    },
    document = function(x) {
      trace$kept <- list(chunk = knitr::opts_chunk$get(), knit = knitr::opts_knit$get("root.dir"), code = knitr::knit_code$get())
      ""
    }
  )
  for (name in setdiff(names(knitr::knit_engines$get()), WORKING_ENGINES))
    knitr::knit_engines$set(structure(list(function(options) ""), names = name))
  knitr::knit_engines$set(python = function(options) {
    if (!isFALSE(options$eval) && !trace$running) tell_chunk("python", options$code, options)
    ""
  })
  # knitr gives up at a bad option or a missing child, and offers no hook to go on with the next chunk.
  process <- get("process_group", asNamespace("knitr"))
  utils::assignInNamespace("process_group", ns = "knitr", function(x) {
    if (inherits(x, "block")) x$params[names(FORCED)] <- FORCED
    if (trace$running) return(process(x))
    tryCatch(process(x), error = function(e) {
      tell("failed", x$params$crosscheck, message = conditionMessage(e))
      ""
    })
  })
}

# Gives "" once knitr is ready, with these defaults, and "missing" if there is none.
prepare_knitr <- function(chunk_options, knit_options) {
  if (!requireNamespace("knitr", quietly = TRUE)) return("missing")
  hook_into_knitr()
  options(knitr.duplicate.label = "allow")
  knitr::opts_knit$set(rmarkdown.runtime = "static", progress = FALSE)
  knitr::opts_chunk$set(error = FALSE)
  if (length(chunk_options)) knitr::opts_chunk$set(chunk_options)
  knitr::opts_knit$set(knit_options)
  ""
}

# Gives the message of an error, or "".
set_parameters <- function(front_matter) tryCatch(error = conditionMessage, {
  parameters <- lapply(knitr::knit_params_yaml(front_matter), `[[`, "value")
  assign("params", parameters, envir = globalenv())
  ""
})

knit <- function(path, text, folder, df_print, front_matter) {
  if (nzchar(front_matter)) trace$front_matter <- front_matter  # a book has it in its first chapter
  trace$df_print <- df_print
  if (is.null(knitr::opts_knit$get("root.dir"))) knitr::opts_knit$set(root.dir = folder)
  knitr::pat_md()
  failure <- tryCatch(error = conditionMessage, suppressWarnings({
    knitr::knit(path, tempfile(), text = text, quiet = TRUE, envir = globalenv())
    ""
  }))
  trace$inline <- NULL
  # knit() undoes these, but a book's next chapter goes on with them.
  if (!is.null(kept <- trace$kept)) {
    knitr::opts_chunk$set(kept$chunk)
    knitr::opts_knit$set(root.dir = kept$knit)
    knitr::knit_code$restore(kept$code[!startsWith(as.character(names(kept$code)), "unnamed-chunk-")])
  }
  list(event = "done", key = "", message = failure)
}
