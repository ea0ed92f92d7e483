# Simulates groups with little information, and writes lme4's estimates by adaptive quadrature:
# Rscript tests/reference/mixed/quadrature.R
suppressMessages({library(lme4); library(jsonlite)})
setwd("tests/reference/mixed")
set.seed(5)
d <- data.frame(g = rep(1:300, each = 2), x = round(rnorm(600), 2))
d$even <- rbinom(600, 1, plogis(0.7 * d$x + rnorm(300, 0, 1.5)[d$g]))
d$rare <- rbinom(600, 1, plogis(-3 + 0.7 * d$x + rnorm(300, 0, 2)[d$g]))
d$few <- rpois(600, exp(-2 + 0.5 * d$x + rnorm(300, 0, 0.7)[d$g]))
d$many <- rpois(600, exp(0.5 * d$x + rnorm(300, 0, 0.7)[d$g]))
write.csv(d, "quadrature.csv", row.names = FALSE, quote = FALSE)

families <- c(even = "binomial", rare = "binomial", few = "poisson", many = "poisson")
answers <- sapply(names(families), simplify = FALSE, function(y) {
  fit <- glmer(reformulate(c("x", "(1 | g)"), y), d, families[[y]], nAGQ = 25)
  list(family = families[[y]], coefficients = unname(fixef(fit)), std_dev = unname(getME(fit, "theta")))
})
write_json(answers, "quadrature.json", digits = NA, auto_unbox = TRUE)
