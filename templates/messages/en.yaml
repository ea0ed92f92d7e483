# Every word of the report, in English. docs/report.md explains the fields in braces.

number:
  decimal: "."
  group: ","
  percent: "{value}%"
  separator: ", "

list:
  last: "{first} and {last}"
  more: "{count} more"

document:
  title: "Analysis of {responses}"
  contents: Contents
  made_with: Made with lmreport

sections:
  summary: Summary
  changes: What changed
  data: Data
  comparisons: Comparisons
  selections: Model selection
  models: Models
  groups: Group by group
  methods: Methods

alerts:
  failure: Failed
  warning: Warning
  note: Note
  success: Passed

table:
  label: "Table {number}"
  cut: "Only the first {shown} of {rows} rows are shown; `export: [csv]` under `report` writes them all."

figure:
  label: "Figure {number}"
  axes: "{y} against {x}"
  sampled: "The points are a random sample of {shown} of the {rows} rows; all estimates use every row."
  dense: Where points are many, darker cells hold more of them.

names:
  intercept: Intercept
  reference: "{level} (reference)"
  no_terms: no predictors
  quoted: "“{level}”"
  poly: "{name} (polynomial)"
  ns: "{name} (spline)"
  "true": "yes"
  "false": "no"
  regression: Regression
  residuals: Residuals
  total: Total

families:
  gaussian: normal
  gamma: gamma
  inverse_gaussian: inverse Gaussian
  binomial: binomial
  poisson: Poisson
  negative_binomial: negative binomial
  quasibinomial: quasi-binomial
  quasipoisson: quasi-Poisson

links:
  identity: identity
  log: log
  inverse: inverse
  sqrt: square-root
  1/mu^2: inverse-square
  logit: logit
  probit: probit
  cloglog: complementary log-log

kinds:
  gaussian_identity: a linear model
  binomial_logit: a logistic regression
  binomial_probit: a probit regression
  poisson_log: a Poisson regression
  negative_binomial_log: a negative binomial regression
  quasipoisson_log: a quasi-Poisson regression
  gamma_log: a gamma regression (log link)
  other: "a generalized linear model ({family} family, {link} link)"

ratios:
  odds: Odds ratio
  probability: Risk ratio
  rate: Rate ratio
  mean: Mean ratio
  geometric: "Ratio"

tests:
  f: F test
  lrt: likelihood-ratio test
  wald: Wald test

searches:
  stepwise: Stepwise selection
  forward: Forward selection
  backward: Backward elimination
  minimal: Simplification to the minimal adequate model
  best_subset: A search of all subsets

formats:
  csv: text file
  xlsx: Excel workbook
  xls: Excel workbook
  ods: OpenDocument workbook
  parquet: Parquet
  feather: Feather
  spss: SPSS
  stata: Stata
  sas: SAS

columns:
  adj_r_squared: Adjusted R²
  adjusted: Adjusted
  aic: AIC
  aicc: AICc
  all_rows: All rows
  assumption: Assumption
  auc: AUC
  before: Before
  bias: Bias
  bic: BIC
  cooks_distance: Cook's distance
  crude: Crude
  cv_percent: CV (%)
  delta: Δ
  deviance: Deviance
  deviance_explained: Deviance explained
  df: df
  df_residual: Residual df
  dffits: DFFITS
  difference: Difference
  dispersion: Dispersion
  dummies: Dummy variables
  effect_size: Partial η²
  equations: Equations
  estimate: Estimate
  fitted: Fitted
  frequency: Chosen
  group: Group
  hypothesis: Hypothesis
  importance: Importance
  interval: "{level} CI"
  k: k
  larger: Larger model
  letters: Group
  leverage: Leverage
  log_likelihood: Log-lik.
  lower: Lower
  mae: MAE
  max: Max.
  mean: Mean
  mean_sq: Mean square
  median: Median
  min: Min.
  missing: Missing
  model: Model
  move: Move
  n: n
  now: Now
  null_deviance: Null deviance
  observed: Observed
  p_value: p
  pair: Pair
  per_sd: Per SD
  prediction: Prediction
  prediction_interval: "{level} PI"
  predictors: Predictors
  preferred: Preferred model
  q1: Q1
  q3: Q3
  r_squared: R²
  rank: Rank
  raw_mean: Observed mean
  rmse: RMSE
  row: Row
  runner_up: Next best move
  sd: SD
  shift: Shift in SEs
  sigma: Residual SD
  smaller: Smaller model
  source: Source
  standardized: Std. β
  statistic: Statistic
  std_error: SE
  step: Step
  studentized: Studentized residual
  sum_sq: Sum of squares
  term: Term
  terms: Terms
  test: Test
  theta: θ
  upper: Upper
  variable: Variable
  verdict: Verdict
  vif: VIF
  warnings: Warnings
  weight: Weight
  without: Without them
  residual_sum_sq: "Residual SS"
  residual_deviance: "Residual deviance"
  extra_sum_sq: "Extra SS"
  extra_deviance: "Fall"
  of_smaller: "Smaller"
  of_larger: "Larger"
  deviance_test: "Deviance (χ²)"
  deviance_share: "Partial share"
  gvif: "GVIF"
  gvif_per_df: "GVIF^(1/df)"

axes:
  mean: "{response}"
  rate: "{response} per unit of exposure"
  probability: "P({response})"
  first_levels: "{name} (first {count} levels)"
  rows: Rows
  row: Row number
  fitted: Fitted value
  predicted: Predicted
  observed: Observed
  standardized: Standardized residual
  quantile: Quantile residual
  deviance: Std. deviance residual
  spread: √|residual|
  normal: Normal quantile
  leverage: Leverage
  false_positives: False positives (1 − specificity)
  true_positives: Sensitivity

