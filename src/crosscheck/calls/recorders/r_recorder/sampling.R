# Which of the calls at one place to keep. python_recorder/sampling.py has the same rules, and explains them.

KEEP <- 1000
LEAST_COST <- 5
GROWTH <- 0.05
LIGHT <- 2000
FEW_ROWS <- 16
MOST_ODD <- 10

# So that a hot loop has only one number to change, `left` counts down the calls that may be passed over.
new_site <- function(name, key) {
  list2env(parent = emptyenv(), list(
    name = name, key = key, budget = recorder$keep, calls = 0, passed_over = 0, left = 0, left_before = 0,
    low = NULL, high = NULL, odd = list(), heading = NULL
  ))
}

# Brings `calls` and `passed_over` up to date.
settle <- function(site) {
  site$calls <- site$calls + site$left_before - site$left
  site$passed_over <- site$passed_over + site$left_before - site$left
  site$left_before <- site$left
  site
}

within_bounds <- function(site, values) {
  low <- site$low
  high <- site$high
  i <- 0L
  for (x in values) {
    i <- i + 1L
    if (is.null(x)) next
    if (is.object(x) || !length(x)) return(FALSE)
    usual <- if (length(x) == 1L) x >= low[i] && x <= high[i] else min(x) >= low[i] && max(x) <= high[i]
    if (is.na(usual) || !usual) return(FALSE)
  }
  TRUE
}

# A column for each value: its least and its greatest finite number, and a code for any others.
spans <- function(values) {
  vapply(values, FUN.VALUE = numeric(3), USE.NAMES = FALSE, function(x) {
    x <- if (is.numeric(x <- unclass(x)) || is.logical(x)) x
    finite <- is.finite(x)
    if (all(finite)) return(c(min(x, Inf), max(x, -Inf), 0))
    c(min(x[finite], Inf), max(x[finite], -Inf), match(x[!finite][[1]], c(-Inf, Inf), 3))
  })
}

is_new <- function(site, span) {
  if (length(site$low) != ncol(span) || any(span[1, ] < site$low, span[2, ] > site$high)) return(TRUE)
  if (all(span[3, ] == 0)) return(FALSE)
  pattern <- paste(span[3, ], collapse = "")
  (site$odd[[pattern]] <- sum(site$odd[[pattern]], 1)) <= MOST_ODD
}

# Counts a call as kept, and gives how many of its `size` rows to keep.
count_kept <- function(site, span, size, numbers) {
  weight <- max(1, numbers / LIGHT)
  site$calls <- settle(site)$calls + 1
  rows <- min(size, max(site$budget, FEW_ROWS))
  site$budget <- site$budget - max(rows, LEAST_COST * weight)
  if (site$budget <= 0 && site$left == 0) {
    site$left <- site$left_before <- floor(min(1, GROWTH * weight) * site$calls)
  }
  if (length(site$low) != ncol(span)) site$high <- -(site$low <- rep(Inf, ncol(span)))
  least <- span[1, ]
  greatest <- span[2, ]
  margin <- GROWTH * (pmax.int(site$high, greatest) - pmin.int(site$low, least))
  lower <- least < site$low
  higher <- greatest > site$high
  site$low[lower] <- (least - pmin.int(margin, abs(least) / 2))[lower]
  site$high[higher] <- (greatest + pmin.int(margin, abs(greatest) / 2))[higher]
  rows
}

pick_rows <- function(columns, size, rows) {
  if (size <= rows) return(seq_len(size))
  picks <- floor(size * (((seq_len(rows) - 1) * 0.6180339887498949) %% 1)) + 1
  for (x in columns[lengths(columns) > 1]) {
    finite <- is.finite(x)
    for (among in list(which(finite), which(finite & x > 0), which(finite & x < 0))) {
      picks <- c(picks, among[which.min(x[among])], among[which.max(x[among])])
    }
    for (among in list(which(x == 0), which(is.na(x)), which(is.infinite(x)))) {
      if (length(among)) picks <- c(picks, among[c(1, length(among) %/% 2 + 1, length(among))])
    }
  }
  sort.int(unique.default(picks))
}
