"""A whole run, from the spec to the files."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lmreport.blocks import Local, Runner, arithmetic
from lmreport.errors import SpecError, suggest
from lmreport.pipeline.execute import Job, Stage, execute, quietly
from lmreport.pipeline.groups import execute_groups
from lmreport.pipeline.plan import Plan, SpecInput, make_plan
from lmreport.pipeline.publish import RESULTS, publish
from lmreport.report import render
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
    local = Local(options.jobs, options.fork, advance)
    with arithmetic(), _runner(options, local, advance) as runner:
        plan, data = make_plan(spec, options.settings, frame, runner)
        documents = [name for name in options.formats or plan.spec.report.formats if name != "json"]
        renders = options.output is not None and bool(documents or (plan.spec.report.export and not options.formats))
        baseline = read_results(options.baseline) if options.baseline and _exists(options.baseline) else None
        name = options.baseline.name if options.baseline else ""
        job = Job(plan, options.strict, baseline, name, options.output is not None, renders)
        stage("reading the data")
        with plan.locating():
            dataset = plan.load(data)
        with plan.locating(dataset):
            by = plan.spec.by
            product = execute(job, dataset, None, stage) if by is None else execute_groups(job, dataset, by, stage)
            changes = changes_between(baseline, to_json(product.results)) if baseline else None
            files = dict(product.files)
            if renders:
                stage("rendering")
                exhibits = product.exhibits, product.group_exhibits
                files = {
                    **render(plan.spec, plan.source, product.results, *exhibits, changes, documents, local),
                    **files,
                }
            if options.output is not None:
                stage("writing")
                inputs = {(plan.source.folder / file.path).resolve() for file in dataset.files} | _predicted(plan)
                publish(options.output, to_bytes(product.results), files, inputs)
    return Built(product.results, plan.spec.language, changes, (*files, RESULTS) if options.output else ())


def _exists(baseline: Path) -> bool:
    return (baseline / RESULTS if baseline.is_dir() else baseline).exists()


def _predicted(plan: Plan) -> set[Path]:
    files = {name: model.predict for name, model in plan.spec.all_models.items() if isinstance(model.predict, str)}
    return {plan.source.path((*plan.spec.key_of(name), "predict"), file).resolve() for name, file in files.items()}