summary:
  only: "The model `{model}` is {kind} of {response}."
  preferred: "The preferred model is `{model}`, {kind} of {response}."
  first: It leads only because it was listed first; no comparison ranks it above the others.
  clean_title: No warnings
  clean: The checks of this model's fit and assumptions found no serious problem.
  few_title: Few rows
  few: "No check raised a warning, but with {df} residual {df:|degree|degrees} of freedom the checks can detect little, and every estimate is fragile."
  notes: "Smaller points are noted further on: {notes}."
  others: "Other models have warnings of their own: {models}."

tiles:
  r_squared: of the variation explained (R²)
  deviance: of the deviance explained
  no_intercept: "{text}; inflated, as there is no intercept"
  cross_validated: explained on unseen rows (cross-validated)
  sigma: typical error (residual SD)
  auc: area under the ROC curve (0.5 is chance)
  holdout: "RMSE on held-out rows ({null} with no predictors)"
  rows: rows analysed
  dropped: "rows analysed ({count} incomplete left out)"

checks:
  failed_title: Check not met
  failed: "`{check}` does not hold. {values}"
  value: "`{path}` is {value}"
  absent: missing
  passed_title: "{count} {count:|check|checks} met"
  passed: "{checks:code}."
  build_title: This run counts as failed
  failed_on: "It was set to fail on these findings: {findings}."

equation:
  more: "+ … ({count} more terms)"
  mean: E( ) is the expected value
  probability: P( ) is the probability
  plain: "{expected}. Coefficients are rounded."
  brackets: "{expected}; a condition in brackets is 1 where it holds, and 0 elsewhere. Coefficients are rounded."
  groups: The same equation, group by group
  learned: "The columns of {variables:code} are built from constants taken from the data, so the equation cannot be worked out by hand; use `predict`."

subjects:
  mean: "mean {response}"
  geometric_mean: "the geometric mean of {response}"
  rate: "the rate of {response}"
  probability: "the probability of {response}"
  odds: "the odds of {response}"

conditions:
  step: "for each additional {amount}"
  units: "for each increase of {amount}"
  days: "for every {amount} {step:|day|days} later"
  double: for each doubling
  tenth: for each increase of 10%
  levels: "for {end} compared with {start}"
  range: "at {end} compared with {start}"
  where: "where {name} is {value}: {condition}"
  one: "for each increase of 1 in {name}"
  codes: "with {name} = {end} rather than {start}"

change:
  higher: "{amount} higher"
  lower: "{amount} lower"
  times: "{amount} times as high"
  points: "{amount} percentage {count:|point|points}"
  difference: "difference {amount}"
  ratio: "ratio {amount}"

sentences:
  clear: "{condition}, {subject} {count:|is|are} {change} ({level} CI {low} to {high})."
  unclear: "{condition}, {subject} {count:|is|are} not clearly different ({change}; {level} CI {low} to {high})."
  unbounded: "{condition}, {subject} {count:|is|are} {change} in these rows; no interval can be given."
  between: "{condition}, {subject} {count:|is|are} {end} against {start} (on the {link} scale, {change}; {level} CI {low} to {high})."
  unknown: "{condition}, the data gives no estimate."
  curved: The model lets this relation curve, so the change depends on where it starts.
  incomplete: "Where there are many comparisons, only the lowest and the highest are told, and they overstate the usual difference."
  averaged: "Where a predictor interacts with several others, those not named are averaged over."
  no_terms: The model has no predictors, so it expects the same of every row.
  held: Each comparison holds the other predictors fixed.
  cause: These are associations; whether they are causes depends on how the data was gathered.
  selected: The intervals ignore the search that chose the model, so they are too narrow.
  chance: Among so many predictors, a few will look clear by chance alone.
  more: "The table of coefficients has {count} more {count:|predictor|predictors}, with weaker evidence."
  forced: "{condition}, the formula itself allows no difference, so none was estimated."
  pooled: "An interaction that the data does not support is averaged over."
  more_products: "The table of tests has more interactions, with weaker evidence."
  same_rate: "The model has only an offset, so it expects the same rate of every row, and a total in proportion to the exposure."
  offset_only: "The model has no predictors, so what it expects of a row depends only on the offset."

reading:
  comma: comma-separated
  semicolon: semicolon-separated
  tab: tab-separated
  space: space-separated
  delimiter: "separated by `{value}`"
  decimal_comma: decimal comma
  decimal_point: decimal point
  sheet: "sheet `{value}`"
  encoding: "encoding {value}"
  skipped_above: "{value} {value:|line|lines} skipped above the table"
  skipped_below: "{value} {value:|line|lines} skipped below it"

data:
  read: "{rows} {rows:|row was|rows were} read from {files:code} ({reading})."
  simulated: "{rows} rows were simulated, with seed {seed}."
  given: "{rows} rows were given as a data frame."
  filtered: "The filter `{condition}` removed {rows}."
  held_out: "{rows} {rows:|row|rows} with `{condition}` {rows:|was|were} held out of every fit, to test the predictions."
  left: "That leaves {rows}, which this section describes."
  derived: "Computed {columns:|column|columns}: {columns:code}."
  dropped: "{rows} of {total} rows {rows:|was|were} left out for missing values in {columns:code}."
  for_models: "For {models}, {text}"
  days: "{days} days"
  numbers: Numeric variables
  numbers_note: "SD: standard deviation. Q1, Q3: first and third quartiles."
  quartiles_sampled: Medians and quartiles come from a random sample of the rows.
  categories: Categorical variables
  count: n (%)
  more_levels: "{count} more levels"
  split: "Variables by {by}"
  split_note: Levels show n (%) of the rows that have a value.
  overall: Overall
  mean_sd: Mean (SD)
  mean_sd_cell: "{mean} ({sd})"
  median_quartiles: Median (Q1, Q3)
  median_quartiles_cell: "{median} ({q1}, {q3})"

