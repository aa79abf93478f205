"""The meanings that a profile gives to symbols, as premises."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from prml_sym.claims import Premise
from prml_sym.latex.notation.customs import Customs
from prml_sym.latex.notation.lexicon import Lexicon
from prml_sym.latex.notation.sizes import Sizes, is_unknown, unknown
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.nodes import ONE, Term

_A = t.Symbol("a")
_FUNCTIONS: dict[str, Term] = {
    "logistic": 1 / (1 + t.Call("exp", (-_A,))),
    "digamma": t.Call("digamma", (_A,)),
}
_INVERSES: dict[str, Term] = {"logistic": t.Call("log", (_A / (1 - _A),))}
_N = t.Symbol("n")
_BARRED = re.compile(r"\\overline\{(.+)\}")


def defaults(lexicon: Lexicon, tree: Node) -> tuple[Premise, ...]:
    """For the symbols of `tree` and those that it may reach through definitions."""
    keys = [key for key in sorted(lexicon.evidence.reach(tree.free)) if not lexicon.is_stated(key)]
    parts = () if all(key in lexicon.heads for key in keys) else distinct_parts(tree)
    own = {part.key: part for part in parts if isinstance(part, t.Symbol)}
    heads = filter(None, (lexicon.heads.get(key) or own.get(key) for key in keys))
    return tuple(premise for head in heads for premise in _standing(lexicon, head))


def _standing(lexicon: Lexicon, head: t.Symbol) -> Iterator[Premise]:
    if (meaning := _function(lexicon.customs, head)) is not None:
        yield t.Definition(replace(head, arguments=(_A,)), meaning)
    elif (row := _features(lexicon, head)) and row.shape == (head.shape[1], ONE):
        yield t.Definition(head, t.Stack(t.Transpose(row), _N, head.shape[0]))
    elif (mean := _sample_mean(lexicon, head)) is not None:
        yield t.Definition(head, mean)
    elif not head.arguments and len(head.indices) < 2:
        fact = _sign(lexicon.customs, t.Symbol(head.name, head.shape, (_N,) * len(head.indices), ()))
        if fact is not None:
            yield t.ForAll(fact, _N, t.INTEGERS) if head.indices else fact


def _function(customs: Customs, head: t.Symbol) -> Term | None:
    if head.key != Key(head.name, 0, 1) or not head.scalar or not head.arguments[0].scalar:
        return None
    name = head.name.removesuffix("^{-1}")
    return (_FUNCTIONS if name == head.name else _INVERSES).get(customs.meanings.get(name, ""))


def _sign(customs: Customs, symbol: t.Symbol) -> t.Fact | None:
    """A deviation is positive under any subscript, and another letter only when it is bare."""
    letter = names.letter_of(symbol.name)
    if symbol.scalar:
        is_meant = letter in customs.deviations or symbol.key == Key(letter)
        return symbol > 0 if letter in customs.positive and is_meant else None
    scripts = symbol.name.removeprefix(names.stem_of(symbol.name))
    is_block = any(scripts.endswith(rf"\mathrm{{{block}}}}}") for block in customs.off_diagonal)
    is_definite = not customs.definite.isdisjoint((letter, letter + scripts)) and not is_block
    return t.Definite(symbol) if is_definite and symbol.shape[0] == symbol.shape[1] else None


def _sample_mean(lexicon: Lexicon, head: t.Symbol) -> Term | None:
    """For x with a bar over it, where the scope's sums over x_n have an end."""
    barred = _BARRED.fullmatch(head.name) if lexicon.customs.bar_is_sample_mean else None
    if not barred or head.key != Key(head.name) or lexicon.said.describes(head.name):
        return None
    family = lexicon.heads.get(Key(barred[1], 1))
    if family is None or family.shape != head.shape:
        return None
    count = Sizes(lexicon.bindings).find(unknown(f"extent {family.name} 1 0"))
    if not isinstance(count, t.Symbol) or is_unknown(count) or count in lexicon.invented:
        return None
    return t.Sum(replace(family, indices=(_N,)), _N, t.Range(ONE, count)) / count


def _features(lexicon: Lexicon, design: t.Symbol) -> t.Symbol | None:
    """The scope's way of writing the n-th row, if `design` is a design matrix."""
    letter = names.letter_of(design.name)
    features = lexicon.customs.design.get(letter)
    if not features or design.key not in (Key(letter), Key(names.emboldened(letter))):
        return None
    for name in (names.emboldened(features), features):
        function, member = lexicon.heads.get(Key(name, 0, 1)), lexicon.heads.get(Key(name, 1))
        if function and not function.scalar:
            inputs = [
                head
                for key, head in lexicon.heads.items()
                if key[1:] == (1, 0) and names.letter_of(key.name) in lexicon.customs.inputs
            ]
            for head in inputs:
                if head.scalar == function.arguments[0].scalar:
                    return replace(function, arguments=(replace(head, indices=(_N,)),))
        if member and not member.scalar:
            return replace(member, indices=(_N,))
    return None


def size_design_matrix(lexicon: Lexicon) -> None:
    """It has a row for each sample and a column for each feature."""
    sizes = Sizes(lexicon.bindings)
    for design in lexicon.heads.values():
        if not design.scalar and (row := _features(lexicon, design)):
            sample = row.arguments[0] if row.arguments else row
            sizes.unify(design.shape[1], row.shape[0])
            if isinstance(sample, t.Symbol):
                sizes.unify(design.shape[0], unknown(f"extent {sample.name} 1 0"))
    sizes.commit()
