"""This package has the linear algebra that every kind of model shares."""
