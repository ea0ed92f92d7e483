"""This package fits linear models and GLMs whose factors are absorbed, as in `y ~ x | firm + year`."""
