"""The plausible readings of a link, with the scope's notation kept once a step has settled it.

To the reader's own it adds what a "+ const" is free of.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from prml_sym.latex.notation.ambiguity import Choices, Reading
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link, Tokens
from prml_sym.referee import forms
from prml_sym.terms import nodes as t
from prml_sym.terms.substitution import substitute

_MOST_VARIABLE_SETS = 4


class Reader:
    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self.choices: dict[str, str] = {}
        self.sizes: dict[t.Symbol, t.Term] = {}
        """What each size that the reader had to invent is known to be."""
        self._last: tuple[Link, Choices, Reading | None] | None = None

    def keep(self, reading: Reading) -> None:
        self.choices = {**self.choices, **reading.choices}

    def claims(self, link: Link) -> list[Reading]:
        """Best first. Raises Unreadable."""
        found = self.notation.readings(link, self.choices)
        return [variant for reading in found for variant in _variants(self._sized(reading))]

    def _sized(self, reading: Reading) -> Reading:
        if not self.sizes or reading.statement is None:
            return reading

        def sized(trees: tuple[forms.NodeT, ...]) -> tuple[forms.NodeT, ...]:
            return tuple(substitute(tree, self.sizes) for tree in trees)

        return replace(
            reading,
            statement=substitute(reading.statement, self.sizes),
            conditions=sized(reading.conditions),
            premises=sized(reading.premises),
            defaults=sized(reading.defaults),
            ranges=sized(reading.ranges),
        )

    def claims_if_readable(self, link: Link) -> list[Reading]:
        try:
            return self.claims(link)
        except Unreadable:
            return []

    def alike(self, link: Link, model: Reading) -> Reading | None:
        """One reading, with every ambiguity settled as in `model`."""
        choices = {**self.choices, **model.choices}
        if self._last is None or self._last[:2] != (link, choices):  # One edit is tried on several grounds.
            self._last = (link, choices, self._best(link, choices))
        if (best := self._last[2]) is None:
            return None
        if isinstance(best.statement, t.UpTo) and isinstance(model.statement, t.UpTo):
            wanted = model.statement.variables
            return next((r for r in _variants(best) if getattr(r.statement, "variables", ()) == wanted), None)
        return next(_variants(best))

    def _best(self, link: Link, choices: Choices) -> Reading | None:
        try:
            return self._sized(self.notation.best_reading(link, choices))
        except Unreadable:
            return None

    def definition(self, link: Link, claim: Reading) -> Reading | None:
        """The link as a definition of its left side, if it has that form."""
        assert claim.statement is not None
        if not forms.is_equation(claim.statement) and not isinstance(claim.statement, t.UpTo):
            return None
        try:
            found = (
                () if isinstance(claim.statement, t.UpTo) else self.notation.definitions(link, self.choices)
            )
        except Unreadable:
            found = ()
        if found:
            return self._sized(found[0])
        solved = forms.solved_for(claim.statement)
        return replace(claim, statement=solved) if solved else None

    def assumption(self, link: Link) -> Reading | None:
        try:
            return next(map(self._sized, self.notation.assumptions(link, self.choices)), None)
        except Unreadable:
            return None

    def term(self, side: Tokens) -> t.Term | None:
        try:
            found = self._sized(self.notation.terms(side, self.choices)[0]).statement
        except Unreadable:
            return None
        return found if isinstance(found, t.Term) else None


def _variants(reading: Reading) -> Iterator[Reading]:
    fact = reading.statement
    if isinstance(fact, t.UpTo):
        for variables in _variable_sets(fact):
            free_of = "the constant is free of " + ", ".join(map(to_latex, variables))
            yield _described(reading, replace(fact, variables=variables), free_of)
    else:
        yield reading


def _described(reading: Reading, fact: t.Fact, words: str) -> Reading:
    return replace(reading, statement=fact, description="; ".join(filter(None, (reading.description, words))))


def _variable_sets(fact: t.UpTo) -> list[tuple[t.Symbol, ...]]:
    """Each reaches every term that the author kept, so that no slip can hide in the constant."""
    kept = [part for part in _parts(fact.right, fact.freedom) if part.free - forms.counters(part)]
    counters = forms.counters(fact)
    symbols = (*fact.variables, *forms.symbols_in(fact.right).values())
    variables = list(
        {s.key: s for s in reversed(symbols) if not s.arguments and s.key not in counters}.values()
    )
    keys_in_order = [symbol.key for symbol in symbols]
    variables.sort(key=lambda s: (s not in fact.variables[:1] and s.scalar, keys_in_order.index(s.key)))
    found: list[tuple[t.Symbol, ...]] = []
    for chosen in (*combinations(variables, 1), *combinations(variables[:6], 2)):
        keys = {variable.key for variable in chosen}
        if all(part.free & keys for part in kept) and not any(set(other) < set(chosen) for other in found):
            found.append(chosen)
    return found[:_MOST_VARIABLE_SETS] or [tuple(variables)]


def _parts(term: t.Term, freedom: str) -> list[t.Term]:
    if freedom == "constant":
        return list(term.terms) if isinstance(term, t.Add) else [term]
    if isinstance(term, t.Mul) and (term.left.scalar or term.right.scalar):
        return [*_parts(term.left, freedom), *_parts(term.right, freedom)]
    return [term]
