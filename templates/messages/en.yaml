# Every word of the report, in English. docs/report.md explains the fields in braces.

number:
  decimal: "."
  group: ","
  percent: "{value}%"

list:
  last: "{first} and {last}"
  more: "{count} more"

findings:
  rows_dropped:
    title: Rows left out
    text: "{rows} of {total} rows {rows:|was|were} left out for missing values in {columns:code}. The results describe the complete rows, and may mislead if the others differ from them. Fill the gaps, or take those columns out of the formula."
    shared: "{rows} of {total} rows {rows:|was|were} left out for missing values in {columns:code}, counting the columns of other models of this response, so that all can be compared. The results describe the complete rows, and may mislead if the others differ from them. To let each model use every row it can, set `missing: per_model` under `data`."
  empty_level:
    title: Empty level
    text: "No usable row has {levels:code} in `{variable}`, so the model says nothing about {levels:|that level|those levels}; the reference is `{reference}`. If that is a surprise, check `data.filter` and the missing values."
  numeric_codes:
    title: Codes fitted as a slope
    text: "`{variable}` takes only the values {codes}, and was fitted as a straight line through them. If they are codes of categories, that slope means nothing: write `factor({variable})` in the formula."
  new_level:
    title: Level never seen
    text: "{rows} {rows:|row to predict has|rows to predict have} {levels:code} in `{variable}`, which the fit never saw, so there is no prediction for {rows:|it|them}. Check the spelling, or group rare levels under `data.derive`."
    holdout: "{rows} held-out {rows:|row has|rows have} {levels:code} in `{variable}`, which the fit never saw, so the scores leave {rows:|it|them} out. Group rare levels under `data.derive`, or choose another `data.holdout`."
  group_failed:
    title: Group not fitted
    text: "The group `{group}` could not be fitted ({reason}), so it has no results; the other groups are not affected. Simplify the model, or leave the group out with `data.filter`."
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
    text: "The fit did not settle at a maximum inside the range of the `{family}` family under the `{link}` link. Its estimates cannot be trusted, and it has no tests or intervals. Try the family's default `link`, or fewer terms."
  separation:
    title: Separation
    text: "The predictors tell the outcome perfectly in {rows} {rows:|row|rows}, so there is no finite estimate of {coefficients}. The other coefficients rest on the remaining rows. For a logistic model, `firth: true` gives finite estimates; or merge the levels that have only one outcome."
    complete: "The predictors tell the outcome perfectly in all {rows} rows, so there is no finite estimate of {coefficients}, and the fit looks better than it will on new data. Check that no predictor was derived from the outcome. For a logistic model, `firth: true` gives finite estimates."
    counts: "The counts are all zero in {rows} {rows:|row|rows} that the predictors single out, so there is no finite estimate of {coefficients}. The other coefficients rest on the remaining rows. Merge the levels that have only zeros, or leave them out with `data.filter`."
  few_events:
    title: Few events
    text: "The rarer outcome occurs {events} {events:|time|times}, for {coefficients} {coefficients:|coefficient|coefficients}. With fewer than ten for each, estimates tend to be exaggerated and intervals unreliable. Use fewer terms, or `firth: true`."
    firth: "The rarer outcome occurs {events} {events:|time|times}, for {coefficients} {coefficients:|coefficient|coefficients}. Firth's correction reduces the bias, but the estimates remain imprecise. Use fewer terms, and `intervals: profile`."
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
    text: "The spread of the residuals changes with the predictors (Breusch–Pagan {p_value:p}). The estimates stand, but their intervals and p-values may be wrong. Try `std_errors: hc3`, or a family whose spread follows the mean, such as `family: gamma`."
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
    text: "A search (`{method}`, by `{criterion}`) kept {chosen} of {candidates} candidate terms. The same data chose the model and fitted it, so its p-values are too small, its intervals too narrow and its fit too good. Judge it by cross-validation, or on new rows with `data.holdout`."
  unstable_selection:
    title: Unstable selection
    text: "The search often chose differently on bootstrap samples, above all about {terms:code}; this very model came up in {frequency:percent} of them. Other sets of terms describe the data about as well, so do not read much into which were kept. Fix the terms known to matter with `keep`, or use `method: best_subset` with `average: true`."
  selection_cycle:
    title: Search went in a circle
    text: "The search kept adding and removing {terms:code}, and was stopped when it came back to a model that it had seen. Where it stopped is partly arbitrary. Set `enter` below `remove`, or use `criterion: aic`."
  no_better_than_noise:
    title: No better than noise
    text: "The selected model seems to explain {apparent:percent} of the variation, but on rows that the search had not seen it did no better than the mean (cross-validated: {cross_validated:percent}). Its terms and p-values are what a search finds in pure noise. Gather more rows, or start from a few terms chosen beforehand."
  resampling_skipped:
    title: Search not resampled
    text: "With {rows} rows and {columns} columns, the search was not repeated on resamples, so its stability and its performance on new rows are unknown. To do it anyway, write `resample: true`."
  term_not_selected:
    title: Request skipped
    text: "The hypothesis `{name}` is about a term that the search dropped, so it was not tested. To keep that term in every candidate, list it under `keep`."
    means: "The search dropped a factor of `{name}`, so there are no marginal means for it. To keep that factor in every candidate, list it under `keep`."
  no_baseline:
    title: No baseline yet
    text: "The baseline `{file}` does not exist yet, so nothing was compared with it and {checks} {checks:|check was|checks were} skipped. Keep this run's `results.json` there for the next run."
