summary:
  only: "The model `{model}` is {kind} of {response}."
  preferred: "The preferred model is `{model}`, {kind} of {response}."
  first: It is preferred only because it was listed first; no comparison ranks it above the others.
  last: "It is preferred to {rivals:code} only because it was listed last. To choose the leading model, name it under `primary`."
  clean_title: No warnings
  clean: The checks of this model's fit and assumptions found no serious problem.
  few_title: Few rows
  few: "No check raised a warning, but with only {df} residual {df:|degree|degrees} of freedom the checks can detect little, and every estimate is uncertain."
  notes: "The section on the model has notes on smaller points: {notes}."
  others: "Other models have warnings of their own: {models}."

tiles:
  r_squared: of the variation explained (R²)
  deviance: of the deviance explained
  no_intercept: "{text}; overstated, as the model has no intercept"
  cross_validated: explained on unseen rows (cross-validated)
  sigma: typical error (residual SD)
  auc: area under the ROC curve (0.5 is chance)
  holdout: "RMSE on held-out rows ({null} with no predictors)"
  rows: rows analysed
  dropped: "rows analysed ({count} incomplete left out)"

checks:
  failed_title: Check failed
  failed: "The check `{check}` failed. {values}"
  value: "`{path}` is {value}"
  absent: missing
  passed_title: "{count} {count:|check|checks} passed"
  passed: "{checks:code}."
  build_title: This run failed
  failed_on: "The run was set to fail on these findings: {findings}."
