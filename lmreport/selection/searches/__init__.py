"""The searches over terms, and the rules that score their moves."""
