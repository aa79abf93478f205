"""Where the observations are said to be independent, their likelihood is a product."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.outline import Outline, Site
from prml_sym.check.prose.model import Description
from prml_sym.check.resolve.readings import Readings
from prml_sym.check.resolve.words import Described
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import distinct_parts

_DATA_SET = "D"


def products(outline: Outline, readings: Readings, facts: dict[Site, t.Fact]) -> Iterator[Described]:
    """For the first equation after the words that gives the likelihood as a sum or a product."""
    said = next((each for each in outline.prose.conventions if each.topic == "independent_data"), None)
    if said is None:
        return
    solved = {site: each for site, fact in facts.items() if (each := q.solved_for(fact))}
    densities = {site: each for site, each in solved.items() if readings.notation.probability(each.head)}
    seen = set()
    for site, whole in densities.items():
        is_in_force = said.first <= site.number and (said.until is None or site.number <= said.until)
        if is_in_force and whole.head.key not in seen:
            before = (q.sides(fact) for other, fact in facts.items() if other.number < site.number)
            earlier = [ends[0] for ends in before if ends and isinstance(ends[0], t.Symbol)]
            found = _products(whole, [*q.symbols_in(whole.body).values(), *earlier], readings)
            if (product := next(found, None)) is not None:
                description = Description((site.number,), "gloss", "stated", said.until, said.text)
                yield Described(description, site.number, (whole.head,), (t.Definition(whole.head, product),))
        seen.add(whole.head.key)


def _products(whole: t.Definition, members: list[t.Symbol], readings: Readings) -> Iterator[t.Term]:
    ranges = {part.domain for part in distinct_parts(whole.body) if isinstance(part, t.Sum | t.Product)}
    own = readings.notation.probability(whole.head)
    for member in members:
        density, indices = readings.notation.probability(member), q.free_indices(member)
        if not (own and density) or (own.letter, len(own.given)) != (density.letter, len(density.given)):
            continue
        if len(indices) == len(ranges) == len(own.variables) == len(density.variables) == 1:
            pairs = list(zip(whole.head.arguments, member.arguments, strict=False))
            is_alike = all(first == second or _gathers(first, second) for first, second in pairs)
            if is_alike and _gathers(*pairs[0]) and isinstance(span := next(iter(ranges)), t.Range):
                yield t.Product(member, t.Symbol(next(iter(indices)).name), span)


def _gathers(whole: t.Term, member: t.Term) -> bool:
    """As X, or the data set, does the x_i."""
    family = member.matrix if isinstance(member, t.Entry) else member
    if not (isinstance(whole, t.Symbol) and isinstance(family, t.Symbol) and q.free_indices(member)):
        return False
    letter = names.letter_of(whole.name)
    return q.is_plain(whole) and (
        letter == _DATA_SET or letter.lower() == names.letter_of(family.name).lower()
    )
