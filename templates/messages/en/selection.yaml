searches:
  stepwise: Stepwise selection
  forward: Forward selection
  backward: Backward elimination
  minimal: Simplification to the minimal adequate model
  best_subset: A search of all subsets

moves:
  add: "Add {term}"
  drop: "Drop {term}"
  merge: "Merge {levels} of {term}"
  start: Start
  stop: Stop

selection:
  search: "{method} by {rule} kept {chosen} of {candidates} candidate {candidates:|term|terms}."
  enter: "{test} (entry at p < {enter})"
  remove: "{test} (removal at p > {remove})"
  both: "{test} (entry at p < {enter}, removal at p > {remove})"
  merged: It merged levels that did not differ clearly.
  no_intercept: It dropped the intercept.
  kept: "Kept: {terms}."
  forced: "Always included, as requested: {terms}."
  dropped: "Left out: {terms}."
  refitted: Every candidate model was fitted by maximum likelihood. The search changed only the predictors of the mean, and left the rest of the model as it was.
  staged: Main effects were searched first, and then the interactions between those that were kept.
  start: "Start with {terms}"
  steps: "Steps of the search {model}"
  criterion_note: Each step makes the move that lowers the criterion most, and the search stops when none lowers it.
  tests_note: Each test compares the models before and after the move. The term with the smallest p is added, or the term with the largest p is dropped.
  all_candidates: The candidates at each step
  candidates: "Moves that the search {model} considered"
  candidates_note: At each step, the move that was made is highlighted, and the best alternatives follow it.

path:
  caption: "Path of the search {model}"
  criterion: Further left is better. A grey dot close to a blue one was a near tie.
  tests: Each dot is the p-value of a move. The logarithmic scale stops at 0.0001.
  made: Move made
  beaten: Other moves
  first: "Only the first {shown} steps are shown."

subsets:
  caption: "The best subsets of {model}"
  map: "Terms in the best subsets of {model}"
  weights_all: "The weights are shared among all {count} {count:|subset|subsets}, listed or not."
  weights_best: "The weights are shared among only the best {count} subsets, so they are larger than they would be among all subsets."
  rank: Rank of the model
  look: A filled cell means that the model has the term. Darker models are within 2 of the best.

validation:
  r_squared: "The chosen model explains {apparent} of the variation in the rows used to choose it. In {folds}-fold cross-validation, with the whole search repeated in each fold, it explains **{cross_validated}** in rows that it has not seen. That is the figure to expect on new data."
  deviance_explained: "The chosen model explains {apparent} of the deviance in the rows used to choose it. In {folds}-fold cross-validation, with the whole search repeated in each fold, it explains **{cross_validated}** in rows that it has not seen. That is the figure to expect on new data."
  groups: "The resamples kept the rows of each {group} together."
  within: Both figures are shares of the variation within groups, because each held-out group gets its own absorbed effect.
  population: Both figures come from predictions for a new group, which do not use the effects of the groups in the data.
  negative: A negative share means that the model predicts worse than the overall mean does.
  missing: "The model was not tested on rows that it had not seen. To test it, cross-validate with `resample`, or hold rows out with `data.holdout`."

stability:
  same: "Repeated on {count} bootstrap samples, the search chose these same terms in {share:percent} of them."
  rare: "Repeated on {count} bootstrap samples, the search seldom or never chose exactly these terms."
  plot: "How often {model} chose each term in {count} bootstrap samples"
  axis: Share of samples
  look: A term near 100% is chosen in almost any sample; one near 50% depends on the sample.
  kept: In the chosen model
  left: Left out
  first: "Only the {shown} most frequent terms are shown."
  details: Bootstrap details
  models: The models chosen most often in the bootstrap
  models_note: The model chosen on the original data is highlighted, if it is among them.
  middle: "Middle {level}"
  spread: Coefficients across the bootstrap samples
  spread_note: A coefficient counts as zero where its term was not chosen, so these ranges include the uncertainty of the search.

findings:
  selected:
    title: Chosen by a search
    text: "A search kept {chosen} of {candidates} candidate {candidates:|term|terms}. The same data was used to choose the model and to fit it, so its p-values are too small, its intervals too narrow and its measures of fit too optimistic."
  unstable_selection:
    title: Unstable selection
    text: "The search often chose other terms on bootstrap samples, especially for {terms:code}, and chose exactly this model in {frequency:percent} of them. Other sets of terms describe the data about as well, so do not read much into which were kept. List the terms known to matter under `keep`, or use `method: best_subset` with `average: true`."
  selection_cycle:
    title: Search stopped in a cycle
    text: "The search kept adding and removing {terms:code}, and was stopped when it came back to a model that it had seen. Where it stopped is partly arbitrary. Set `enter` below `remove`, or use `criterion: aic`."
  no_better_than_noise:
    title: "Little better than noise"
    text: "The selected model seems to explain {apparent:percent} of the variation, but it explained little or nothing in rows that it had not seen (cross-validated: {cross_validated:percent}). Its terms and their small p-values may be due to chance alone. Collect more data, or start from a few terms chosen beforehand."
    signal: "The selected model seems to explain {apparent:percent} of the variation, but it explained little or nothing in rows that it had not seen (cross-validated: {cross_validated:percent}). The candidate terms are significant when tested together, but the model is of little use for prediction. Collect more data, or start from a few terms chosen beforehand."
  untested_terms:
    title: "Terms not tested"
    text: "At some step the search could not test {terms:code}, and so could neither add nor drop {terms:|it|them}. This happens under separation, with too few clusters, or when a fit does not converge. Whether {terms:|it is|they are} in the chosen model therefore says nothing about {terms:|its effect|their effects}. Try another `criterion`, or merge rare levels under `data.derive`."
  resampling_skipped:
    title: Search not resampled
    text: "With {rows} rows and {columns} columns, repeating the search on resamples would take too long to do by default. Its stability and its performance on new rows are therefore unknown. To resample anyway, write `resample: true`."
  too_few_rows_to_resample:
    title: "Too few rows to resample"
    text: "With {rows} rows for {columns} coefficients, most bootstrap samples or folds have too few distinct rows to fit the starting model. The stability of the search and its performance on new rows are thus unknown or unreliable, and it may well have fitted noise. Start from fewer terms, or collect more data."
  term_not_selected:
    title: Request skipped
    text: "The hypothesis `{name}` was not tested, because it names a coefficient that this fit does not have: either a search dropped the term, or no row has that level. To keep a term in every candidate model of a search, list it under `keep`."
    means: "The search dropped a factor of `{name}`, so there are no marginal means for it. To keep that factor in every candidate model, list it under `keep`."
