comparison:
  many: "Models of {response}"
  best: "`{best}` has the lowest {criterion}."
  ahead: "Of the {count} models compared, `{best}` has the lowest {criterion}, {delta} below that of `{rival}`."
  close: "Of the {count} models compared, `{best}` has the lowest {criterion}, but that of `{rival}` is only {delta} higher, so the data hardly tells them apart."
  tied: "Of the {count} models compared, `{best}` and `{rival}` share the lowest {criterion}."
  improves: "The {test} favours `{larger}` over `{smaller}` ({p:p})."
  no_better: "The {test} finds no clear gain in `{larger}` over the simpler `{smaller}` ({p:p})."
  ranking: "Models ranked by {criterion}"
  overdispersion: "To allow for overdispersion, the log-likelihoods are divided by ĉ = {value}, which is estimated from the largest model and counts as one parameter in k. An average of models allows for ĉ, but each model's own standard errors are those of its family."
  ranking_note: "A lower {criterion} is better, and the best model is highlighted. k: number of parameters estimated. Δ: difference from the best {criterion}; under 2 is a near tie. Weight: each model's share of the evidence."
  jacobian: For a transformed response, the likelihood is converted to the original scale, so it differs from the one in the model's own section.
  selected: "† This model was chosen by a search on the same data, so it looks better here than it is."
  tests: Tests between nested models
  tests_note: A small p means that the larger model's extra terms improve the fit more than would be expected by chance.
  tests_selected: One of these models was chosen by a search, and the p-value does not allow for that.
  side: Coefficients side by side
  sums_note: "SS: sum of squares. Extra SS: the reduction in the residual SS due to the larger model's extra terms."

rivals:
  caption: The compared models and the data
  look: A good model runs through the middle of the points along their whole range.

averaged:
  caption: "Coefficients for {response}, averaged over {count} {count:|model|models}"
  note: "The average uses the models' weights, and a coefficient counts as zero in a model that lacks it. The standard errors include the uncertainty about which model is best. Importance: the sum of the weights of the models that have the term."
  clear: "Averaged over {count} {count:|model|models}, the {level} {names:|interval excludes|intervals exclude} zero for {names}."
  none_clear: "Averaged over {count} {count:|model|models}, no predictor's {level} interval excludes zero."
  lost_title: "Less clear when models are averaged"
  lost: "Some effects look clear in `{model}` alone, but are in doubt once the uncertainty about the best model is allowed for: {names}."

findings:
  not_nested:
    title: No test between the models
    text: "The models of `{comparison}` are not nested within one family (each a special case of the one before or after it), so no test compares them, and they are only ranked by `{criterion}`. Differences below about 2 mean little. To get the ranking without this note, write `test: none`."
    zeros: "The models of `{comparison}` treat zeros differently, so the χ² test is not valid between them, and they are only ranked by `{criterion}`. Differences below about 2 mean little. To get the ranking without this note, write `test: none`."
