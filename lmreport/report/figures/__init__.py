"""This package turns results and plot data into figures, which are still data."""
