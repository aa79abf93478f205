"""Which symbols an expectation is over, when no distribution says so."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from prml_sym.claims import Context
from prml_sym.latex.notation.usage import INDEX_LETTERS
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.substitution import CircularDefinition, expand, free_symbols


def candidates(tree: Node, counters: Collection[str]) -> list[t.Symbol]:
    """The symbols that could be random: no size, no limit, no index, and none of the letters `counters`."""
    found = {symbol.key: symbol for symbol in free_symbols(tree)}
    counts = {
        key for symbol in found.values() for part in (*symbol.shape, *symbol.indices) for key in part.free
    }
    counts.update(key for part in distinct_parts(tree) if isinstance(part, t.Range) for key in part.free)
    entries = (part for part in distinct_parts(tree) if isinstance(part, t.Entry))
    counts.update(
        key for entry in entries for key in entry.row.free | entry.column.free if key.name in INDEX_LETTERS
    )
    return [
        symbol
        for key, symbol in found.items()
        if key not in counts and key.name[0] != "?" and (key.indices or key.name not in counters)
    ]


def variables(found: Sequence[t.Symbol]) -> list[t.Symbol]:
    """Less the functions of other candidates."""
    keys = {symbol.key for symbol in found}
    return [one for one in found if all(keys.isdisjoint(argument.free) for argument in one.arguments)]


def likely_random(found: Sequence[t.Symbol], data: Collection[str]) -> list[t.Symbol]:
    """The candidates that have a profile's letter for data, or else every variable."""
    return [one for one in found if names.letter_of(one.name) in data] or variables(found)


def joint(symbols: Iterable[t.Symbol]) -> t.Random:
    """With formal indices, and in an order that does not depend on the formula."""
    heads = {symbol.key: _formal(symbol) for symbol in symbols}
    return t.Random(tuple(heads[key] for key in sorted(heads)))


def _formal(symbol: t.Symbol) -> t.Symbol:
    indices = tuple(t.Symbol("n" + "'" * count) for count in range(len(symbol.indices)))
    arguments = tuple(t.Symbol("u" + "'" * count, part.shape) for count, part in enumerate(symbol.arguments))
    return replace(symbol, indices=indices, arguments=arguments)


def fitted_to(random: t.Random, context: Context, data: frozenset[str] = frozenset()) -> tuple[t.Random, ...]:
    """`random` less what `context` makes random already, and with each defined symbol traced to its data."""
    taken = set()
    for part in (part for fact in context.assumptions for part in fact.walk()):
        if isinstance(part, t.Random):
            taken |= {symbol.key for symbol in part.symbols}
        elif isinstance(part, t.Distributed) and isinstance(part.density.value, t.Symbol):
            taken.add(part.density.value.key)
    defined = {definition.head.key for definition in context.definitions}
    kept = [symbol for symbol in random.symbols if symbol.key not in defined | taken]
    for symbol in (symbol for symbol in random.symbols if symbol.key in defined):
        try:
            meaning = expand(symbol, context.definitions)
        except CircularDefinition:
            continue
        if not meaning.free & (taken | {other.key for other in kept}):
            kept += likely_random(candidates(meaning, INDEX_LETTERS), data)
    return (joint(kept),) if kept else ()
