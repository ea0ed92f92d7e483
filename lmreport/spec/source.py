"""The source records where each value of a spec came from, so that a mistake points into the right file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lmreport.errors import Key, Mistake, Place, Span


@dataclass(frozen=True)
class YamlDocument:
    """A document is a YAML file, or the text of one `--set`."""

    name: str  # as shown in errors
    text: str
    folder: Path

    def place(self, start: int, end: int) -> Place:
        first = self.text.rfind("\n", 0, start) + 1
        line = self.text[first:].partition("\n")[0]
        return Place(self.name, self.text.count("\n", 0, start) + 1, start - first + 1, end - start, line, is_code=True)


@dataclass(frozen=True)
class Origin:
    document: YamlDocument
    key: Span  # in the document's text
    value: Span
    scalar: str | None

    def place(self, span: Span | None = None) -> Place:
        """This finds a scalar or a part of it, however it was quoted. A list or a map stands at its key."""
        if self.scalar is None:
            return self.document.place(*self.key)
        if span is None:
            return self.document.place(*self.value)
        at, positions = self.value[0], []
        for character in self.scalar[: span[1]]:
            if not character.isspace() and (found := self.document.text.find(character, at, self.value[1])) >= 0:
                at = found + 1
            positions.append(at - 1)
        inside = positions[span[0] :] or [self.value[0]]
        return self.document.place(inside[0], inside[-1] + 1)


@dataclass(frozen=True)
class Source:
    name: str  # the spec's file name without its extension
    folder: Path
    origins: Mapping[Key, Origin]
    content: Mapping[str, Any]  # after `extends` and `--set`, with every scalar as typed
    sha256: str = ""  # of the file; with `extends` or `--set`, of them all

    def path(self, key: Key, file: str) -> Path:
        """The file named under this key is taken relative to the spec that names it."""
        origin = self.origins.get(key)
        return (origin.document.folder if origin else self.folder) / Path(file).expanduser()

    def locate(self, mistake: Mistake, at_key: bool = False) -> Mistake:
        key = mistake.key
        if mistake.place or not key:
            return mistake
        for length in range(len(key), 0, -1):
            if origin := self.origins.get(key[:length]):
                # One item written without its list is still that item.
                exact = length == len(key) or key[length:] == (0,)
                place = origin.document.place(*origin.key) if at_key else origin.place(mistake.span if exact else None)
                return replace(mistake, place=place)
        return replace(mistake, place=Place(".".join(map(str, key))))
