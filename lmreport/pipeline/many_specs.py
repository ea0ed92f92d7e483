"""One command can build many specs. Each has its own folder, and one that fails stops no other."""

from __future__ import annotations

import os
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from urllib.parse import quote

from lmreport.blocks import Local
from lmreport.blocks.runners import Advance, cores, forked
from lmreport.data.files import shown
from lmreport.errors import OUT_OF_MEMORY, LmreportError, Mistake, SpecError
from lmreport.pipeline.build import Built, Options, build, check_formats, default_output
from lmreport.pipeline.output.publish import locked, publish
from lmreport.report import warm_up

INDEX = "index.html"


@dataclass(frozen=True)
class Member:
    """A member is one of the specs, with its own folder and baseline."""

    name: str  # the spec's path from the folder that holds all the specs, without its extension
    spec: Path
    output: Path
    baseline: Path | None


@dataclass(frozen=True)
class BuildOutcome:
    """A spec was `built`, or has `mistakes`, or met a bug and has its `trace`."""

    member: Member
    built: Built | None = None
    mistakes: tuple[Mistake, ...] = ()
    trace: str = ""


def plan_many(specs: Sequence[Path], options: Options) -> tuple[Path, list[Member]]:
    """This returns the index's folder, and the specs. Each one's baseline has the same place in `options.baseline`."""
    check_formats(options.formats)
    if options.baseline and (options.baseline.is_file() or options.baseline.suffix == ".json"):
        raise SpecError("several specs cannot share one baseline", "give `--baseline` the folder that has their index")
    typed = {Path(os.path.abspath(spec)): spec for spec in specs}  # noqa: PTH100 - a link keeps its own name
    try:
        root = Path(os.path.commonpath([spec.parent for spec in typed]))
    except ValueError:
        raise SpecError("the specs are on different drives", "run those of each drive in one command") from None
    folder = options.output or (Path(shown(root, Path.cwd())) if root.is_relative_to(Path.cwd()) else root) / "reports"
    members: dict[str, Member] = {}
    for absolute, spec in typed.items():
        name = (absolute.parent / absolute.stem).relative_to(root).as_posix()
        if other := members.get(name.casefold()):
            raise SpecError(f"`{other.spec}` and `{spec}` would share one folder", "rename one of them")
        output = folder / name if options.output else default_output(spec)
        baseline = options.baseline and (
            output if options.baseline.resolve() == folder.resolve() else options.baseline / name
        )
        members[name.casefold()] = Member(name, spec, output, baseline)
    return folder, list(members.values())


def _attempt(options: Options, member: Member) -> BuildOutcome:
    try:
        built = build(member.spec, replace(options, output=member.output, baseline=member.baseline))
        return BuildOutcome(member, built)
    except LmreportError as error:
        return BuildOutcome(member, mistakes=error.mistakes)
    except MemoryError:
        return BuildOutcome(member, mistakes=(OUT_OF_MEMORY,))
    except Exception:
        return BuildOutcome(member, trace=traceback.format_exc())


def _attempt_alone(options: Options, member: Member) -> BuildOutcome:
    try:
        with forked(1) as process:
            return process.submit(_attempt, options, member).result()
    except BrokenProcessPool:
        killed = Mistake("the build's process was killed", "the machine may have run out of memory")
        return BuildOutcome(member, mistakes=(killed,))


def build_many(members: Sequence[Member], options: Options, advance: Advance) -> Iterator[BuildOutcome]:
    """The specs' outcomes come in order. Where the process may fork, the specs share its cores and its imports."""
    jobs = options.jobs or cores()
    workers = min(jobs, len(members)) if options.fork and not options.scheduler else 1
    each = replace(options, jobs=jobs // workers, fork=False)
    if workers > 1:
        warm_up([name for name in options.formats or ["html"] if name != "json"])
    done = 0
    try:
        for outcome in Local(workers, fork=True, advance=advance).tasks(partial(_attempt, each), members):
            done += 1
            yield outcome
    except BrokenProcessPool:  # one killed worker ends them all, and does not say whose spec it had
        yield from (_attempt_alone(each, member) for member in members[done:])


def write_index(folder: Path, outcomes: Sequence[BuildOutcome]) -> dict[str, str]:
    """This writes the index, and returns the new name of a user's file that was in its way."""
    from lmreport.report.index import Entry, index_html

    entries = []
    for outcome in outcomes:
        member, built = outcome.member, outcome.built
        files = built.main_files if built else []
        entries.append(
            Entry(
                name=member.name,
                results=built.results if built else None,
                changes=built.changes if built else None,
                links={name: quote(os.fsencode(shown(member.output / name, folder))) for name in files},
                mistakes=[
                    replace(m, message=m.message.replace(str(member.spec), member.spec.name)) for m in outcome.mistakes
                ],
            )
        )
    languages = {outcome.built.language for outcome in outcomes if outcome.built}
    page = index_html(entries, languages.pop() if len(languages) == 1 else "en")
    with locked(folder) as staging:
        return publish(staging, {INDEX: page}, manifest="index.json")
