"""One parser, with R's precedence, reads every kind of text in a spec. Nothing is ever run as Python."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from lmreport import limits
from lmreport.errors import Span, SpecError
from lmreport.formula.tree import NAME, Call, Chain, Constant, Name, Node, Path, Unary

_TOKEN = re.compile(
    rf"""(?P<space>[\s\u200b\ufeff]+)
      | (?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?L?)
      | (?P<name>{NAME})
      | (?P<quoted>`(?:[^`\\]|\\.)+`)
      | (?P<text>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”|‘[^’]*’)
      | (?P<symbol>%in%|%%|%/%|\*\*|&&|\|\||[<>=!]=|[-+*/^:~&|!<>=(),\[\]−–≤≥≠])""",
    re.VERBOSE | re.DOTALL,
)
# What word processors and other languages write for R's operators.
_SPELLINGS = {"**": "^", "&&": "&", "||": "|", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="}
_WORDS = {"and": "&", "or": "|"}
_CONSTANTS = {"TRUE": True, "FALSE": False, "NA": None, "Inf": math.inf}
_LEVELS = ["=", "~", "|", "&", "not", "< <= > >= == !=", "+ -", "* /", "%in% %% %/%", ":", "sign", "^"]
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}
_ARGUMENT = _PRECEDENCE["|"]
# Arguments for which R users write T and F, which elsewhere are columns' names.
_SWITCHES = {"na.rm", "raw", "center", "scale", "right", "include.lowest", "replace", "intercept", "drop"}


class Token(NamedTuple):
    kind: str
    text: str
    span: Span


def parse(text: str, loosest: str = "|") -> Node:
    """This returns the tree of an expression. `loosest` admits the `~` of a formula or the `=` of a hypothesis."""
    parser = _Parser(text)
    node = parser.expression(_PRECEDENCE[loosest])
    if parser.next.kind != "end":
        raise parser.unexpected("an operator")
    return node


def _tokens(text: str) -> Iterator[Token]:
    at = 0
    while at < len(text):
        if not (match := _TOKEN.match(text, at)):
            if text[at] in "`\"'":
                raise SpecError(f"this {text[at]} is never closed", span=(at, at + 1))
            hint = "write a name that has spaces or signs in backticks, as in `weight (kg)`"
            raise SpecError(f"`{text[at]}` has no meaning here", hint, span=(at, at + 1))
        kind, word, at = str(match.lastgroup), match.group(), match.end()
        if kind in ("quoted", "text"):
            word = re.sub(r"\\(.)", r"\1", word[1:-1])
        if kind != "space":
            yield Token(kind, _SPELLINGS.get(word, word) if kind == "symbol" else word, match.span())
    yield Token("end", "", (max(0, at - 1), at))


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = list(_tokens(unicodedata.normalize("NFC", text)))
        if len(self.tokens) > limits.EXPRESSION_TOKENS:
            raise SpecError(f"the text is past the limit of {limits.EXPRESSION_TOKENS:,} names, numbers and signs")
        self.at = 0
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, symbol: str) -> bool:
        found = self.next[:2] == ("symbol", symbol)
        self.at += found
        return found

    def expect(self, symbol: str) -> None:
        if not self.accept(symbol):
            raise self.unexpected(f"`{symbol}`")

    def since(self, first: Token) -> Span:
        return first.span[0], self.tokens[self.at - 1].span[1]

    def unexpected(self, wanted: str) -> SpecError:
        token, hint = self.next, ""
        if token.text == "=":
            hint = "to compare, write `==`"
        elif token.text == "," and self.tokens[self.at + 1].kind == "number":
            hint = "write numbers with a decimal point, as in 1.5"
        elif token.kind in ("name", "number"):
            hint = "write a name that has spaces or starts with a digit in backticks, as in `body mass`"
        found = "the text ends" if token.kind == "end" else f"found `{token.text}`"
        return SpecError(f"expected {wanted}, but {found}", hint, span=token.span)

    def operator(self) -> str:
        kind, text, _ = self.next
        return text if kind == "symbol" else _WORDS.get(text, "") if kind == "name" else ""

    def expression(self, loosest: int) -> Node:
        self.depth += 1
        if self.depth > limits.EXPRESSION_DEPTH:
            message = f"the expression is nested more than {limits.EXPRESSION_DEPTH} deep"
            raise SpecError(message, "split it into columns under `data.derive`", span=self.next.span)
        first = self.next
        node = self.operand()
        while (level := _PRECEDENCE.get(self.operator(), -1)) >= loosest:
            operands, operators = [node], []
            while _PRECEDENCE.get(operator := self.operator()) == level:
                self.take()
                operators.append(operator)
                operands.append(self.expression(level if operator == "^" else level + 1))
            if level == _PRECEDENCE["<"] and len(operators) > 1:
                raise SpecError("comparisons cannot be chained", "write `a < x & x < b`", span=self.since(first))
            node = Chain(tuple(operands), tuple(operators), span=self.since(first))
        self.depth -= 1
        return node

    def operand(self) -> Node:
        token = self.next
        if token.kind == "end" or (token.kind == "symbol" and token.text not in ("(", "-", "+", "!")):
            raise self.unexpected("a name or a number")
        self.take()
        negates = token[:2] == ("name", "not") and (self.next.kind not in ("symbol", "end") or self.next.text == "(")
        if token[:2] == ("symbol", "("):
            inner = self.expression(_ARGUMENT)
            self.expect(")")
            return Unary((inner,), "(", span=self.since(token))
        if token.kind == "symbol" or negates:
            operator = "!" if negates else token.text
            inner = self.expression(_PRECEDENCE["not" if operator == "!" else "sign"])
            return Unary((inner,), operator, span=self.since(token))
        if token.kind == "number":
            return Constant(float(token.text.rstrip("L")), span=token.span)
        if token.kind == "text":
            return Constant(token.text, span=token.span)
        if token.kind == "name" and token.text in _CONSTANTS:
            return Constant(_CONSTANTS[token.text], span=token.span)
        if token.kind == "name" and self.accept("("):
            return self.call(token)
        return self.path(token) if self.next[:2] == ("symbol", "[") else Name(token.text, span=token.span)

    def call(self, function: Token) -> Call:
        operands: list[Node] = []
        keywords = []
        while not self.accept(")"):
            if operands and not self.accept(","):
                raise self.unexpected("`)`")
            named = self.next.kind == "name" and self.tokens[self.at + 1][:2] == ("symbol", "=")
            keywords.append(self.take().text if named else "")
            self.at += named
            operand = self.expression(_ARGUMENT)
            if named and operand in (Name("T"), Name("F")) and keywords[-1] in _SWITCHES:
                operand = Constant(operand == Name("T"), span=operand.span)
            operands.append(operand)
        return Call(tuple(operands), function.text, tuple(keywords), span=self.since(function))

    def path(self, first: Token) -> Path:
        steps: list[str | int] = [*first.text.split(".")]
        while self.accept("["):
            is_position = self.next.kind == "number" and re.fullmatch(r"\d{1,9}", self.next.text)
            if not (is_position or self.next.kind == "text"):
                raise self.unexpected("a name in quotes or a position")
            index = self.take()
            steps.append(index.text if index.kind == "text" else int(index.text))
            self.expect("]")
            if self.next.kind == "name" and self.next.text.startswith("."):
                steps.extend(self.take().text[1:].split("."))
        return Path(tuple(steps), span=self.since(first))
