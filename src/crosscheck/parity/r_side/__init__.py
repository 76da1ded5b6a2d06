"""Loading an R function and calling it in the R worker."""
