"""A formula's terms are expanded and ordered as R's `terms()` does it."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from lmreport import limits
from lmreport.errors import SpecError
from lmreport.formula.absorbed import absorbed_factors, absorbed_label, refuse_slopes
from lmreport.formula.functions import check_functions
from lmreport.formula.parser import parse
from lmreport.formula.tree import Call, Chain, Constant, Learned, Name, Node, Unary, deparse, names_in, walk

Term = tuple[str, ...]  # the labels of the variables that it multiplies, such as ("log(x)", "sex")


def term_label(term: Term) -> str:
    return ":".join(term)


@dataclass(frozen=True, eq=False)
class RandomTerm:
    """A term's effects vary together from group to group. `(x || g)` and `(1 | a/b)` each give two such terms."""

    effects: Formula  # the left of the bar
    grouping: tuple[Node, ...]  # the groups are the cells of these
    written: str  # all of the parentheses that gave this term

    @property
    def group(self) -> str:
        return ":".join(map(deparse, self.grouping))


@dataclass(frozen=True, eq=False)
class Formula:
    response: Node
    variables: Mapping[str, Node]  # by label
    terms: tuple[Term, ...]
    intercept: bool
    offsets: tuple[Node, ...]
    removed: tuple[Node, ...] = ()  # variables that are named, but in no term
    random: tuple[RandomTerm, ...] = ()
    zeros: Formula | None = None  # of the probability of a zero; its variables are among this formula's too
    strata: tuple[RandomTerm, ...] = ()  # the groupings of `Error()`; those with an error are also `random`
    absorbed: tuple[tuple[Node, ...], ...] = ()  # the factors after `|`; each is the cells of its nodes

    @property
    def responses(self) -> tuple[Node, ...]:
        """This holds the response, or the successes and failures of `cbind()`."""
        response = self.response
        return response.operands if isinstance(response, Call) and response.function == "cbind" else (response,)

    @property
    def nodes(self) -> tuple[Node, ...]:
        """A fit evaluates these trees. A row that lacks any of them is left out."""
        return (*self.responses, *self.variables.values(), *self.offsets, *self.random_nodes, *self.absorbed_nodes)

    @property
    def absorbed_nodes(self) -> tuple[Node, ...]:
        return tuple(node for factor in self.absorbed for node in factor)

    @property
    def random_nodes(self) -> tuple[Node, ...]:
        terms = self.strata or self.random
        return tuple(node for term in terms for node in (*term.effects.variables.values(), *term.grouping))

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """A fit reads these columns of the data."""
        return names_in(*self.nodes)

    @property
    def measured_columns(self) -> tuple[str, ...]:
        """These are the `columns` less those that only name groups, which are labels whatever they look like."""
        labels = {id(node) for term in self.strata or self.random for node in term.grouping if isinstance(node, Name)}
        labels |= {id(node) for node in self.absorbed_nodes if isinstance(node, Name)}
        return names_in(*(node for node in self.nodes if id(node) not in labels))

    def __str__(self) -> str:
        parts = [*map(term_label, self.terms), *(f"offset({deparse(offset)})" for offset in self.offsets)]
        right = " + ".join(parts if self.intercept else ["0", *parts]) or "1"
        text = " + ".join([f"{deparse(self.response)} ~ {right}", *dict.fromkeys(term.written for term in self.random)])
        return f"{text} | {' + '.join(map(absorbed_label, self.absorbed))}" if self.absorbed else text


def power_of(variable: Node) -> tuple[Node, int] | None:
    """A power such as `I(x^2)` or `I(x * x)` gives its base and its exponent, (x, 2)."""
    match variable:
        case Call((Chain((base, Constant(float(k))), ("^",)),), "I") if k.is_integer() and k >= 2:
            return base.operands[0] if isinstance(base, Unary) and base.operator == "(" else base, int(k)
        case Call((Chain(operands, operators),), "I") if set(operators) == {"*"} and len(set(operands)) == 1:
            return operands[0], len(operands)
    return None


