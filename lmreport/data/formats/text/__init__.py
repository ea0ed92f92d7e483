"""Delimited text. `reader` finds its `layout` and cuts its `stream` into blocks, which `parser` turns into columns."""
