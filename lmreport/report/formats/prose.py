"""This module renders users' Markdown. Raw HTML stays text, and an image is never fetched."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from lmreport.messages import CODE, EMPHASIS, STRONG, plain

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Most descriptions are bare sentences, which are not worth the 40 ms that importing the parser costs.
_BARE = re.compile(r"(?>[^\W\d_][^\\`*_\[<&\n]*+\n?)++")
_STYLES = {"em": EMPHASIS, "strong": STRONG}
_BREAKS = {"softbreak": " ", "hardbreak": "\n"}


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            """A relative link would lead nowhere once the report is handed on, and a PDF would hold its full path."""
            return url.lower().startswith(("https://", "http://", "mailto:"))

    return Parser("commonmark", {"html": False}).disable("image")


def _tokens(source: str) -> list[Token]:
    """A user's headings become bold paragraphs, which leaves the report's outline as it is."""
    tokens = _parser().parse(plain(source))
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag, token.attrs = "p", {"class": "heading"} if token.nesting == 1 else {}
    return tokens


def markdown_html(source: str) -> str:
    if _BARE.fullmatch(source):
        return f"<p>{escape(plain(source).strip())}</p>"
    return str(_parser().renderer.render(_tokens(source), _parser().options, {}))


def _inline(token: Token) -> Iterator[str]:
    address = ""
    for child in token.children or ():
        if child.type == "link_open":
            address = "" if child.info == "auto" else f" ({child.attrs['href']})"
        elif child.type == "link_close":
            yield address
        elif child.type == "code_inline":
            yield CODE + child.content + CODE
        else:
            yield _STYLES.get(child.tag) or _BREAKS.get(child.type, child.content)


def markdown_paragraphs(source: str) -> Iterator[tuple[str, str]]:
    """This yields each paragraph's container ("bullet_list", "ordered_list", "fence" or "") and its text."""
    lists, bold = [""], ""
    for token in _tokens(source):
        if token.type.endswith("list_open"):
            lists.append(token.type.removesuffix("_open"))
        elif token.type.endswith("list_close"):
            lists.pop()
        elif token.type in ("fence", "code_block"):
            yield "fence", token.content.rstrip()
        elif token.type == "inline":
            yield lists[-1], bold + "".join(_inline(token)) + bold
        bold = STRONG if token.type == "heading_open" else ""
