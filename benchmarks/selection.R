# The peer's side of benchmarks/selection.py: Rscript selection.R JOB FOLDER
arguments <- commandArgs(TRUE)
data <- read.csv(file.path(arguments[2], "data.csv"))
scope <- reformulate(setdiff(names(data), "y"), "y")
terms_of <- function(model) I(attr(terms(model), "term.labels"))

from_empty <- function(rows, family) {
  start <- if (family == "gaussian") lm(y ~ 1, rows) else glm(y ~ 1, family, rows)
  terms_of(step(start, scope, trace = 0))
}

bootstrap <- function(family) {
  counts <- as.matrix(read.csv(file.path(arguments[2], "counts.csv"), header = FALSE))
  function() lapply(seq_len(nrow(counts)), function(i) from_empty(data[rep(seq_len(nrow(data)), counts[i, ]), ], family))
}

best_subset <- function() {
  found <- summary(leaps::regsubsets(scope, data, nvmax = ncol(data) - 1, really.big = TRUE))
  # `bic` is measured from the empty model, less that model's own penalty.
  chosen <- if (min(found$bic) < log(nrow(data))) names(which(found$which[which.min(found$bic), -1])) else character()
  list(I(chosen))
}

search <- switch(arguments[1],
  stepwise = function() list(from_empty(data, "gaussian")),
  backward = function() list(terms_of(step(glm(scope, binomial, data), direction = "backward", trace = 0))),
  bootstrap_gaussian = bootstrap("gaussian"),
  bootstrap_binomial = bootstrap("binomial"),
  best_subset = best_subset
)
seconds <- system.time(chosen <- search())[["elapsed"]]
cat(jsonlite::toJSON(list(seconds = jsonlite::unbox(seconds), chosen = chosen), digits = NA))
