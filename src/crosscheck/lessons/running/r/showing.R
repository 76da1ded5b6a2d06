# Shows a statement's value as the renderer would, but for plots, which no one will see.

MOST_PAGED_ROWS <- 10000  # as in rmarkdown

show_value <- function(value, label) {
  if (inherits(value, c("gg", "trellis"))) return(draw(value))
  if (inherits(value, c("htmlwidget", "knit_image_paths"))) return(invisible())
  add("values", vectors(value, label))
  if (is.data.frame(value)) value <- as_table(value)
  computed_exactly <- identical(trace$seed, random_state())
  # From the global environment, so that the lesson's own print methods are found.
  printer <- if (!is.null(trace$printer)) trace$printer else if (isS4(value)) methods::show else print
  shown <- withVisible(eval(quote(.printer(x)), list(.printer = printer, x = value), globalenv()))
  if (shown$visible && inherits(shown$value, "knit_asis")) cat(shown$value, "\n")
  if (inherits(value, "knitr_kable") || inherits(shown$value, "knit_asis")) {
    trace$step$markup <- TRUE
    if (computed_exactly) trace$seed <- random_state()  # gt draws the id of its HTML, not its numbers
  }
}

# Under Quarto's `df-print`.
as_table <- function(frame) switch(
  c(trace$df_print, "")[[1]],
  kable = knitr::kable(frame),
  paged = knitr::kable(format(as.data.frame(utils::head(frame, MOST_PAGED_ROWS)))),
  frame
)

# Drawing is slow, and matters only after a seed: jitter takes random numbers, which changes all later ones.
draw <- function(plot) invisible(if (trace$seeded) try(print(plot), silent = TRUE))

draw_saved <- function(statement) invisible(if (called(statement) == "ggsave") draw({
  given <- match.call(ggplot2::ggsave, statement)$plot
  if (is.null(given)) ggplot2::last_plot() else eval(given, globalenv())
}))
