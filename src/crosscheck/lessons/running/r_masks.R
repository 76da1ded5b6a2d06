# The functions that a lesson finds in place of R's own. They lie on the search path, so packages never see them.

OTHER_FAMILIES <- c("norm", "t", "chisq", "f", "gamma", "pois", "exp", "geom", "nbinom", "hyper", "unif")
CLOCKS <- c("Sys.time", "Sys.Date", "date", "proc.time", "system.time", "Sys.getpid", "sessionInfo", "gc")
DEVICES <- c("png", "jpeg", "bmp", "tiff", "svg", "pdf", "cairo_pdf", "postscript", "x11", "X11", "dev.new")

nothing <- function(...) invisible()

# Enough of knitr for a lesson to run where it is not installed.
KNITR <- list(
  opts_chunk = list(set = nothing, get = nothing), opts_knit = list(set = nothing, get = nothing),
  knit_hooks = list(set = nothing, get = nothing), include_graphics = nothing,
  kable = function(x, format, digits = getOption("digits"), ...) {
    x <- as.data.frame(x)
    for (i in which(vapply(x, is.numeric, TRUE))) x[[i]] <- round(x[[i]], rep_len(digits, ncol(x))[i])
    x
  },
  is_html_output = function(...) TRUE, is_latex_output = function(...) FALSE
)

installed <- function(package) nzchar(system.file(package = package))

stand_ins <- function() {
  masks <- list(integrate = watched_integrate)
  watch <- function(name, observe) masks[[name]] <<- watched(name, get(name), observe)
  for (name in names(DISTRIBUTIONS)) watch(name, note_distribution(name))
  for (name in outer(c("p", "q", "d"), OTHER_FAMILIES, paste0)) watch(name, note_result)
  for (name in c("round", "signif")) watch(name, note_rounding)
  for (name in c("sprintf", "formatC")) watch(name, note_formatting)
  watch("binom.test", note_binom_test)
  watch("prop.test", note_prop_test)
  for (name in DEVICES) masks[[name]] <- function(...) grDevices::pdf(NULL)
  masks$View <- nothing
  masks$install.packages <- function(...) invisible(trace$step$skipped <- TRUE)
  masks$set.seed <- function(seed, ...) {
    trace$seeded <- !is.null(seed)
    set.seed(seed, ...)
  }
  masks$require <- function(package, ..., character.only = FALSE) {
    name <- if (character.only) package else as.character(substitute(package))
    if (!installed(name)) trace$step$missing <- name
    invisible(require(name, ..., character.only = TRUE))
  }
  masks$`::` <- function(package, name) {
    package <- as.character(substitute(package))
    name <- as.character(substitute(name))
    if (package %in% c("base", "stats", "utils", "grDevices") && !is.null(trace$masks[[name]])) {
      trace$masks[[name]]
    } else if (package == "knitr" && name %in% names(KNITR) && (name == "include_graphics" || !installed("knitr"))) {
      KNITR[[name]]
    } else {
      getExportedValue(package, name)
    }
  }
  masks
}
