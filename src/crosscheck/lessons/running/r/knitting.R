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

tell_captions <- function(params, captions, late) for (option in names(captions)) {
  caption <- paste(deparse(as.expression(captions[[option]])[[1]]), collapse = "\n")
  tell(
    "caption", params$crosscheck, option = chartr(".", "-", option), caption = sprintf("unique(as.character(%s))", caption),
    late = late, code = paste(knitr::knit_code$get(params$label), collapse = "\n")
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
    captions <- Filter(is.language, x$params[grep("^(fig|tbl|lst)[.-](cap|subcap|scap|alt)$", names(x$params))])
    late <- names(captions) %in% knitr::opts_knit$get("eval.after")
    if (inherits(x, "block")) x$params[names(FORCED)] <- FORCED
    if (trace$running) return(process(x))
    tell_captions(x$params, captions[!late], FALSE)
    on.exit(tell_captions(x$params, captions[late], TRUE))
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

# bookdown knits all chapters as one text, so a chunk may refer to one in a later chapter.
learn_labels <- function(paths) for (path in paths) {
  known <- knitr::knit_code$get()
  knitr::knit_code$restore()
  try(get("split_file", asNamespace("knitr"))(xfun::read_utf8(path)), silent = TRUE)
  knitr::knit_code$restore(utils::modifyList(labelled(knitr::knit_code$get()), known))
}

labelled <- function(chunks) chunks[!startsWith(as.character(names(chunks)), "unnamed-chunk-")]

knit <- function(path, text, folder, is_quarto, df_print, front_matter, later_chapters) {
  if (nzchar(front_matter)) trace$front_matter <- front_matter  # a book has it in its first chapter
  trace$df_print <- df_print
  # Unless `root.dir` is set, as Quarto does, a child runs in its own folder and finds its children there.
  assign("input.dir", folder, envir = get(".knitEnv", asNamespace("knitr")))
  if (is_quarto && is.null(knitr::opts_knit$get("root.dir"))) knitr::opts_knit$set(root.dir = folder)
  knitr::pat_md()
  suppressWarnings(learn_labels(later_chapters))
  failure <- tryCatch(error = conditionMessage, suppressWarnings({
    knitr::knit(path, tempfile(), text = text, quiet = TRUE, envir = globalenv())
    ""
  }))
  trace$inline <- NULL
  # knit() undoes these, but a book's next chapter goes on with them.
  if (!is.null(kept <- trace$kept)) {
    knitr::opts_chunk$set(kept$chunk)
    knitr::opts_knit$set(root.dir = kept$knit)
    knitr::knit_code$restore(labelled(kept$code))
  }
  list(event = "done", key = "", message = failure)
}
