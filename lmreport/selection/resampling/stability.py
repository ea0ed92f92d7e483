"""Stability is how often the bootstrap samples repeat a search's choice."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import compress

import numpy as np

from lmreport.design import Design
from lmreport.findings import Finding, note, warning
from lmreport.selection.outcome import ChosenModel, Inclusion, Selection, Spread
from lmreport.selection.resampling.draws import Replicates

_LISTED = 10


def with_stability(selection: Selection, design: Design, replicates: Replicates, confidence: float) -> Selection:
    """`replicates` has the selection's candidates as its terms, and the columns of `design` as its coefficients."""
    replicates = replicates[replicates.usable]
    if not len(replicates):
        return selection
    common = Counter(terms.tobytes() for terms in replicates.terms).most_common(_LISTED)
    models = (ChosenModel(tuple(compress(selection.candidates, key)), count / len(replicates)) for key, count in common)
    percentiles, known = np.full((3, design.width), np.nan), np.isfinite(replicates.beta).any(axis=0)
    levels = [0.5, (1 - confidence) / 2, (1 + confidence) / 2]
    quantile = np.nanquantile if np.isnan(replicates.beta).any() else np.quantile
    percentiles[:, known] = quantile(replicates.beta[:, known], levels, axis=0)
    spread = tuple(map(Spread, design.names, design.term_of, *percentiles.tolist(), design.parts))
    return replace(
        selection,
        bootstrap=len(replicates),
        stability=tuple(map(Inclusion, selection.candidates, replicates.terms.mean(axis=0).tolist())),
        chosen_models=tuple(models),
        spread=spread[design.listed.start :],
    )


def instability_findings(selection: Selection, replicates: Replicates) -> list[Finding]:
    """This names the terms on which most samples disagree with the selection. It warns if they reject all it chose."""
    shares = {row.name: row.inclusion for row in selection.stability}
    doubtful = [term for term, share in shares.items() if (share < 0.5 if term in selection.terms else share > 0.5)]
    if not doubtful:
        return []
    final = np.isin(selection.candidates, selection.terms)
    frequency = float((replicates.terms[replicates.usable] == final).all(axis=1).mean())
    found = set(selection.terms) - set(selection.keep)
    kind = warning if found and found <= set(doubtful) else note
    return [kind("unstable_selection", terms=doubtful, frequency=frequency)]
