"""A whole run, from the spec to the files."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lmreport.blocks import Local, Runner, arithmetic
from lmreport.blocks.runners import forked
from lmreport.data import Dataset
from lmreport.errors import SpecError, suggest
from lmreport.pipeline.execute import Job, execute, quietly
from lmreport.pipeline.fitting import Stage
from lmreport.pipeline.groups import execute_groups
from lmreport.pipeline.plan import Plan, SpecInput, make_plan
from lmreport.pipeline.publish import RESULTS, publish
from lmreport.report import render, warm_up
from lmreport.results import Changes, Results, changes_between
from lmreport.results.storage import read_results, to_bytes, to_json
from lmreport.spec.models import FORMATS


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


@dataclass(frozen=True)
class Built:
    results: Results
    language: str
    changes: Changes | None
    written: tuple[str, ...]


@contextmanager
def _runner(options: Options, local: Runner, advance: Callable[[int, int], None] | None) -> Iterator[Runner]:
    if options.scheduler is None:
        yield local
    else:
        from lmreport.blocks.cluster import connect

        with connect(options.scheduler, advance) as runner:
            yield runner


def build(
    spec: SpecInput,
    options: Options,
    frame: Any = None,
    stage: Stage = quietly,
    advance: Callable[[int, int], None] | None = None,
) -> Built:
    for name in set(options.formats) - set(FORMATS):
        raise SpecError(f"there is no format `{name}`", suggest(name, FORMATS, "formats"))
    # A client of Dask has threads, which a fork would not survive.
    local = Local(options.jobs, options.fork and not options.scheduler, advance)
    with arithmetic(), _runner(options, local, advance) as runner:
        plan, data = make_plan(spec, options.settings, frame, runner)
        documents = [name for name in options.formats or plan.spec.report.formats if name != "json"]
        job = _job(plan, options, bool(documents))
        with _renderer(documents, ahead=job.renders and local.forks) as rendered:
            stage("reading the data")
            dataset, by = plan.load(data), plan.spec.by
            with plan.locating(dataset):
                product = execute(job, dataset, None, stage) if by is None else execute_groups(job, dataset, by, stage)
                changes = changes_between(job.baseline, to_json(product.results)) if job.baseline else None
                files = dict(product.files)
                if job.renders:
                    stage("rendering")
                    exhibits = product.exhibits, product.group_exhibits
                    files = (
                        rendered(plan.spec, plan.source, product.results, *exhibits, changes, documents, local) | files
                    )
                if options.output is not None:
                    stage("writing")
                    publish(options.output, to_bytes(product.results), files, _inputs(plan, dataset))
    return Built(product.results, plan.spec.language, changes, (*files, RESULTS) if options.output else ())


def _job(plan: Plan, options: Options, documents: bool) -> Job:
    writes, path = options.output is not None, options.baseline
    renders = writes and (documents or bool(plan.spec.report.export and not options.formats))
    baseline = read_results(path) if path and _exists(path) else None
    return Job(plan, options.strict, baseline, path.name if path else "", writes, renders)


@contextmanager
def _renderer(documents: Sequence[str], ahead: bool) -> Iterator[Callable[..., dict[str, Any]]]:
    """`ahead`, another process loads what drawing needs while the statistics run, and then does the drawing."""
    if not ahead:
        yield render
        return
    with forked(1) as process:
        process.submit(warm_up, documents)
        yield lambda *arguments: process.submit(render, *arguments).result()


def _exists(baseline: Path) -> bool:
    return (baseline / RESULTS if baseline.is_dir() else baseline).exists()


def _inputs(plan: Plan, dataset: Dataset) -> set[Path]:
    """The tables that a run reads, which no output may replace."""
    asked = {(*plan.spec.key_of(name), "predict"): model.predict for name, model in plan.spec.all_models.items()}
    paths = [plan.source.path(key, file) for key, file in asked.items() if isinstance(file, str)]
    return {path.resolve() for path in (*paths, *(plan.source.folder / file.path for file in dataset.files))}
