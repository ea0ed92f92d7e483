"""A whole run, from the spec to the files."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lmreport.blocks import Local, Runner, arithmetic
from lmreport.blocks.runners import forked
from lmreport.data import Dataset
from lmreport.errors import SpecError, suggest
from lmreport.pipeline.analysis.by_groups import execute_groups
from lmreport.pipeline.analysis.execute import Job, execute, quietly
from lmreport.pipeline.analysis.fitting import Stage
from lmreport.pipeline.output.baseline import Baseline, find_baseline, forget_last_good, keep_last_good
from lmreport.pipeline.output.files import Content
from lmreport.pipeline.output.publish import locked, publish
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
    kept: Mapping[str, Any]  # as in `Product`


@contextmanager
def _runner(options: Options, local: Runner, advance: Callable[[int, int], None] | None) -> Iterator[Runner]:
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
    stage: Stage = quietly,
    advance: Callable[[int, int], None] | None = None,
) -> Built:
    check_formats(options.formats)
    # A client of Dask has threads, which a fork would not survive.
    local = Local(options.jobs, options.fork and not options.scheduler, advance)
    with arithmetic(), _runner(options, local, advance) as runner:
        plan, data = make_plan(spec, options.settings, frame, runner)
        documents = [name for name in options.formats or plan.spec.report.formats if name != "json"]
        baseline = find_baseline(options.baseline, options.output)
        job = _job(plan, options, baseline, bool(documents))
        with _renderer(documents, plan.spec.language, ahead=job.renders and local.forks) as rendered:
            stage("reading the data")
            dataset, by = plan.load(data), plan.spec.by
            with plan.locating(dataset):
                product = execute(job, dataset, None, stage) if by is None else execute_groups(job, dataset, by, stage)
                if plan.spec.confidential:
                    from lmreport.pipeline.confidential import restricted

                    product = restricted(job, product)
                earlier = baseline.results
                changes = changes_between(earlier, to_json(product.results)) if earlier else None
                files = dict(product.files)
                if job.renders:
                    stage("rendering")
                    plot_data = product.plot_data, product.group_plot_data
                    files = (
                        rendered(plan.spec, plan.source, product.results, *plot_data, changes, documents, local) | files
                    )
                kept = copy.deepcopy(product.kept) if options.scheduler else product.kept  # a copy needs no cluster
                moved = {}
                if options.output is not None:
                    stage("writing")
                    moved = _write(options.output, product.results, files, _inputs(plan, dataset))
    return Built(
        results=product.results,
        language=plan.spec.language,
        changes=changes,
        written=(*files, RESULTS) if options.output else (),
        moved_aside=moved,
        baseline_replaced=baseline.replaced,
        kept=kept,
    )


def _write(folder: Path, results: Results, files: Mapping[str, Content], inputs: set[Path]) -> dict[str, str]:
    with locked(folder) as staging:
        if not results.passed:
            keep_last_good(staging)
        moved = publish(staging, {RESULTS: to_bytes(results), **files}, inputs)
        if results.passed:
            forget_last_good(staging)
    return moved


def _job(plan: Plan, options: Options, baseline: Baseline, documents: bool) -> Job:
    writes = options.output is not None
    renders = writes and (documents or bool(plan.spec.report.export and not options.formats))
    return Job(plan, options.strict, baseline, writes, renders, options.keep)


@contextmanager
def _renderer(documents: Sequence[str], language: str, ahead: bool) -> Iterator[Callable[..., dict[str, Any]]]:
    """Yield the function that renders. If `ahead`, another process loads it while the statistics run, and draws."""
    if not ahead:
        yield render
        return
    with forked(1) as process:
        process.submit(warm_up, documents, language)
        yield lambda *arguments: process.submit(render, *arguments).result()


def _inputs(plan: Plan, dataset: Dataset) -> set[Path]:
    """Return the tables that a run reads, which no output may replace."""
    asked = {(*plan.spec.key_of(name), "predict"): model.predict for name, model in plan.spec.all_models.items()}
    paths = [plan.source.path(key, file) for key, file in asked.items() if isinstance(file, str)]
    return {path.resolve() for path in (*paths, *(plan.source.folder / file.path for file in dataset.files))}
