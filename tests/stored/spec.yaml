# Format 1. Neither this file nor results.json beside it is ever changed.
title: A stored spec
authors: [A. Author]
description: Most keys of format 1.
language: en
seed: 3
confidence: 0.9
data:
  path: ../../examples/data/penguins.csv
  na: [-99]
  derive: {kg: body_mass_g / 1000}
  filter: "!is.na(sex)"
  holdout: year == 2009
  missing: shared
  describe_by: sex
  columns:
    species: {type: factor, levels: [Adelie, Chinstrap, Gentoo], reference: Gentoo, label: Species}
    kg: {type: number, label: Mass, unit: kg, min: 1, max: 10}
models:
  line: kg ~ flipper_length_mm
  ancova:
    formula: kg ~ flipper_length_mm + species
    std_errors: hc3
    anova: 3
    crude: true
    hypotheses: {alike: [speciesAdelie = speciesChinstrap]}
    means: [species]
    predict: [{species: Adelie, flipper_length_mm: 190}]
  sex: {formula: sex ~ kg + bill_depth_mm, family: binomial, link: logit, event: male, firth: true, intervals: profile}
selections:
  best: {from: ancova, method: best_subset, criterion: bic, top: 3, average: {within: 6}, resample: {bootstrap: 20, folds: 5}}
comparisons:
  - {models: [line, ancova], name: species, test: wald, criterion: aicc}
checks:
  - models.ancova.fit.r_squared > 0.7
  - abs(models.line.fit.n - baseline.models.line.fit.n) == 0
fail_on: [separation]
report: {formats: [html], sections: [summary, models], rows: true, paper: letter}
