"""`reader` finds a delimited text's `layout` and cuts its `stream` into blocks, which `parser` turns into columns."""
