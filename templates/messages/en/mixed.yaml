kinds:
  linear_mixed:
    other: a linear mixed model

methods:
  reml: restricted maximum likelihood (REML)
  mixed_ml: maximum likelihood

findings:
  singular_fit:
    title: Singular fit
    text: "Among the random effects {effects:code} of `{grouping}`, one is estimated to be completely determined by the others. The fit is valid, but the data does not support this many random effects. Try fewer random slopes, or make them uncorrelated with `||`."
    variance: "The variance of {effects:code} between the groups of `{grouping}` is estimated as zero: the groups differ no more than would be expected by chance. The fit is valid, and the term can stay if it reflects the design."
    correlation: "The correlation of {effects:code} across the groups of `{grouping}` is estimated as exactly 1 or −1, which usually means that one of them barely varies. The fit is valid, but the correlation should not be interpreted. Remove the correlation with `||`, or leave out the random slope."
  laplace_error:
    title: Laplace's approximation is inaccurate
    text: "Each group holds too little information for Laplace's approximation, and the exact likelihood has its maximum far from these estimates. Neither the coefficients nor the variances can be trusted. To estimate effects averaged over the population, drop the random effect and cluster `std_errors` by its groups."
    std_dev: "Each group holds too little information for Laplace's approximation. It estimates the standard deviation of `{name}` as {estimate}, where the exact likelihood would give about {corrected}, a difference of {std_errors} standard errors. Treat the variances, the ICC and R² as rough. To estimate effects averaged over the population, drop the random effect and cluster `std_errors` by its groups."
    coefficient: "Each group holds too little information for Laplace's approximation. It estimates the coefficient `{name}` as {estimate}, where the exact likelihood would give about {corrected}, a difference of {std_errors} standard errors. Treat the coefficients and the variances as rough. To estimate effects averaged over the population, drop the random effect and cluster `std_errors` by its groups."
  few_groups:
    title: Few groups
    text: "`{grouping}` has only {groups} groups, so the variance between them is very uncertain, and so is any comparison between groups. If only these particular groups are of interest, as is usual with blocks, make `{grouping}` an ordinary (fixed) factor."
  non_normal_groups:
    title: Group effects not normal
    text: "The random effects of `{grouping}` for `{effect}` do not look normal (Shapiro–Wilk {p_value:p}). The coefficients are little affected, but the intervals for the variances and for predictions in new groups are unreliable. Look for a missing predictor that differs between groups."
  outlying_group:
    title: Outlying groups
    text: "{count:|Group|Groups} {groups:code} of `{grouping}` {count:|lies|lie} further from the others in `{effect}` than would be expected by chance (up to {size} standard deviations, Bonferroni {p_value:p}), which inflates the variance between groups. Check for a recording mistake, or for something that sets {count:|it|them} apart."
  influential_group:
    title: Influential groups
    text: "Leaving out {count:|group|any of the groups} {groups:code} of `{grouping}` would move the coefficients substantially (Cook's distance up to {cooks_distance}), so the conclusions may depend on {count:|it|them}. Check the data there, and compare with a run that leaves {count:|it|them} out."
  nonlinear:
    groups: "The group effects follow a curve along `{variable}` ({p_value:p}), so a straight line describes the relation poorly and the groups seem to vary more than they do. Try adding `I({variable}^2)`, or using `ns({variable}, 3)`."
  few_events:
    no_firth: "The rarer outcome occurs {events} {events:|time|times}, for {coefficients} {coefficients:|coefficient|coefficients}. With fewer than ten events per coefficient, estimates tend to be exaggerated and intervals unreliable. Use fewer terms."
  heteroscedastic:
    no_weights: "The variance of the residuals changes with the predictors or the fitted values ({p_value:p}). The estimates remain valid, but their intervals and p-values may be wrong. Try a transformed response."
  repeated_rows:
    title: Repeated ids
    text: "The {rows} rows have only {ids} distinct values of `{id}`, and the model treats them as independent. Rows with the same `{id}` are usually similar, which makes intervals and p-values wrong. Add `(1 | {term})` to the formula."

