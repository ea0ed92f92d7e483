"""This package fits the lasso, the group lasso and the elastic net, for linear models and GLMs."""
