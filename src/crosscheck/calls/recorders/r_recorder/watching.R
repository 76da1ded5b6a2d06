# Rewrites stats' functions so that they report their calls. A wrapper would add a frame, which changes
# missing(), substitute(), match.call() and the call that an error or a warning names.

# The arguments that each test always evaluates, and that its result does not state.
TEST_DATA <- list(
  t.test.default = c("x", "y"), wilcox.test.default = c("x", "y", "digits.rank"), cor.test.default = c("x", "y"),
  ks.test.default = c("x", "y"), fisher.test = c("x", "y"), chisq.test = c("x", "y"),
  mcnemar.test = c("x", "y", "correct"), prop.test = c("x", "n", "correct"), poisson.test = c("x", "T"),
  power.t.test = c("n", "delta", "sd", "sig.level", "power", "strict")
)

# A function that is saved and loaded in another R finds no recorder there, and works as ever.
HOOKS <- quote(.AutoloadEnv$.crosscheck)

reporting_values <- function(name, real) {
  parameters <- names(formals(real))
  arguments <- lapply(structure(parameters, names = parameters), as.name)
  # These choose between definitions by being given at all.
  optional <- intersect(parameters, c("ncp", if ("mu" %in% parameters) c("prob", "mu")))
  arguments[optional] <- lapply(arguments[optional], function(x) bquote(if (!missing(.(x))) .(x)))
  names(arguments)[[1]] <- "at"
  note <- as.call(c(quote(.hooks$values), name, quote(.site), quote(.value), arguments))
  bquote({
    .value <- .(body(real))
    if (!is.null(.hooks <- .(HOOKS))) {
      .site <- .(call("$", quote(.hooks), as.name(name)))
      if (!.Internal(identical(sys.call(), .site$key, TRUE, TRUE, TRUE))) {
        .site <- if (!is.null(.site)) .hooks$find(.hooks$tables[[.(name)]], sys.call())
      }
      if (!is.null(.site)) .(passing_over(parameters, optional))
      .(note)
    }
    .value
  })
}

# within_bounds(), written out as nested ifs: a function would cost a loop more than all this.
# If the value has no NA, neither has any argument that went into it. If it is one number, so is each of them.
passing_over <- function(parameters, optional) {
  code <- quote({
    .site$left <- .left - 1
    if (.many) .site$passed_over <- .site$passed_over + .size - 1
    return(.value)
  })
  names <- c(".value", parameters)
  for (i in rev(seq_along(names))) {
    x <- as.name(names[[i]])
    inside <- bquote(if (.(x) < .low[.(i)]) FALSE else .(x) <= .high[.(i)])
    # These may have many values. Any other argument must then have one.
    spread <- if (i <= 2) bquote(min(.(x)) >= .low[.(i)] && max(.(x)) <= .high[.(i)]) else FALSE
    inside <- bquote(if (is.object(.(x))) FALSE else if (if (.many) length(.(x)) > 1L else FALSE) .(spread) else .(inside))
    if (names[[i]] %in% c(optional, "rate", "lower.tail", "log.p", "log")) {
      inside <- bquote(if (missing(.(x))) TRUE else if (length(.(x)) != 1L || is.na(.(x))) FALSE else .(inside))
    }
    code <- bquote(if (.(inside)) .(code))
  }
  bquote(if ((.left <- .site$left) > 0) if (.size <- length(.value)) if (!anyNA(.value)) {
    .many <- .size > 1L
    .low <- .site$low
    .high <- .site$high
    .(code)
  })
}

# A test assigns to its arguments, so their promises are copied first. Forcing them instead would change the
# order in which they draw random numbers.
reporting_test <- function(name, real) {
  data <- intersect(as.character(TEST_DATA[[name]]), names(formals(real)))
  bquote({
    if (!is.null(.hooks <- .(HOOKS))) {
      .given <- .hooks$promises(.(data))
      on.exit(.hooks$test(.(name), .given, returnValue()))
    }
    .(body(real))
  })
}

promises <- function(names) {
  given <- new.env(parent = emptyenv())
  .Internal(importIntoEnv(given, names, parent.frame(), names))
  given
}

# Most programs use few of the functions, so each is rewritten when it is first needed.
watch <- function(name, reporting, homes) {
  force(name)
  force(reporting)
  real <- new.env()
  .Internal(importIntoEnv(real, name, stats, name))
  delayedAssign("rewritten", {
    changed <- real[[name]]
    body(changed) <- reporting(name, changed)
    # A test takes as long to compile as R to start, so R may decide when that pays.
    if (identical(reporting, reporting_test)) changed else compiler::cmpfun(changed, options = list(suppressAll = TRUE))
  })
  for (home in homes) {
    if (exists(name, home, inherits = FALSE) && (identical(home, stats) || identical(home[[name]], real[[name]]))) {
      locked <- bindingIsLocked(name, home)
      unlockBinding(name, home)
      .Internal(importIntoEnv(home, name, environment(), "rewritten"))
      if (locked) lockBinding(name, home)
    }
  }
}

watch_stats <- function(...) {
  stats <<- asNamespace("stats")
  gethash <<- utils::gethash
  list2env(list(tables = tables, find = gethash, values = note_values, test = note_test, promises = promises), hooks)
  assign(".crosscheck", hooks, envir = .AutoloadEnv)
  exported <- getNamespaceExports(stats)
  families <- substring(exported[startsWith(exported, "q")], 2)
  families <- setdiff(families[paste0("p", families) %in% exported], c("birthday", "smirnov"))
  tests <- grep("[.]test$", exported, value = TRUE)
  methods <- paste0(tests, ".default")
  tests <- ifelse(methods %in% names(stats), methods, tests)
  imports <- lapply(setdiff(loadedNamespaces(), "base"), function(package) parent.env(asNamespace(package)))
  attached <- if ("package:stats" %in% search()) as.environment("package:stats")
  homes <- c(attached, imports, stats$.__S3MethodsTable__., .BaseNamespaceEnv$.__S3MethodsTable__., stats)
  for (name in intersect(outer(c("d", "p", "q"), families, paste0), exported)) watch(name, reporting_values, homes)
  for (name in union(tests, names(MODELS))) watch(name, reporting_test, homes)
}

install <- function(sink) {
  recorder$sink <- sink
  if (isNamespaceLoaded("stats")) watch_stats() else setHook(packageEvent("stats", "onLoad"), watch_stats)
  starting_folder <<- getwd()
  script <<- script_file()
  addTaskCallback(name = "crosscheck", function(...) {
    recorder$statements <- recorder$statements + 1
    if (length(tables)) recorder$flush()
    TRUE
  })
  recorder
}
