"""This module knows the words that people put on a summary line, and the shapes by which an odd label stands out."""

from __future__ import annotations

import re
import string
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from lmreport.blocks import Array, Column
from lmreport.data.typing.cells import relabel, translated

_SUMS = (
    r"(?:sub-?)?tota(?:l|ls|is|les|le|ux)|sums?|somas?|somatório|suma|summe|somme|gesamt(?:summe|ergebnis)?|overall|σ|∑"
)
_MEANS = r"means?|averages?|avg|m[ée]dias?|promedio|moyenne|mittelwert|durchschnitt"
_OTHERS = (
    r"medians?|mediana|std|stdev|stddev|st\.? ?dev|std\.? ?(?:dev|deviation|err|error)|standard (?:deviation|error)"
    r"|desvio(?:[- ]padrão)?|desvpad|erro[- ]padrão|variance|variância|minimum|maximum|mínimo|máximo"
)
# These are also names, states and nutrients.
_AMBIGUOUS = r"s\.?d|s\.?e|sem|d\.?p|c\.?v|min|max|mín|máx|var|count|n|all|todos|geral|lsd|hsd|d\.?m\.?s|p[- ]value"
_LEAST_DIFFERENCE = r"(?:lsd|hsd|dms) ?\(?(?:p ?[<=] ?)?(?:0?[.,]0[15]|[15] ?%)"  # as in `LSD (0.05)`
_WORDS = f"{_SUMS}|{_MEANS}|{_OTHERS}|{_LEAST_DIFFERENCE}"
_ALONE = re.compile(rf"\W*(?:grand |overall |sub )?(?:{_WORDS})(?: geral| general| global)?\W*(?:\(.*\))?")
_MEAN_ALONE = re.compile(rf"\W*(?:{_MEANS})\W*")
_ANYWHERE = re.compile(rf"(?<![^\W_])(?:{_WORDS})(?![^\W_])|^(?P<ambiguous>{_AMBIGUOUS})\W{{0,5}}$")
# Beside one of these levels, `Total`, `Média` or `Average` is a step of the same scale.
_STEPS = "partial parcial low high poor good small large baixa baixo baja bajo alta alto pequena pequeno grande"
SCALE = frozenset(cased for word in _STEPS.split() for cased in (word, word.title(), word.upper()))
_TOKEN = re.compile(r"[^\W\d_]+|∑")
_SHAPE = str.maketrans(string.ascii_letters + string.digits, "a" * 52 + "1" * 10)
_NO_DIGITS = str.maketrans(string.digits, " " * 10)
_LONGEST = 40  # characters of a label

NOTE = re.compile(r"[*†‡]+ ?\w|[^\W\d_][^\W\d]*[\w. ]{0,20}:(?:\s|$)")  # as in `* resown` and `Source: a census`
RARE = 64  # rows of a block. A label that is more common also shows among the first rows of its file.
_FIRST_CELL = re.compile(rb'[^,;|\t\r\n"]{0,40}')
_STARTS = "to su gr so ge ov me av m\xc3 m\xe9 pr mo mi ma st de".encode("latin-1").split()  # of the words, in bytes
_STARTS_LIKE_ONE = np.zeros((256, 256), bool)
_STARTS_LIKE_ONE[*np.array([list(cased) for s in _STARTS for cased in (s, s.title(), s.upper())]).T] = True
_CACHED = 2**18  # bytes that are searched at a time


class Wording(IntEnum):
    NONE = 0
    AMBIGUOUS = 1  # a word with other meanings, as `SD`
    AMONG_OTHERS = 2  # as in `A Total` and `Total nitrogen`
    SUMMARY = 3
    MEAN = 4


def wording(label: str) -> Wording:
    label = label.strip().lower()
    if len(label) > _LONGEST or not (found := _ANYWHERE.search(label)):
        return Wording.NONE
    if found["ambiguous"]:
        return Wording.AMBIGUOUS
    if _MEAN_ALONE.fullmatch(label):
        return Wording.MEAN
    return Wording.SUMMARY if _ALONE.fullmatch(label) else Wording.AMONG_OTHERS


def wordings(labels: Sequence[str]) -> Array:
    """Each label gets its `Wording`. Ids such as `P0412` share their letters, so they are judged at once."""
    letters = set(_TOKEN.findall(" ".join(set(" ".join(labels).lower().translate(_NO_DIGITS).split()))))
    if not any(_ANYWHERE.search(word) or word in ("standard", "dev", "s", "d", "padrão", "value") for word in letters):
        return np.zeros(len(labels), np.int8)
    return np.array([wording(label) for label in labels], np.int8)


def _likely_starts(codes: Array) -> Array:
    starts = np.flatnonzero(codes[:-4] == ord("\n")) + 1
    starts += codes[starts] == ord('"')
    return np.asarray(starts[_STARTS_LIKE_ONE[codes[starts], codes[starts + 1]]])


def has_summary_line(data: bytes) -> bool:
    """This returns whether a few of these lines of text have a summary's word as their first cell."""
    codes = np.frombuffer(data, np.uint8)
    starts = np.concatenate(
        [at + _likely_starts(codes[at : at + _CACHED + 4]) for at in range(0, len(codes) + 1, _CACHED)]
    )
    prefixes = codes[starts[:, None] + np.arange(3)] @ np.array([1, 2**8, 2**16])
    _, inverse, counts = np.unique(prefixes, return_inverse=True, return_counts=True)
    cells = (_FIRST_CELL.match(data, start) for start in starts[counts[inverse] <= RARE].tolist())
    labels = (cell[0].decode(errors="replace").replace("\ufffd", "é") for cell in cells if cell)
    return any(wording(label) > Wording.AMBIGUOUS for label in labels)


def shape(label: str) -> str:
    """A label's shape has `a` for each run of words and `1` for each run of digits, so `P07` gives `a1`."""
    return re.sub(r"\d+", "1", re.sub(r"[^\W\d]+(?:[ '.-]+[^\W\d]+)*", "a", label.strip()))


def label_shapes(labels: Sequence[str]) -> Column:
    """This returns the `shape` of each label, as a factor."""
    rough = translated(labels, _SHAPE)
    index = {text: i for i, text in enumerate(set(rough))}
    codes = np.fromiter(map(index.__getitem__, rough), np.int32, len(rough))
    return relabel(Column("factor", codes), map(shape, index))
