"""Designs with several error terms, such as split plots, are analysed as `aov` analyses them."""
