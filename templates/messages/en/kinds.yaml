families:
  gaussian: normal
  gamma: gamma
  inverse_gaussian: inverse Gaussian
  binomial: binomial
  poisson: Poisson
  negative_binomial: negative binomial
  quasibinomial: quasi-binomial
  quasipoisson: quasi-Poisson

links:
  identity: identity
  log: log
  inverse: inverse
  sqrt: square-root
  1/mu^2: inverse-square
  logit: logit
  probit: probit
  cloglog: complementary log-log

kinds:
  glm:
    gaussian_identity: a linear model
    binomial_logit: a logistic regression
    binomial_probit: a probit regression
    poisson_log: a Poisson regression
    negative_binomial_log: a negative binomial regression
    quasipoisson_log: a quasi-Poisson regression
    gamma_log: a gamma regression (log link)
    other: "a generalized linear model ({family} family, {link} link)"

ratios:
  odds: Odds ratio
  probability: Risk ratio
  prevalence: Risk or prevalence ratio
  rate: Rate ratio
  mean: Mean ratio
  geometric: "Ratio"

tests:
  f: "F\_test"
  lrt: likelihood-ratio test
  wald: Wald test
