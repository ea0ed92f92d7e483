kinds:
  strata:
    other: a multi-stratum linear model

methods:
  strata: least squares
  trends: "The test of a factor with numeric levels was split into successive polynomial degrees up to the cubic, and the highest significant degree was fitted to the marginal means by generalized least squares."
  optimum: "The interval for the turning point of a quadratic was computed by Fieller's method."

tiles:
  cv: coefficient of variation

model:
  trends: Trends

strata:
  error: "Error ({letter})"
  within: between the rows within those groups
  between: "between the groups of {grouping}"
  tested: Each term is tested against the first error row below it in the table.
  defined: "Error ({letter}) is the variation {units}{cv}."
  cv: "; CV ({letter}) = {cv}"
  tile: "coefficient of variation, error ({letter})"
  named: "({letter}) {units}"
  method: "Each term was tested against the error of its own stratum: {errors}. Comparisons that involve more than one error used Satterthwaite's degrees of freedom."

trends:
  linear: Linear
  quadratic: Quadratic
  cubic: Cubic
  lack_of_fit: Lack of fit
  tests: "Polynomial trends of {subject}"
  successive: Each degree of a trend is tested after allowing for the lower degrees.
  degree_1: linear
  degree_2: quadratic
  degree_3: cubic
  curve: "The trend is {shape}: {equation} (R²\_=\_{r_squared})."
  none: "No polynomial trend is significant at the {level} level: {equation}."
  maximum: "The curve's maximum is {height}, where {factor} is {at}{interval}."
  minimum: "The curve's minimum is {height}, where {factor} is {at}{interval}."
  interval: " ({level} CI {low} to {high})"
  median: "{value}, or a median {response} of {median}"
  outside: The curve has no maximum or minimum within the range of the levels studied.
  poor: "The lack of fit is significant ({p:p}), so no polynomial up to the cubic describes these means well."
  absent: "No trend was fitted for {subject}, because too few of its means have standard errors."
  symbols: "ŷ: {y}; x: {x}."
  rule: "Each curve is the polynomial of the highest degree that is significant at the {level} level. Its R² measures the fit to the means, not to the individual rows."
  more: "The section of {model} has the curves of {count} more {count:|level|levels}."
  elsewhere: "The section of {model} also has the trends of {subjects}."
  plot: "Trend of {response} with {subject}"
  points: "Points are marginal means, with {level} confidence intervals."
  vertex: A vertical line marks a curve's turning point.

assumptions:
  levene: {what: Equal variances, test: Levene}
  bartlett: {what: Equal variances, test: Bartlett}
  variances_by: "Levene's and Bartlett's tests compare the variance of the residuals between the {factors:|levels|combinations} of {factors}."
  box_cox: "Box–Cox's λ is {power} ({level} CI {low} to {high}). A λ of 1 calls for no transformation of the response, 0.5 for the square root, 0 for the logarithm and −1 for the reciprocal."
  box_cox_wide: "Box–Cox's λ is {power}, with an interval that reaches beyond ±5."

findings:
  non_normal:
    right_power: "The residuals are skewed to the right (Shapiro–Wilk {p_value:p}). Prediction intervals are unreliable, and so are the tests if the sample is small. Box–Cox's λ of {power} points to a transformation: try `{transformation}` as the response."
    left_power: "The residuals are skewed to the left (Shapiro–Wilk {p_value:p}). Prediction intervals are unreliable, and so are the tests if the sample is small. Box–Cox's λ of {power} points to a transformation: try `{transformation}` as the response, and look for a ceiling on it."
  heteroscedastic:
    power: "The variance of the residuals changes with the predictors or the fitted values ({p_value:p}). The estimates remain valid, but their intervals and p-values may be wrong. Box–Cox's λ of {power} points to a transformation: try `{transformation}` as the response."
    grows_power: "The variance of the residuals grows with the fitted values ({p_value:p}). The estimates remain valid, but their intervals and p-values may be wrong. Box–Cox's λ of {power} points to a transformation: try `{transformation}` as the response, or else `family: gamma`."
  no_error_stratum:
    title: Stratum with no error term
    text: "The terms use up all the degrees of freedom between the groups of `{stratum}`, so the terms of that stratum have no tests or standard errors. If these groups are blocks, name only the plots in `Error()`, as in `block + a * b + Error(block:a)`. If they are treatments, they were not replicated."
