sections:
  tables: Results side by side
  warnings: Other warnings

summary:
  primary: "The primary model is `{model}`, {kind} of {response}."

focus:
  range_of_means: "The highest mean is that of {highest} ({highest_mean}), and the lowest that of {lowest} ({lowest_mean})."
  range_of_medians: "The highest median is that of {highest} ({highest_mean}), and the lowest that of {lowest} ({lowest_mean})."
  adjusted: "The estimates are adjusted for {names}."
  dropped: "The search left out {names}, which the study is about, so this model has no estimate of {names:|its effect|their effects}. That does not mean that there is no effect."
  adjustments: "The estimates are also adjusted for {names}, whose coefficients are not shown."
  all_coefficients: All coefficients
  all_effects: Effects of all predictors
  basis: "The coefficients of {names} have meaning only together, as a curve."

captions:
  focus: "Coefficients of interest in {model}"

# Each explains one column of the table of fit.
fit_notes:
  r_squared: "R²: share of the variation explained."
  cv_percent: "CV: coefficient of variation, the residual SD as a percentage of the mean."
  deviance: "Deviance: a measure of lack of fit."
  null_deviance: "Null deviance: the deviance of a model with no predictors."
  r_squared_marginal: "Marginal R²: share of the variation explained by the predictors."
  r_squared_conditional: "Conditional R²: share explained by the predictors and the groups together."
  icc: "ICC: share of the unexplained variation that lies between groups."
  auc: "AUC: area under the ROC curve."
  aic: "AIC, AICc and BIC compare models fitted to the same rows; lower is better."

model:
  margins: Average marginal effects

detail:
  equation: Equation
  rival: Fit, effects and diagnostics
  more_figures: More figures
  abridged: "Further tables and figures are left out here; the HTML format has them in collapsed sections. To print them too, write `detail: full` under `report`."

margins:
  caption: "{response}, averaged over the rows, from {model}"
  slope: Slope
  limits: "{low}\_to\_{high}"
  ratio: Ratio
  levels_note: "Each mean is the average prediction when every row is set to that level and keeps its other values. Differences are from the first level."
  points_note: Probabilities are in per cent, and their differences in percentage points.
  slope_note: "A slope is the change in the prediction per unit of the variable, averaged over the rows."
  method_note: "CI: confidence interval, by the delta method."
  ratio_note: "A ratio's interval is computed on the log scale. The p-value tests the difference."
  exposure_note: Each row keeps its own offset.
  groups_note: Each row keeps the estimated effects of its groups.
  absent_note: "A dash marks an average that cannot be estimated from the data, for example because it needs a combination of levels that has no rows."
  plot: "{response}, averaged over the rows, as estimated by `{model}`"
  plot_note: "Each dot is the average prediction when every row is set to that level. Bars are {level} confidence intervals."
  clear: "Overall, {subject} is {end} for {later} (against {start} for {first}), which is {change} ({level} CI {low} to {high})."
  unclear: "Overall, {subject} is {end} for {later} (against {start} for {first}), which is not clearly different ({change}; {level} CI {low} to {high})."
  unbounded: "Overall, {subject} is {end} for {later} and {start} for {first}; no interval can be given."
  with_ratio: "Their ratio is {ratio} ({low} to {high})."
  slope_clear: "Overall, {subject} is {change} {condition} ({level} CI {low} to {high})."
  slope_unclear: "Overall, {subject} does not clearly change {condition} ({change}; {level} CI {low} to {high})."
  slope_unbounded: "Overall, {subject} is {change} {condition}; no interval can be given."
  methods: "Marginal effects were averaged over the rows analysed (regression standardization), with standard errors by the delta method."

side:
  kind: "{kind} of {response}."
  "yes": "Yes"
  "no": "No"
  included: Also in the model
  absorbed: "{name} (absorbed)"
  random: "{name} (random)"
  response: Response
  clusters: Clusters
  errors: "SE: standard error."
  limits: "CI: confidence interval."
  errors_below: Standard errors are in parentheses.
  both_below: "In parentheses are the standard errors of estimates, and the {level} confidence intervals of ratios."
  limits_below: "{level} confidence intervals are in parentheses."
  bold: "An estimate is bold where its {level} interval excludes zero."
  random_slope: "{name} (random {effect})"
  other_part: "The coefficients outside the zero part describe only the model's second part, not the overall mean."
  families: "Each family measures deviance in its own way, so the share explained cannot rank models of different families."
  zero_part: The values of the zero part are odds ratios for a zero.
  for_models: "{models:code}: {note}"
  failed: "{models:code} {models:|has|have} no estimates to show, because of separation or because the fit did not converge."

flow:
  caption: From the rows read to the rows analysed
  step: Step
  removed: Removed
  left: Left
  read: Rows read
  filter: "{name}: `{condition}`"
  only_filter: "`{condition}`"
  held_out: "Held out: `{condition}`"
  missing: "Missing values in {columns}"
  unusable: Zero weight, or no information for the model
  analysed: Analysed
  models: "For {models:code}"
  note: A row that fails several conditions is counted at the first one.
  missing_note: A condition also removes the rows for which a missing value leaves it undecided.
  all_analysed: "The table describes the {rows} rows that were analysed."
  more_than_analysed: "The table describes all {rows} rows, of which `{model}` analysed {analysed}."
  smd: SMD
  smd_note: "SMD: standardized mean difference between the two groups. Above 0.1, the groups are usually considered unbalanced."

scores:
  errors: Prediction errors on the held-out rows
  caption: "Discrimination and calibration of {model} on the held-out rows"
  brier: Brier score
  calibration: Calibration
  intercept: Intercept
  slope: Slope
  note: "These rows were not used to fit any model. AUC: the probability that a row with the event gets a higher prediction than a row without it. Brier score: the mean squared error of the probabilities; lower is better. Ideally the calibration intercept is 0 and the slope is 1. An intercept below 0 means that the predictions are too high, and a slope below 1 that they are too extreme."
  tile_auc: "AUC on held-out rows ({fitted} on the fitted rows; 0.5 is chance)"
  tile_brier: "Brier score on held-out rows ({null} with no predictors)"
  tile_slope: calibration slope on held-out rows (1 is ideal)
  methods: "On those rows, discrimination was measured by the AUC, overall accuracy by the Brier score, and calibration by the intercept and slope of a logistic recalibration."

methods:
  focus: "In {models:code}, the estimates for {focus} were adjusted for {adjustments}."
  predictors: "The {names:|predictor|predictors} of {models:code} {names:|was|were} {names}."
  primary: "The primary {models:|model was|models were} {models:code}."
  clustered_by: "Standard errors were cluster-robust, by {names}."
  significance: "The significance level was {alpha}."
  smd: Groups were compared by standardized mean differences.

findings:
  term_not_selected:
    margins: "The search dropped `{name}`, so it has no marginal effects. To keep it in every candidate model, list it under `keep`."
  collinear:
    focus: "The study is about {asked:code}, which {asked:|is|are} strongly correlated with the other terms (variance inflation up to {vif}), so the data can hardly tell their effects apart, and the intervals are wide. Keep {asked:|it|them} in the model. Check whether a correlated term measures the same thing, or was measured later; if that term is a confounder, the wide intervals are right."
    adjustments: "The model adjusts for {terms:code}, which {terms:|is|are} strongly correlated with other terms (variance inflation up to {vif}), so those coefficients are imprecise. The study is about {asked:code}, whose {asked:|estimate is|estimates are} less affected, so no term needs to be removed."

columns:
  r_squared_within: Within R²

sentences:
  over_rows: "“Overall” values are predictions averaged over the rows analysed, changing only the variable in question."
