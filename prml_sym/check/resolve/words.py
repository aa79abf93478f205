"""What words say of symbols, as declarations for the reader and as premises."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from prml_sym.check.outline import Outline, Site
from prml_sym.check.prose.dimension import dimension
from prml_sym.check.prose.mentions import mentions
from prml_sym.check.prose.model import Convention, Description, Property
from prml_sym.check.prose.parameters import parameter_roles
from prml_sym.check.prose.words import words_for
from prml_sym.check.resolve import slope_names
from prml_sym.check.resolve.readings import Readings
from prml_sym.claims import Claim, Premise
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.notation.declarations import Declarations
from prml_sym.latex.syntax.layout import Tokens, source_text
from prml_sym.latex.tex.tokens import Token
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node
from prml_sym.terms.substitution import fresh

Kind = Literal["scalar", "vector", "row", "matrix", "square", "function"]
_KINDS: dict[Property, Kind] = {
    "scalar": "scalar",
    "vector": "vector",
    "row": "row",
    "function": "function",
    "matrix": "matrix",
    "rectangular": "matrix",
    **dict.fromkeys(("orthogonal", "invertible"), "square"),
    **dict.fromkeys(("square", "symmetric", "definite", "semidefinite", "idempotent", "diagonal"), "square"),
}
_ONE_COLUMN = re.compile(r"\\times ?1 ?\$")
_UNSPACED = re.compile(r"\\(?:left|right|[,;! ])|[{} &]")
_DENSITY = re.compile(r"(?:\\log|\\ln)?[pP]\(([A-Za-z])(?:[|;]|\\mid|\\vert)[^()]*\)")
_NORMS: tuple[Literal["spectral", "frobenius"], ...] = ("spectral", "frobenius")
_AGREES_WITH_CUSTOM = (
    *("trait", "gloss"),
    *("named", "constant", "scalar", "vector", "matrix", "square", "symmetric", "invertible", "random"),
    *("positive", "nonnegative", "nonzero", "definite", "semidefinite"),
)


def _of_scalar(fact: Callable[[t.Term], t.Fact]) -> Callable[[t.Term], t.Fact | None]:
    return lambda term: fact(term) if term.scalar else None


def _of_square(fact: Callable[[t.Term], t.Fact]) -> Callable[[t.Term], t.Fact | None]:
    return lambda term: fact(term) if not term.scalar and term.shape[0] == term.shape[1] else None


def _within(domain: t.Domain) -> Callable[[t.Term], t.Fact | None]:
    return _of_scalar(lambda term: t.Member(term, domain))


def _has_unit_columns(term: t.Term) -> t.Fact:
    return t.Relation("=", term.T * term, t.ONE if term.shape[1] == t.ONE else t.Identity(term.shape[1]))


_FACTS: dict[Property, Callable[[t.Term], t.Fact | None]] = {
    "positive": _of_scalar(lambda x: x > 0),
    "nonnegative": _of_scalar(lambda x: x >= 0),
    "negative": _of_scalar(lambda x: x < 0),
    "nonpositive": _of_scalar(lambda x: x <= 0),
    "nonzero": lambda x: t.Relation("!=", x, q.vanishing(x).right),
    "integer": _within(t.INTEGERS),
    "natural": _within(t.NATURALS),
    "binary": _within(t.Finite((t.ZERO, t.ONE))),
    "sign": _within(t.Finite((t.as_term(-1), t.ONE))),
    "probability": _within(t.Interval(t.ZERO, t.ONE, True, True)),
    "symmetric": _of_square(lambda x: t.Relation("=", x.T, x)),
    "definite": _of_square(t.Definite),
    "semidefinite": _of_square(lambda x: t.Definite(x, strict=False)),
    "idempotent": _of_square(lambda x: t.Relation("=", x * x, x)),
    "invertible": _of_square(lambda x: t.Relation("!=", t.Det(x), t.ZERO)),
    "orthogonal": _of_square(_has_unit_columns),
    "unit": lambda x: _has_unit_columns(x) if x.shape[1] == t.ONE and not x.scalar else None,
}
_ACTIVATIONS: dict[Property, str] = {"logistic": "sigmoid", "tanh": "tanh", "relu": "relu"}
_PRODUCT_SIGNS = {
    r"\circ": (r"\circ",),
    "*": ("*", r"\ast", r"\star"),
    r"\otimes": (r"\otimes",),
    r"\cdot": (r"\cdot", r"\bullet"),
    r"\times": (r"\times",),
}
_OF_A_QUANTITY: tuple[Property, ...] = ("named", "probability", "random", "unknown", "arbitrary")
_CONFINING = (*_FACTS, "onehot", "stochastic", "diagonal", "independent", "distributed", "unknown")


@dataclass(frozen=True)
class Described:
    """One description, with the symbols that it is about."""

    description: Description
    since: int
    terms: tuple[t.Term, ...]
    premises: tuple[Premise, ...]
    readings: tuple[Reading, ...] = ()
    """Of the premises that were typed out as formulas."""

    @property
    def names(self) -> frozenset[str]:
        return frozenset(key.name for term in self.terms for key in q.subjects(q.core(term)) & _heads(term))

    @property
    def is_stated(self) -> bool:
        return self.description.stance == "stated"

    @property
    def is_obscure(self) -> bool:
        """It may confine the symbol in a way that no premise says."""
        return self.is_stated and self.description.property in _CONFINING and not self.premises

    @property
    def is_ambiguous(self) -> bool:
        """Its premises are one of several things that the words may mean."""
        return any(doubt.kind == "gap" for reading in self.readings for doubt in reading.doubts)

    def may_explain(self, claim: Claim) -> bool:
        """What is not understood of it could make the claim true."""
        if self.description.property in ("distributed", "independent"):
            return self.is_obscure and any(map(is_of_chance, (claim.fact, *claim.context.definitions)))
        return self.is_obscure

    @property
    def frees(self) -> bool:
        """It says that the symbol may take any value, or denies it a property."""
        return self.description.stance == "denied" or self.description.property in (
            "real",
            "arbitrary",
            "dependent",
        )

    def overrides_custom(self, of_a_function: bool) -> bool:
        """Another name may give a function another meaning. A number keeps its sign whatever its name."""
        agreeing = ("logistic", "elementwise") if of_a_function else _AGREES_WITH_CUSTOM
        return not self.is_stated or self.description.property not in agreeing


def is_of_chance(tree: Node) -> bool:
    """It has a moment, or a function that may be a density."""
    return q.contains(tree, t.Expectation, t.Covariance, t.Distributed) or any(
        key.arguments for key in tree.free
    )


def _heads(term: t.Term) -> frozenset[Key]:
    subject = q.core(term)
    return frozenset([subject.key]) if isinstance(subject, t.Symbol) else term.free


def _maps(sites: tuple[Site, ...]) -> bool:
    return bool(sites) and declares_a_map(sites[0])


def declares_a_map(site: Site) -> bool:
    """As f: R^d -> R does."""
    return site.link.sign.kind == "to" and any(token.text in (":", r"\colon") for token in site.link.left)


def names_in(outline: Outline, numbers: tuple[int, ...]) -> Iterator[Tokens]:
    """Each symbol that these inline formulas list, or the left side of one that is a relation."""
    for number in numbers:
        sites = outline.sites[number]
        tokens = sites[0].link.left if sites else outline.formulas[number].tokens
        tokens = (
            tuple(takewhile(lambda token: token.text not in (":", r"\colon"), tokens))
            if _maps(sites)
            else tokens
        )
        depth, start = 0, 0
        for place, token in enumerate(tokens):
            depth += (token.text in ("{", "(", "[")) - (token.text in ("}", ")", "]"))
            if token.text == "," and depth == 0:
                yield tokens[start:place]
                start = place + 1
        yield tokens[start:]


def declarations(outline: Outline) -> Declarations:
    stated = [each for each in outline.prose.descriptions if each.stance == "stated"]
    topics = {each.topic: each for each in outline.prose.conventions}
    bases = {each.base for each in outline.prose.conventions if each.topic == "log_base"}

    def named(*properties: Property) -> tuple[Tokens, ...]:
        chosen = (each for each in stated if each.property in properties)
        return tuple(name for each in chosen for name in names_in(outline, each.subjects) if name)

    return Declarations(
        kinds=tuple(
            (name, "vector" if kind == "matrix" and _ONE_COLUMN.search(each.text) else kind)
            for said, kind in _KINDS.items()
            for each in stated
            if each.property == said
            for name in filter(None, names_in(outline, each.subjects))
        ),
        random=named("random", "independent", "dependent"),
        constant=named("constant"),
        independent=named("independent"),
        named=() if "named_constant" in mentions(outline.formulas) else named(*_OF_A_QUANTITY),
        row_vectors="row_vectors" in topics,
        elementwise="entrywise" in topics,
        mapped=named("elementwise"),
        softmaxes=named("softmax"),
        basis=named("basis"),
        hadamard_signs=hadamard_signs(outline),
        broadcasts="broadcast" in topics,
        softmax_axis="columns"
        if "softmax_columns" in topics
        else "rows"
        if "softmax_rows" in topics
        else None,
        summation="summation" in topics,
        unsummed=frozenset(_unsummed(outline) if "summation" in topics else ()),
        samples=frozenset(_samples(outline)),
        gradients="columns"
        if "column_gradients" in topics
        else "rows"
        if "row_gradients" in topics
        else None,
        matrix_norm=next((norm for norm in _NORMS if f"{norm}_norm" in topics), None),
        log_base=bases.pop() if len(bases) == 1 else None,
        parameters=parameter_roles(outline.formulas),
        mentions=mentions(outline.formulas),
        dimension=dimension(outline.formulas),
    )


def hadamard_signs(outline: Outline) -> tuple[str, ...]:
    """The signs that stand in a sentence on products entry by entry."""
    said = " ".join(each.text for each in outline.prose.conventions if each.topic == "elementwise")
    return tuple(sign for sign, typed in _PRODUCT_SIGNS.items() if any(f"${one}$" in said for one in typed))


def names_another_product(said: Convention) -> bool:
    """Its sign may stand for that product, and not for the one entry by entry."""
    return bool(words_for(said.text)["setting.other_product"].search(said.text.lower()))


def _unsummed(outline: Outline) -> Iterator[Token]:
    """Of the formulas that the summation convention does not reach."""
    declared = [each for each in outline.prose.conventions if each.topic == "summation"]
    for number, formula in enumerate(outline.formulas):
        if not any(
            each.first <= number and (each.until is None or number <= each.until) for each in declared
        ):
            yield from formula.tokens


def _samples(outline: Outline) -> Iterator[str]:
    """Each y whose first density of its own is a product over the y_i."""
    seen = set()
    for site in outline.legible:
        left, right = (_UNSPACED.sub("", source_text(side)) for side in (site.link.left, site.link.right))
        if (found := _DENSITY.fullmatch(left)) and (letter := found[1]) not in seen:
            seen.add(letter)
            is_product = r"\prod" in right or (left.startswith(r"\l") and r"\sum" in right)
            yield from [letter] * (is_product and bool(re.search(rf"(?<![a-z]){letter}(?:_|\^\()", right)))


def described(outline: Outline, readings: Readings) -> Iterator[Described]:
    for description in outline.prose.descriptions:
        names = [name for name in names_in(outline, description.subjects) if name]
        terms = tuple(term for term in map(readings.term, names) if term is not None and term.free)
        premises = tuple(_premises(description.property, names, terms, readings))
        if description.property in slope_names.PROPERTIES and names:
            named = readings.typed(slope_names.equation(outline, description), names[0])
            premises = (named.statement,) if named and isinstance(named.statement, t.Definition) else ()
            terms = terms if premises else ()
        if terms and not all(isinstance(term, t.Density) for term in terms):
            yield Described(description, since(outline, description.subjects), terms, premises)


def since(outline: Outline, subjects: tuple[int, ...]) -> int:
    """A "where ..." clause holds for the display before it."""
    first = min(subjects, default=0)
    displays = (number for number in range(first, -1, -1) if not outline.formulas[number].inline)
    return next(displays, first) if outline.prose.cues[first].explains else first


def _premises(
    said: Property, names: list[Tokens], terms: tuple[t.Term, ...], readings: Readings
) -> Iterator[Premise]:
    if said == "independent" and len(terms) == len(names) > 1 and all(map(q.is_plain, terms)):
        typed = [source_text(name) for name in names]
        product = " ".join(f"p({name})" for name in typed)
        joint = readings.typed(f"p({', '.join(typed)}) = {product}", names[0])
        yield from [joint.statement] if joint and isinstance(joint.statement, t.Definition) else ()
        yield from (t.Random((term,)) for term in terms if isinstance(term, t.Symbol))
    for term in terms:
        if isinstance(term, t.Symbol) and not term.scalar and t.ONE in term.shape:
            yield from _of_entries(said, term)
    for term in terms if said in _ACTIVATIONS else ():
        if (
            isinstance(term, t.Symbol)
            and term.scalar
            and not term.indices
            and (said, term.name) != ("logistic", r"\sigma")
        ):
            variable = t.Symbol("u")
            yield t.Definition(
                t.Symbol(term.name, arguments=(variable,)), t.call(_ACTIVATIONS[said], variable)
            )
    for term in terms if said in _FACTS else ():
        if (fact := _FACTS[said](term)) is not None:
            yield q.for_all(term, fact) if isinstance(term, t.Symbol) else fact


def _of_entries(said: Property, vector: t.Symbol) -> Iterator[Premise]:
    if said == "ones" and q.is_plain(vector):
        yield t.Definition(vector, arrays.ones(vector.shape))
    if said in ("onehot", "stochastic"):
        index = fresh(t.Symbol("k"), vector.free)
        entry, span = vector[index], t.Range(t.ONE, vector.shape[vector.shape[0] == t.ONE])
        values = t.Finite((t.ZERO, t.ONE)) if said == "onehot" else t.Interval(t.ZERO, t.ONE, True, True)
        yield q.for_all(vector, t.ForAll(t.Member(entry, values), index, span))
        yield q.for_all(vector, t.Relation("=", t.Sum(entry, index, span), t.ONE))
