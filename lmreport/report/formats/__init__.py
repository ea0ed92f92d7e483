"""This package writes the document in each format."""
