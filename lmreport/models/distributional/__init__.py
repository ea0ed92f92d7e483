"""These models are fitted over a family's log density: those with a zero part, Tweedie, beta and generalized mixed."""
