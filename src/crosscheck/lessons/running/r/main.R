# Starts the lessons' R. A command is one line of R code, and its reply one line of JSON.

local({
  given <- commandArgs(TRUE)
  # Base R comes first here, whatever a lesson defines or attaches.
  side <- new.env(parent = .BaseNamespaceEnv)
  for (file in c("wire.R", "values.R", "masks.R", "integrals.R", "recording.R", "showing.R", "steps.R", "sharing.R", "knitting.R"))
    sys.source(file.path(dirname(given[[1]]), file), side, keep.source = FALSE, toplevel.env = globalenv())
  side$pipes <- file.path("/dev/fd", given[2:3])
  side$send(TRUE)
  side$serve()
})
