"""A spec becomes a `Plan`, which has been checked against the names of its data's columns."""
