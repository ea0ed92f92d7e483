"""Hints are made of users' text as valid YAML, and of the name that a misspelt one was meant to be."""

from __future__ import annotations

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable


def as_yaml(text: object) -> str:
    """A user's text is written so that YAML reads it back unchanged, as a key, a value or an item in brackets."""
    text = str(text)
    plain = re.fullmatch(r"-?\w(?:[\w .()/|+-]*[\w)])?", text) and text.count("(") == text.count(")")
    if plain and text.lower() != "null":
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    # A backtick would end the hint's own code, and YAML refuses or folds characters that cannot be printed.
    return "".join(c if c.isprintable() and c != "`" else _escaped(c) for c in quoted)


def _escaped(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04x}" if code < 2**16 else f"\\U{code:08x}"


def _is_typo(typed: str, meant: str) -> bool:
    """This is true if one name could be a typo for the other.

    In a short name, one other letter mostly makes another word, as in `lag` and `log`, so there a letter may only be
    swapped, doubled, or added after the first.
    """
    if min(len(typed), len(meant)) > 3 or sorted(typed) == sorted(meant):
        return True
    shorter, longer = sorted((typed, meant), key=len)
    gaps = (longer[:i] + longer[i + 1 :] for i in range(1, len(longer)))
    return shorter in gaps


def nearest(name: str, known: Iterable[str]) -> str | None:
    """This returns the known name that this one is plausibly a misspelling or a part of, if there is one."""
    typed, candidates = _letters(name[:100]), {_letters(candidate): candidate for candidate in known}
    close = difflib.get_close_matches(typed, candidates, n=5, cutoff=0.75)
    if len(typed) <= 3 and typed.isalpha():  # a swapped or doubled letter changes most of so short a name
        close += [candidate for candidate in candidates if set(candidate) == set(typed)]
    if typos := [candidate for candidate in close if _is_typo(typed, candidate)]:
        return candidates[typos[0]]
    begun = [c for key, c in candidates.items() if len(typed) > 3 and key.startswith(typed)]
    return begun[0] if len(begun) == 1 else None


def _letters(name: str) -> str:
    """The name loses its case, its accents and what separates its words."""
    return re.sub(r"[\s_\u0300-\u036f]", "", unicodedata.normalize("NFD", name.casefold()))