overview:
  caption: "{response} and each other variable, before any adjustment"
  trend: Orange lines follow the local average.
  boxes: Boxes span the middle half of the rows, with a line at the median.
  proportions: "Dots are observed proportions, in bins for a numeric variable, with {level} intervals."
  omitted: "{count} more {count:|variable is|variables are} not drawn."

correlations:
  caption: Correlations between the numeric variables
  subtitle: Pearson's r. Predictors with r near 1 or −1 carry much the same information.

comparison:
  many: "Models of {response}"
  best: "`{best}` has the lowest {criterion}."
  ahead: "Of the {count} models compared, `{best}` has the lowest {criterion}, {delta} below that of `{rival}`."
  close: "Of the {count} models compared, `{best}` has the lowest {criterion}, but `{rival}` is only {delta} behind, so the data hardly tells them apart."
  improves: "The {test} favours `{larger}` over `{smaller}` ({p:p})."
  no_better: "The {test} finds no clear gain in `{larger}` over the simpler `{smaller}` ({p:p})."
  ranking: "Models ranked by {criterion}"
  ranking_note: "Lower is better, and the best is highlighted. k: parameters estimated. Δ: {criterion} above the best; under 2 is a near tie. Weight: each model's share of the support."
  jacobian: The likelihood of a transformed response is put on the original scale, so it differs from that in the model's own section.
  selected: † Chosen by a search on the same data, which flatters it here.
  tests: Tests between nested models
  tests_note: A small p means that the larger model's extra terms improve the fit beyond chance.
  tests_selected: One of these models was chosen by a search, which its p-value does not allow for.
  side: Coefficients side by side
  side_note: "SE: standard error. An estimate is bold where its {level} interval excludes zero."
  scales: "The estimates are on different scales: {models}."
  sums_note: "SS: sum of squares. Extra SS: how far the larger model's extra terms lower it."

rivals:
  caption: The rival models over the data
  look: A good model runs through the middle of the points along their whole range.

averaged:
  caption: "Coefficients for {response}, averaged over {count} {count:|model|models}"
  note: "Each model counts by its weight, and a coefficient that it lacks counts as zero. The errors include the uncertainty about the model. Importance: the summed weight of the models that have the term."
  clear: "Averaged over {count} {count:|model|models}, the {level} {names:|interval excludes|intervals exclude} zero for {names}."
  none_clear: "Averaged over {count} {count:|model|models}, no predictor's {level} interval excludes zero."
  lost_title: "Less clear when models are averaged"
  lost: "What looks clear in `{model}` alone is in doubt once the choice of model is allowed for: {names}."

moves:
  add: "Add {term}"
  drop: "Drop {term}"
  merge: "Merge {levels} of {term}"
  start: Start
  stop: Stop

selection:
  search: "{method} by {rule} kept {chosen} of {candidates} candidate {candidates:|term|terms}."
  enter: "{test} (entry at p < {enter})"
  remove: "{test} (removal at p > {remove})"
  both: "{test} (entry at p < {enter}, removal at p > {remove})"
  merged: It merged levels that did not differ clearly.
  no_intercept: It dropped the intercept.
  kept: "Kept: {terms}."
  forced: "In every candidate by request: {terms}."
  dropped: "Left out: {terms}."
  staged: Main effects were searched first, and then the interactions of those that survived.
  start: "Start with {terms}"
  steps: "Steps of the search {model}"
  criterion_note: Each step makes the move that lowers the criterion most, and the search stops when none lowers it.
  tests_note: Each test compares the models before and after the move. The smallest p enters, and the largest leaves.
  all_candidates: The candidates at each step
  candidates: "Moves that the search {model} weighed"
  candidates_note: The move that was made is highlighted, above the best of those that it beat.

path:
  caption: "Path of the search {model}"
  criterion: Further left is better. A grey dot close to a blue one was a near tie.
  tests: The p-value of each move, on a logarithmic scale that stops at 0.0001.
  made: Move made
  beaten: Other moves
  first: "Only the first {shown} steps are drawn."

subsets:
  caption: "The best subsets of {model}"
  map: "Terms in the best subsets of {model}"
  rank: Rank of the model
  look: A term that fills its row is in every good model. Darker models are within 2 of the best.

validation:
  r_squared: "The chosen model explains {apparent} of the variation in the rows that chose it. With the whole search repeated inside each of {folds} folds, it explains **{cross_validated}** in rows that it has not seen, which is the figure to expect on new data."
  deviance_explained: "The chosen model explains {apparent} of the deviance in the rows that chose it. With the whole search repeated inside each of {folds} folds, it explains **{cross_validated}** in rows that it has not seen, which is the figure to expect on new data."
  negative: A negative share means that it predicts worse than the mean does.

stability:
  same: "Repeated on {count} bootstrap samples, the search chose these same terms in {share:percent} of them."
  rare: "Repeated on {count} bootstrap samples, the search seldom or never chose exactly these terms."
  plot: "How often {model} chose each term in {count} bootstrap samples"
  axis: Share of samples
  look: A term near 100% does not depend on the luck of the sample; one near 50% is a toss-up.
  kept: In the chosen model
  left: Left out
  first: "Only the {shown} most frequent terms are drawn."
  details: Bootstrap details
  models: The models chosen most often in the bootstrap
  models_note: The model chosen on the real data is highlighted, if it is among them.
  middle: "Middle {level}"
  spread: Coefficients across the bootstrap samples
  spread_note: A coefficient counts as zero where its term was not chosen, so these ranges include the uncertainty of the search.

