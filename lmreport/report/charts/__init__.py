"""Charts as data (`marks`), laid out as paths and text (`layout`), and drawn by matplotlib's renderers (`paint`).

A matplotlib Axes costs about 16 ms, and a small report has about 80 panels. Going straight to the renderers costs a
tenth of that, and leaves no Figure, backend or pyplot state behind.
"""
