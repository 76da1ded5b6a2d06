# Applies a function of one case to columns. Several outputs come back as a list named by `outputs`.
per_case <- function(one_case, ..., outputs = NULL) {
  # Products of R's integers overflow at 2^31.
  columns <- lapply(list(...), function(column) if (is.list(column)) column else as.double(column))
  values <- as.double(do.call(mapply, c(one_case, columns)))
  if (is.null(outputs)) {
    return(values)
  }
  split(values, factor(rep_len(outputs, length(values)), outputs))
}

# A column of samples is a list of vectors. A single vector is one sample.
samples <- function(column) if (is.list(column)) column else list(column)
