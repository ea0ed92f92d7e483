confidential:
  statement: "This report is confidential. It shows no identifiers, individual rows, extreme values or effects of individual groups. Counts from 1 to 4 are hidden, and so are the counts from which they would follow by subtraction."
  absent: hidden or missing
  finding: The details of this finding are left out of a confidential report.
  table: A dash hides a count from 1 to 4, or a number that would give one away.
  withheld: A dash marks a value that is based on fewer than five rows or events, or that cannot be estimated.
  points: Each point is the mean of five or more rows.
  figure: The figure leaves out extreme values, and anything based on fewer than five rows.
  read: The rows were read from {files:code} ({reading}).
  filtered: Only the rows with {condition:code} were kept.
  steps: "Only the rows that meet these conditions were kept: {steps}."
  step: "{name} (`{condition}`)"
  no_counts: The description of the data hides all its counts, since a count under five could be worked out from them.
  filter_missing: If the cause is a few incomplete rows, removing them in `data.filter` brings the counts back.
  held_out: The rows with {condition:code} were held out of every fit, to test the predictions.
  dropped: some rows were left out for missing values in {columns:code}.
  fitted_exactly: some rows were left out, since their group's effect would fit them perfectly.
  analysed: rows analysed (some left out)
  some_rows: rows
changes:
  data_uncounted: The data has changed.
methods:
  holdout_uncounted: Predictions were scored on rows held out of all fitting and selection.
findings:
  outlier:
    confidential: "At least one row lies further from the fitted value than would be expected by chance, which can distort the fit. Someone who may see the data can find it with a run that is not confidential, and check for a recording mistake."
  influential:
    confidential: >-
      At least one row moves the coefficients substantially, so the conclusions may depend on it. Someone who may see
      the data can find it with a run that is not confidential.
  leverage_one:
    confidential: The model fits at least one row exactly, whatever its response, so the fit of that row cannot be checked.
  outlying_group:
    confidential: "At least one group of {grouping:code} lies further from the others in {effect:code} than would be expected by chance, which inflates the variance between groups."
  influential_group:
    confidential: >-
      Leaving out one group of {grouping:code} would move the coefficients substantially, so the conclusions may depend
      on it.
  rows_dropped:
    confidential: "Some rows were left out, because they have missing values or because their group's effect would fit them perfectly. The results describe the remaining rows, and may mislead if the rows left out are different."
  lines_left_out:
    confidential: Some lines of the data hold titles, notes or summaries of other rows, and were left out.
  new_level:
    confidential: "Some rows have a level of {variable:code} that the model has no estimate for, so they have no prediction. Check the spelling, or group rare levels under `data.derive`."
  few_events:
    confidential: >-
      The rarer outcome occurs only a few times, so the estimates tend to be exaggerated and their intervals unreliable.
  separation:
    confidential: >-
      The predictors fit the outcome of some rows perfectly, so some coefficients have no finite estimate. Group rare
      levels, or use fewer terms.
  extrapolation:
    confidential: Some rows to predict lie outside the data's range in {variables:code}, where the model is untested.
  holdout_unscored:
    confidential: Some held-out rows could not be scored. The prediction errors describe only the rest.
  empty_level:
    confidential: >-
      A level of {variable:code} has no usable row here, so the model says nothing about it. The reference is the first
      level that has rows.
  numeric_codes:
    confidential: "{variable:code} takes only a few whole-number values, and was fitted as a numeric predictor with one slope. If the values are codes for categories, that slope means nothing: write `factor({variable})` in the formula."
  no_baseline:
    not_confidential: >-
      The baseline `{file}` is not confidential, so this report does not show what changed since then. If this run
      failed, `lmreport accept` makes it the baseline.
  withheld:
    title: Estimates withheld
    text: "Some value of {terms:code} occurs in fewer than five rows, or with fewer than five events. The estimates that depend on them are left out of a confidential report. The model was fitted to all rows, and its other estimates are unchanged."
