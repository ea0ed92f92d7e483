# A multiple regression, with stepwise selection that is repeated on resamples.
title: Murder rates in the states of the US, 2009
description: |
  Which of four social indicators go with a state's murder rate? The District of Columbia is a city, and is left out.
  Data: Statistical Abstract of the United States and the US Census Bureau (public domain).

data:
  path: ../examples/data/crime.csv
  id: state
  filter: state != "District of Columbia"
  columns:
    murder: {label: Murder rate, unit: "per 100,000"}
    poverty: {label: Poverty rate, unit: "%"}
    single: {label: Single-parent families, unit: "%"}
    hs_grad: {label: High-school graduates, unit: "%"}
    urban: {label: Urban population, unit: "%"}

models:
  poverty: murder ~ poverty
  economic: murder ~ poverty + hs_grad
  full: murder ~ poverty + hs_grad + single + urban

selections:
  final:
    from: full
    method: stepwise
    criterion: aic
