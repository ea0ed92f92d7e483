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
  cut: "Only {shown} of the {rows} rows are shown. To save them all, write `export: [csv]` under `report`."

figure:
  label: "Figure {number}"
  axes: "{y} against {x}"
  sampled: "The points are a random sample of {shown} of the {rows} rows; all estimates use every row."
  dense: Where points overlap, a darker cell holds more of them.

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
  qaic: QAIC
  qaicc: QAICc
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
  without: Without these rows
  residual_sum_sq: "Residual SS"
  residual_deviance: "Residual deviance"
  extra_sum_sq: "Extra SS"
  extra_deviance: "Reduction"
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
