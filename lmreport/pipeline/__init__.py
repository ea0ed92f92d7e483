"""The order of the steps: validate against the data, execute, check, publish."""
