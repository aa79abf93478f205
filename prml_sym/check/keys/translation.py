"""Puts an answer key into a write-up's own notation, where that differs only in type or in arguments."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from prml_sym.claims import AnswerKey, Claim, Context, Lemma, Stage
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node
from prml_sym.terms.substitution import definitions_used

_INVENTED = re.compile(r"D_\{\d+\}")
_BOLD = re.compile(r"\\(?:mathbf|boldsymbol|mathsf|vec)\{(\\?[a-zA-Z]+)\}")


class Translation(NamedTuple):
    key: AnswerKey
    bridges: tuple[t.Definition, ...]
    """The write-up's E(w) for the script's E, and the like."""


def translate(key: AnswerKey, facts: Sequence[Node], typed: Collection[str]) -> Translation:
    """`facts` are the write-up's relations as they are read with the key, and `typed` its tokens."""
    used = q.symbols_in(*facts)
    if renaming := _other_type(key.symbols, used) | _other_sizes(key, facts, typed):
        key = _mapped(key, lambda symbol: replace(symbol, name=renaming.get(symbol.key, symbol.name)))
    return Translation(key, tuple(_bridges(key, used)))


def _other_sizes(key: AnswerKey, facts: Sequence[Node], typed: Collection[str]) -> dict[Key, str]:
    """The write-up's name for each size that it never names as the script does."""
    pairs = _same_sizes(key, facts)
    return {ours.key: own.name for ours, own in reversed(pairs) if ours.name not in typed and _is_typed(own)}


def unstated_ends(key: AnswerKey, facts: Sequence[Node]) -> dict[t.Symbol, t.Term]:
    """A sum with no limits runs as far as the script's sums over the same things."""
    return {own: ours for ours, own in reversed(_same_sizes(key, facts)) if not _is_typed(own)}


def _is_typed(size: t.Symbol) -> bool:
    return not _INVENTED.fullmatch(size.name)


def _same_sizes(key: AnswerKey, facts: Sequence[Node]) -> list[tuple[t.Symbol, t.Symbol]]:
    """Each size of the script with one to which the write-up sums the same things, commonest first."""
    statements = [stage.statement for stage in key.stages]
    scripted = frozenset[Key]().union(*(tree.free for tree in (*key.symbols, *statements)))
    sizes = (((s.key, axis), size) for s in key.symbols for axis, size in enumerate(s.shape))
    ends = dict.fromkeys((*_summed(statements), *sizes))
    votes = Counter(
        (ours, own)
        for place, own in _summed(facts)
        for theirs, ours in ends
        if theirs == place and own.key not in scripted and isinstance(ours, t.Symbol)
    )
    return [pair for pair, _ in votes.most_common()]


def _summed(trees: Sequence[Node]) -> Iterator[tuple[tuple[Key, int], t.Symbol]]:
    """Each symbol with the place of a subscript that is summed over, and the letter at which the sum ends."""
    for total in (node for tree in trees for node in tree.walk() if isinstance(node, t.Sum | t.Product)):
        end = total.domain.upper if isinstance(total.domain, t.Range) else None
        if not isinstance(end, t.Symbol) or not q.is_plain(end):
            continue
        for node in total.body.walk():
            if isinstance(node, t.Entry) and isinstance(node.matrix, t.Symbol):
                for axis, index in enumerate((node.row, node.column)):
                    yield from [((node.matrix.key, axis), end)] if index == total.variable else ()
            elif isinstance(node, t.Symbol) and total.variable in node.indices:
                yield (node.key, -1 - node.indices.index(total.variable)), end


def _unbolded(name: str) -> str:
    return _BOLD.sub(r"\1", name)


def _other_type(symbols: Sequence[t.Symbol], heads: dict[Key, t.Symbol]) -> dict[Key, str]:
    """The write-up's name for each vector or matrix that it sets in another font, or in none."""
    taken = {symbol.key for symbol in symbols}
    unbolded_throughout = not any(names.is_bold(key.name) for key in heads)
    spelt = {
        key._replace(name=_unbolded(key.name)): key.name
        for key, head in heads.items()
        if key not in taken and (unbolded_throughout or not head.scalar)
    }
    return {
        symbol.key: spelt[bare]
        for symbol in symbols
        if not symbol.scalar and symbol.key not in heads
        if (bare := symbol.key._replace(name=_unbolded(symbol.name))) in spelt
    }


def _bridges(key: AnswerKey, heads: dict[Key, t.Symbol]) -> Iterator[t.Definition]:
    """One function, of which the write-up and the script list different arguments."""
    definitions = [s.statement for s in key.stages if isinstance(s.statement, t.Definition)]
    scripted = {symbol.key: symbol for symbol in key.symbols}
    for definition in definitions:
        head = definition.head
        reached = frozenset[Key]().union(*(d.body.free for d in definitions_used([head], definitions)))
        for own in heads.values():
            if own.key in scripted or own.key[:2] != head.key[:2] or not (own.scalar and head.scalar):
                continue
            shared = len(head.arguments) if len(own.arguments) > len(head.arguments) else 0
            rest = (scripted.get(a.key) if isinstance(a, t.Symbol) else None for a in own.arguments[shared:])
            listed = [*head.arguments[:shared], *rest]
            arguments = tuple(
                a for a in listed if isinstance(a, t.Symbol) and q.is_plain(a) and a.key in reached
            )
            if len(set(arguments)) == len(listed) and len(listed) != len(head.arguments):
                yield t.Definition(replace(head, arguments=arguments), head)


def _mapped(key: AnswerKey, change: Callable[[t.Symbol], t.Symbol]) -> AnswerKey:
    @cache
    def tree(node: Any) -> Any:
        changed = node.map(tree) if isinstance(node, Node) else node
        return change(changed) if isinstance(changed, t.Symbol) else changed

    @cache
    def lemma(old: Lemma) -> Lemma:
        obligations = tuple(Claim(tree(each.fact), context(each.context)) for each in old.obligations)
        return replace(old, fact=tree(old.fact), obligations=obligations)

    def context(old: Context) -> Context:
        parts = (tuple(map(tree, old.definitions)), tuple(map(tree, old.assumptions)))
        return Context(*parts, tuple(map(lemma, old.lemmas)))

    def stage(old: Stage) -> Stage:
        return replace(old, statement=tree(old.statement), context=context(old.context), goal=tree(old.goal))

    return replace(key, symbols=tuple(map(tree, key.symbols)), stages=tuple(map(stage, key.stages)))
