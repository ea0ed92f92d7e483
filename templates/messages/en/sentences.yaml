equation:
  more: "+ … ({count} more terms)"
  mean: E( ) is the expected value
  probability: P( ) is the probability
  plain: "{expected}. Coefficients are rounded."
  brackets: "{expected}; a condition in brackets is 1 if it is true, and 0 if not. Coefficients are rounded."
  groups: The same equation, group by group
  learned: "The terms for {variables:code} use constants computed from the data, so the equation cannot be worked out by hand. Use `predict` instead."

prevalence:
  errors: "A Poisson model overstates the standard errors of a 0/1 response; `std_errors: hc0` corrects them."

subjects:
  mean: "mean {response}"
  geometric_mean: "the geometric mean of {response}"
  rate: "the rate of {response}"
  probability: "the probability of {response}"
  probability_per_unit: "the probability of {response} in one unit of exposure"
  prevalence: "the probability of {response}"
  odds: "the odds of {response}"

conditions:
  step: "for each additional {amount}"
  units: "for each increase of {amount}"
  days: "for each additional {amount} {step:|day|days}"
  double: for each doubling
  tenth: for each increase of 10%
  levels: "for {end} compared with {start}"
  range: "at {end} compared with {start}"
  where: "where {name} is {value}: {condition}"
  net: "where {name} is {value}, net of the same difference where it is {baseline}: {condition}"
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
  between: "{condition}, {subject} {count:|is|are} {end} instead of {start} (on the {link} scale, {change}; {level} CI {low} to {high})."
  on_link: "{condition}, the change in {subject} can be estimated only on the {link} scale ({change}; {level} CI {low} to {high})."
  unknown: "{condition}, the difference cannot be estimated from the data."
  curved: The relation is modelled as a curve, so the change depends on the starting value.
  incomplete: "Where a predictor has many comparisons, only the lowest and the highest are given, so they overstate the typical difference."
  widened: Their intervals are widened to allow for that choice (Bonferroni).
  averaged: "Where a predictor interacts with several others, its effect is averaged over those that are not named."
  no_terms: The model has no predictors, so it predicts the same value for every row.
  held: Each comparison holds the other predictors fixed.
  cause: These are associations; whether they reflect cause and effect depends on how the data was collected.
  selected: The intervals ignore the search that chose the model, so they are too narrow.
  chance: With this many predictors, a few may show a clear effect by chance alone.
  more: "The table of coefficients has {count} more {count:|predictor|predictors}."
  more_clear: "The evidence is also clear for {names}."
  unadjusted: The intervals in these sentences are not adjusted for multiple comparisons, so they may disagree with the tests of the means.
  nested: A nested factor is averaged over the levels that it has within each level of its outer factor.
  held_at: The other numeric predictors are held at their means, and the other factors are averaged over their levels.
  forced: "{condition}, the formula itself allows no difference, so none was estimated."
  pooled: "Where the data does not support an interaction, each variable's effect is averaged over the other variables of that interaction."
  more_products: "The table of tests has more interactions, with weaker evidence."
  same_rate: "The model has only an offset, so it expects the same rate in every row, and a total in proportion to the exposure."
  offset_only: "The model has no predictors, so its predictions depend only on the offset."
