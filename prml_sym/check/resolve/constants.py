"""What a "+ const" or a proportionality is free of.

It is the variable that the text names, or else the density's own argument. Any other is a guess.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.notation.caveats import Doubt, Guess
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reader import Notation
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q

CONSTANT = r"\mathrm{const}"
"""The name of the symbol that stands for a "+ const", or for the logarithm of a factor left out."""
_MOST_GUESSES, _MOST_PAIRED = 4, 6

Variables = tuple[t.Symbol, ...]


class Varied(NamedTuple):
    named: Variables = ()
    """By the step's own words. No other is tried."""
    usual: Variables = ()
    """The argument of the density that opens the chain, or the variables of the text or the script before."""


def variants(reading: Reading, varied: Varied) -> Iterator[Reading]:
    fact = reading.statement
    if not isinstance(fact, t.UpTo):
        yield reading
        return
    reading = replace(reading, doubts=tuple(doubt for doubt in reading.doubts if doubt.kind != "constant"))
    if varied.named:
        members = {symbol for symbol in fact.walk() if isinstance(symbol, t.Symbol) and symbol.indices}
        families = {variable.key for variable in varied.named}
        several = any(member.key in families and member not in varied.named for member in members)
        yield _free_of(reading, varied.named, doubt="all members of the family are varied" * several)
        return
    likely = _likely(fact)
    if usual := varied.usual:
        # A term that was kept although it is free of the variable says that more is claimed.
        wider = [tuple(dict.fromkeys((*usual, *more))) for more in likely if not _reach_all(usual, fact)]
        yield from (_free_of(reading, variables) for variables in wider or [usual])
        likely += [usual] * bool(wider)
    yield from (_free_of(reading, variables, guessed=True) for variables in likely)
    every = tuple(_variables(fact.left, fact.right))
    yield _free_of(reading, every, doubt="what the constant may depend on is not stated")


def _free_of(reading: Reading, variables: Variables, doubt: str = "", guessed: bool = False) -> Reading:
    assert isinstance(reading.statement, t.UpTo)
    text = "the constant is free of " + ", ".join(map(to_latex, variables))
    return replace(
        reading,
        statement=replace(reading.statement, variables=variables),
        description="; ".join(filter(None, (reading.description, text))),
        doubts=(*reading.doubts, *[Doubt("constant", doubt)] * bool(doubt)),
        guesses=(*reading.guesses, *[Guess(text)] * guessed),
    )


def own_argument(left: t.Term, notation: Notation) -> Variables:
    """Of a density or a function, or of its logarithm."""
    subject = q.core(left)
    if isinstance(subject, t.Density):
        return tuple(_variables(subject.value))
    if not isinstance(subject, t.Symbol):
        return ()
    density = notation.probability(subject)
    return tuple(_variables(*subject.arguments[: len(density.variables) if density else None]))


def _variables(*terms: t.Term) -> list[t.Symbol]:
    counters = frozenset().union(*map(q.counters, terms))
    return [s for key, s in q.symbols_in(*terms).items() if not s.arguments and key not in counters]


def _reach_all(variables: Variables, fact: t.UpTo) -> bool:
    keys = {variable.key for variable in variables}
    return all(part.free & keys for part in _parts(fact.right, fact.freedom) if part.free - q.counters(part))


def _likely(fact: t.UpTo) -> list[Variables]:
    """Each reaches every term that the author kept, so that no slip can hide in the constant."""
    variables = _variables(*fact.variables, fact.right)
    variables.sort(key=lambda symbol: symbol not in fact.variables[:1] and symbol.scalar)
    found: list[Variables] = []
    for chosen in (*combinations(variables, 1), *combinations(variables[:_MOST_PAIRED], 2)):
        if _reach_all(chosen, fact) and not any(set(other) < set(chosen) for other in found):
            found.append(chosen)
    return found[:_MOST_GUESSES] or [tuple(variables)]


def _parts(term: t.Term, freedom: str) -> list[t.Term]:
    if freedom == "constant":
        return list(term.terms) if isinstance(term, t.Add) else [term]
    if isinstance(term, t.Mul) and (term.left.scalar or term.right.scalar):
        return [*_parts(term.left, freedom), *_parts(term.right, freedom)]
    return [term]


def with_constant(fact: t.UpTo, number: int) -> t.Relation:
    """The equation with a symbol of its own for the constant, which may depend on all but the variables."""
    varied = {variable.key for variable in fact.variables}
    others = (s for s in _variables(fact.left, fact.right) if s.key not in varied and not s.indices)
    constant = t.Symbol(f"{CONSTANT}_{{{number}}}", arguments=tuple(others))
    right = fact.right + constant if fact.freedom == "constant" else t.Call("exp", (constant,)) * fact.right
    return t.Relation("=", fact.left, right)
