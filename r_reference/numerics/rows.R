# Applies a function of one case to columns. Several outputs come back as a list named by `outputs`.
per_case <- function(one_case, ..., outputs = NULL) {
  columns <- lapply(list(...), as.double) # products of R's integers overflow at 2^31
  values <- as.double(do.call(mapply, c(one_case, columns)))
  if (is.null(outputs)) {
    return(values)
  }
  split(values, factor(rep_len(outputs, length(values)), outputs))
}
