"""This module decides how many resamples a search gets, runs them, and adds what they show to the selection."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from lmreport.blocks import Array
from lmreport.design import Design
from lmreport.findings import Finding, note, warning
from lmreport.models import Fitted, Problem
from lmreport.selection.outcome import Selection
from lmreport.selection.resampling.batched import BatchedResampler
from lmreport.selection.resampling.cross_validation import ApparentFit, noise_findings, with_validation
from lmreport.selection.resampling.draws import Draws, Replicates
from lmreport.selection.resampling.refitted import RefitResampler, deviances
from lmreport.selection.resampling.stability import instability_findings, with_stability
from lmreport.selection.scoring.candidate_columns import GlmScope
from lmreport.selection.scoring.refit_scorer import RefitScorer
from lmreport.selection.searches.ranking import TooLarge
from lmreport.selection.searches.search import Search
from lmreport.spec.selections import Resample

DEFAULT_CELLS = 1_000_000  # rows × columns up to which resampling is on by default
DEFAULT_WORK = 4e9  # and the work that it may then take
DEFAULT_REFIT_WORK = 1e10  # for a kind of model that is refitted
_LEAST_BOOTSTRAP = 50


def requested(given: bool | Resample | None, affordable: Resample | None) -> Resample | None:
    """The resamples are those that the spec's `resample` asks for, or else the `affordable` ones. None skips them."""
    asked = affordable if given is None else Resample() if given is True else given
    return asked if asked and asked.bootstrap + asked.folds else None


def skip_findings(given: bool | Resample | None, asked: Resample | None, largest: Problem) -> list[Finding]:
    """A note is returned if the default resampling was too costly for the bootstrap, or for the folds too."""
    if given is not None or (asked and asked.bootstrap):
        return []
    variant = "only_folds" if asked else "text"
    return [note("resampling_skipped", variant=variant, rows=largest.n, columns=largest.design.width)]


def _affordable(search: Search, work: float) -> Resample | None:
    """This returns the default resamples. A refitted model gets as many as fit the budget, with the folds first."""
    largest, usual = search.scope.largest, Resample()
    if largest.n * largest.design.width > DEFAULT_CELLS:
        return None
    if not isinstance(search.scorer, RefitScorer):
        return usual if work * (usual.bootstrap + usual.folds) <= DEFAULT_WORK else None
    return within_budget(work, DEFAULT_REFIT_WORK)


def within_budget(work: float, budget: float) -> Resample | None:
    """This returns as many of the usual resamples as the budget allows, with the folds first, at `work` for each."""
    usual = Resample()
    if (spare := int(budget / work) - usual.folds) < 0:
        return None
    return Resample(bootstrap=min(usual.bootstrap, spare // _LEAST_BOOTSTRAP * _LEAST_BOOTSTRAP))


def resampled(
    search: Search, selection: Selection, chosen: Fitted, owner: Array, seed: int, name: str, confidence: float
) -> tuple[Selection, list[Finding]]:
    """The `search` that was just made is repeated on resamples. `owner` has the columns of its `chosen` model."""
    given, largest, scorer = search.spec.resample, search.scope.largest, search.scorer
    work = scorer.work
    if isinstance(search.scope, GlmScope):  # each resample also has its cross-products to sum
        work += largest.n * (20 + search.scope.width**2 / 10)
    if not (asked := requested(given, _affordable(search, work))):
        return selection, skip_findings(given, None, largest)
    draws, intercept = Draws.of(largest, search.spec.group, asked, seed, name), chosen.design.intercept
    resampler: RefitResampler | BatchedResampler
    if isinstance(scorer, RefitScorer):
        apparent = _apparent(scorer.fitted(owner) or chosen, scorer.null if intercept else chosen.refit(terms=()))
        resampler = RefitResampler(search.spec, search.scope, draws, intercept, apparent.squared)
    else:
        apparent = ApparentFit(chosen.statistics().deviance_explained, largest.linear)
        resampler = BatchedResampler(search.spec, cast(GlmScope, search.scope), draws, intercept)
    try:
        replicates = resampler.run(work, search.progress)
    except TooLarge:
        if given is None:
            return selection, skip_findings(given, None, largest)
        raise
    design = search.scope.design
    selection, findings = with_resamples(selection, largest, design, draws, replicates, apparent, confidence)
    return selection, findings + skip_findings(given, asked, largest)


def _apparent(chosen: Fitted, null: Fitted) -> ApparentFit:
    """This gives the share explained. Squared errors replace a deviance that does not exist, as at a gamma's zeros."""
    on_own_rows = partial(deviances, chosen, null, chosen.frame)
    squared = chosen.problem.linear or not np.isfinite(found := on_own_rows(False)).all()
    deviance, null_deviance = on_own_rows(True) if squared else found
    return ApparentFit(float(1 - deviance / null_deviance), squared)


def with_resamples(
    selection: Selection,
    largest: Problem,
    design: Design,
    draws: Draws,
    replicates: Replicates,
    apparent: ApparentFit,
    confidence: float,
) -> tuple[Selection, list[Finding]]:
    """`replicates` has an entry for each of the `draws`, with the coefficients of the columns of `design`."""
    bootstrap, folds = replicates[: draws.bootstrap], replicates[draws.bootstrap :]
    selection = with_validation(with_stability(selection, design, bootstrap, confidence), apparent, folds)
    findings = instability_findings(selection, bootstrap) + noise_findings(selection, largest, draws.group is not None)
    if 2 * bootstrap.usable.sum() < len(bootstrap) or 2 * folds.usable.sum() < len(folds):
        findings.append(warning("too_few_rows_to_resample", rows=largest.n, columns=largest.design.width))
    return replace(selection, resampled_groups=draws.group), findings
