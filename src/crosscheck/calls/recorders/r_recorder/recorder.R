# Records an R program's calls to stats, as lines of JSON. It needs R 4.2 and no package.
# source(this file, local = new.env())$value(sink) starts it, once in a process. That gives an environment
# with flush() and `sink`, which may be replaced at any time; NULL pauses the recording.

here <- dirname(Find(is.character, lapply(rev(sys.frames()), `[[`, "ofile")))
# Whatever the program defines or attaches, this code sees base R only.
code <- new.env(parent = baseenv())
for (file in c("sampling.R", "describing.R", "source_files.R", "places.R", "noting.R", "watching.R")) {
  eval(parse(file.path(here, file), keep.source = FALSE), code)
}
code$install
