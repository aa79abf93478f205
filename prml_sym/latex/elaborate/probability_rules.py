"""The sum and product rules of abstract densities, as definitions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from prml_sym.claims import Premise
from prml_sym.latex.notation.lexicon import Lexicon, Probability
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import ONE, Term


def probability_rules(
    lexicon: Lexicon, trees: Sequence[Node], *, independent: bool = False
) -> tuple[Premise, ...]:
    """Each abstract density as a ratio of marginals of positive functions.

    A variable that is summed or integrated over is marginalised in that way. Each set of the other
    variables has an arbitrary function of its own, so that nothing but the sum and product rules can follow.
    With `independent`, a density ignores what it is given, unless that is varied or takes several values.
    """
    densities = _with_priors(lexicon.evidence.probabilities, is_one_model=bool(lexicon.laws.model))
    known = {name: _as_transition(one) for name, one in densities.items()}
    symbols = [part for tree in trees for part in tree.walk() if isinstance(part, t.Symbol)]
    calls = [
        part
        for part in symbols
        if part.name in known and len(part.arguments) == sum(map(len, known[part.name][1:]))
    ]
    binders = [part for tree in trees for part in tree.walk() if isinstance(part, t.Sum | t.Integral)]
    varied = {part.symbol.name for tree in trees for part in tree.walk() if isinstance(part, t.Derivative)}
    formal: dict[str, t.Symbol] = {}
    values: dict[str, set[Term]] = {}
    summed: dict[str, dict[str, t.Sum | t.Integral]] = {}
    for call in calls:
        letter, variables, given = known[call.name]
        for name, value in zip((*variables, *given), call.arguments, strict=True):
            formal.setdefault(name, t.Symbol(f"v_{{{len(formal) + 1}}}", value.shape))
            values.setdefault(name, set()).add(value)
            for binder in binders:
                if binder.variable == value and call in binder.body.walk():
                    summed.setdefault(letter, {}).setdefault(name, binder)
    for call in calls:  # Every density of a variable adds up to 1, whichever of them the text adds up.
        letter, variables, _ = known[call.name]
        for name in variables:
            if (other := next((own[name] for own in summed.values() if name in own), None)) is not None:
                summed.setdefault(letter, {}).setdefault(name, other)
    rules: dict[Key, Premise] = {}
    for call in calls:
        letter, variables, given = known[call.name]
        listed = (*variables, *given)
        if len(set(listed)) < len(listed) or any(
            formal[name].shape != value.shape for name, value in zip(listed, call.arguments, strict=True)
        ):
            continue
        # The theta of p_theta is an argument only for the sake of derivatives.
        idle = {name for name in given if letter[1:].endswith(name) and name not in varied}
        indices = tuple(t.Symbol(f"i_{{{place}}}") for place in range(len(call.indices)))
        if independent:
            idle |= {name for name in given if name not in varied and len(values[name]) == 1}
        kept = [name for name in given if name not in idle]
        ratios = []
        for own in [(name,) for name in variables] if independent else [variables]:
            totals = {
                n: b for n, b in summed.get(letter, {}).items() if not independent or n in (*own, *kept)
            }
            top, bottom = (
                _marginal(letter, indices, each, formal, totals, varied) for each in ([*own, *kept], kept)
            )
            ratios.append(t.Div(top, bottom))
        head = replace(call, indices=indices, arguments=tuple(formal[name] for name in listed))
        rules[call.key] = t.Definition(head, reduce(t.Mul, ratios[1:], t.as_term(ratios[0])))
    return tuple(rules.values())


def _as_transition(density: Probability) -> Probability:
    """Of p(s' | s), it is only known that it adds up to 1."""
    letter, variables, given = density
    if set(variables).isdisjoint(given):
        return density
    earlier = tuple(f"{name} before" if name in variables else name for name in given)
    return Probability(f"{letter}: {', '.join(given)}", variables, earlier)


def _with_priors(known: dict[str, Probability], *, is_one_model: bool) -> dict[str, Probability]:
    """p(z) is a marginal of p_theta, if that is given z and has a joint or a posterior, but no prior.

    With `is_one_model`, so is every bare p.
    """
    model = [one for one in known.values() if one.letter.startswith("p\\") and "mathrm" not in one.letter]
    if len({one.letter for one in model}) != 1:
        return known

    forms = [
        (set(one.variables), {name for name in one.given if not one.letter.endswith(name)}) for one in model
    ]

    def is_prior(one: Probability) -> bool:
        own = set(one.variables)
        if is_one_model:
            return one.letter == "p"
        if one.letter != "p" or one.given or (own, set()) in forms:
            return False
        is_generative = any(not given or own <= variables for variables, given in forms)
        return is_generative and any(own <= given for _, given in forms)

    return {
        name: one._replace(letter=model[0].letter) if is_prior(one) else one for name, one in known.items()
    }


def _marginal(
    letter: str,
    indices: tuple[Term, ...],
    kept: Sequence[str],
    formal: dict[str, t.Symbol],
    summed: dict[str, t.Sum | t.Integral],
    varied: set[str],
) -> Term:
    listed = sorted({*kept, *summed})
    if not listed:
        return ONE
    weight = t.Symbol(
        rf"\mathrm{{joint}}_{{{letter}: {', '.join(listed)}}}",
        t.SCALAR,
        indices,
        tuple(formal[name] for name in listed),
    )
    decay: list[Term] = [
        t.Neg(t.Norm(formal[name]) ** 2 if not formal[name].scalar else formal[name] ** 2)
        for name, binder in summed.items()
        if isinstance(binder, t.Integral)
    ]
    for name in sorted(varied.intersection(kept).difference(summed)):
        # The sampled weights are Gaussian, and a parameter must move more than their mean.
        decay = [
            part * (1 + t.Norm(formal[name]) ** 2 if not formal[name].scalar else 1 + formal[name] ** 2)
            for part in decay
        ]
    term: Term = t.Call("exp", (t.Add((weight, *decay)) if decay else weight,))
    for name, binder in summed.items():
        if name not in kept:
            term = type(binder)(term, formal[name], binder.domain)
    return term
