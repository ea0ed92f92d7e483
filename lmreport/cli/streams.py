"""This module guards the process's stdout and stderr. A log that cannot be written does not fail a build."""

from __future__ import annotations

import errno
import io
import os
import sys
from typing import Any, TextIO

from lmreport.errors import OutputError


class _LossyFile(io.FileIO):
    """This stream drops what it cannot write, and remembers why."""

    failure: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            self.failure = error
            return len(data)


def _lossy(stream: TextIO | None) -> TextIO:
    if stream is None:  # the process was started with it closed
        return open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123
    if stream.isatty() and isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
        return stream
    raw = _LossyFile(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(raw), stream.encoding, "backslashreplace", line_buffering=True)


def prepare_streams() -> None:
    sys.stdout, sys.stderr = _lossy(sys.stdout), _lossy(sys.stderr)


def print_result(text: str) -> None:
    """This prints a command's result. A reader may stop early, as `head` does, but a full disk is an error."""
    print(text, flush=True)
    failure = getattr(getattr(getattr(sys.stdout, "buffer", None), "raw", None), "failure", None)
    if failure and failure.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL of a closed pipe
        raise OutputError(f"cannot write to the standard output: {failure.strerror}")
