"""A block's size depends on the data alone, so the number of workers never changes a result."""

MOST_ROWS = 2**17
BLOCK_BYTES = 8 * 2**20  # of text
EDGE_BYTES = 2**16  # of text, searched for the header at one end and for notes at the other
SMALL_BYTES = 2**20  # of text, in which every column is searched for summaries at once
HEAD_ROWS = 200

_CELLS = 2**20
_FEWEST_ROWS = 4096  # a block of a wide table must still be taller than it is wide


def block_bytes(width: int) -> int:
    return BLOCK_BYTES * min(4, 1 + width // 256)


def chunk_bytes(width: int) -> int:
    """A chunk is as much of a block's text as Arrow parses at once: about a thousand rows of numbers, or more."""
    return 2**13 * max(32, width)


def block_rows(width: int) -> int:
    return min(MOST_ROWS, max(_FEWEST_ROWS, _CELLS // max(1, width)))


def slices(rows: int, most: int) -> list[slice]:
    """Each slice has at most this many rows. There is at least one, so that an empty table keeps its columns."""
    return [slice(start, min(rows, start + most)) for start in range(0, max(1, rows), most)]
