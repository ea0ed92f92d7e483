"""This module detects the encoding of a spec or a table."""

import charset_normalizer

_ENCODINGS = ["utf_16", "utf_8", "cp1252"]


def detect_encoding(sample: bytes) -> str | None:
    """The first encoding that decodes the sample wins. Tables are not prose, so how natural it looks is ignored."""
    matches = charset_normalizer.from_bytes(
        sample, steps=1, chunk_size=8, threshold=1e9, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    return min((match.encoding for match in matches), key=_ENCODINGS.index, default=None)