@lru_cache(maxsize=8)
def sides_of(text: str) -> tuple[Node, Node]:
    """This returns the trees on each side of the `~`. A formula of many responses is parsed once for all of them."""
    refuse_slopes(text)
    tree = parse(text, "~") if "~" in text.lstrip()[1:] else None
    if isinstance(tree, Chain) and tree.operators == ("~", "~") and "|" in text:
        raise SpecError("lmreport fits no instrumental variables", "a formula has one `~`", span=tree.operands[2].span)
    if not (isinstance(tree, Chain) and tree.operators == ("~",)):
        raise SpecError("a formula needs a response, one `~`, and its predictors", "write it as `y ~ x1 + x2`")
    return tree.operands[0], tree.operands[1]


def parse_formula(text: str, dot: Sequence[str] = (), response: Node | None = None) -> Formula:
    """`dot` has the columns that `.` may stand for, less those of the response. `response` picks one out of `c()`."""
    left, right = sides_of(text)
    response = response or left
    if isinstance(response, Constant) or not names_in(response):
        raise SpecError("the response must be a column", "a name takes backticks, not quotes", span=response.span)
    if not (isinstance(right, Chain) and right.operators[0] == "|"):
        return _unabsorbed(response, right, dot, text)
    absorbed = absorbed_factors(response, right, unicodedata.normalize("NFC", text))
    taken = names_in(*right.operands[1:])
    formula = _unabsorbed(response, right.operands[0], [name for name in dot if name not in taken], text)
    # Absorbed effects hold a constant, whether or not the formula asks for one.
    return replace(formula, absorbed=absorbed, intercept=True) if absorbed else formula


def _unabsorbed(response: Node, right: Node, dot: Sequence[str], text: str) -> Formula:
    if errors := [node for node in _added(right) if isinstance(node, Call) and node.function == "Error"]:
        return _with_strata(response, right, dot, errors)
    bars = list(_bars(right))
    taken = names_in(response, *(bar.operands[1] for bar in bars))
    formula = _expand(response, right, [name for name in dot if name not in taken], bars)
    normalized = unicodedata.normalize("NFC", text)
    return replace(formula, random=tuple(term for bar in bars for term in _random_terms(response, bar, normalized)))


def _with_strata(response: Node, right: Node, dot: Sequence[str], errors: Sequence[Call]) -> Formula:
    error, example = errors[0], "write it as `Error(block/plot)`, or `Error(block/(a + b))` for strips"
    if others := [*errors[1:], *_bars(right)]:
        message = "a formula with `Error()` takes no second one, and no random term"
        raise SpecError(message, example, span=others[0].span)
    groups = _expand(response, error.operands[0]) if len(error.operands) == 1 else None
    if groups is None or not groups.terms or groups.offsets or not groups.intercept:
        message = "`Error()` must name the groups of rows that have an error of their own"
        raise SpecError(message, example, span=error.span)
    formula = _expand(response, right, [name for name in dot if name not in names_in(response, error)], errors)
    effects = Formula(response, {}, (), True, ())
    strata = tuple(
        RandomTerm(effects, tuple(map(groups.variables.__getitem__, t)), deparse(error)) for t in groups.terms
    )
    return replace(formula, random=strata, strata=strata)