model:
  introduction: "`{model}` is {kind} of {response}, fitted to {rows} rows with the formula `{formula}`."
  weights: "Rows are weighted by {column}."
  aliases: "{names:code} {names:|is|are} the same model."
  no_figures: Among this many models, only the preferred and the selected ones get figures and full diagnostics.
  tests: Fit and tests
  effects: Effects
  coding: Group means and dummy coding
  means: Marginal means
  predictions: Predictions
  diagnostics: Diagnostics

captions:
  coefficients: "Coefficients of {model}"
  crude: "Crude and adjusted estimates of {model}"
  fit: "Fit of {model}"
  anova: "Analysis of variance of {model} (type {type})"
  deviance: "Analysis of deviance of {model} (type {type})"
  hypotheses: "Hypotheses about {model}"
  coding: "Levels of {factor} in {model}"
  holdout: "Errors of {model} on the held-out rows"

notes:
  coefficients: "SE: standard error. CI: confidence interval."
  link: "Estimates are on the {link} scale."
  ratio: "Estimates are on the {link} scale. {ratio}: exp(estimate), to which the interval belongs."
  standardized: "Std. β: the change in the response for one standard deviation of the predictor, in standard deviations."
  per_sd: "Per SD: the estimate for one standard deviation of the predictor."
  interactions: A variable that is in an interaction has its own row where its partners are zero or at their reference.
  profile: Intervals are from the profile likelihood.
  firth: Estimates have Firth's correction.
  absent: A dash marks what the data cannot give.
  not_converged: "**The fit did not converge: these are the values at which it stopped, and not estimates.**"
  robust: "Standard errors are robust to unequal variances ({kind})."
  clustered: "Standard errors allow for correlation within {clusters} clusters."
  selected: † This model was chosen by a search on the same data, so its p-values are too small and its intervals too narrow.
  crude: "Crude: each predictor alone, on the same rows. Adjusted: with all the others. Limits are those of {level} confidence intervals."
  fit_linear: "R²: share of the variation explained. CV: residual SD as a share of the mean. AIC, AICc and BIC: lower is better, among models of the same rows."
  fit_glm: "Deviance: lack of fit; the null model has no predictors. AIC, AICc and BIC: lower is better, among models of the same rows."
  anova_1: Each term is tested after those above it.
  anova_2: Each term is tested after all the others, except the interactions that contain it.
  anova_3: Each term is tested after all the others, under sum-to-zero coding.
  effect_size: "Partial η²: the share that a term explains of what the others leave."
  cv: "Coefficient of variation: {cv}."
  hypotheses: Wald tests. A small p is evidence against the equations.
  deviance_share: "Partial share: the share that a term explains of the deviance that the others leave."

coefficients:
  plot: "Coefficients of {model}, with {level} confidence intervals"
  look: An interval that crosses the dashed line is grey, and leaves the direction in doubt.
  per: "{name}, per {amount}"
  strongest: "Only the {shown} clearest of {count} coefficients are drawn."
  powers: "A variable and its powers are drawn in the same unit, and have no meaning apart; the plot of effects shows their curve."

effects:
  caption: "{response} as estimated by `{model}`"
  intervals: "Bands and bars are {level} confidence intervals of the mean."
  offset: The offset is at zero.
  partial: Points are the data, adjusted for the other predictors (partial residuals).
  observed: Points are the data.
  omitted: "{count} more {count:|predictor is|predictors are} not drawn."
  more_levels: "and {count} more"
  held_numbers: "Numeric predictors that are not shown are at their means."
  held_factors: "Factors that are not shown are averaged over their levels."

means:
  caption: "Marginal means of {response} by {subject}, from {model}"
  within: "{factor} within each level of {within}"
  exposure: They are per unit of exposure.
  letters: Means that share a letter do not differ clearly by Tukey's test.
  plot: "Marginal means by {factor}, with {level} confidence intervals"
  pairs: "Pairwise differences of {subject}"
  tukey: Intervals and p-values have Tukey's adjustment for the number of pairs.
  all_pairs: All pairwise differences
  tests: "Tests of {subject}"
  factors: "Means are averaged equally over the levels of other factors."
  numbers: "Numeric predictors are at their means (midway, if they take two values)."
  letters_within: "Within each level of {within}, means that share a letter do not differ clearly by Tukey's test."
  original: "Original units"
  geometric: "In the original units, those of {response}, the logarithm is undone, which gives geometric means."
  brief: "Means of {response} by {subject}"
  brief_geometric: "Geometric means of {response} by {subject}"
  ratios: "Pairwise ratios of {subject}"
  ratio_of: "Ratios are of the geometric means of {response}."

predictions:
  caption: "Predictions of {model}: {response}"
  averaged: Predictions averaged over the models
  confidence: "CI: confidence interval, for the mean of all such rows."
  new_row: "PI: prediction interval, for one new row."
  original: "Predictions of {model} in the original units: {response}"
  logged: "The logarithm is undone, which gives the median. CI: for that median. PI: for one new row. The mean is Duan's smearing estimate."
  extrapolates: ‡ Outside the range of the data.
  file: "Predictions for {rows} {rows:|row|rows} of a file are in the folder `predictions`, beside this report."

