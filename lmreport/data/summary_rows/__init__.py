"""This package finds lines that hold values and yet are not rows: totals, means, standard deviations and comments."""
