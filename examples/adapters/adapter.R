# crosscheck gate beta_cdf binom_cdf --command 'Rscript adapter.R'

quantities <- list(beta_cdf = pbeta, binom_cdf = pbinom)

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1))) {
  words <- strsplit(line, " ")[[1]]
  compute <- quantities[[words[2]]]
  arguments <- as.list(as.numeric(words[-(1:2)]))
  # cat() alone would print seven digits.
  answer <- if (is.null(compute)) "skip" else sprintf("%.17g", do.call(compute, arguments))
  cat("=", words[1], answer, "\n")
  flush(stdout())
}
