"""This package has the searches over terms, and the rules that score their moves."""
