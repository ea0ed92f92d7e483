"""This package selects by the lasso: it chooses the penalty, and repeats that choice on resamples."""
