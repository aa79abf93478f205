"""The sum and product rules of abstract densities, as definitions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from prml_sym.claims import Premise
from prml_sym.latex.notation.lexicon import Lexicon
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import ONE, Term


def probability_rules(lexicon: Lexicon, trees: Sequence[Node]) -> tuple[Premise, ...]:
    """Each abstract density as a ratio of marginals of positive functions.

    A variable that is summed or integrated over is marginalised in that way. Each set of the other
    variables has an arbitrary function of its own, so that nothing but the sum and product rules can follow.
    """
    known = lexicon.evidence.probabilities
    symbols = [part for tree in trees for part in tree.walk() if isinstance(part, t.Symbol)]
    calls = [
        part
        for part in symbols
        if part.name in known and len(part.arguments) == sum(map(len, known[part.name][1:]))
    ]
    binders = [part for tree in trees for part in tree.walk() if isinstance(part, t.Sum | t.Integral)]
    formal: dict[str, t.Symbol] = {}
    summed: dict[str, dict[str, t.Sum | t.Integral]] = {}
    for call in calls:
        letter, variables, given = known[call.name]
        for name, value in zip((*variables, *given), call.arguments, strict=True):
            formal.setdefault(name, t.Symbol(f"v_{{{len(formal) + 1}}}", value.shape))
            for binder in binders:
                if binder.variable == value and call in binder.body.walk():
                    summed.setdefault(letter, {}).setdefault(name, binder)
    rules: dict[Key, Premise] = {}
    for call in calls:
        letter, variables, given = known[call.name]
        listed = (*variables, *given)
        if (
            call.indices
            or len(set(listed)) < len(listed)
            or any(
                formal[name].shape != value.shape for name, value in zip(listed, call.arguments, strict=True)
            )
        ):
            continue
        top, bottom = (_marginal(letter, kept, formal, summed.get(letter, {})) for kept in (listed, given))
        rules[call.key] = t.Definition(
            replace(call, arguments=tuple(formal[name] for name in listed)), t.Div(top, bottom)
        )
    return tuple(rules.values())


def _marginal(
    letter: str, kept: Sequence[str], formal: dict[str, t.Symbol], summed: dict[str, t.Sum | t.Integral]
) -> Term:
    listed = sorted({*kept, *summed})
    if not listed:
        return ONE
    weight = t.Symbol(
        rf"\mathrm{{joint}}_{{{letter}: {', '.join(listed)}}}",
        t.SCALAR,
        (),
        tuple(formal[name] for name in listed),
    )
    decay = [
        t.Neg(t.Norm(formal[name]) ** 2 if not formal[name].scalar else formal[name] ** 2)
        for name, binder in summed.items()
        if isinstance(binder, t.Integral)
    ]
    term: Term = t.Call("exp", (t.Add((weight, *decay)) if decay else weight,))
    for name, binder in summed.items():
        if name not in kept:
            term = type(binder)(term, formal[name], binder.domain)
    return term
