# Simulated rows, and checks that the model behind them is recovered.
title: Recovering a known model
description: |
  The response is 4 + 3 × dose, plus 2 under treatment, plus normal noise. `idle` has no effect.
seed: 7

data:
  simulate: 400
  derive:
    dose: runif(400, 1, 5)
    arm: sample(c("control", "treated"), 400, replace = TRUE)
    idle: rnorm(400)
    fresh: seq(1, 400) > 300
    y: 4 + 3 * dose + 2 * (arm == "treated") + rnorm(400, 0, 2)
  holdout: fresh

models:
  truth: y ~ dose + arm
  everything: y ~ dose * arm + idle

selections:
  found:
    from: everything
    method: backward
    criterion: bic

checks:
  - abs(models.truth.coefficients["dose"].estimate - 3) < 0.4
  - abs(models.truth.coefficients["armtreated"].estimate - 2) < 0.9
  - models.found.holdout.rmse < models.found.holdout.null_rmse
