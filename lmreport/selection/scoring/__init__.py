"""This package fits many candidate models at once, on the data or on resamples of it."""
