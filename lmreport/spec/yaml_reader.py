"""YAML is read as data only: scalars stay the text that was typed, and tags are refused."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from lmreport import limits
from lmreport.errors import Key, Mistakes, SpecError
from lmreport.spec.fields import Null
from lmreport.spec.source import Origin, YamlDocument

_QUOTE = "if this is an expression, put all of it in quotes"
_BACKSLASH = "inside double quotes, YAML reads a backslash as an escape: use single quotes, or forward slashes"
# "data\new.csv" is valid YAML, and holds a line break.
_WINDOWS_PATH = re.compile(
    r'"(?:[A-Za-z]:|[\w.-]+)(?:\\[^\\"\sxuU][^\\"\s]*)+\.(?:csv|tsv|txt|xlsx?|parquet|db|css|ya?ml)"'
)


@dataclass
class _Node:
    start: int
    end: int
    value: Any = None  # text, None, a list of nodes, or a dict of (key node, value node)
    plain: bool = False
    size: int = 1  # with aliases expanded
    depth: int = 0


def read_yaml(document: YamlDocument, prefix: Key = ()) -> tuple[Any, dict[Key, Origin]]:
    """This returns the document's content, and the origin of each value in it."""
    reader = _Reader(document)
    try:
        root = reader.document_root()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(document, error) from None
    except yaml.reader.ReaderError as error:
        raise SpecError("the spec holds a control character", place=document.place(error.position, 0)) from None
    reader.mistakes.raise_any()
    origins: dict[Key, Origin] = {}

    def content(node: _Node, key: Key, label: _Node) -> Any:
        scalar = node.value if isinstance(node.value, str) else None
        origins[key] = Origin(document, (label.start, label.end), (node.start, node.end), scalar)
        if isinstance(node.value, list):
            return [content(item, (*key, i), item) for i, item in enumerate(node.value)]
        if isinstance(node.value, dict):
            return {name: content(value, (*key, name), at) for name, (at, value) in node.value.items()}
        if node.plain and node.value in ("", "~"):
            return None
        return Null(node.value) if node.plain and node.value in ("null", "Null", "NULL") else node.value

    return content(root, prefix, root), origins


def _syntax_error(document: YamlDocument, error: yaml.MarkedYAMLError) -> SpecError:
    at = min(error.problem_mark.index if error.problem_mark else 0, len(document.text.rstrip()))
    place = document.place(at, at + 1)
    hint = "check the indentation, and put quotes around text that holds `: ` or starts with a sign"
    if "\t" in place.text:
        hint = "YAML does not allow tabs here: use spaces"
    elif "escape" in (error.problem or "") or "hexdecimal" in (error.problem or ""):
        hint = _BACKSLASH
    elif "tag" in (error.context or "") + (error.problem or "") or re.search(r"[:\-[,]\s+!", place.text):
        hint = "YAML reads a leading `!` as a tag: " + _QUOTE
    elif "`" in (error.problem or ""):
        hint = "text that starts with a backtick must be in quotes"
    elif "flow" in (error.context or ""):
        hint = "inside `{ }` or `[ ]`, put quotes around text that holds commas or brackets"
    return SpecError(f"the spec is not valid YAML: {error.problem}", hint, place=place)


class _Reader:
    def __init__(self, document: YamlDocument) -> None:
        self.document = document
        self.events: Iterator[Any] = yaml.parse(document.text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self.anchors: dict[str, _Node] = {}
        self.mistakes = Mistakes()

    def error(self, message: str, hint: str, start: int, end: int) -> SpecError:
        return SpecError(message, hint, place=self.document.place(start, end))

    def document_root(self) -> _Node:
        roots = [self.node(next(self.events), 0) for e in self.events if isinstance(e, yaml.DocumentStartEvent)]
        filled = [root for root in roots if root.value != ""]
        if len(filled) > 1:
            raise self.error("the file holds a second YAML document", "remove the `---`", filled[1].start, 0)
        return filled[0] if filled else _Node(0, 0)

    def node(self, event: Any, depth: int) -> _Node:
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(f"no anchor `&{event.anchor}` comes before this alias", _QUOTE, start, end)
            return self.anchors[event.anchor]
        if event.tag is not None:
            tag = self.document.text[start:].split(maxsplit=1)[0]
            message = f"YAML reads `{tag}` as a tag, and a spec allows none"
            self.mistakes.add(self.error(message, _QUOTE, start, start + len(tag)))
        if isinstance(event, yaml.ScalarEvent):
            node = _Node(start, end, event.value, plain=not event.style)
            if event.style == '"' and _WINDOWS_PATH.fullmatch(self.document.text, start, end):
                self.mistakes.add(self.error("the backslashes of this path would be lost", _BACKSLASH, start, end))
        else:
            node = self.collection(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def collection(self, opening: Any, depth: int) -> _Node:
        node = _Node(opening.start_mark.index, opening.start_mark.index + 1, [])
        while depth < limits.SPEC_DEPTH and not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            node.value.append(item := self.node(event, depth + 1))
            node.size, node.depth = node.size + item.size, max(node.depth, item.depth + 1)
            if node.size > limits.SPEC_VALUES:
                message = f"with its aliases expanded, the spec is past the limit of {limits.SPEC_VALUES:,} values"
                raise self.error(message, "", node.start, node.end)
            if opening.flow_style and item.plain and item.value.count("(") > item.value.count(")"):
                self.refuse_split(item)
        if depth + node.depth >= limits.SPEC_DEPTH:
            raise self.error(f"the spec is nested more than {limits.SPEC_DEPTH} deep", "", node.start, node.end)
        if isinstance(opening, yaml.MappingStartEvent):
            node.value = self.mapping(zip(node.value[::2], node.value[1::2]))
        return node

    def refuse_split(self, item: _Node) -> None:
        if self.document.text[item.end :].lstrip().startswith(","):
            message = f"inside `{{ }}` or `[ ]`, YAML splits `{item.value}` from the rest at its comma"
            raise self.error(message, "put the whole expression in quotes", item.start, item.end + 1)

    def mapping(self, pairs: Iterator[tuple[_Node, _Node]]) -> dict[str, tuple[_Node, _Node]]:
        inherited: dict[str, tuple[_Node, _Node]] = {}
        own: dict[str, tuple[_Node, _Node]] = {}
        for key, value in pairs:
            if not isinstance(key.value, str):
                raise self.error("a key must be text", _QUOTE, key.start, key.end)
            name = unicodedata.normalize("NFC", key.value).strip()
            bases = value.value if isinstance(value.value, list) else [value]
            if name == "<<" and all(isinstance(base.value, dict) for base in bases):
                inherited = {name: pair for base in reversed(bases) for name, pair in base.value.items()}
            elif name in own:
                first = self.document.place(own[name][0].start, 0).line
                hint = f"it is also on line {first}: rename or remove one"
                self.mistakes.add(self.error(f"the key `{name}` is repeated", hint, key.start, key.end))
            else:
                own[name] = key, value
        return inherited | own
