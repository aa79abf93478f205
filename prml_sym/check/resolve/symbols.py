"""A symbol is not its spelling: a redefinition or an update makes a new one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from prml_sym.kernel.hypotheses import SymbolId
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Letter, Scripted, core
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key


class Symbols:
    """`f` and `f(x)` are one object, and so are a matrix and its entries, and all members of a family."""

    def __init__(self) -> None:
        self._generations: Counter[tuple[str, int]] = Counter()

    def ids(self, keys: Iterable[Key]) -> frozenset[SymbolId]:
        return frozenset(SymbolId(key.name, key.indices, self._generations[key[:2]]) for key in keys)

    def renew(self, key: Key) -> None:
        self._generations[key[:2]] += 1

    def are_current(self, ids: Iterable[SymbolId]) -> bool:
        return all(self._generations[each[:2]] == each.generation for each in ids)


def are_marked_alike(first: t.Symbol, second: t.Symbol) -> bool:
    """As the w^* and the b^* of one solution are."""
    marks = {_marks(first), _marks(second)}
    return len(marks) == 1 and marks != {("", "")}


def _marks(symbol: t.Symbol) -> tuple[str, str]:
    *_, plain = undecorated(symbol)
    before, found, after = symbol.name.partition(f"{{{plain.name}}}")
    return (
        (before, after)
        if found and not symbol.name.startswith(plain.name)
        else ("", symbol.name.removeprefix(plain.name))
    )


def undecorated(symbol: t.Symbol) -> Iterator[t.Symbol]:
    """The symbol, then the variables that it may be a special value of: `w` for `w^*` or `\\hat w`."""
    names = [symbol.name]
    try:
        row = parse(tokenize(symbol.name))
    except Unreadable:
        row = ()
    if len(row) == 1 and isinstance(letter := core(row[0]), Letter):
        plain = replace(letter, accents=())
        if isinstance(item := row[0], Scripted):
            names += [replace(item, above=()).latex, replace(item, base=plain, above=()).latex]
            names += [replace(item, base=base, above=(), below=()).latex for base in (letter, plain)]
        else:
            names.append(plain.latex)
    return (replace(symbol, name=name) for name in dict.fromkeys(names))
