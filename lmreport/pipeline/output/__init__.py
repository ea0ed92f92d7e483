"""This package manages the output folder: its files, how they are replaced, and the baseline that it keeps."""
