"""The document in each format."""
