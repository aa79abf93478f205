"""What a derivative leaves unsaid.

In dy/dx with y undefined, y is some function of x. Read as a constant it would make both sides of a step 0,
and any slip true. So it becomes an arbitrary function, of which a constant is a special case.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node
from prml_sym.terms.substitution import circular, definitions_used


class HiddenDependence(ValueError):
    """A symbol depends on a variable in a way that no arbitrary function can stand for."""

    def __init__(self, symbol: t.Symbol) -> None:
        self.symbol = symbol


def dependences(
    fact: Node, assumed: Sequence[Node], definitions: Sequence[t.Definition], dependent: Collection[str]
) -> list[t.Definition]:
    """Definitions that make each silently dependent symbol a function of what it is differentiated by.

    `dependent` names the symbols of which the text says that they depend on something.
    """
    trees = [fact, *assumed, *definitions_used([fact, *assumed], definitions)]
    in_premises = {node for tree in assumed for node in tree.walk() if isinstance(node, t.Derivative)}
    derivatives = [n for tree in trees if q.contains(tree, t.Derivative) for n in tree.walk()]
    symbols = q.symbols_in(*trees) if derivatives else {}
    bound = {node.variable.key for node in derivatives if isinstance(node, t.Sum | t.Product)}
    variables: dict[Key, dict[t.Term, None]] = {}
    found = [node for node in derivatives if isinstance(node, t.Derivative)]
    said = [
        (each, frozenset(key for key in q.unknowns(each.body, definitions) if key.name in dependent))
        for each in found
    ]
    varying = [
        (each, frozenset(k for k in keys if not k.arguments) - {each.symbol.key}) for each, keys in said
    ]
    for derivative, keys in (*_silent(found, in_premises, definitions), *_kept(fact, definitions), *varying):
        for key in sorted(keys & symbols.keys()):
            if derivative.variable.free & bound:
                raise HiddenDependence(symbols[key])
            variables.setdefault(key, {})[derivative.variable] = None
    functions = [_function(symbols[key], tuple(arguments)) for key, arguments in variables.items()]
    for each in circular((*definitions, *functions)) if functions else ():
        if each in functions:  # As for dx/dy after y = f(x), which is the slope of an inverse.
            raise HiddenDependence(symbols[each.head.key])
    return functions


def _silent(
    derivatives: list[t.Derivative], in_premises: set[t.Derivative], definitions: Sequence[t.Definition]
) -> list[tuple[t.Derivative, frozenset[Key]]]:
    """A term such as the derivative of t^T t, beside others that do hold the variable, is meant to vanish.

    That is never guessed of a premise, which it would make stronger than what was stated.
    """
    found = []
    for derivative in derivatives:
        others = [d for d in definitions if d.head.key != derivative.symbol.key]
        found.append((derivative, q.unknowns(derivative.body, others)))
    explicit = {derivative.variable for derivative, keys in found if derivative.symbol.key in keys}
    return [
        (derivative, keys)
        for derivative, keys in found
        if derivative.symbol.key not in keys
        and (
            derivative in in_premises
            or derivative.variable not in explicit
            or isinstance(q.core(derivative.body), t.Symbol)
        )
    ]


def _kept(fact: Node, definitions: Sequence[t.Definition]) -> Iterator[tuple[t.Derivative, frozenset[Key]]]:
    """A derivative that the right side still has is not yet said to vanish.

    A symbol that also stands outside the derivatives may be a constant that was taken out.
    """
    if not isinstance(fact, t.Relation) or not q.contains(fact.right, t.Derivative):
        return
    outside = q.reached(_outside_derivatives(fact), definitions)
    for derivative in (part for part in fact.right.walk() if isinstance(part, t.Derivative)):
        if derivative.symbol.key not in q.reached([derivative.body], definitions):
            yield derivative, q.unknowns(derivative.body, definitions) - outside


def _outside_derivatives(tree: Node) -> Iterator[Node]:
    if not q.contains(tree, t.Derivative):
        yield tree
    elif not isinstance(tree, t.Derivative):
        for child in tree.children:
            yield from _outside_derivatives(child)


def _function(symbol: t.Symbol, variables: tuple[t.Term, ...]) -> t.Definition:
    head = q.formal(symbol)
    return t.Definition(head, replace(head, name=f"{{{head.name}}}", arguments=(*head.arguments, *variables)))
