model:
  introduction: "`{model}` is {kind} of {response}, fitted to {rows} rows with the formula `{formula}`."
  cases: "The rows form a frequency table of {cases} cases, with the counts in {column}. Residuals and influence refer to single cases."
  weights: "Rows are weighted by {column}."
  aliases: "{names:code} {names:|is|are} the same model as this one."
  no_figures: Because there are many models, only the preferred and the selected ones have figures and full diagnostics.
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
  holdout: "Prediction errors of {model} on the held-out rows"

notes:
  coefficients: "SE: standard error. CI: confidence interval."
  link: "Estimates are on the {link} scale."
  ratio: "Estimates are on the {link} scale. {ratio}: exp(estimate). The interval is for this ratio."
  standardized: "Std. β: the change in the response, in standard deviations, when the predictor rises by one standard deviation."
  per_sd: "Per SD: the estimate for an increase of one standard deviation in the predictor."
  interactions: When a variable is in an interaction, its own coefficient is its effect where the other variables of that interaction are zero or at their reference level.
  profile: Intervals are from the profile likelihood.
  firth: Estimates have Firth's correction.
  absent: A dash marks a value that cannot be estimated from the data.
  not_converged: "**The fit did not converge: these are the values at which it stopped, and not estimates.**"
  robust: "Standard errors are robust to unequal variances ({kind})."
  clustered: "Standard errors allow for correlation within each of {clusters} clusters of {columns:code}."
  clustered_twice: "Standard errors are clustered two ways, by {columns:code}. Tests use the smaller number of clusters, {clusters}."
  selected: † This model was chosen by a search on the same data, so its p-values are too small and its intervals too narrow.
  crude: "Crude: from a model with that predictor alone, on the same rows. Adjusted: from the model with all the predictors. Lower and upper are the limits of {level} confidence intervals."
  anova_1: Each term is tested after adjusting for the terms above it.
  anova_2: Each term is tested after adjusting for all the others, except the interactions that contain it.
  anova_robust: F is a Wald statistic based on the robust standard errors, so it is not a ratio of the mean squares.
  anova_additive: Each term is tested after adjusting for all the others.
  doubling: "For {names}, the ratio is for a doubling of the value inside the logarithm, and not for one unit of the logarithm."
  anova_3: Each term is tested after adjusting for all the others, with sum-to-zero contrasts.
  effect_size: "Partial η²: how much this term explains of the variation that the other terms leave unexplained."
  cv: "Coefficient of variation: {cv}."
  hypotheses: These are Wald tests. A small p is evidence against the hypothesis.
  deviance_share: "Partial share: how much this term explains of the deviance that the other terms leave unexplained."

coefficients:
  plot: "Coefficients of {model}, with {level} confidence intervals"
  look: An interval is grey if it crosses the dashed line, which means that the direction of the effect is uncertain.
  per: "{name}, per {amount}"
  strongest: "Of the {count} coefficients, only the {shown} with the strongest evidence are shown."
  powers: "A variable and its powers are shown for the same unit. Their coefficients have meaning only together, so read the curve in the plot of effects."

effects:
  caption: "{response} as estimated by `{model}`"
  intervals: "Bands and bars are {level} confidence intervals of the mean."
  bands: "Bands are {level} confidence intervals of the mean."
  bars: "Bars are {level} confidence intervals of the mean."
  partial: Points are the data, adjusted for the other predictors (partial residuals).
  observed: Points are the data.
  omitted: "{count} more {count:|predictor is|predictors are} not shown."
  scales: Panels without points have a vertical scale of their own.
  more_levels: "and {count} more"
  held_numbers: "Numeric predictors that are not shown are held at their means."
  held_factors: "Factors that are not shown are averaged over their levels."

term_tests:
  sentence: "{verdict} ({test})."
  f: "F({df},\_{residual})\_=\_{value}, {p:p}"
  chi_squared: "χ²({df})\_=\_{value}, {p:p}"
  differ: "**Its levels differ**"
  alike: "Its levels do not differ clearly"
  differ_overall: "**Its levels differ** on average, but the differences depend on an interaction"
  alike_overall: "Its levels do not differ clearly on average, but the differences depend on an interaction"
  clear: "**The data supports this interaction**: the effect of {focal} depends on {others}"
  weak: "The evidence for this interaction is weak"
  none: "The data does not support this interaction"
  adds: "**This term improves the fit**"
  adds_little: "This term does not clearly improve the fit"

