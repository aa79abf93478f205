"""To name a distribution is to say that its parameters are in range: the s of N(m, s^2) is positive."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.outline import Site
from prml_sym.check.prose.model import Description
from prml_sym.check.resolve.words import Described
from prml_sym.claims import Claim
from prml_sym.latex.syntax.layout import source_text
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import distinct_parts
from prml_sym.terms.substitution import expand


def in_range(words: list[Described], facts: dict[Site, t.Fact]) -> Iterator[Described]:
    """Only for letters that have no formula, and that words do not set free."""
    taken = {
        name for said in words if said.frees or said.description.property == "signed" for name in said.names
    }
    taken |= {solved.head.name for solved in map(q.solved_for, facts.values()) if solved}
    for site, fact in facts.items():
        is_stated = isinstance(q.unquantified(fact), t.Distributed)
        for density in (part for part in distinct_parts(fact) if isinstance(part, t.Density)):
            for letter, bound in _bounds(density, is_stated):
                if letter.name not in taken and letter.key in fact.free - q.counters(fact):
                    taken.add(letter.name)
                    text = source_text(site.link.right if is_stated else site.formula.tokens)
                    description = Description((site.number,), "gloss", "stated", site.cues.passage_end, text)
                    yield Described(description, site.number, (letter,), (bound,))


def supports(claim: Claim) -> list[t.Fact]:
    """What its densities need of their symbols, where that confines each alone or by a size."""
    context = claim.context
    trees = (
        expand(tree, context.definitions)
        for tree in (claim.fact, *filter(q.is_equation, context.assumptions))
    )
    found = []
    for tree in trees:
        free = tree.free - {part.variable.key for part in distinct_parts(tree) if isinstance(part, t.Binder)}
        for density in (part for part in distinct_parts(tree) if isinstance(part, t.Density)):
            for needed in density.requirements():
                own = [each for each in needed.children if isinstance(each, t.Term) and each.free]
                symbol = own[0] if len(own) == 1 else None
                if not isinstance(symbol, t.Symbol) or symbol.arguments:
                    continue
                if needed.free - q.free_indices(symbol) <= free and all(map(q.is_plain, symbol.indices)):
                    found.append(q.for_all(symbol, needed))
    return [each for each in dict.fromkeys(found) if each not in context.assumptions]


def _bounds(density: t.Density, is_stated: bool) -> Iterator[tuple[t.Symbol, t.Fact]]:
    match density.family, density.parameters:
        case "Normal", (_, t.Power(t.Symbol() as deviation, exponent)) if exponent == t.as_term(2):
            yield from [(deviation, deviation > 0)] * (q.is_plain(deviation) and deviation.scalar)
    for needed in density.requirements() if is_stated else ():
        letters = [each for each in q.sides(needed) or () if each.free]
        if len(letters) == 1 and isinstance(letter := letters[0], t.Symbol) and q.is_plain(letter):
            yield from [(letter, needed)] * (letter != density.value)
