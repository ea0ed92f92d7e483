"""The report's words and number formats come from one catalogue for each language."""

from __future__ import annotations

import copy
import math
import re
import string
from collections.abc import Iterator, Sequence
from functools import cache
from numbers import Integral, Real
from typing import Any

import yaml

from lmreport import bundled
from lmreport.findings import Finding
from lmreport.hints import as_yaml

# Each of these noncharacters switches a style on or off. A catalogue's marks become them before values are filled
# in, so a backtick or an asterisk in a user's text stays what it is.
CODE, STRONG, EMPHASIS = "\ufdd0", "\ufdd1", "\ufdd2"
ABSENT = "–"

_MARKS = re.compile(f"([{CODE}{STRONG}{EMPHASIS}])")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LISTED = 10


def code(text: object) -> str:
    return f"{CODE}{text}{CODE}"


def strong(text: str) -> str:
    return f"{STRONG}{text}{STRONG}"


def emphasis(text: str) -> str:
    return f"{EMPHASIS}{text}{EMPHASIS}"


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPT)


def printable(text: str) -> str:
    """Each character that XML cannot hold is replaced by a space."""
    return _UNPRINTABLE.sub(" ", text)


def plain(text: str) -> str:
    return printable(_MARKS.sub("", text))


def runs(text: str) -> Iterator[tuple[str, frozenset[str]]]:
    """A run is a stretch of the text, with the styles that are on there."""
    styles: frozenset[str] = frozenset()
    for i, part in enumerate(_MARKS.split(printable(text))):
        if i % 2:
            styles ^= {part}
        elif part:
            yield part, styles


def exists(value: float | None) -> bool:
    return value is not None and math.isfinite(value)


def decimals_of(value: float, digits: int = 3) -> int:
    """This returns how many decimals show this many significant digits. The count is negative for a large number."""
    return digits - 1 - math.floor(math.log10(abs(value))) if exists(value) and value else 0


def decimals_for(estimate: float, error: float) -> int:
    """This returns how many decimals show two or three digits of the estimate's standard error."""
    return decimals_of(error / 3, 2) if exists(error) and error > 0 else min(decimals_of(estimate, 4), 12)


def _decimals_apart(value: float, decimals: int, boundaries: Sequence[float]) -> int:
    """This returns the fewest decimals, from these on, at which the value stays on its side of every boundary."""
    if not exists(value):
        return decimals
    for boundary in boundaries:
        gap, shown = value - boundary, max(decimals, 0)
        if abs(gap) > 1e-12 * (abs(boundary) or 10.0**-decimals):  # any less is the arithmetic's own rounding
            while (round(value, shown) - round(boundary, 14)) * gap <= 0:
                decimals = shown = shown + 1
    return decimals


