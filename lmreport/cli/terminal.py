"""This module shows lines and progress. Rich draws them on a terminal, and is not even imported for a log."""

from __future__ import annotations

import os
import sys
import threading
import time
from contextlib import ExitStack
from typing import Self, TextIO

from lmreport.errors import LmreportError

FAILED, UNUSABLE, BUG = 1, 2, 3  # exit statuses; a higher one is worse

_SHOWN_AFTER = 1.0  # seconds before progress shows on a terminal
_REDRAWN_EVERY = 0.1
_LOGGED_EVERY = 5.0

# A process that forked while progress was being drawn would inherit a locked stderr.
_drawing = threading.Lock()
if sys.platform != "win32":
    os.register_at_fork(before=_drawing.acquire, after_in_parent=_drawing.release, after_in_child=_drawing.release)


def _visible(text: str) -> str:
    """Control characters are spelled out, so that a user's text cannot steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\N{NO-BREAK SPACE}" else repr(c)[1:-1] for c in text)


def say(label: str, text: str, colour: str = "", stream: TextIO | None = None) -> None:
    """This prints a labelled line, which is coloured and wrapped on a terminal and plain anywhere else."""
    stream = stream or sys.stdout
    if not stream.isatty():
        print(label, _visible(text), file=stream)
        return
    from rich.console import Console
    from rich.text import Text

    line = Text.assemble((label, f"bold {colour}"), " ", _visible(text))
    # An excerpt keeps its caret under the right column, and a path stays in one piece.
    Console(file=stream).print(line, soft_wrap="\n" in text or label not in ("warning:", "failed:", "model:"))


def show_error(error: LmreportError, prefix: str = "") -> int:
    """This prints the mistakes and returns the exit status."""
    for mistake in error.mistakes:
        say("error:", prefix + str(mistake).removeprefix("error: ") + "\n", "red", sys.stderr)
    return UNUSABLE


def show_bug(trace: str, prefix: str = "") -> int:
    """This prints the traceback and returns the exit status."""
    print(trace, end="", file=sys.stderr)
    text = "this is a fault in lmreport, not in your spec; please report it with the text above"
    say("bug:", prefix + text, "red", sys.stderr)
    return BUG


class Progress:
    """While this context is open, a terminal shows one line that rewrites itself, and a log gets one now and then."""

    def __init__(self, quiet: bool) -> None:
        self._quiet, self._stage, self._count = quiet, "starting", ""
        self._started, self._finished = time.monotonic(), threading.Event()
        self._thread = threading.Thread(target=self._draw if sys.stderr.isatty() else self._log, daemon=True)

    def __enter__(self) -> Self:
        if not self._quiet:
            self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._finished.set()
        if not self._quiet:
            self._thread.join()

    def stage(self, stage: str) -> None:
        self._stage, self._count = _visible(" ".join(stage.split())), ""

    def advance(self, done: int, total: int) -> None:
        self._count = f": {done:,} of {total:,}" if total else ""

    def _line(self) -> str:
        return f"[{time.monotonic() - self._started:.0f} s] {self._stage}{self._count}"

    def _log(self) -> None:
        while not self._finished.wait(_LOGGED_EVERY):
            with _drawing:
                print(self._line(), file=sys.stderr, flush=True)

    def _draw(self) -> None:
        if self._finished.wait(_SHOWN_AFTER):
            return
        with ExitStack() as stack:
            with _drawing:
                from rich.console import Console
                from rich.live import Live
                from rich.text import Text

                console = Console(stderr=True)
                live = Live(
                    console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False
                )
                stack.enter_context(live)
                console.show_cursor()  # a process that is killed could not show it again
            while not self._finished.wait(_REDRAWN_EVERY):
                with _drawing:
                    live.update(Text(self._line(), no_wrap=True, overflow="ellipsis"), refresh=True)
