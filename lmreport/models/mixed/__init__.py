"""Models with random effects: what all families share, and the linear mixed model."""
