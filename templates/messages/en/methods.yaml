methods:
  by: "The analysis was repeated for each value of {by}."
  fit_named: "In {models:code}, {response} was analysed with {kind}, fitted by {method}."
  fit: "{response} was analysed with {kind}, fitted by {method}."
  in_models: "In {models:code}, {sentence}"
  in_all: "In all of them, {sentence}"
  ols: ordinary least squares
  weighted: weighted least squares
  likelihood: maximum likelihood
  quasi: quasi-likelihood
  firth: Firth's penalized likelihood
  offset: "The linear predictor included {offsets:code} as an offset."
  missing: Rows with missing values were excluded (complete-case analysis).
  selection: "{method} by {rule} chose among {count} candidate {count:|term|terms}, keeping the lower-order terms of any interaction or power (marginality)."
  bootstrap: "The stability of the selection was assessed by repeating the search on {count} bootstrap samples."
  validation: "Predictive performance was estimated by {folds}-fold cross-validation, with the search repeated in each fold."
  ranked: "Models were ranked by {items}."
  tested: "Nested models were compared with the {items}."
  anova: "Terms were assessed with type {items} tests."
  diagnostics: "Assumptions were checked with residual plots, influence measures and the {items} {items:|test|tests}."
  means: "Marginal means were compared by {tests} at the {level} level."
  intervals: "Confidence intervals are at the {level} level, and tests of coefficients are two-sided."
  profile: "Confidence intervals are at the {level} level, and come from the profile likelihood where a table says so. Tests of coefficients are two-sided."
  holdout: "Predictions were scored on {rows} rows held out of all fitting and selection."
  holdout_some: "Of the {rows} rows held out of all fitting and selection, {most} could be scored."
  holdout_range: "Of the {rows} rows held out of all fitting and selection, {fewest} to {most} could be scored, depending on the model."
  software: "All computations were made with lmreport {version}."
  versions: Software
  seed: Random seed
  data_hash: Data (SHA-256)
  spec_hash: Spec (SHA-256)
  spec: The spec that made this report
  more_lines: "# … and {count} more lines"
  crude: "Each crude estimate came from a model with that predictor alone, fitted to the same rows."
  averaged: "Coefficients were averaged over the models by their weights, with unconditional standard errors."
