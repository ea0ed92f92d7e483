"""This package has what all families of models with random effects share, and the linear mixed model."""
