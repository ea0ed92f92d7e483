"""A model of many responses becomes one model for each, such as `trial/yield`, wherever the spec names it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lmreport.errors import Key, Mistakes, SpecError, blame, suggest
from lmreport.formula import Node, names_in
from lmreport.formula.responses import label_of, listed_responses
from lmreport.formula.terms import sides_of
from lmreport.spec import ComparisonSpec, ModelSpec, Spec


@dataclass(frozen=True)
class OneResponse:
    """This is one of a formula's responses."""

    declared_as: str  # the name that the spec gives to all of them
    label: str
    response: Node

    @property
    def name(self) -> str:
        return f"{self.declared_as}/{self.label}"


class ExpandedSpec(Spec):
    """Each model here has one response. Those that were declared together share one `ModelSpec`."""

    members: Any  # each `OneResponse`, by the name of its model
    unreadable: Any  # the names of the models whose responses have a mistake
    declared_comparisons: Any = ()  # for each comparison, its position and title in the spec, and its response

    @cached_property
    def all_models(self) -> dict[str, ModelSpec]:
        return super().all_models

    def key_of(self, model: str) -> tuple[str, str]:
        section, name = super().key_of(model)
        return section, self.members[model].declared_as if model in self.members else name

    def declared_as(self, model: str) -> str | None:
        """This returns the name that stands for this model and for those of its formula's other responses."""
        name = self.key_of(model)[1]
        return None if name == model else name

    @cached_property
    def responses_of(self) -> dict[str, dict[str, str]]:
        """Each formula of many responses maps the labels of its responses to its models' names."""
        found: dict[str, dict[str, str]] = {}
        for name, member in self.members.items():
            if self.declared_as(name):
                found.setdefault(member.declared_as, {})[member.label] = name
        return found

    @cached_property
    def comparisons_of(self) -> dict[str, dict[str, str]]:
        """Each comparison that runs for many responses maps the labels of those responses to its titles."""
        found: dict[str, dict[str, str]] = {}
        for comparison, (_, title, label) in zip(self.comparisons or (), self.declared_comparisons):
            if comparison.title != title:
                found.setdefault(title, {})[label] = comparison.title
        return found

    def comparison_key(self, position: int) -> Key:
        return "comparisons", self.declared_comparisons[position][0]


def expand_responses(spec: Spec, mistakes: Mistakes) -> ExpandedSpec:
    """The expanded spec has a model for each response. A name that it does not know stays, for `check_names`."""
    members: dict[str, OneResponse] = {}
    sections: dict[str, dict[str, ModelSpec]] = {"models": {}, "selections": {}}
    declared, unreadable = spec.all_models, []
    for section, expanded in sections.items():
        for name, model in getattr(spec, section).items():
            try:
                with blame(section, name, "formula"):
                    own = _members(name, model, spec, members) if model.formula else {}
            except SpecError as error:
                mistakes.add(error)
                unreadable.append(name)
                own = {}
            for taken in (other for other in own if other != name and (other in declared or other in members)):
                message = f"`{taken}` names both a response of `{name}` and another model"
                mistakes.add(SpecError(message, "rename one", key=(section, name)))
            members |= own
            expanded |= dict.fromkeys(own or [name], model)
    keys = {**dict(spec), **sections, "members": members, "unreadable": tuple(unreadable)}
    return _with_references(ExpandedSpec.model_construct(spec.model_fields_set, **keys), mistakes)


def _members(name: str, model: ModelSpec, spec: Spec, earlier: Mapping[str, OneResponse]) -> dict[str, OneResponse]:
    """The members are the models that this one stands for. A selection `from` one response keeps its own name."""
    responses = listed_responses(model.formula)
    base = getattr(model, "from_", None)
    if base is None or base in spec.models:
        return {(member := OneResponse(name, label, node)).name: member for label, node in responses.items()}
    if base not in earlier:
        hint = suggest(base, [*spec.models, *earlier], "models")
        raise SpecError(f"there is no model `{base}` to select from", hint, key=("selections", name, "from"))
    label = earlier[base].label
    return {name: OneResponse(name, label, responses[label])} if label in responses else {}


def _with_references(spec: ExpandedSpec, mistakes: Mistakes) -> ExpandedSpec:
    def each(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(one for name in names for one in spec.responses_of.get(name, {name: name}).values())

    comparisons, declared = [], []
    for i, asked in enumerate(spec.comparisons or ()):
        with mistakes.gather("comparisons", i, "models"):
            own = list(_comparisons(spec, asked))
            comparisons += [comparison for _, comparison in own]
            declared += [(i, asked.title, label) for label, _ in own]
    tables = {caption: each(names) for caption, names in spec.report.tables.items()}
    changed = {
        "primary": each(spec.primary),
        "comparisons": None if spec.comparisons is None else tuple(comparisons),
        "declared_comparisons": tuple(declared),
        "report": spec.report.model_copy(update={"tables": tables}) if tables else spec.report,
    }
    return spec.model_copy(update=changed)


def _columns(spec: ExpandedSpec, name: str) -> tuple[str, ...]:
    member = spec.members.get(name)
    return names_in(member.response if member else sides_of(spec.all_models[name].formula)[0])[:1]


def _comparisons(spec: ExpandedSpec, asked: ComparisonSpec) -> Iterator[tuple[str | None, ComparisonSpec]]:
    """Each response gets a comparison, with its label. A single model confines it to that model's response."""
    many = {name: spec.responses_of[name] for name in asked.models if name in spec.responses_of}
    if not many or spec.unreadable or not all(name in many or name in spec.all_models for name in asked.models):
        yield None, asked
        return
    by_column: dict[str, dict[tuple[str, ...], str]] = {
        whole: {_columns(spec, name): name for name in reversed(own.values())} for whole, own in many.items()
    }
    singles = [name for name in asked.models if name not in many]
    wanted = {_label(spec, name): name for name in singles[:1]} or max(many.values(), key=len)
    for label, example in wanted.items():
        models = []
        for name in asked.models:
            # `log(y)` in one formula answers to `y` in another.
            found = many[name].get(label) or by_column[name].get(_columns(spec, example)) if name in many else name
            if found is None:
                hint = "give the models the same responses, or name one of each, as in `model/response`"
                raise SpecError(f"`{name}` has no response `{label}` to compare with `{example}`", hint)
            models.append(found)
        title = f"{asked.name}/{label}" if asked.name and not singles else asked.name
        yield label, asked.model_copy(update={"models": tuple(models), "name": title})


def _label(spec: ExpandedSpec, name: str) -> str:
    if name in spec.members:
        return str(spec.members[name].label)
    return label_of(sides_of(spec.all_models[name].formula)[0])
