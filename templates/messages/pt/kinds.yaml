families:
  gaussian: normal
  gamma: gama
  inverse_gaussian: normal inversa
  binomial: binomial
  poisson: Poisson
  negative_binomial: binomial negativa
  quasibinomial: quase-binomial
  quasipoisson: quase-Poisson

links:
  identity: identidade
  log: logarítmica
  inverse: inversa
  sqrt: raiz quadrada
  1/mu^2: inversa do quadrado
  logit: logito
  probit: probito
  cloglog: complemento log-log

kinds:
  glm:
    gaussian_identity: um modelo linear
    binomial_logit: uma regressão logística
    binomial_probit: uma regressão probito
    poisson_log: uma regressão de Poisson
    negative_binomial_log: uma regressão binomial negativa
    quasipoisson_log: uma regressão quase-Poisson
    gamma_log: uma regressão gama (ligação logarítmica)
    other: "um modelo linear generalizado (família {family}, ligação {link})"

ratios:
  odds: Razão de chances
  probability: Risco relativo
  prevalence: Razão de riscos ou de prevalências
  rate: Razão de taxas
  mean: Razão de médias
  geometric: "Razão"

tests:
  f: teste F
  lrt: teste da razão de verossimilhanças
  wald: teste de Wald
