assumptions:
  caption: "Tests of the assumptions of {model}"
  note: A small p is evidence against the assumption. A warning is given only if the departure is also large enough to matter, and if p is still small after allowing for the number of tests.
  sampled: The Shapiro–Wilk test uses a random sample of the rows. So do Levene's and Bartlett's tests and Box–Cox's λ, if they are shown.
  verdicts:
    none: No sign of a problem
    slight: Only a weak sign
    note: See the note
    warning: See the warning
  shapiro_wilk: {what: Normal residuals, test: Shapiro–Wilk}
  breusch_pagan: {what: Constant variance, test: Breusch–Pagan}
  spread_fitted: {what: Constant variance across fitted values, test: Cook–Weisberg}
  durbin_watson: {what: No positive autocorrelation, test: Durbin–Watson}
  reset: {what: Linearity, test: RESET}
  dispersion: {what: No overdispersion, test: Pearson's χ²}

panels:
  fitted: {title: Linearity, look: "Points should scatter evenly around zero, with no curve."}
  normal: {title: Normality of the residuals, look: "Points should follow the line, mostly inside the band."}
  spread: {title: Constant variance, look: "Points should stay level from left to right."}
  leverage: {title: Influential rows, look: "No point should lie past a dashed curve (Cook's 0.5 and 1)."}
  order: {title: Order of the rows, look: "There should be no trend or cycle."}
  histogram: {title: Histogram, look: "Bars should follow the normal curve."}
  box: {title: Box plot, look: "The box should be centred on zero."}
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
  deviance_note: A quasi family assumes no distribution, so its residuals need not be normal.
  simulated_note: "The band is a 95% envelope: it shows where the points fall in data simulated from the model."
  exact_note: If the model is right, each point has a 95% probability of lying inside the band.
  labels_note: The most extreme rows are labelled.
  sampled: "The points are a random sample of {shown} rows, plus the most extreme rows."
  distribution: "Order and distribution of the residuals of {model}"
  predictors: "Residuals of {model} against its predictors"
  predictors_note: A curve or a funnel shape in a panel suggests that the model describes that predictor's effect poorly.
  influence: "Influence of each row on {model}"
  cutoff: "Usual cut-off: {value}"
  cutoffs: Cut-off
  beyond: Rows beyond the cut-off
  cutoffs_note: The cut-offs are rules of thumb, and a few rows exceed them even in a sound model. Look for rows that stand apart from the rest.
  dfbetas: "DFBETAS of {model}"
  dfbetas_note: DFBETAS measures how far a coefficient moves, in standard errors, when a row is left out.
  dfbetas_fewer: Only the coefficients that move most are shown.
  calibration: "Calibration and discrimination of {model}"
  calibration_note: "Rows are grouped by predicted probability, and the bars are {level} intervals. The model was fitted to these same rows, so it will do somewhat worse on new ones."
  quantiles_raw: "Quantiles of the residuals of {model}"
  quantiles_weighted: "Quantiles of the weighted residuals of {model}"
  quantiles_deviance: "Quantiles of the deviance residuals of {model}"
  vif: "Collinearity in {model}"
  vif_note: "VIF (variance inflation factor): how many times larger the variance of a term's coefficient is because the term is correlated with the others. A value above 10 is high."
  condition: "Condition number: {value}."
  notable: "Notable rows of {model}"
  notable_note: The table lists the rows that exceed a cut-off, starting with the largest Cook's distance. Values beyond their cut-off are in bold.
  sensitivity: "Coefficients of {model} without its most influential {count:|row|rows}"
  sensitivity_note: "Rows left out: {rows}. Shifts above one standard error are in bold. The table shows how much the results depend on these rows; that alone is no reason to remove them."
  more_residuals: More on the residuals
  more_influence: Influential rows
  more_collinearity: Collinearity
  gvif_note: "GVIF (generalized variance inflation factor): how many times larger the variance of a term's coefficients is because the term is correlated with the others. It grows with the term's df, so judge by GVIF^(1/df), for which a value above 10 is high."
  vif_dummies: "An interaction is always correlated with its own factors, even in a balanced design, so a high value for these terms is not a fault."

findings:
  overdispersed:
    title: Overdispersion
    text: "The counts vary {ratio} times as much as the model expects ({p_value:p}), so intervals are too narrow and p-values too small. Try `family: negative_binomial` or `family: quasipoisson`."
    proportion: "The proportions vary {ratio} times as much as the model expects ({p_value:p}), so intervals are too narrow and p-values too small. Try `family: quasibinomial`."
    robust: "The response varies {ratio} times as much as the model expects ({p_value:p}). The robust standard errors allow for that, but the likelihood and AIC do not, so compare models with `test: wald`."
    no_quasi_count: "The counts vary {ratio} times as much as the model expects ({p_value:p}), so intervals are too narrow and p-values too small. Try `family: negative_binomial`."
    no_quasi_proportion: "The proportions vary {ratio} times as much as the model expects ({p_value:p}), so intervals are too narrow and p-values too small. Try a random effect for each row, `(1 | id)`."
  non_normal:
    title: Residuals not normal
    text: "The residuals have heavier tails than a normal distribution (Shapiro–Wilk {p_value:p}). Prediction intervals are unreliable, and so are the tests if the sample is small. Check the notable rows for mistakes, and look for a missing predictor."
    right: "The residuals are skewed to the right (Shapiro–Wilk {p_value:p}). Prediction intervals are unreliable, and so are the tests if the sample is small. For a positive response, try its logarithm or `family: gamma`."
    left: "The residuals are skewed to the left (Shapiro–Wilk {p_value:p}). Prediction intervals are unreliable, and so are the tests if the sample is small. Look for a ceiling on the response; for a proportion, try `family: quasibinomial`."
    light: "The residuals have lighter tails than a normal distribution (Shapiro–Wilk {p_value:p}). Tests are little affected, but prediction intervals may be too wide. Look for a missing factor that splits the rows in two."
  heteroscedastic:
    title: Unequal variance
    text: "The variance of the residuals changes with the predictors or the fitted values ({p_value:p}). The estimates remain valid, but their intervals and p-values may be wrong. Try `std_errors: hc3`."
    grows: "The variance of the residuals grows with the fitted values ({p_value:p}). The estimates remain valid, but their intervals and p-values may be wrong. Try the logarithm of the response or `family: gamma`."
    other: "The variance of the residuals changes with the predictors or the fitted values ({p_value:p}). The estimates remain valid, but their intervals and p-values may be wrong. Try `weights`, a transformed response or another `family`."
    robust: "The variance of the residuals changes with the predictors or the fitted values ({p_value:p}). The robust standard errors allow for that, but prediction intervals do not. If those matter, try `weights` or another `family`."
  nonlinear:
    title: Curvature not modelled
    text: "The residuals follow a curve along the fitted values (RESET {p_value:p}), so the model is systematically too high in some ranges and too low in others. Try a square or a spline of a predictor, an interaction, or another `link`."
    variable: "The residuals follow a curve along `{variable}` ({p_value:p}), so a straight line describes the relation poorly and predictions are off in parts of its range. Try adding `I({variable}^2)`, or using `ns({variable}, 3)`."
    factors: "The residuals follow a curve along the fitted values (RESET {p_value:p}), so the effects of the factors do not simply add up. Try an interaction or a transformed response."
    no_link: "The residuals follow a curve along the fitted values (RESET {p_value:p}), so the model is systematically too high in some ranges and too low in others. Try a square or a spline of a predictor, an interaction, or a transformed response."
  autocorrelated:
    title: Autocorrelation
    text: "Neighbouring rows have similar residuals (Durbin–Watson {statistic}, {p_value:p}). If the rows are in order of time, place or group, intervals are too narrow; if their order means nothing, ignore this. Add the missing trend, or the groups as a random effect, `(1 | group)`."
    experiment: "Neighbouring rows have similar residuals (Durbin–Watson {statistic}, {p_value:p}). If they share a block, a whole plot or a subject, the treatments may have been tested against the wrong error term; if their order means nothing, ignore this. Describe the design in the formula, as in `Error(block/plot)` or `(1 | subject)`."
  collinear:
    title: Collinearity
    text: "{terms:code} {terms:|is|are} strongly correlated with the other terms (variance inflation up to {vif}). Predictions are not harmed, but the individual coefficients are imprecise, and may change sign when a term is added or removed. Where variables measure the same thing, combine them under `data.derive`. Do not remove a treatment, an exposure under study or a confounder to lower the inflation."
    treatment: "{asked:code} {asked:|is|are} strongly correlated with the other terms (variance inflation up to {vif}), so the data can hardly tell their effects apart, and the intervals are wide. Keep what the study is about in the model. Check whether a correlated term measures the same thing, or was measured after it; if that term is a confounder, the wide intervals are right."
  outlier:
    title: Outliers
    text: "{count:|Row|Rows} {rows} {count:|lies|lie} further from the fitted value than would be expected by chance (studentized residual up to {studentized}, Bonferroni {p_value:p}), which can distort the fit. Check for a recording mistake. Only if you find one, correct the row or leave it out with `data.filter`."
  influential:
    title: Influential rows
    text: "{count:|Row|Rows} {rows} {count:|moves|each move} the coefficients substantially (Cook's distance up to {cooks_distance}), so the conclusions may depend on {count:|it|them}. Check the data there, and compare with a run that leaves {count:|it|them} out with `data.filter`."
  leverage_one:
    title: Rows fitted exactly
    text: "The model fits {count:|row|rows} {rows} exactly, whatever the response, as happens when a level has a single row. Some coefficients depend on {count:|that row|those rows} alone and cannot be checked. Group rare levels under `data.derive`."
  unchecked:
    title: Assumptions not checked
    text: The residuals of this kind of model are not checked, so this report does not show whether its assumptions hold.
