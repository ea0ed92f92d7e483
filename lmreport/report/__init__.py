"""Results and plot data become sections, tables and figures, then documents. Heavy imports wait until needed."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lmreport.blocks import Runner
    from lmreport.plot_data import PlotData
    from lmreport.results import Changes, Results
    from lmreport.spec import Source, Spec


# Each format's module under `formats`, which has `write(publication) -> bytes` and `prepare()`.
FORMATS = {"html": "html", "pdf": "pdf", "docx": "word"}


def _format(name: str) -> ModuleType:
    return import_module(f"{__name__}.formats.{FORMATS[name]}")


def render(
    spec: Spec,
    source: Source,
    results: Results,
    plot_data: PlotData | None,
    group_plot_data: Mapping[str, PlotData],
    changes: Changes | None,
    formats: Collection[str],
    runner: Runner,
) -> dict[str, bytes]:
    """This returns the content of each file, by its path within the output folder."""
    from lmreport.report.context import Context
    from lmreport.report.formats.export import exports
    from lmreport.report.publication import publication_of
    from lmreport.report.sections import document_of

    context = Context(spec, source, results, plot_data, group_plot_data, changes)
    publication = publication_of(context, document_of(context), formats, runner)
    documents = {f"report.{name}": _format(name).write(publication) for name in FORMATS if name in formats}
    return documents | exports(publication)


def warm_up(formats: Collection[str], language: str = "en") -> None:
    """Warming up does ahead of time what `render` would do first, whatever the results."""
    from lmreport.messages import words_in

    words_in(language)
    import_module("numpy.ma")  # `np.unique` asks for it
    import_module(f"{__name__}.formats.export")
    import_module(f"{__name__}.sections")
    import_module(f"{__name__}.publication")
    for name in FORMATS.keys() & set(formats):
        _format(name).prepare()
