"""Models fitted over a family's log density: with a zero part, Tweedie, beta, and generalized mixed models."""