def _expand(response: Node, right: Node, dot: Sequence[str] = (), bars: Sequence[Node] = ()) -> Formula:
    """The formula is expanded without its random terms, which are the `bars`."""
    expansion = _Expansion(dot, bars)
    terms = sorted(expansion.terms(right), key=len)
    position = {label: i for i, label in enumerate(expansion.variables)}
    used = {label for term in terms for label in term}
    if deparse(response) in used:
        span = expansion.variables[deparse(response)].span
        raise SpecError(f"the response `{deparse(response)}` cannot also be a predictor", span=span)
    formula = Formula(
        response,
        {label: node for label, node in expansion.variables.items() if label in used},
        tuple(tuple(sorted(term, key=position.__getitem__)) for term in terms),
        expansion.intercept,
        tuple(expansion.offsets.values()),
        tuple(node for label, node in expansion.variables.items() if label not in used),
    )
    if formula.responses != (response,) and len(formula.responses) != 2:
        hint = "for several responses, write `c(a, b, c)`"
        raise SpecError("`cbind()` takes two columns: successes and failures", hint, span=response.span)
    for node in (*formula.responses, *formula.offsets, *expansion.variables.values()):
        check_functions(node)
    return formula


def _bars(node: Node) -> Iterator[Chain]:
    """This yields the inside of each `(effects | groups)` that is added to the formula."""
    for part in _added(node):
        if isinstance(part, Chain) and part.operators == ("|",) and part is not node:
            yield part


def _added(node: Node) -> Iterator[Node]:
    """This yields what the formula adds together, without parentheses."""
    match node:
        case Unary((operand,), "(" | "+"):
            yield from _added(operand)
        case Chain(operands, ("+" | "-", *_) as signs):
            yield from (one for sign, part in zip(("+", *signs), operands) if sign == "+" for one in _added(part))
        case _:
            yield node


def _random_terms(response: Node, bar: Chain, text: str) -> Iterator[RandomTerm]:
    """The terms and their names are lme4's: `a/b` gives `b:a` and `a`, and `||` gives each effect its own term."""
    left, right = bar.operands
    assert left.span and right.span
    independent = "||" in text[left.span[1] : right.span[0]]  # the parser reads both as "or"
    written = f"({deparse(left)} {'||' if independent else '|'} {deparse(right)})"
    effects, groups = _expand(response, left), _expand(response, right)
    if effects.offsets or groups.offsets:
        raise SpecError("an offset cannot be part of a random term", span=bar.span)
    if not (effects.terms or effects.intercept):
        raise SpecError(f"`{written}` has no effects", f"write `(1 | {deparse(right)})`", span=left.span)
    if not groups.terms or any(isinstance(part, Constant) for part in (right, *getattr(right, "operands", ())[:1])):
        raise SpecError("the right of `|` must name the groups, as in `(1 | patient)`", span=right.span)
    parts = [effects]
    if independent:
        parts = [replace(effects, terms=(), variables={})] if effects.intercept else []
        for term in effects.terms:
            variables = {label: effects.variables[label] for label in term}
            parts.append(replace(effects, terms=(term,), variables=variables, intercept=False))
    order = -1 if isinstance(right, Chain) and "/" in right.operators else 1
    for labels in groups.terms[::order]:
        for part in parts:
            yield RandomTerm(part, tuple(groups.variables[label] for label in labels[::order]), written)


_Terms = list[frozenset[str]]


