"""The linear algebra that every kind of model shares."""
