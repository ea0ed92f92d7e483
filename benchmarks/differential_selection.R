# R's `step` on the searches of benchmarks/differential_selection.py: Rscript differential_selection.R SEARCHES.json
search <- function(job) {
  data <- as.data.frame(job$data, stringsAsFactors = TRUE)
  # `step` evaluates its model's call where the formula was made.
  upper <- as.formula(job$upper, environment())
  lower <- as.formula(job$lower, environment())
  start <- if (job$full) upper else lower
  family <- if (job$family == "gaussian") gaussian() else get(job$family)(job$link)
  control <- glm.control(1e-12, 100)
  model <- if (job$family == "gaussian") lm(start, data, weights = w) else glm(start, family, data, w, control = control)
  k <- if (job$criterion == "bic") log(nrow(data)) else 2
  remember <- function(fit, aic) list(value = AIC(fit, k = k))
  found <- step(model, list(lower = lower, upper = upper), direction = job$direction, trace = 0, k = k, keep = remember)
  list(steps = I(as.character(found$anova$Step[-1])), values = I(unlist(found$keep, use.names = FALSE)))
}

jobs <- jsonlite::fromJSON(commandArgs(TRUE)[1], simplifyDataFrame = FALSE)
cat(jsonlite::toJSON(suppressWarnings(lapply(jobs, search)), digits = NA))
