"""The order of the steps: `planning`, `analysis`, `checks` and `output`.

`build`, `many_specs`, `validate` and `score_file` each carry out one command.
"""