def _flattened(tree: yaml.Node, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, node in tree.value:
        if isinstance(node, yaml.MappingNode):
            yield from _flattened(node, f"{prefix}{key.value}.")
        else:
            yield prefix + key.value, node.value.replace("`", CODE).replace("**", STRONG)


class Words(string.Formatter):
    """`words("key", name=value)` is a message. docs/extending-report.md lists the formats of a field."""

    levels: tuple[float, ...] = (0.01, 0.05, 0.1)  # of significance

    def __init__(self, language: str) -> None:
        text = "---\n".join(path.read_text("utf-8") for path in (bundled.MESSAGES / language).glob("*.yaml"))
        topics = yaml.compose_all(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self.language = language
        self.catalogue = {key: message for topic in topics for key, message in _flattened(topic)}
        self.point = self.catalogue["number.decimal"]
        self._symbols = str.maketrans({".": self.point, ",": self.catalogue["number.group"]})

    def __call__(self, key: str, /, **values: Any) -> str:
        return self.vformat(self.catalogue[key], (), values)

    def get(self, key: str, default: str) -> str:
        """This returns a message, or the default if the catalogue lacks it, as it may for a new family or link."""
        return self.catalogue.get(key, default)

    def format_field(self, value: Any, format_spec: str) -> str:
        many = isinstance(value, list | tuple)
        if format_spec.startswith("|"):
            _, one, other = format_spec.split("|")
            return one if (len(value) if many else value) == 1 else other
        if many:
            return self.listing([self.format_field(item, format_spec) for item in value[:_LISTED]], len(value))
        if format_spec.startswith("yaml"):  # the rest of the format continues the value, inside any quotes
            return as_yaml(str(value) + format_spec.removeprefix("yaml"))
        if format_spec:
            return {"code": code, "p": self.p_clause, "percent": self.percent}[format_spec](value)
        return self.number(value) if value is None or isinstance(value, Real) else str(value)

    def listing(self, items: Sequence[str], total: int = 0) -> str:
        """A listing reads "a, b and c". It ends with how many more there are, if `total` counts more."""
        items = [*items, self("list.more", count=total - len(items))] if total > len(items) else items
        return self("list.last", first=", ".join(items[:-1]), last=items[-1]) if len(items) > 1 else "".join(items)

    def fixed(self, value: float | None, decimals: int) -> str:
        """Very large and very small numbers get a power of ten. Zero never gets a sign."""
        if value is None or not math.isfinite(value):
            return ABSENT
        size, power = abs(value), -decimals_of(value, 1)
        if size >= 1e10 or (decimals > 6 and 0 < size < 1e-4):
            mantissa, exponent = f"{size:.{min(max(power + decimals, 1), 4)}e}".split("e")
            text = f"{mantissa}×10{superscript(int(exponent))}"
        else:
            text = f"{size:,.{max(0, min(decimals, 9 - power) if size or decimals <= 6 else 0)}f}"
        return ("−" if value < 0 and text.strip("0.,") else "") + text.translate(self._symbols)

    def number(self, value: Any, digits: int = 3) -> str:
        """A whole number is written in full, and any other to this many significant digits."""
        return self.fixed(value, 0 if isinstance(value, Integral) else decimals_of(value, digits))

    def short(self, value: float, digits: int = 4) -> str:
        """The number is written without trailing zeros, which suits a value that was chosen and not estimated."""
        return re.sub(rf"(\{self.point}\d*[1-9])0+(?=$|×)|\{self.point}0+(?=$|×)", r"\1", self.number(value, digits))

    def apart(self, value: float, decimals: int, *boundaries: float) -> str:
        """The number gets more decimals where rounding would put it on a boundary, or beyond one."""
        return self.fixed(value, _decimals_apart(value, decimals, boundaries))

    def share(self, value: float, decimals: int, whole: float = 1) -> str:
        """A share that is not the `whole`, or not zero, is never rounded to it. One very near the whole is ">0.999"."""
        if _decimals_apart(value, decimals, (whole,)) > decimals + 2 and value < whole:
            return ">" + self.fixed(whole - 10.0**-decimals, decimals)
        if _decimals_apart(value, decimals, (0,)) > decimals + 2 and value > 0:
            return "<" + self.fixed(10.0**-decimals, decimals)
        return self.apart(value, decimals, 0, whole)

    def percent(self, share: float, decimals: int = 0) -> str:
        return self("number.percent", value=self.share(100 * share, decimals, 100)) if exists(share) else ABSENT

    def p_value(self, p: float) -> str:
        """A p-value is never rounded to 0 or 1, nor to a level of significance that it only comes near."""
        if exists(p) and not 0.001 <= p <= 0.999:
            return "<" + self.fixed(0.001, 3) if p < 0.001 else ">" + self.fixed(0.999, 3)
        return self.apart(p, 3, *self.levels)

    def p_clause(self, p: float) -> str:
        text = self.p_value(p)
        return f"p\xa0{text[0]}\xa0{text[1:]}" if text[0] in "<>" else f"p\xa0=\xa0{text}"

    def judging_at(self, *levels: float) -> Words:
        """This returns the same catalogue, whose p-values also keep clear of these levels of significance."""
        words = copy.copy(self)
        words.levels = (*self.levels, *levels)
        return words

    def finding(self, finding: Finding) -> str:
        values, key = dict(finding.values), f"findings.{finding.code}"
        # A finding lists only its first few names, and counts them all.
        for name in ("rows", "coefficients", "levels"):
            if "count" in values and isinstance(listed := values.get(name), list | tuple):
                values[name] = self.listing([code(item) for item in listed], values["count"])
                break
        if "reason" in values:
            values["reason"] = re.sub("`([^`]*)`", code(r"\1"), values["reason"])
        variant = f"{key}.{values.get('variant')}"
        if values.get("variant") == "confidential" and variant not in self.catalogue:
            return self("confidential.finding")
        return self(variant if variant in self.catalogue else f"{key}.text", **values)


@cache
def words_in(language: str) -> Words:
    return Words(language)


def finding_message(finding: Finding, language: str) -> str:
    """The message is plain text, with code in backticks."""
    return plain(words_in(language).finding(finding).replace(CODE, "`")).replace("\xa0", " ")