findings:
  aliased:
    title: Coefficients that cannot be estimated
    text: "{coefficients} cannot be estimated, because the data cannot separate {count:|it|them} from the other terms, as happens when one variable duplicates another. The fitted values remain valid, but the coefficients involved have no separate meaning. Remove the redundant term from the formula."
    cells: "{coefficients} cannot be estimated, because some combinations of levels have no rows. The fitted values remain valid, but a mean that needs those combinations has no estimate. For a factorial with an additional control, derive a factor that marks the treated rows, and write `treated/(a * b)`."
    nested: "{inner:code} {inner:|is|are} nested in {outer:code}, so some combinations of levels do not exist, and {count} {count:|coefficient has|coefficients have} no estimate. That follows from the design, and the tests and the means allow for it. Rely on the tests and the means, since single coefficients depend on how the factors are coded."
    undeclared: "In the data, {inner:code} {inner:|is|are} nested in {outer:code}, so {coefficients} cannot be estimated. The means allow for that, but the tests may not separate these factors. Declare the nesting in the formula, as in `outer/inner` or `treated/(a * b)`."
  perfect_fit:
    title: Perfect fit
    text: "The model fits every row exactly, so there is no residual variation on which to base tests or intervals. Check whether a predictor was computed from the response, and if so, remove it from the formula."
    saturated: "The model has as many coefficients as rows, so it reproduces the data and its fit cannot be checked. Take terms out of the formula, starting with the highest interaction."
  not_converged:
    title: No convergence
    text: "The fit did not converge to a valid solution for the `{family}` family with the `{link}` link. Its estimates cannot be trusted, and it has no tests or intervals. Try fewer terms or another `link`, and look for extreme values in the data."
    risks: "The fit did not converge to a valid solution. That is common with the `{link}` link, which lets a probability leave the range from 0 to 1. Its estimates cannot be trusted, and it has no tests or intervals. For risk ratios and risk differences, use the default `logit` link with `margins`."
  separation:
    title: Separation
    text: "The predictors determine the outcome perfectly in {rows} {rows:|row|rows}, so there is no finite estimate of {coefficients}. The other coefficients are estimated from the remaining rows. Merge the levels that have only one outcome or, for a logistic model, write `firth: true` to get finite estimates."
    complete: "The predictors determine the outcome perfectly in all {rows} rows, so there is no finite estimate of {coefficients}, and the fit looks better than it will on new data. Check that no predictor was derived from the outcome. For a logistic model, `firth: true` gives finite estimates."
    counts: "For some values of the predictors ({rows} {rows:|row|rows}), the counts are all zero, so there is no finite estimate of {coefficients}. The other coefficients are estimated from the remaining rows. Merge the levels that have only zeros, or leave them out with `data.filter`."
  few_events:
    title: Few events
    text: "The rarer outcome occurs {events} {events:|time|times}, for {coefficients} {coefficients:|coefficient|coefficients}. With fewer than ten events per coefficient, estimates tend to be exaggerated and intervals unreliable. Use fewer terms, or `firth: true`."
    firth: "The rarer outcome occurs {events} {events:|time|times}, for {coefficients} {coefficients:|coefficient|coefficients}. Firth's correction reduces the bias, but the estimates remain imprecise. Use fewer terms, and `intervals: profile`."
  poisson_limit:
    title: No overdispersion
    text: "The counts vary no more than a Poisson model expects, so the negative binomial's θ has no finite estimate and the results are those of a Poisson model. `family: poisson` gives the same results with one parameter fewer."
  no_robust_error:
    title: No robust standard error
    text: "There is no robust standard error for {coefficients}, because the residuals hold no information about {count:|its|their} variance. This happens when a level has a single row, a group has no variation, or a predictor varies in only one cluster. {count:|It has|They have} no test or interval; the other coefficients are not affected. If {count:|it matters|they matter}, group the levels, or use `std_errors: model`."
  refit_failed:
    title: Refit failed
    text: "The model could not be refitted without {terms:code}, so the analysis of deviance has no test of {terms:|it|them}. Use the tests in the table of coefficients instead, or try the family's default `link`."
    profile: "The profile likelihood of {terms:code} gives no confidence limit on one side, so {terms:|its interval lacks|their intervals lack} that limit. The data may not bound the coefficient on that side, so do not rely on the Wald interval either."
  few_clusters:
    title: "Few clusters"
    text: "The standard errors are based on only {clusters} clusters. With fewer than about 30 they tend to be too small, so intervals are too narrow and p-values too small. Treat borderline results with caution, or replace `std_errors` by a random effect of the cluster, `(1 | cluster)`."
