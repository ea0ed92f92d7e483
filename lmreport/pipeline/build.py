"""This module carries out a whole run, from the spec to the files."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from lmreport.blocks import Local, Runner, arithmetic
from lmreport.blocks.runners import Advance, cores, forked
from lmreport.data import Dataset
from lmreport.errors import OutputError, SpecError, listing, suggest
from lmreport.pipeline.analysis.by_groups import execute_groups
from lmreport.pipeline.analysis.execute import Analysed, Job, execute, ignore_stage
from lmreport.pipeline.analysis.fitting import Announce
from lmreport.pipeline.output.baseline import (
    empty_last_good,
    find_baseline,
    forget_last_good,
    is_confidential,
    keep_last_good,
)
from lmreport.pipeline.output.files import Content
from lmreport.pipeline.output.publish import edited_outputs, locked, publish
from lmreport.pipeline.planning.plan import Plan, SpecInput, make_plan
from lmreport.report import render, warm_up
from lmreport.results import Changes, Results, changes_between
from lmreport.results.storage import RESULTS, to_bytes, to_json
from lmreport.spec.report import FORMATS


@dataclass(frozen=True)
class Options:
    output: Path | None = None  # nothing is rendered or written without one
    formats: Sequence[str] = ()
    settings: Sequence[str] = ()
    strict: bool = False
    baseline: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None
    fork: bool = False  # only a process of our own may be forked
    keep: bool = False  # whether the fits outlive the run


@dataclass(frozen=True)
class Built:
    results: Results
    language: str
    changes: Changes | None
    written: tuple[str, ...]
    moved_aside: Mapping[str, str]  # the new name of each file of the user's that was in the way
    baseline_replaced: bool  # the baseline had failed, so an earlier run took its place
    kept: Mapping[str, Any]  # as in `Analysed`

    @property
    def main_files(self) -> list[str]:
        """The main files are those that were written to the folder itself, and not to one inside it."""
        return [name for name in self.written if "/" not in name]


@contextmanager
def _runner(options: Options, local: Runner, advance: Advance | None) -> Iterator[Runner]:
    if options.scheduler is None:
        yield local
    else:
        from lmreport.blocks.cluster import connect

        with connect(options.scheduler, advance) as runner:
            yield runner


def default_output(spec: Path) -> Path:
    return spec.parent / "reports" / spec.stem


def check_formats(formats: Sequence[str]) -> None:
    for name in formats:
        if name not in FORMATS:
            raise SpecError(f"there is no format `{name}`", suggest(name, FORMATS, "formats"))


def build(
    spec: SpecInput,
    options: Options,
    frame: Any = None,
    stage: Announce = ignore_stage,
    advance: Advance | None = None,
) -> Built:
    check_formats(options.formats)
    # A client of Dask has threads, which a fork would not survive.
    local = Local(options.jobs or cores(), options.fork and not options.scheduler, advance)
    with arithmetic(), _runner(options, local, advance) as runner:
        plan, data = make_plan(spec, options.settings, frame, runner)
        documents = [name for name in options.formats or plan.spec.report.formats if name != "json"]
        baseline = find_baseline(options.baseline, options.output)
        writes, exports = options.output is not None, plan.spec.report.export and not options.formats
        job = Job(plan, options.strict, baseline, writes, writes and bool(documents or exports), options.keep)
        with _renderer(documents, plan.spec.language, ahead=job.renders and local.forks) as rendered:
            stage("reading the data")
            dataset = plan.load(data)
            with plan.locating(dataset):
                analysed = _analyse(job, dataset, stage)
                earlier = baseline.to_show(plan.spec.confidential)
                changes = changes_between(earlier, to_json(analysed.results)) if earlier else None
                files = dict(analysed.files)
                if job.renders:
                    stage("rendering")
                    content = analysed.results, analysed.plot_data, analysed.group_plot_data, changes
                    files = rendered(plan.spec, plan.source, *content, documents, local) | files
                kept = copy.deepcopy(analysed.kept) if options.scheduler else analysed.kept  # a copy needs no cluster
                moved = {}
                if options.output is not None:
                    stage("writing")
                    moved = _write(options.output, analysed.results, files, _inputs(plan, dataset))
    return Built(
        results=analysed.results,
        language=plan.spec.language,
        changes=changes,
        written=(*files, RESULTS) if options.output else (),
        moved_aside=moved,
        baseline_replaced=baseline.replaced,
        kept=kept,
    )


def _analyse(job: Job, dataset: Dataset, stage: Announce) -> Analysed:
    spec = job.plan.spec
    if spec.confidential:
        from lmreport.pipeline.confidential import restricted, with_rare_levels_unnamed

        dataset = with_rare_levels_unnamed(job.plan, dataset)
    analysed = execute(job, dataset, None, stage) if spec.by is None else execute_groups(job, dataset, spec.by, stage)
    return restricted(job, analysed) if spec.confidential else analysed


def _refuse_leftovers(folder: Path, names: Sequence[str]) -> None:
    """A confidential report must not stand beside an earlier run's files, and those that were edited must stay."""
    if names:
        shown = dict.fromkeys(re.sub("^groups/[^/]+", "groups/*", name) for name in names)  # a group may be small
        message = f"`{folder}` would keep {listing(shown)}, which may come from a run that was not `confidential`"
        raise OutputError(message, "move what you edited or made to another folder, or choose another `--output`")


def _write(folder: Path, results: Results, files: Mapping[str, Content], inputs: set[Path]) -> dict[str, str]:
    with locked(folder) as staging:
        if results.confidential and not is_confidential(folder / RESULTS):
            _refuse_leftovers(folder, edited_outputs(staging, inputs))
        if not results.passed:
            keep_last_good(staging)
        if results.confidential:
            empty_last_good(staging, results)
        moved = publish(staging, {RESULTS: to_bytes(results), **files}, inputs)
        if results.passed:
            forget_last_good(staging)
    return moved


@contextmanager
def _renderer(documents: Sequence[str], language: str, ahead: bool) -> Iterator[Callable[..., dict[str, Any]]]:
    """This yields the function that renders. If `ahead`, another process loads it during the statistics, and draws."""
    if not ahead:
        yield render
        return
    import_module("numpy.ma")  # both processes would otherwise import it, for `np.unique`
    with forked(1) as process:
        process.submit(warm_up, documents, language)
        yield lambda *arguments: process.submit(render, *arguments).result()


def _inputs(plan: Plan, dataset: Dataset) -> set[Path]:
    """The inputs are the tables that a run reads, which no output may replace."""
    asked = {(*plan.spec.key_of(name), "predict"): model.predict for name, model in plan.spec.all_models.items()}
    paths = [plan.source.path(key, file) for key, file in asked.items() if isinstance(file, str)]
    return {path.resolve() for path in (*paths, *(plan.source.folder / file.path for file in dataset.files))}
