"""This module carries out `lmreport run` with several specs."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from lmreport.cli.summary import show_moved, show_problems
from lmreport.cli.terminal import FAILED, Progress, say, show_bug, show_error
from lmreport.errors import LmreportError
from lmreport.pipeline.build import Options
from lmreport.pipeline.many_specs import INDEX, BuildOutcome, build_many, plan_many, write_index


def _show(outcome: BuildOutcome, quiet: bool) -> int:
    """This prints what became of one spec, and returns its exit status."""
    member, built, prefix = outcome.member, outcome.built, f"{outcome.member.spec}: "
    if outcome.trace:
        return show_bug(outcome.trace, prefix)
    if built is None:
        return show_error(LmreportError.of(outcome.mistakes), prefix)
    if built.results.passed and not quiet:
        say("passed:", str(member.spec), "green")
    show_problems(built, member.output, quiet, prefix)
    return 0 if built.results.passed else FAILED


def run_many(specs: Sequence[Path], options: Options, quiet: bool) -> int:
    """This builds every spec and the index, and returns the worst exit status."""
    folder, members = plan_many(specs, options)
    with Progress(quiet) as progress:
        progress.stage("building the specs")
        outcomes = list(build_many(members, options, progress.advance))
    statuses = [_show(outcome, quiet) for outcome in outcomes]
    show_moved(write_index(folder, outcomes), folder)
    if not quiet:
        say("wrote:", f"{folder / INDEX} ({statuses.count(0):,} of {len(statuses):,} specs passed)", "green")
    return max(statuses)
