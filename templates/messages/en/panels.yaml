findings:
  rows_dropped:
    single_rows: "{rows} of {total} rows {rows:|was|were} left out for being the only row in a group of {factors:code}. The group's effect would fit such a row perfectly, so the row gives no information about the coefficients."
    constant_groups: "{rows} of {total} rows {rows:|was|were} left out because their group of {factors:code} has the same extreme outcome in every row, such as all zeros. The group's effect would fit those rows perfectly, so they give no information about the coefficients. The results describe the groups whose outcome varies."
    compared: "To compare the models on the same rows, {models:code} {models:|was|were} refitted here including the rows that the absorbed effects fit perfectly. This changes no coefficient, but those rows and their group effects count in the ranking and the tests."
  not_nested:
    effects: "The models of `{comparison}` absorb different effects, which cannot be tested with robust standard errors, so the models are only ranked by `{criterion}`. To get the ranking without this note, write `test: none`."
  aliased:
    absorbed: "{coefficients} cannot be estimated: once the effects of {factors:code} and the other terms are allowed for, {count:|it has|they have} no variation left, as when a predictor is constant within each group. The other coefficients remain valid. Take {count:|it|them} out of the formula, or compare groups with random effects."
    main_effects: "{coefficients} {count:|has|have} no estimate, because the effects of {factors:code} and the other terms already account for {count:|it|them}. That is usual in a difference in differences. The interaction is still estimated, and the formula can stay as it is."
  few_clusters:
    absorbed: "The standard errors are based on only {clusters} clusters. With fewer than about 30 they tend to be too small, so intervals are too narrow and p-values too small. Treat borderline results with caution."
    two_way: "One of the two columns that cluster the standard errors has only {clusters} clusters. With fewer than about 30 the errors are unreliable, and often too small. Compare with clustering only by the column that has more."
  negative_variance:
    title: Two-way standard errors corrected
    text: "Clustering by {columns:code} gave a negative variance to some combination of the coefficients, which happens when one of the two has few clusters. That variance was set to zero, so the standard errors are rough, and some joint tests may be missing. Compare with clustering by one column."
  incidental_parameters:
    title: Few rows per group
    text: "There are only {ratio} observations per absorbed effect. With so few, the coefficients of a binary model are biased away from zero, however many groups there are: with two rows per group, logistic coefficients are doubled. Compare with a linear model of the same formula, or with random effects."

panels:
  factor: "{name} ({count} groups)"
  introduction: "The model has a separate intercept for each group of {factors}. These fixed effects are absorbed: they are fully allowed for, but not listed."
  slopes: "The coefficients therefore come only from variation within the groups. Anything that is constant within a group cannot bias them, and its effect cannot be estimated. A variable that is missing from the model, and changes within groups along with a predictor, can still bias them."
  redundant: "Some absorbed effects are redundant, because the factors overlap or their groups form unconnected sets. Only {free} of the {total} can be estimated, and the degrees of freedom allow for that."
  within: "With the absorbed effects, the model explains {overall:percent} of the variation (R²). The predictors explain {within:percent} of the variation within the groups (within R²)."
  unclustered: "The standard errors assume that the residuals within a group are independent. If the same units are followed over time, it is safer to cluster the standard errors by unit."
  no_leverage: "There are too many groups to compute the rows' leverage, so the influence of single rows was not checked."
  tile: of the variation within groups explained (within R²)
  with_effects: "{text}, with the absorbed effects"
  effect: "effect of {name}"
  average: "Values are for the average of the absorbed effects. If the absorbed groups are nested in the clusters, only differences between values have a standard error."
  predictions: "A prediction includes the effects of the row's groups, so a row from a new group gets no prediction. With robust standard errors, or with very many groups, predictions have no intervals."
  method: "Fixed effects were absorbed for {factors}."
  method_dropped: "Rows that those effects fitted perfectly were excluded."
  summary: "It absorbs the effects of {factors}, so it describes differences within those groups."
  dropped: "{rows} of {total} rows {rows:|was|were} left out because the absorbed effects fit {rows:|it|them} perfectly."
  crude: "The crude estimates also allow for the groups."
  source: Absorbed effects
  flow: Fitted perfectly by the absorbed effects

fit_notes:
  r_squared_within: "Within R²: share of the variation within groups that the predictors explain. R² also counts what the absorbed effects explain."
