"""The equation behind "setting the derivative to zero", where the write-up does not show the derivative."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prml_sym.referee import forms
from prml_sym.referee.ledger import Entry, Ledger
from prml_sym.referee.sites import Site
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

_LATEST_DEFINITIONS = 5


def unwritten_slope(site: Site, fact: t.Fact, ledger: Ledger) -> Entry | None:
    """The latest objective's derivative set to zero, by the variable that the step or its words point to."""
    solved = forms.solved_for(fact)
    sides = forms.sides(fact)
    if sides is None or not forms.is_equation(fact) or forms.contains(fact, t.Derivative):
        return None
    is_chain = site.following and not forms.is_zero(sides[0])
    if not solved and (is_chain or forms.has_same_unknowns(fact)):
        return None  # It rewrites its left side, which must hold away from the optimum too.
    for entry, head, objective in _objectives(ledger):
        pointed = [solved.head] if solved else ledger.varied.get(site.display) or head.arguments
        if flat := vanishing_slope(entry, objective, pointed, fact, ledger):
            return flat
    return None


def vanishing_slope(
    entry: Entry, objective: t.Term, pointed: Sequence[t.Term], fact: t.Fact, ledger: Ledger
) -> Entry | None:
    """By the first symbol of `pointed` that both have. The step's w^* stands for the objective's w."""
    reach = ledger.reach([objective])
    plain = {symbol: found for symbol in forms.symbols_in(fact).values() if (found := _plain(symbol, reach))}
    present = ledger.reach([fact]) | {symbol.key for symbol in plain.values()}
    variables = (_plain(symbol, reach) for symbol in pointed if isinstance(symbol, t.Symbol))
    variable = next(
        (v for v in variables if v and v.key in present and v.key not in ledger.definitions), None
    )
    if variable is None:
        return None
    solved = forms.solved_for(fact)
    special = tuple(
        t.Definition(head := forms.formal(symbol), replace(head, name=decorated.name))
        for decorated, symbol in plain.items()
        if symbol.key not in fact.free and not (solved and solved.head == decorated)
    )
    slope = t.Derivative(objective, variable)
    flat = forms.vanishing(t.At(slope, special) if special else slope)
    return replace(entry, statement=flat, value=None, rewrites=False)


def _plain(symbol: t.Symbol, among: frozenset[Key]) -> t.Symbol | None:
    return next((plain for plain in forms.undecorated(symbol) if plain.key in among), None)


def _objectives(ledger: Ledger) -> Iterator[tuple[Entry, t.Symbol, t.Term]]:
    """The latest scalar definitions that are no part of another, the last first."""
    latest = ledger.functions[-_LATEST_DEFINITIONS:]
    parts = ledger.reach(entry.statement for entry in latest)
    for entry in reversed(latest):
        assert isinstance(entry.statement, t.Definition)
        head, body = entry.statement.head, entry.statement.body
        if head.scalar and not head.indices and head.key not in parts:
            if isinstance(body, t.Call) and body.function == "exp":  # It was given as ln p = ...
                body = body.operands[0]
            yield entry, head, body
