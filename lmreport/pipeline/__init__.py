"""The steps of a run come in this order: `planning`, `analysis`, `checks` and `output`.

`build`, `many_specs`, `validate` and `score_file` each carry out one command.
"""