mixed:
  intercept: intercept
  slope: "slope of {variable}"
  effect: "effect of {name}"
  residual: Rows within groups
  groups: "{grouping} divides the rows into {count} groups of {size}."
  nested: "Within the groups of {outer}, {grouping} forms {count} smaller groups of {size}."
  equal: "{low} {low:|row|rows} each"
  unequal: "{low} to {high} rows"
  idea: Rows of the same group tend to be similar, so they carry less information than the same number of independent rows. The model allows for this by giving each group its own intercept, a random effect that shifts all of the group's values up or down, and estimates how much the intercepts vary.
  idea_slopes: Rows of the same group tend to be similar, so they carry less information than the same number of independent rows. The model allows for this by giving each group its own coefficients, called random effects, and estimates how much they vary.
  idea_coefficients: The table of coefficients describes a typical group, and its intervals allow for the variation between groups.
  no_spread: "The {effect} varies no more between the groups of {grouping} than would be expected by chance."
  level_range: "In about 95% of the groups of {grouping}, mean {response}{where} lies within {amount} of that of {reference}."
  level_range_link: "In about 95% of the groups of {grouping}, the intercept{where} lies within {amount} of that of {reference}, on the {link} scale."
  level_log: "In about 95% of the groups of {grouping}, the expected {response}{where} is between {low} and {high} times that of {reference}."
  level_logit: "In about 95% of the groups of {grouping}, the odds of {response}{where} are between {low} and {high} times those of {reference}."
  typical_group: "the typical group"
  own_outer: "the {outer} that contains the group"
  shares_scale: "Slopes and shares of variance are on the {link} scale."
  far_zero: "The intercepts of the groups of {grouping} refer to {variable} = 0, which is far outside the data, so their variation means little. Centring {variable} would make it meaningful."
  at_zero: " (with the random-slope variables at zero or at their reference level)"
  slope_range: "The {effect} varies by group: in about 95% of the groups of {grouping} it lies between {low} and {high}."
  effect_spread: "The {effect} varies by group: in about 95% of the groups of {grouping} it lies within {amount} of the typical group's."
  icc: "Of the variation that the predictors leave unexplained, {share:percent} lies between groups (the intraclass correlation, ICC)."
  icc_correlation: "Of the variation that the predictors leave unexplained, {share:percent} lies between groups. In other words, two rows of the same group have a correlation of {icc} (the intraclass correlation, ICC)."
  r_squared: "The predictors alone explain {marginal:percent} of all variation (marginal R²); the predictors and the groups together explain {conditional:percent} (conditional R²)."
  components: "Variation between and within the groups of {model}"
  table_note: "SD: the standard deviation of an effect from group to group, with an approximate interval."
  share_note: "Share: percentage of the variance that the predictors leave unexplained."
  share_slopes: A grouping's share includes the variance due to its random slopes, averaged over the rows.
  correlation: "Across the groups of {grouping}, the correlation between the {first} and the {second} is {value}."
  weighted: The residual SD is for a row of weight 1, and the shares are for a row of average weight.
  link_scale: "Group effects are on the {link} scale."
  departure: Difference from the typical group
  caterpillar: "The effect of each group in {model}"
  caterpillar_note: "Groups are sorted by their effect, with {level} intervals; those in colour differ clearly from the typical group. The estimates are shrunk towards zero, most of all for groups with few rows."
  spaced: "Where there are many groups, only {count} are shown, evenly spaced from the lowest to the highest."
  lines: "Groups of {grouping} beside the typical group, in {model}"
  lines_note: The solid line is the group's own fit, the dashed line is the typical group's, and the points are the group's rows. A group's line is a compromise between its points and the dashed line.
  lines_chosen: "These {shown} of the {count} groups span the range of effects, from lowest to highest."
  lines_held: "Both lines are averaged over the group's own values of the other predictors."
  normality: "Normality of the group effects of {model}"
  normality_note: "The model assumes that the group effects are normal. If they are, the points follow the line, and about {level} of them lie inside the band."
  standardized: Standardized effect
  influence: "The most influential groups of {model}"
  influence_note: "Cook's distance measures how far the coefficients would move if the whole group were left out, with the variances held fixed. A value above 1 is large."
  method: "The random effects were {terms}."
  method_term: "the {effects} for each {grouping} ({count} groups)"
  method_r_squared: The ICC and R² followed Nakagawa, Johnson and Schielzeth (2017).
  df_satterthwaite: Degrees of freedom came from Satterthwaite's approximation.
  df_kenward_roger: Standard errors and degrees of freedom came from Kenward and Roger's method.
  refitted: Mixed models were refitted by maximum likelihood for the comparison.
  boundary: "The test of a random effect is conservative, because a variance cannot be negative: its p-value can be up to about twice as large as it should be."
  liberal: "With under {df} denominator degrees of freedom, as here, a test by maximum likelihood gives p-values that are too small. Prefer the F tests in the larger model's ANOVA, by REML."
  cv: Within-group CV (%)
  tile_cv: coefficient of variation within groups
  tile_r_squared: "of the variation explained by the predictors ({conditional:percent} with the groups)"
  tile_holdout: "RMSE on held-out rows ({null} with the groups alone)"
  tile_brier: "Brier score on held-out rows ({null} with the groups alone)"
  holdout_null: No predictors, only groups
  prevalence: "A Poisson model overstates the standard errors of a 0/1 response, so these intervals are too wide."
  tile_groups: "groups of {grouping}"
  typical: Values are for a typical group, whose random effects are zero.
  equation: This is the equation of a typical group, and each group adds its own effects to it.
  anova_note: "Each F test has its own denominator degrees of freedom (Den. df). Terms that vary only between groups have fewer."
  anova_squares: A mean square is F times the residual variance, so these sums of squares do not add up to a total.
  anova_at_zero: "A term that interacts with a numeric predictor is tested where that predictor is zero. To test it at the predictor's mean, centre the predictor."
  fit_reml: The log-likelihood, AIC and BIC come from REML, so they can compare only models with the same predictors.
  predictions: The prediction for a row of a known group includes that group's effect. Any other row gets the prediction for a typical group.

model:
  grouping: Grouping

columns:
  grouping: Grouping
  varies: What varies
  group_count: Groups
  variance: Variance
  share: Share
  icc: ICC
  r_squared_marginal: Marginal R²
  r_squared_conditional: Conditional R²
  df_denominator: Den. df

diagnostics:
  more_groups: Checks of the groups