class _Expansion:
    def __init__(self, dot: Sequence[str], bars: Sequence[Node]) -> None:
        self.dot, self.bars = dot, bars
        self.variables: dict[str, Node] = {}
        self.offsets: dict[str, Node] = {}
        self.intercept = True

    def terms(self, node: Node, adding: bool = True) -> _Terms:
        match node:
            case Constant(float(value)) if value in (0, 1):
                self.intercept = bool(value) == adding
                return []
            case Name("."):
                return _distinct((self.variable(Name(name, span=node.span)) for name in self.dot), node)
            case Unary((operand,), "(" | "+"):
                return self.terms(operand, adding)
            case Unary((operand,), "-"):
                self.terms(operand, not adding)
                return []
            case Chain(operators=("+" | "-", *_)):
                return self.sum(node, adding)
            case Chain((base, exponent), ("^",)):
                return self.power(node, self.terms(base, adding), exponent)
            case Chain(operators=("*" | "/" | ":" | "%in%", *_)) if not {"%%", "%/%"} & {*node.operators}:
                return self.product(node, adding)
            case Chain(operators=("|", *_)):
                if any(node is bar for bar in self.bars):
                    return []
                hint = "add each random term in parentheses of its own, as in `y ~ x + (1 | g)`"
                raise SpecError(f"`{deparse(node)}` is not a term here", hint, span=node.span)
            case Call(function="Error"):
                if any(node is bar for bar in self.bars):
                    return []
                hint = "add it to the other terms, as in `y ~ a * b + Error(block/a)`"
                raise SpecError("`Error()` cannot be part of another term", hint, span=node.span)
            case Call((offset,), "offset") if adding:
                self.offsets[deparse(offset)] = offset
                return []
            case Name() | Call() if names_in(node):
                return [self.variable(node)]
            case Constant(str(text)):
                raise SpecError("a name in a formula takes backticks, not quotes", f"write `{text}`", span=node.span)
        check_functions(node)
        hint = "wrap arithmetic and conditions on a column in `I()`, as in `I(x / 100)`"
        raise SpecError(f"`{deparse(node)}` is not a term", hint, span=node.span)

    def variable(self, node: Node) -> frozenset[str]:
        self.variables.setdefault(label := deparse(node), node)
        return frozenset([label])

    def sum(self, node: Chain, adding: bool) -> _Terms:
        found: dict[frozenset[str], None] = {}
        for sign, operand in zip(("+", *node.operators), node.operands):
            for term in self.terms(operand, adding == (sign == "+")):
                if sign == "+":
                    found[term] = None
                else:
                    found.pop(term, None)
        return _distinct(found, node)

    def product(self, node: Chain, adding: bool) -> _Terms:
        if any(isinstance(part, Call | Learned) and part.function == "offset" for part in walk(node)):
            raise SpecError("an offset cannot be part of an interaction", span=node.span)
        if any(isinstance(operand, Constant) for operand in node.operands):
            raise SpecError("a formula does no arithmetic", f"write `I({deparse(node)})`", span=node.span)
        left = self.terms(node.operands[0], adding)
        for operator, operand in zip(node.operators, node.operands[1:]):
            right = self.terms(operand, adding)
            if operator == "%in%":
                left = _cross(left, [frozenset().union(*right)], node)
            elif operator == "/":
                left = _distinct([*left, *_cross([frozenset().union(*left)], right, node)], node)
            else:
                left = _distinct([*(left + right if operator == "*" else []), *_cross(left, right, node)], node)
        return left

    def power(self, node: Chain, base: _Terms, exponent: Node) -> _Terms:
        order = exponent.value if isinstance(exponent, Constant) else None
        if len(base) == 1 and Name(".") not in walk(node):
            message = (
                f"in a formula `^` crosses terms, so R would read `{deparse(node)}` as `{deparse(node.operands[0])}`"
            )
            raise SpecError(message, f"for a power, write `I({deparse(node)})`", span=node.span)
        if not (isinstance(order, float) and order.is_integer() and order >= 1):
            raise SpecError("terms can be crossed only to a whole order, as in `(a + b + c)^2`", span=exponent.span)
        crossed = base
        for _ in range(min(int(order), len(base)) - 1):
            crossed = _cross(base, crossed, node)
        return crossed


def _cross(left: _Terms, right: _Terms, node: Node) -> _Terms:
    return _distinct((a | b for a in left for b in right), node)


def _distinct(terms: Iterable[frozenset[str]], node: Node) -> _Terms:
    found: dict[frozenset[str], None] = {}
    for tried, term in enumerate(terms):
        found[term] = None
        if len(found) > limits.TERMS or tried > 100 * limits.TERMS:
            message = f"the formula expands past the limit of {limits.TERMS:,} terms"
            raise SpecError(message, "cross fewer variables, or to a lower order", span=node.span)
    return list(found)
