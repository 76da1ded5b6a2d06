# Applies a function of one case to columns. Several outputs come back as a list named by `outputs`.
per_case <- function(one_case, ..., outputs = NULL) {
  values <- as.double(mapply(one_case, ...))
  if (is.null(outputs)) {
    return(values)
  }
  split(values, factor(rep_len(outputs, length(values)), outputs))
}
