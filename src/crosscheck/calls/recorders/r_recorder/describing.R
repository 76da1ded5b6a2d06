# A kept call as JSON.

LONGEST_SAMPLE <- 100000
TEST_FIELDS <- c(
  "statistic", "parameter", "p.value", "conf.int", "estimate", "null.value", "alternative", "method", "power"
)

json_text <- function(text) {
  text <- gsub("([\"\\\\])", "\\\\\\1", text, useBytes = TRUE)
  paste0('"', gsub("[\001-\037]", " ", text, useBytes = TRUE), '"')
}

json_members <- function(values) {
  paste0('"', names(values), '":', vapply(values, json, ""), collapse = ",", recycle0 = TRUE)
}

json <- function(x) {
  if (is.null(x)) return("null")
  if (is.list(x)) return(paste0("{", json_members(x), "}"))
  if (is.character(x)) {
    items <- json_text(x)
  } else if (is.logical(x) && !anyNA(x)) {
    items <- c("false", "true")[x + 1L]
  } else {
    items <- sprintf("%.17g", x <- as.double(x))
    if (!all(is.finite(x))) {
      items[is.na(x)] <- "NaN"
      items[is.infinite(x)] <- c("-Infinity", "Infinity")[(x[is.infinite(x)] > 0) + 1L]
    }
  }
  if (length(items) == 1) items else paste0("[", paste(items, collapse = ","), "]")
}

other <- function(what) list(other = what)

# A test's argument as plain numbers, text or a matrix, which goes row by row with its shape.
plain <- function(x) {
  if (is.data.frame(x)) x <- as.matrix(x)
  if (is.null(x)) return(NULL)
  if (length(x) > LONGEST_SAMPLE) return(other("more than 100,000 values"))
  if (is.factor(x) || is.character(x)) return(list(groups = match(x, sort(unique(x[!is.na(x)])))))
  if (!is.numeric(x) && !is.logical(x) || isS4(x) || inherits(x, "integer64") || length(dim(x)) > 2) {
    return(other(paste("a", class(x)[[1]], "that is not plain numbers")))
  }
  if (length(dim(x)) == 2) return(list(rows = nrow(x), cells = as.double(t.default(unclass(x)))))
  as.vector(unclass(x))
}

test_result <- function(result) {
  result <- unclass(result)
  fields <- lapply(result[intersect(TEST_FIELDS, names(result))], function(x) {
    if (is.complex(x)) other("complex") else if (is.atomic(x)) as.vector(x)
  })
  fields$conf.level <- attr(result[["conf.int"]], "conf.level")
  fields
}

# A model's response and its one predictor. Any other model is left undescribed.
model_arguments <- function(fit) {
  frame <- fit[["model"]]
  shape <- attributes(fit[["terms"]])
  simple <- length(frame) == 2 && length(shape$term.labels) == 1 && isTRUE(shape$intercept == 1) &&
    all(lengths(frame) == nrow(frame)) && all(class(fit) %in% c("aov", "lm"))
  if (!simple) return(list(model = other("not of the form y ~ x")))
  predictor <- if (is.logical(frame[[2]])) factor(frame[[2]]) else frame[[2]]
  list(y = plain(drop(frame[[1]])), x = plain(drop(predictor)))
}

# For each function that is not a test of its own arguments: function(its frame, its result).
MODELS <- list(
  lm = function(frame, fit) {
    if (inherits(fit, "lm")) list(model_arguments(fit), list(coefficients = as.double(fit$coefficients)))
  },
  summary.lm = function(frame, summary) {
    table <- summary$coefficients
    fields <- list(
      coefficients = as.double(frame$object$coefficients), errors = as.double(table[, 2]),
      p.values = as.double(table[, 4]), r.squared = summary$r.squared
    )
    list(model_arguments(frame$object), fields)
  },
  anova.lm = function(frame, table) {
    if (!is.null(table[["F value"]])) list(model_arguments(frame$object), anova_fields(table))
  },
  summary.aov = function(frame, tables) list(model_arguments(frame$object), anova_fields(tables[[1]])),
  oneway.test = function(frame, test) list(list(y = plain(frame$y), x = plain(frame$g)), test_result(test))
)

anova_fields <- function(table) {
  if (NROW(table) == 2) list(statistic = table[["F value"]][1], p.value = table[["Pr(>F)"]][1]) else list()
}
