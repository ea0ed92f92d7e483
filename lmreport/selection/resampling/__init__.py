"""This package bootstraps and cross-validates a whole search."""
