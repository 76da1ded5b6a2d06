# R sources the file that R_TESTS names when it starts, even under --vanilla.

local(envir = new.env(parent = baseenv()), {
  folder <- Sys.getenv("CROSSCHECK_CALLS")
  # Each line is written at once, as the process may be killed.
  append <- function(line) {
    if (file.access(folder, 2) != 0) return()  # it has outlived the audit
    connection <- file(sprintf("%s/r-%d.jsonl", folder, Sys.getpid()), "ab")
    on.exit(close(connection))
    writeLines(line, connection, useBytes = TRUE)
  }
  append("")  # shows that this process is recorded
  # callr empties R_TESTS for its children, but hands on the site's environment file, which can set it again.
  site <- c(Sys.getenv("R_ENVIRON"), file.path(R.home("etc"), "Renviron.site"))
  site <- site[nzchar(site)][[1]]
  if (dirname(site) != folder && file.access(folder, 2) == 0) {
    ours <- file.path(folder, sprintf("%d.Renviron", Sys.getpid()))
    again <- sprintf('R_TESTS="${R_TESTS:-%s}"', Sys.getenv("R_TESTS"))
    writeLines(c(if (file.exists(site)) readLines(site, warn = FALSE), again), ours)
    Sys.setenv(R_ENVIRON = ours)
  }
  # R CMD check sets R_TESTS to a file that it copies beside the tests, so that copy must start the recorder.
  starting <- sprintf('Sys.setenv(R_TESTS = %s); source(Sys.getenv("R_TESTS"))', deparse(Sys.getenv("R_TESTS")))
  copying <- function(from, to, ...) {
    copied <- file.copy(from, to, ...)
    if (identical(to, "startup.Rs")) cat(starting, "\n", file = to, append = TRUE)
    copied
  }
  setHook(packageEvent("tools", "onLoad"), function(...) {
    tools <- asNamespace("tools")
    if (is.function(run <- tools$.runPackageTests)) {
      environment(run) <- list2env(list(file.copy = copying), parent = tools)
      unlockBinding(".runPackageTests", tools)
      assign(".runPackageTests", run, tools)
      lockBinding(".runPackageTests", tools)
    }
  })
  if (getRversion() < "4.2") {
    append(sprintf('{"language": "r", "function": "R %s", "problem": "recording needs R 4.2", "size": 1}', getRversion()))
  } else {
    path <- file.path(dirname(Sys.getenv("R_TESTS")), "recorder.R")
    recorder <- source(path, local = new.env())$value(append)
    recorder$keep <- as.numeric(Sys.getenv("CROSSCHECK_CALLS_KEEP"))
    reg.finalizer(recorder, function(recorder) recorder$flush(), onexit = TRUE)
  }
})

if (nzchar(Sys.getenv("CROSSCHECK_HIDDEN_R_TESTS"))) source(Sys.getenv("CROSSCHECK_HIDDEN_R_TESTS"))
