"""What `assume` and `define` say, and what they declare on the way."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from prml_sym.claims import Premise
from prml_sym.latex.elaborate import algebra, facts, premises
from prml_sym.latex.elaborate.domains import space_shape
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.cleaning import Tokens
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link, lay_out
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.pieces import is_modulus
from prml_sym.latex.syntax.tree import Row, core, split
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key


class Parsed(NamedTuple):
    left: Row
    kind: str
    right: Row
    conditions: tuple[Tokens, ...]


def parsed(link: Link) -> Parsed:
    for side, place in ((link.left, "left"), (link.right, "right")):
        if not side or not parse(side):
            raise Unreadable(f"the {place} side is missing", link.sign.token if link.sign.tokens else None)
    kind = facts.kind_of(link.sign.kind, link.sign.token) if link.sign.tokens else link.sign.kind
    left, right = parse(link.left), parse(link.right)
    is_run = link.sign.skips and [*map(core, left)] == [*map(core, right)]
    return Parsed(left, facts.THROUGHOUT + kind if is_run else kind, right, link.conditions)


def links_of(tokens: Tokens) -> list[Link]:
    chains = lay_out(tokens)
    if not chains or not all(chain.signs for chain in chains):
        raise Unreadable("a relation is expected, with a sign such as = or >", tokens[0] if tokens else None)
    return [link for chain in chains for link in chain.links]


def side_conditions(state: State, link: Parsed, *, tolerant: bool) -> list[t.Fact]:
    found = []
    for condition in link.conditions:
        if is_modulus(condition, 0):
            raise Unreadable("modular arithmetic is not supported", condition[0])
        try:
            found += state.fact(parse(condition))
        except Unreadable:
            if not tolerant:
                raise
            state.gap("a side condition could not be read")
            state.unread_condition = True
    return found


def is_declaration(fact: t.Fact) -> bool:
    """It gives a shape or a subset, and says nothing more."""
    if isinstance(fact, t.ForAll):
        return isinstance(fact.domain, t.Subset) and fact.body == t.Member(fact.variable, fact.domain.whole)
    return isinstance(fact, t.Member) and fact.domain in (t.REALS, t.Space())


def declare_shapes(state: State, link: Parsed) -> None:
    shape = space_shape(state, link.right) if link.kind == "in" else None
    if shape is None:
        return
    for subject in filter(None, split(link.left)):
        state.head = subject[0]
        head = state.term(subject)
        state.head = None
        if isinstance(head, t.Symbol):
            state.heads.pop(head.key, None)
            state.sizes.unify_shapes(head.shape, shape)
            state.lexicon.declare(replace(head, sizes=shape))
            state.lexicon.suggested.discard(head.key)
        elif not isinstance(head, t.Entry) or shape != t.SCALAR:
            raise Unreadable("only a symbol can be given a shape", subject[0].token)


def assumed(state: State, link: Parsed) -> list[Premise]:
    """One premise for each subject of "a, b > 0"."""
    found: list[Premise] = []
    conditions = side_conditions(state, link, tolerant=False)
    for subject in split(link.left):
        state.head = subject[0] if subject and link.kind == "in" else None
        fact = facts.relation(state, subject, link.kind, link.right)
        if isinstance(fact, t.UpTo):
            raise Unreadable("what holds only up to a constant cannot be assumed", link.right[0].token)
        if state.learning:
            premises.note_domain(state, fact)
        if not is_declaration(fact):
            found.append(premises.closed(state, fact, conditions))
    return [
        *found,
        *(
            condition
            for condition in conditions
            if not premises.is_quantifier(condition) or not any(isinstance(fact, t.ForAll) for fact in found)
        ),
    ]


def defined(state: State, link: Parsed) -> t.Definition:
    if link.kind not in ("=", ":=", "equiv"):
        raise Unreadable("a definition has the form HEAD = EXPRESSION", link.left[0].token)
    state.head = link.left[0]
    head = state.term(link.left)
    state.head = None
    body = state.term(link.right)
    if isinstance(head, t.Symbol) and head.key not in state.lexicon.declared:
        body = algebra.shaped(state, body, head.shape)
        if not state.again:
            head = replace(head, sizes=body.shape)
            state.heads.pop(head.key, None)
            state.lexicon.declare(head)
    head, body = algebra.alike(state, (head, body))
    definition = premises.definition(state, head, body, stated=True)
    if definition is None:
        circular = isinstance(head, t.Symbol) and head.key in body.free
        cause = (
            "it is defined in terms of itself"
            if circular
            else "its indices and arguments must be distinct letters"
        )
        raise Unreadable(f"the left side cannot be defined: {cause}", link.left[0].token)
    facts.note_equation(state, definition.head, definition.body)
    state.lexicon.defined.add(definition.head.key)
    state.lexicon.suggested.discard(definition.head.key)
    return definition


def declare_mentioned(state: State, keys: frozenset[Key]) -> None:
    """A letter that a directive has used has the shape that it had there, unless that is still open."""
    for key in sorted(keys):
        head = state.lexicon.heads.get(key)
        if head is None or key in state.lexicon.declared or state.lexicon.is_index(key.name):
            continue
        head = state.sizes.resolved(head)
        if not any(part.name[0] == "?" for size in head.shape for part in size.free):
            state.lexicon.declare(head)