holdout:
  "null": No predictors
  note: "No fit saw these rows. RMSE: root mean squared error. MAE: mean absolute error. Bias: mean of observed minus predicted. A useful model has smaller errors than the one with no predictors."
  sampled: "The figure shows a random sample of the {rows} held-out rows; the table uses them all."
  plot: "Predictions of {model} on the held-out rows"

assumptions:
  caption: "Tests of the assumptions of {model}"
  note: A small p is evidence against the assumption. A warning also needs a departure large enough to matter, and allows for the number of tests.
  sampled: The Shapiro–Wilk test uses a random sample of the rows.
  verdicts:
    none: No sign of a problem
    slight: Only a weak sign
    note: See the note
    warning: See the warning
  shapiro_wilk: {what: Normal residuals, test: Shapiro–Wilk}
  breusch_pagan: {what: Even spread, test: Breusch–Pagan}
  durbin_watson: {what: Independent neighbours, test: Durbin–Watson}
  reset: {what: No missed curve, test: RESET}
  dispersion: {what: No overdispersion, test: Pearson's χ²}

panels:
  fitted: {title: Linearity, look: "Points should scatter evenly around zero, with no curve."}
  normal: {title: Normality of the residuals, look: "Points should follow the line, mostly inside the band."}
  spread: {title: Even spread, look: "Points should stay level from left to right."}
  leverage: {title: Influential rows, look: "No point should lie past a dashed curve (Cook's 0.5 and 1)."}
  order: {title: Order of the rows, look: "No drift or waves; few beyond ±2."}
  histogram: {title: Histogram, look: "Bars should follow the normal curve."}
  box: {title: Box plot, look: "Should be symmetric around zero."}
  calibration: {title: Calibration, look: "Dots should lie near the diagonal."}
  roc: {title: ROC curve, look: "Further above the diagonal is better. AUC = {auc}."}
  holdout: {title: "", look: "Points should lie near the diagonal, evenly on both sides."}
  no_leverage:
    title: "Influential rows"
    look: "No row reaches a Cook's distance of 0.5."
  even_leverage:
    title: "Influential rows"
    look: "Leverage is the same in all rows. No point should pass 0.5."

diagnostics:
  none: This fit leaves no residuals that could be checked.
  residuals: "Residual checks of {model}"
  standardized_note: Residuals are in units of their standard deviation.
  quantile_note: Quantile residuals are standard normal if the model is right, whatever its family; those of a discrete response are randomized.
  deviance_note: A quasi family has no distribution, so its residuals need not be normal.
  simulated_note: The band is a 95% envelope, simulated under the model.
  exact_note: The band holds each point 95% of the time under the model.
  labels_note: The most extreme rows are named.
  sampled: "The points are a random sample of {shown} rows, together with the most extreme of all."
  distribution: "Order and distribution of the residuals of {model}"
  predictors: "Residuals of {model} against its predictors"
  predictors_note: A curve or a funnel here points to the predictor that the model gets wrong.
  influence: "Influence of each row on {model}"
  cutoff: "Usual cut-off: {value}"
  cutoffs: Cut-off
  beyond: Rows beyond it
  cutoffs_note: The cut-offs are rules of thumb, which a few rows pass in any sound model; look for rows that stand apart from the rest.
  dfbetas: "DFBETAS of {model}"
  dfbetas_note: How far each row moves each coefficient, in standard errors.
  dfbetas_fewer: Only the coefficients that move most are drawn.
  calibration: "Calibration and discrimination of {model}"
  calibration_note: "Rows are binned by predicted probability, with {level} intervals. These rows also fitted the model, so new ones will look somewhat worse."
  quantiles_raw: "Quantiles of the residuals of {model}"
  quantiles_weighted: "Quantiles of the weighted residuals of {model}"
  quantiles_deviance: "Quantiles of the deviance residuals of {model}"
  vif: "Collinearity in {model}"
  vif_note: "VIF: how many times a term's variance is inflated by its overlap with the others. Above 10 is high."
  condition: "Condition number: {value}."
  notable: "Notable rows of {model}"
  notable_note: The rows with the largest Cook's distances among those that pass a cut-off, which is shown in bold.
  sensitivity: "Coefficients of {model} without its most influential {count:|row|rows}"
  sensitivity_note: "Left out: {rows}. A shift above one standard error is bold. This shows how much the results lean on these rows, and is no reason to remove them."
  more_residuals: More on the residuals
  more_influence: Influential rows
  more_collinearity: Collinearity
  gvif_note: "GVIF: how many times a term's variance is inflated by its overlap with the others. It grows with the df, so judge by GVIF^(1/df), where above 10 is high."
  vif_dummies: "The dummy variables of an interaction overlap with those of its factors by construction, even in a balanced design, and that is no fault."

groups:
  lead: "The analysis was run separately for each value of {by}, which gives {count} {count:|group|groups}."
  failed: "{count} could not be fitted."
  warned: "{count} {count:|has a warning or a failed check|have warnings or failed checks}."
  clean: No fitted group has a warning.
  check: "`{check}` does not hold in {count} {count:|group|groups}: {groups}."
  in_group: "In {group}, {values}"
  caption: "Fit in each group of {by}"
  model: "`{model}` is {kind}, with the formula `{formula}`."
  selected: "`{model}` is {kind} whose terms were selected in each group, so a coefficient appears only where it was chosen."
  plot: "Coefficients of {model} by {by}, with {level} confidence intervals"
  sorted: "{count} groups, in order of their estimates."
  thinned: "{count} groups in order; only some show their intervals."
  first_coefficients: "Only the first {shown} coefficients are drawn."
  estimates: "Estimates of {model} by {by}"
  numbers: "The estimates of `{model}` as a table"
  all: Every group
  first: "Only the first {shown} of the {count} groups are shown here; `results.json` has them all."
  details: Tests, figures and other models
  named: "{by} {level}"
  described: "About `{model}`:"

changes:
  titles:
    terms: Other terms selected
    best: Another model is best
    sign: A sign reversed
    check: A check changed
    warning: New warning
  left: "`{subject}` no longer has {terms:code}."
  came: "`{subject}` now has {terms:code}."
  best: "In `{subject}`, the best model was `{old}` and is now `{new}`."
  sign: "`{subject}` went from {old} to {new}, and its interval excludes zero both times."
  passes: "`{subject}` failed before, and now holds."
  fails: "`{subject}` held before, and now fails."
  more: "{count} more {count:|conclusion|conclusions} changed; `lmreport diff` lists them."
  none_title: No conclusion changed
  none: The selected terms, the best models, the clear signs and the checks are as in the baseline, and there is no new warning.
  spec_changed: The spec has changed since the baseline.
  spec_same: The spec is the same as the baseline's.
  data_changed: "The data has changed: {old} rows then, and {new} now."
  data_same: The data is the same.
  versions: "Software changed: {items}."
  added: "New: {items:code}."
  removed: "Gone: {items:code}."
  shifts: Coefficients that moved most
  shifts_note: "The largest {shown} of {count} shifts, in the baseline's standard errors. One above 1 is bold."
  no_shifts: No coefficient moved.

methods:
  by: "The analysis was repeated for each value of {by}."
  fit: "{response} was analysed with {kind}, fitted by {method}."
  ols: ordinary least squares
  weighted: weighted least squares
  likelihood: maximum likelihood
  quasi: quasi-likelihood
  firth: Firth's penalized likelihood
  offset: "The linear predictor included {offsets:code} as an offset."
  clustered: Standard errors were cluster-robust.
  missing: Rows with missing values were excluded (complete-case analysis).
  selection: "{method} by {rule} chose among {count} candidate {count:|term|terms}, respecting marginality."
  bootstrap: "Its stability was assessed by repeating the search on {count} bootstrap samples."
  validation: "Predictive performance was estimated by {folds}-fold cross-validation, with the search repeated in each fold."
  ranked: "Models were ranked by {items}."
  tested: "Nested models were compared with the {items}."
  anova: "Terms were assessed with type {items} tests."
  diagnostics: "Assumptions were checked with residual plots, influence measures and the {items} {items:|test|tests}."
  means: Marginal means were compared in pairs with Tukey's adjustment.
  intervals: "Confidence intervals are at the {level} level, and tests of coefficients are two-sided."
  profile: "Confidence intervals are at the {level} level, from the profile likelihood where a table says so, and tests of coefficients are two-sided."
  holdout: "Predictions were scored on {rows} rows held out of all fitting and selection."
  software: "All computations were made with lmreport {version}."
  versions: Software
  seed: Random seed
  data_hash: Data (SHA-256)
  spec_hash: Spec (SHA-256)
  spec: The spec that made this report
  more_lines: "# … and {count} more lines"
  crude: "Crude estimates came from models of each predictor alone, on the same rows."
  averaged: "Coefficients were averaged over the models by their weights, with unconditional standard errors."

term_tests:
  sentence: "{verdict} ({test})."
  f: "F({df},\_{residual})\_=\_{value}, {p:p}"
  chi_squared: "χ²({df})\_=\_{value}, {p:p}"
  differ: "**Its levels differ**"
  alike: "Its levels do not differ clearly"
  differ_overall: "**Its levels differ** overall, though the interaction comes first"
  alike_overall: "Its levels do not differ clearly overall, though the interaction comes first"
  clear: "**The data supports this interaction**: the difference that one of these makes depends on the rest"
  weak: "The evidence for this interaction is weak"
  none: "The data does not support this interaction"
  adds: "**This term improves the fit**"
  adds_little: "This term does not clearly improve the fit"

findings:
  rows_dropped:
    title: Rows left out
    text: "{rows} of {total} rows {rows:|was|were} left out for missing values in {columns:code}. The results describe the complete rows, and may mislead if the others differ from them. Fill the gaps if you can; a predictor with many of them may be better left out."
    shared: "{rows} of {total} rows {rows:|was|were} left out for missing values in {columns:code}, counting the columns of other models of this response, so that all can be compared. The results describe the complete rows, and may mislead if the others differ from them. To let each model use every row it can, set `missing: per_model` under `data`."
  empty_level:
    title: Empty level
    text: "No usable row has {levels:code} in `{variable}`, so the model says nothing about {levels:|that level|those levels}; the reference is `{reference}`. If that is a surprise, check `data.filter` and the missing values."
  numeric_codes:
    title: Codes fitted as a slope
    text: "`{variable}` takes only the values {codes}, and was fitted as a straight line through them. If they are codes of categories, that slope means nothing: write `factor({variable})` in the formula."
  new_level:
    title: Level never seen
    text: "{rows} {rows:|row to predict has|rows to predict have} {levels:code} in `{variable}`, a value for which nothing was fitted, so there is no prediction for {rows:|it|them}. Check the spelling, or group rare levels under `data.derive`."
    holdout: "{rows} held-out {rows:|row has|rows have} {levels:code} in `{variable}`, a value for which nothing was fitted, so the scores leave {rows:|it|them} out. Group rare levels under `data.derive`, or choose another `data.holdout`."
  holdout_unscored:
    title: Held-out rows not scored
    text: "{rows} of {total} held-out rows could not be scored, for a missing value, a weight of zero or a level that the fit never saw. The errors describe only the rest, and may mislead if these differ from them. Fill the gaps, or choose another `data.holdout`."
    empty: "No row meets the condition of `data.holdout`, so nothing shows how the model does on new rows. Check that condition against the data."
  group_failed:
    title: Group not fitted
    text: "The group `{group}` could not be fitted ({reason}), so it has no results; the other groups are not affected. Simplify the model, or leave the group out with `data.filter`."
    few_rows: "The group `{group}` has too few usable rows to fit `{subject}`, so it has no results; the other groups are not affected. Simplify the model, or leave the group out with `data.filter`."
    constant: "In the group `{group}`, `{subject}` is the same in every usable row, so the group has no results; the other groups are not affected. Simplify the model, or leave the group out with `data.filter`."
  aliased:
    title: Redundant terms
    text: "{coefficients} cannot be estimated: the data cannot tell {count:|it|them} from the other terms, as with a repeated variable or an empty cell. The fitted values stand, but the overlapping coefficients have no separate meaning. Take the redundant term out of the formula."
  perfect_fit:
    title: Perfect fit
    text: "The model fits every row exactly, so there is no error from which to make tests or intervals. Check whether a predictor was computed from the response, and take it out of the formula."
    saturated: "The model has as many coefficients as rows, so it reproduces the data and its fit cannot be checked. Take terms out of the formula, starting with the highest interaction."
  leverage_one:
    title: Rows that fit themselves
    text: "The model fits {count:|row|rows} {rows} exactly whatever the response there, as when a level has a single row. Some coefficients rest on {count:|that row|those rows} alone and cannot be checked. Group rare levels under `data.derive`."
  not_converged:
    title: No convergence
    text: "The fit did not settle at a maximum inside the range of the `{family}` family under the `{link}` link. Its estimates cannot be trusted, and it has no tests or intervals. Try fewer terms or another `link`, and look for extreme values in the data."
  separation:
    title: Separation
    text: "The predictors tell the outcome perfectly in {rows} {rows:|row|rows}, so there is no finite estimate of {coefficients}. The other coefficients rest on the remaining rows. For a logistic model, `firth: true` gives finite estimates; or merge the levels that have only one outcome."
    complete: "The predictors tell the outcome perfectly in all {rows} rows, so there is no finite estimate of {coefficients}, and the fit looks better than it will on new data. Check that no predictor was derived from the outcome. For a logistic model, `firth: true` gives finite estimates."
    counts: "The counts are all zero in {rows} {rows:|row|rows} that the predictors single out, so there is no finite estimate of {coefficients}. The other coefficients rest on the remaining rows. Merge the levels that have only zeros, or leave them out with `data.filter`."
  few_events:
    title: Few events
    text: "The rarer outcome occurs {events} {events:|time|times}, for {coefficients} {coefficients:|coefficient|coefficients}. With fewer than ten for each, estimates tend to be exaggerated and intervals unreliable. Use fewer terms, or `firth: true`."
    firth: "The rarer outcome occurs {events} {events:|time|times}, for {coefficients} {coefficients:|coefficient|coefficients}. Firth's correction reduces the bias, but the estimates remain imprecise. Use fewer terms, and `intervals: profile`."
  no_robust_error:
    title: No robust error
    text: "There is no robust standard error for {coefficients}, which {count:|rests|rest} on rows that the model fits exactly, as when a level is a single row or a single cluster. {count:|It has|They have} no test or interval; the other coefficients are not affected. If {count:|it matters|they matter}, group the levels, or use `std_errors: model`."
  poisson_limit:
    title: No extra dispersion
    text: "The counts vary no more than a Poisson model expects, so θ has no finite estimate and the results are those of a Poisson model. `family: poisson` gives them with one parameter fewer."
  overdispersed:
    title: Overdispersion
    text: "The counts vary {ratio} times as much as the model assumes ({p_value:p}), so intervals are too narrow and p-values too small. Try `family: negative_binomial` or `family: quasipoisson`."
    proportion: "The proportions vary {ratio} times as much as the model assumes ({p_value:p}), so intervals are too narrow and p-values too small. Try `family: quasibinomial`."
    robust: "The response varies {ratio} times as much as the family assumes ({p_value:p}). The robust standard errors allow for that, but the likelihood and AIC do not, so compare models with `test: wald`."
  non_normal:
    title: Residuals not normal
    text: "The residuals have heavier tails than a normal distribution (Shapiro–Wilk {p_value:p}). Prediction intervals are unreliable, and in a small sample so are the tests. Check the notable rows for mistakes, and look for a missing predictor."
    right: "The residuals are skewed to the right (Shapiro–Wilk {p_value:p}). Prediction intervals are unreliable, and in a small sample so are the tests. For a positive response, try its logarithm or `family: gamma`."
    left: "The residuals are skewed to the left (Shapiro–Wilk {p_value:p}). Prediction intervals are unreliable, and in a small sample so are the tests. Look for a ceiling on the response; for a proportion, try `family: quasibinomial`."
    light: "The residuals have lighter tails than a normal distribution (Shapiro–Wilk {p_value:p}). Tests are little affected, but prediction intervals may be too wide. Look for a missing factor that splits the rows in two."
  heteroscedastic:
    title: Unequal spread
    text: "The spread of the residuals changes with the predictors (Breusch–Pagan {p_value:p}). The estimates stand, but their intervals and p-values may be wrong. Try `std_errors: hc3`; in a linear model of a positive response, `family: gamma` may suit the spread better."
    robust: "The spread of the residuals changes with the predictors (Breusch–Pagan {p_value:p}). The robust standard errors allow for that, but prediction intervals do not. If those matter, try `weights` or another `family`."
  nonlinear:
    title: Missed curve
    text: "The residuals bend with the fitted values (RESET {p_value:p}), so the model is systematically too high in some ranges and too low in others. Try a square or a spline of a predictor, an interaction, or another `link`."
    variable: "The residuals bend with `{variable}` ({p_value:p}), so one slope misdescribes it and predictions are off in parts of its range. Try adding `I({variable}^2)`, or using `ns({variable}, 3)`."
  autocorrelated:
    title: Neighbouring rows alike
    text: "Neighbouring rows have similar residuals (Durbin–Watson {statistic}, {p_value:p}). If the rows are in order of time, place or group, intervals are too narrow; if their order means nothing, ignore this. Add the missing trend or group, or set `std_errors: {{cluster: column}}`."
  collinear:
    title: Collinearity
    text: "{terms:code} {terms:|overlaps|overlap} strongly with the other terms (variance inflation up to {vif}). Predictions are not harmed, but the separate coefficients are imprecise and may change sign with the model. Keep one of the overlapping variables in the formula, or combine them under `data.derive`."
  outlier:
    title: Outliers
    text: "{count:|Row|Rows} {rows} {count:|lies|lie} further from the fit than chance explains (studentized residual up to {studentized}, Bonferroni {p_value:p}), which can shift estimates and widen intervals. Check for a recording mistake; only if there is one, correct it or leave it out with `data.filter`."
  influential:
    title: Influential rows
    text: "{count:|Row|Rows} {rows} {count:|moves|each move} the coefficients substantially (Cook's distance up to {cooks_distance}), so the conclusions may depend on {count:|it|them}. Check the data there, and compare with a run that leaves {count:|it|them} out with `data.filter`."
  extrapolation:
    title: Extrapolation
    text: "{rows} {rows:|prediction lies|predictions lie} outside the observed range of {variables:code}. The data cannot show that the model holds there, and the intervals do not allow for that. Keep `predict` within the range, or treat {rows:|it|them} as a guess."
  means_interaction:
    title: Means across an interaction
    text: "`{factor}` interacts with {others:code}, so its marginal means average over differences that are not the same everywhere. Read them beside the effect plot; for another factor, compare within its levels with `means: [{factor} | other]`."
  not_nested:
    title: Models not nested
    text: "The models of `{comparison}` are not nested, so no test compares them, and they are only ranked by `{criterion}`. Differences below about 2 mean little. To ask for just the ranking, write `test: none`."
  selected:
    title: Chosen by a search
    text: "A search kept {chosen} of {candidates} candidate {candidates:|term|terms}. The same data chose the model and fitted it, so its p-values are too small, its intervals too narrow and its fit too good. Judge it by cross-validation, or on new rows with `data.holdout`."
  unstable_selection:
    title: Unstable selection
    text: "The search often chose differently on bootstrap samples, above all about {terms:code}; this very model came up in {frequency:percent} of them. Other sets of terms describe the data about as well, so do not read much into which were kept. Fix the terms known to matter with `keep`, or use `method: best_subset` with `average: true`."
  selection_cycle:
    title: Search went in a circle
    text: "The search kept adding and removing {terms:code}, and was stopped when it came back to a model that it had seen. Where it stopped is partly arbitrary. Set `enter` below `remove`, or use `criterion: aic`."
  no_better_than_noise:
    title: "Little better than noise"
    text: "The selected model seems to explain {apparent:percent} of the variation, but on rows that the search had not seen little or none of that remained (cross-validated: {cross_validated:percent}). Its terms and p-values may be no more than what a search finds in noise. Gather more rows, or start from a few terms chosen beforehand."
  resampling_skipped:
    title: Search not resampled
    text: "With {rows} rows and {columns} columns, the search was not repeated on resamples, so its stability and its performance on new rows are unknown. To do it anyway, write `resample: true`."
  term_not_selected:
    title: Request skipped
    text: "The hypothesis `{name}` was not tested, as it names a coefficient that this fit lacks: a search dropped its term, or these rows do not have its level. To keep a term in every candidate of a search, list it under `keep`."
    means: "The search dropped a factor of `{name}`, so there are no marginal means for it. To keep that factor in every candidate, list it under `keep`."
  no_baseline:
    title: No baseline yet
    text: "The baseline `{file}` does not exist yet, so nothing was compared with it and {checks} {checks:|check was|checks were} skipped. Keep this run's `results.json` there for the next run."
    unnamed: "No baseline was given, so {checks} {checks:|check that uses one was|checks that use one were} skipped. To apply {checks:|it|them}, run with `--baseline` and an earlier `results.json`."
  few_clusters:
    title: "Few clusters"
    text: "The standard errors rest on only {clusters} clusters. With fewer than about 30 they tend to be too small, so intervals are too narrow and p-values too small. Treat borderline results with caution, or put the cluster in the formula as a factor and use `std_errors: hc3`."
  untested_terms:
    title: "Terms not tested"
    text: "The search had no test for {terms:code}, as happens under separation or with too few clusters, and could not move {terms:|it|them} in or out at that point. Being in or out of the chosen model is thus no evidence about {terms:|it|them}. Try `criterion: aic`, or merge sparse levels under `data.derive`."
  too_few_rows_to_resample:
    title: "Too few rows to resample"
    text: "With {rows} rows for {columns} coefficients, most bootstrap samples or folds have too few distinct rows to fit the starting model. The stability of the search and its performance on new rows are thus unknown or unreliable, and it may well have fitted noise. Start from fewer terms, or gather more rows."
