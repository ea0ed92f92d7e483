"""A plan and its rows become results. `execute.py` is the place to start reading."""
