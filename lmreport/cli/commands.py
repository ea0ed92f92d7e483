"""Arguments, progress and exit status are handled here. Imports wait for a command, so `--help` answers at once."""

import gc
import glob
import json
import os
import sys
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from lmreport.bundled import VERSION
from lmreport.cli.streams import prepare_streams, print_result
from lmreport.cli.terminal import FAILED, Progress, say, show_bug, show_error
from lmreport.errors import OUT_OF_MEMORY, LmreportError, SpecError

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)

Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a key, as in data.filter='x > 0'.")
]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"lmreport {VERSION}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def lmreport(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Linear, generalized and mixed models, from a YAML spec to a finished report.

    Exit status: 0 built; 1 built, but a check, a fail_on finding or a group failed; 2 the spec or data is
    unusable; 3 a bug in lmreport.
    """


@app.command()
def run(
    specs: Annotated[list[Path], typer.Argument(help="The YAML spec, or several.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="By default reports/<spec name>/ beside it.")
    ] = None,
    formats: Annotated[
        list[str] | None, typer.Option("--format", "-f", metavar="F", help="html, pdf, docx or json. Repeatable.")
    ] = None,
    settings: Settings = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on every warning.")] = False,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An earlier results.json, or its folder.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, metavar="N", help="Cores to use. By default all.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster.")] = None,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only errors and failures.")] = False,
) -> None:
    """Build the report. Several specs get a folder each, and an index.html of their outcomes."""
    from lmreport.cli.summary import show_summary
    from lmreport.pipeline.build import Options, build, default_output

    gc.freeze()  # the collector need not search the modules, which are most of a small run's objects
    specs = _expanded(specs)
    options = Options(output, formats or (), settings or (), strict, baseline, jobs, scheduler, sys.platform == "linux")
    if len(specs) > 1:
        from lmreport.cli.many_specs import run_many

        raise typer.Exit(run_many(specs, options, quiet))
    output = output or default_output(specs[0])
    with Progress(quiet) as progress:
        built = build(specs[0], replace(options, output=output), stage=progress.stage, advance=progress.advance)
    show_summary(built, output, quiet)
    raise typer.Exit(0 if built.results.passed else FAILED)


def _expanded(specs: list[Path]) -> list[Path]:
    """Each pattern among the specs is replaced by its matches, since the shells of Windows pass `*.yaml` on."""
    found: list[Path] = []
    for spec in specs:
        matches = [] if os.path.lexists(spec) else sorted(glob.glob(str(spec), recursive=True))  # noqa: PTH207
        found += [Path(match) for match in matches] or [spec]
    return found


@app.command()
def predict(
    model: Annotated[Path, typer.Argument(help="A saved model: models/<model>.json in a run's folder.")],
    data: Annotated[Path, typer.Argument(help="The rows to score, in any format that a spec can read.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .csv or .parquet file.")],
    jobs: Annotated[int | None, typer.Option(min=1, max=1024, metavar="N", help="Cores. By default up to 4.")] = None,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Speak only of errors, or if no row is scored.")] = False,
) -> None:
    """Score a file with a saved model. It needs neither the spec nor the training data."""
    from lmreport.cli.scoring import show_scored
    from lmreport.pipeline.score_file import score_file

    with Progress(quiet) as progress:
        scored = score_file(model, data, output, jobs, progress.stage, progress.advance)
    if not quiet or 0 < scored.tallies.rows == scored.tallies.empty:
        show_scored(scored, output)


@app.command()
def accept(folder: Annotated[Path, typer.Argument(help="The output folder of a run.")]) -> None:
    """Make the run in a folder the baseline, although it failed."""
    from lmreport.pipeline.output import baseline

    if baseline.accept(folder):
        say("accepted:", f"the run in {folder} is now the baseline", "green")
    else:
        say("ok:", f"the run in {folder} passed, so it is the baseline already", "green")


@app.command()
def validate(specs: Annotated[list[Path], typer.Argument(help="The YAML specs.")], settings: Settings = None) -> None:
    """Check specs against their data, without fitting."""
    from lmreport.pipeline.validate import validate as check

    status = 0
    for spec in _expanded(specs):
        try:
            check(spec, settings or ())
            say("ok:", str(spec), "green")
        except LmreportError as error:
            status = show_error(error)
    raise typer.Exit(status)


@app.command()
def init(
    data: Annotated[Path | None, typer.Argument(help="A data file.")] = None,
    response: Annotated[str | None, typer.Option(metavar="COLUMN", help="The column to explain.")] = None,
    example: Annotated[str | None, typer.Option(metavar="NAME", help="Copy a bundled pipeline and its data.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PATH", help="The spec's file, or its folder.")
    ] = None,
) -> None:
    """Write a commented spec that runs."""
    from lmreport.cli.starter import copy_example, examples, write_starter

    if example and not (data or response):
        written = copy_example(example, output)
    elif data and response and not example:
        written = write_starter(data, response, output)
    else:
        raise SpecError(
            "give either DATA and `--response`, or `--example`", f"the examples are {', '.join(examples())}"
        )
    say("wrote:", str(written), "green")
    say("next:", f"lmreport run {written}")


@app.command()
def diff(
    old: Annotated[Path, typer.Argument(help="The earlier results.json.")],
    new: Annotated[Path, typer.Argument(help="The later one.")],
) -> None:
    """Say what changed; exit 1 if a conclusion did."""
    from lmreport.cli.diff import diff_text
    from lmreport.results import changes_between
    from lmreport.results.storage import read_results

    changes = changes_between(read_results(old), read_results(new))
    print_result(diff_text(changes))
    raise typer.Exit(FAILED if changes.conclusions else 0)


@app.command()
def schema(results: Annotated[bool, typer.Option("--results", help="Of results.json instead.")] = False) -> None:
    """Print the JSON Schema of a spec, for editors."""
    from lmreport.results.storage import results_schema
    from lmreport.spec.schema import spec_schema

    print_result(json.dumps(results_schema() if results else spec_schema(), indent=2))


def invoke(arguments: list[str]) -> int:
    """This runs a command and returns its exit status."""
    try:
        app(arguments, prog_name="lmreport")
    except SystemExit as stop:
        return int(stop.code or 0)
    except LmreportError as error:
        return show_error(error)
    except MemoryError:
        return show_error(LmreportError.of([OUT_OF_MEMORY]))
    except Exception:
        return show_bug(traceback.format_exc())
    return 0


def _addresses_are_capped() -> bool:
    if sys.platform != "linux":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _choose_allocators(scoring: bool) -> None:
    """Arrow's own allocator holds on to what NumPy could reuse, which pays only in scoring, where Arrow does the work.

    It also reserves addresses, as glibc does for each thread's heap, which a cap such as `ulimit -v` counts as used.
    """
    capped = _addresses_are_capped()
    if capped or not scoring:
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if capped:
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(-8, 1)  # M_ARENA_MAX


def _skip_numpy_tools() -> None:
    """SciPy touches every attribute of NumPy, which would import these two for 8% of a small run's time."""
    import numpy

    vars(numpy).update(f2py=None, testing=None)


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":  # such a locale could not even name a file with an accent
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-m", "lmreport", *sys.argv[1:]])
    # The process is ours: BLAS need not start threads that it will not use, and imports make no garbage.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # finding them opens every installed package
    _choose_allocators(scoring=sys.argv[1:2] == ["predict"])
    gc.set_threshold(200_000, 20, 20)
    prepare_streams()
    if sys.argv[1:2] in (["run"], ["predict"]):
        _skip_numpy_tools()
    status = invoke(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
