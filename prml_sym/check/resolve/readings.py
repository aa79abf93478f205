"""The plausible readings of a link, with the scope's notation kept once a step has settled it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from prml_sym.check.resolve.constants import Varied, variants, with_constant
from prml_sym.latex.notation.ambiguity import Choices, Reading
from prml_sym.latex.notation.caveats import Guess
from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link, Tokens, lay_out
from prml_sym.latex.tex.tokens import retyped
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.abbreviations import HALF
from prml_sym.terms.node import Node
from prml_sym.terms.shapes import misfits
from prml_sym.terms.substitution import substitute

NodeT = TypeVar("NodeT", bound=Node)
_UNNAMED = Varied()


class Readings:
    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self.choices: dict[str, str] = {}
        self.sizes: dict[t.Symbol, t.Term] = {}
        """What each size that the reader had to invent is known to be."""
        self._last: tuple[Link, Choices, Reading | None] | None = None
        self._typed: dict[str, list[Link]] = {}

    def keep(self, reading: Reading) -> None:
        self.choices = {**self.choices, **reading.choices}

    def of(self, link: Link, varied: Varied = _UNNAMED) -> list[Reading]:
        """Best first. Raises Unreadable."""
        found = self.notation.readings(link, self.choices)
        if self.choices and not any(map(fits, found)):
            guess = Guess("its notation differs from that of the steps before it")
            others = filter(fits, self.notation.readings(link))
            found = tuple(replace(other, guesses=(*other.guesses, guess)) for other in others) or found
        distinct: dict[object, Reading] = {}
        for reading in (variant for each in found for variant in variants(self._sized(each), varied)):
            distinct.setdefault((reading.statement, reading.premises, reading.conditions), reading)
        return list(distinct.values())

    def first(self, link: Link) -> Reading | None:
        with suppress(Unreadable):
            return self.of(link)[0]
        return None

    def alike(self, link: Link, model: Reading) -> Reading | None:
        """One reading, with every ambiguity settled as in `model`."""
        choices = {**self.choices, **model.choices}
        if self._last is None or self._last[:2] != (link, choices):  # One edit is tried on several routes.
            self._last = (link, choices, None)
            with suppress(Unreadable):
                self._last = (link, choices, self._sized(self.notation.best_reading(link, choices)))
        best = self._last[2]
        if best and isinstance(best.statement, t.UpTo) and isinstance(model.statement, t.UpTo):
            return replace(next(variants(best, Varied(model.statement.variables))), guesses=model.guesses)
        return best

    def definition(self, link: Link, claim: Reading, number: int) -> Reading | None:
        """The link as a definition of its left side, if it has that form. `number` tells constants apart."""
        fact = claim.statement
        if isinstance(fact, t.UpTo) and fact.left.scalar:
            fact = with_constant(fact, number)
        elif fact is None or not q.is_equation(fact):
            return None
        elif found := self.notation.definitions(link, self.choices):
            return self._sized(found[0])
        solved = isinstance(fact, t.Relation) and q.as_definition(
            *_by_letters(*q.isolated(fact.left, fact.right))
        )
        return replace(claim, statement=solved) if solved else None

    def closed(self, link: Link) -> Reading | None:
        """The link for all its free indices, and for all arguments of a function that it describes."""
        with suppress(Unreadable):
            return next(map(self._sized, self.notation.assumptions(link, self.choices)), None)
        return None

    def term(self, side: Tokens) -> t.Term | None:
        with suppress(Unreadable):
            found = self._sized(self.notation.terms(side, self.choices)[0]).statement
            return found if isinstance(found, t.Term) else None
        return None

    def typed(self, source: str, at: Tokens) -> Reading | None:
        """A relation that words stand for."""
        if source not in self._typed:  # With the same tokens each time, its readings are remembered.
            self._typed[source] = [link for chain in lay_out(retyped(source, at[0])) for link in chain.links]
        links = self._typed[source]
        claim = self.first(links[0]) if len(links) == 1 else None
        return claim and self.definition(links[0], claim, 0)

    def _sized(self, reading: Reading) -> Reading:
        if not self.sizes or reading.statement is None:
            return reading

        def sized(trees: tuple[NodeT, ...]) -> tuple[NodeT, ...]:
            return tuple(substitute(tree, self.sizes) for tree in trees)

        return replace(
            reading,
            statement=substitute(reading.statement, self.sizes),
            conditions=sized(reading.conditions),
            premises=sized(reading.premises),
            defaults=sized(reading.defaults),
            ranges=sized(reading.ranges),
        )


def fits(reading: Reading) -> bool:
    """Sizes that only differ as written may be equal in the context, but a vector is never a scalar."""
    return reading.statement is not None and not any(t.ONE in m.sizes for m in misfits(reading.statement))


def _by_letters(head: t.Term, body: t.Term) -> tuple[t.Term, t.Term]:
    """A function of s^2 or of 1/b, as one of a plain letter."""
    for argument in head.arguments if isinstance(head, t.Symbol) else ():
        letter = q.core(argument)
        if isinstance(argument, t.Power) and isinstance(letter, t.Symbol) and q.is_plain(letter):
            assert isinstance(head, t.Symbol)
            inverse = argument.exponent != t.as_term(2)
            body = substitute(body, {letter: t.Power(letter, argument.exponent if inverse else HALF)})
            head = replace(head, arguments=tuple(letter if a == argument else a for a in head.arguments))
    return head, body
