kinds:
  penalized:
    gaussian_identity: a penalized linear model
    binomial_logit: a penalized logistic regression
    poisson_log: a penalized Poisson regression
    other: "a penalized generalized linear model ({family} family, {link} link)"

methods:
  penalized: minimizing the penalized deviance

columns:
  penalty: Penalty
  size: Terms
  cv_error: Cross-validated error

no_errors:
  note: "The penalty deliberately shrinks these estimates towards no effect, so they have no standard errors, intervals or p-values."
  coefficients: "A term that is not listed has a coefficient of zero."
  residuals: The penalty shrinks the fitted values towards their mean, so the residuals rise with them even in a sound model.
  clean_title: Partly checked
  partly_checked: "A penalized model has no p-values, so its residuals are checked only for curvature."
  clean: "The residuals show no curvature. The other assumptions were not checked, because they matter for p-values and this model has none. The influence of single rows was not checked either."
  unchecked: "The residuals of this model could not be checked for curvature. The other assumptions were not checked, because they matter for p-values and this model has none."
  ratio: "Estimates are on the {link} scale. {ratio}: exp(estimate)."
  unbounded: "{condition}, {subject} {count:|is|are} {change}."
  between: "{condition}, {subject} {count:|is|are} {end} instead of {start}."
  none: "{condition}, {subject} {count:|does|do} not change in this model."
  groups_plot: "Coefficients of {model} by {by}"
  diagnostics: "Linearity was checked with residual plots and the RESET test."
  fit_note: "These measures come from the rows that the model was fitted to, so they are optimistic."
  methods: "Marginal means were estimated without intervals or tests."

lasso:
  lasso: The lasso
  elastic_net: "The elastic net (α = {alpha})"
  ridge: Ridge regression
  rules:
    1se: "the largest whose error in {folds}-fold cross-validation is within one standard error of the minimum"
    min: "the one with the smallest error in {folds}-fold cross-validation"
    given: "which was fixed beforehand"
  search: "{method} kept {chosen} of {candidates} candidate {candidates:|term|terms} at a penalty of {penalty}, {rule}."
  refitted: "Those terms were then refitted without a penalty. They include the lower-order terms of any interaction or power."
  why: "The penalty shrinks every coefficient towards zero, which adds some bias but makes the predictions more stable. The usual standard errors do not allow for that bias, nor for choosing the terms on the same data, so the model has no p-values or intervals."
  whole: "A term with several coefficients, such as a factor, is kept or dropped as a whole."
  repeated: "The penalty was chosen again in each resample."
  at_end: "The cross-validated error was still falling at the smallest penalty tried, so the data needs little shrinkage."
  groups: "The cross-validation of the penalty kept the rows of each {group} in the same fold."
  methods: "{method} was applied to {count} candidate {count:|term|terms}. The penalty was {penalty}, {rule}."
  methods_by: "{method} was applied to {count} candidate {count:|term|terms}. Each group had its own penalty, {rule}."
  methods_responses: "{method} was applied to {count} candidate {count:|term|terms}. Each response had its own penalty, {rule}."
  methods_columns: "The fit followed Friedman, Hastie and Tibshirani (2010), with standardized columns, and with the columns of one term penalized together."
  methods_refit: "The chosen terms were refitted without a penalty."
  path:
    caption: "The coefficients of {model} as the penalty changes"
    axis: Standardized coefficient
    look: "Terms enter from the right, as the penalty falls. The dashed line is the model's penalty."
    length: "For a term with several coefficients, the curve shows their combined size (Euclidean norm), which is never negative."
    first: "Only the first {shown} terms to enter are shown."
    others: Other terms
  curve:
    caption: "Error of {model} at each penalty, in {folds}-fold cross-validation"
    squared: Mean squared error
    deviance: Mean deviance
    look: "Lower is better. The band is one standard error on each side."
    chosen: The model's penalty
    least: Smallest error
  table:
    title: The penalties as a table
    caption: "The penalties tried for {model}"
    note: "The highlighted row is the nearest to the model's penalty."

findings:
  selected:
    penalized: "The penalty kept {chosen} of {candidates} candidate {candidates:|term|terms} and shrank the coefficients towards zero, so the model has no standard errors or p-values."
  unsettled_path:
    title: Penalties without convergence
    text: "The fit failed to converge at {penalties} {penalties:|value|values} of the penalty ({penalty} or smaller), either on the whole data or in a cross-validation fold. The cross-validated error is unreliable there, and so is the choice of the penalty. Lower `alpha`, use the family's default `link`, or set `penalty` to a number."
    harmless: "The fit failed to converge at {penalties} {penalties:|value|values} of the penalty ({penalty} or smaller), either on the whole data or in a cross-validation fold. The coefficients and the error are unreliable there, but this did not affect the model's own penalty."
  resampling_skipped:
    only_folds: "With {rows} rows and {columns} columns, the bootstrap would take too long to run by default, so the selection was only cross-validated. How often each term would be chosen is therefore unknown. To run the bootstrap anyway, write `resample: true`."
  repeated_rows:
    folds: "The {rows} rows have only {ids} distinct values of `{id}`, and cross-validation put rows with the same `{id}` in different folds. Such rows are usually similar, so the penalty comes out too small and the cross-validated fit too optimistic. Set `resample.group` to `{id}`."
  unstable_selection:
    lasso: "The penalty often chose other terms on bootstrap samples, especially for {terms:code}, and chose exactly this model in {frequency:percent} of them. Other sets of terms predict about as well, so do not read much into which were kept. List the terms known to matter under `keep`, or lower `alpha` so that correlated terms enter together."
  no_better_than_noise:
    lasso: "The selected model seems to explain {apparent:percent} of the variation, but it explained little or nothing in rows that it had not seen (cross-validated: {cross_validated:percent}). Its terms may have been chosen by chance. Collect more data, or start from fewer terms."

sentences:
  shrunken: "The penalty deliberately shrinks these effects, so they tend to be too small and have no intervals."
