"""Coefficients and standard errors of a logistic model: python logistic.py statsmodels|glum FILE"""

import sys

import pandas as pd

data = pd.read_parquet(sys.argv[2])
X, y = data.drop(columns=["y", "event"]), data.event
if sys.argv[1] == "statsmodels":
    from statsmodels.discrete.discrete_model import Logit

    fit = Logit(y, X.assign(intercept=1.0)).fit(disp=False)
    print(fit.params["x1"], fit.bse["x1"])
else:
    from glum import GeneralizedLinearRegressor

    fit = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=1e-8).fit(X, y)
    print(fit.coef_[0], fit.std_errors(X, y, robust=False, dispersion=1)[1])
