# The functions that a lesson finds in place of R's own. They lie on the search path, so packages never see them.

MOST_VISITS <- 120  # of one function in one statement; after that a hot loop calls the real one
DEVICES <- c("png", "jpeg", "bmp", "tiff", "svg", "pdf", "cairo_pdf", "postscript", "x11", "X11", "dev.new")
INSTALLERS <- c(paste0("install_", c("github", "gitlab", "git", "cran", "version", "url", "bioc")), "pkg_install")
S4_LOOKUPS <- c("setMethod", "setGeneric", "getGeneric", "isGeneric", "getMethod", "selectMethod", "existsMethod", "hasMethod", "showMethods", "removeMethod")

nothing <- function(...) invisible()
skipped <- function(...) invisible(trace$step$skipped <- TRUE)

# Plots are drawn, since code may use what that returns, but coarsely and into no file. Unlike pdf(), this takes any font.
nowhere <- function(...) {
  if (capabilities("cairo")) grDevices::png("/dev/null", 7, 7, "in", res = 20, type = "cairo") else grDevices::pdf(NULL)
}

# A temporary file is written, since the lesson means to read it.
device <- function(name) {
  force(name)
  function(...) {
    temporary <- function(argument) is.character(argument) && isTRUE(startsWith(argument, tempdir()))
    if (any(vapply(list(...), temporary, NA))) getExportedValue("grDevices", name)(...) else nowhere()
  }
}

# A stand-in for `real` that hands each call to observe(code, result, ...).
watched <- function(name, real, observe) {
  force(name); force(real); force(observe)
  function(...) {
    result <- real(...)
    if (trace$integrating) return(result)
    visits <- trace$visits[[name]] <- sum(trace$visits[[name]], 1)
    code <- sys.call()
    if (visits <= MOST_VISITS) try(observe(spelt(code), result, ...), silent = TRUE) else assign(name, real, envir = trace$masks)
    result
  }
}

# These look a function up by its name, and must find the real one.
unmasked <- function(name) {
  force(name)
  function(...) {
    masks <- as.list(trace$masks)
    rm(list = names(masks), envir = trace$masks)
    on.exit(list2env(masks, trace$masks))
    code <- sys.call()
    code[[1]] <- call("::", quote(methods), as.name(name))
    eval.parent(code)
  }
}

note_rounding <- function(code, result, x, ...) {
  before <- vectors(x, code)
  add("values", before)
  flat <- function(found) unlist(lapply(found, `[[`, 2))
  add("rounded", setdiff(flat(vectors(result, "")), flat(before)))
}

note_formatting <- function(code, result, ...) add("values", vectors(list(...), code))

stand_ins <- function() {
  masks <- list(integrate = watched_integrate, install.packages = skipped, update.packages = skipped)
  masks$View <- masks$ojs_define <- nothing  # RStudio's and Quarto's
  for (name in c("round", "signif")) masks[[name]] <- watched(name, get(name), note_rounding)
  for (name in c("sprintf", "formatC")) masks[[name]] <- watched(name, get(name), note_formatting)
  for (name in DEVICES) masks[[name]] <- device(name)
  for (name in S4_LOOKUPS) masks[[name]] <- unmasked(name)
  masks$set.seed <- function(seed, ...) {
    trace$seeded <- !is.null(seed)
    set.seed(seed, ...)
  }
  masks$require <- function(package, ..., character.only = FALSE) {
    name <- if (character.only) package else as.character(substitute(package))
    if (!nzchar(system.file(package = name))) trace$step$optional <- name
    invisible(require(name, ..., character.only = TRUE))
  }
  installers <- list2env(sapply(INSTALLERS, nchar, simplify = FALSE))
  masks$`::` <- function(package, name) {
    package <- as.character(substitute(package))
    name <- as.character(substitute(name))
    if (!is.null(installers[[name]])) return(skipped)
    if (package == "rmarkdown" && name == "metadata") return(as.list(yaml::yaml.load(c(trace$front_matter, "")[[1]])))
    mask <- trace$masks[[name]]
    if (!is.null(mask) && package %in% c("base", "stats", "utils", "grDevices", "methods", "reticulate")) mask else getExportedValue(package, name)
  }
  masks
}
