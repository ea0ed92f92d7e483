"""The results describe a model's zero part with this record."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ZeroPart:
    """`probability` is the zero part's, averaged over the rows. `observed` is the share of rows that are zero."""

    kind: str  # hurdle or inflated
    formula: str
    terms: tuple[str, ...]
    probability: float
    observed: float
