"""Results and exhibits → figures, as data."""
