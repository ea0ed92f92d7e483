# A gamma model against normal ones, for a response whose spread grows with its mean.
title: Engel's law of food expenditure
description: |
  Yearly income and spending on food of 235 Belgian working-class households.
  Data: Engel (1857), as used by Koenker and Bassett (1982) (public domain).

data:
  path: ../examples/data/engel.csv
  columns:
    food: {label: Food expenditure, unit: francs}
    income: {label: Income, unit: francs}

models:
  normal: food ~ income
  lognormal: log(food) ~ log(income)
  gamma:
    formula: food ~ log(income)
    family: gamma
    hypotheses:
      proportional to income: ["log(income) = 1"]
    predict: [{income: 500}, {income: 1000}, {income: 2000}]

comparisons:
  - name: Which distribution?
    models: [normal, lognormal, gamma]
    test: none
