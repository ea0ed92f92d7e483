suppressMessages({library(car); library(lmtest)})
d <- read.csv(commandArgs(TRUE)[1])
found <- lapply(split(d, d$g), function(rows) {
  fit <- lm(y ~ x1 + x2 + x3 + x4 + x5, rows)
  list(summary = summary(fit), intervals = confint(fit), aic = AIC(fit), bic = BIC(fit), anova = Anova(fit), vif = vif(fit),
       tests = list(shapiro.test(resid(fit)), bptest(fit), dwtest(fit), resettest(fit)), influence = influence.measures(fit))
})
cat(format(c(coef(found[["7"]]$summary)["x1", 1:2], found[["7"]]$tests[[2]]$p.value), digits = 15))
