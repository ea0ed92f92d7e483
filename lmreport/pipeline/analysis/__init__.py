"""A plan and its rows become results. Start reading at `execute.py`."""
