"""The book's standing notation, and the rules of abstract probability, as premises."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from prml_sym.claims import Premise
from prml_sym.latex.notation.lexicon import Lexicon
from prml_sym.latex.notation.sizes import Sizes, is_unknown, unknown
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import ONE, Term

_A = t.Symbol("a")
_FUNCTIONS: dict[str, Term] = {
    r"\sigma": 1 / (1 + t.Call("exp", (-_A,))),
    r"\sigma^{-1}": t.Call("log", (_A / (1 - _A),)),
    r"\psi": t.Call("digamma", (_A,)),
}
_POSITIVE = (r"\sigma", r"\alpha", r"\beta", r"\tau")
_DEFINITE = (r"\Sigma", r"\Lambda")
_COVARIANCES = ("_{0}", "_{N}", "_{N+1}")
_DESIGN = (Key(r"\boldsymbol{\Phi}"), Key(r"\Phi"))
_N = t.Symbol("n")


def defaults(lexicon: Lexicon, tree: Node) -> tuple[Premise, ...]:
    """For the symbols of `tree` and those that it may reach through definitions."""
    own = {part.key: part for part in tree.walk() if isinstance(part, t.Symbol)}
    keys = (key for key in sorted(lexicon.evidence.reach(tree.free)) if not lexicon.is_stated(key))
    heads = filter(None, (lexicon.heads.get(key) or own.get(key) for key in keys))
    return tuple(premise for head in heads for premise in _standing(lexicon, head))


def _standing(lexicon: Lexicon, head: t.Symbol) -> Iterator[Premise]:
    letter = names.letter_of(head.name)
    if (
        head.key == Key(head.name, 0, 1)
        and head.name in _FUNCTIONS
        and head.scalar
        and head.arguments[0].scalar
    ):
        yield t.Definition(replace(head, arguments=(_A,)), _FUNCTIONS[head.name])
    elif head.key in _DESIGN and (row := _features(lexicon)) and row.shape == (head.shape[1], ONE):
        yield t.Definition(head, t.Stack(t.Transpose(row), _N, head.shape[0]))
    elif (mean := _sample_mean(lexicon, head)) is not None:
        yield t.Definition(head, mean)
    elif not head.arguments and len(head.indices) < 2:
        member = replace(head, indices=(_N,) * len(head.indices))
        is_covariance = letter in _DEFINITE or (letter == "S" and head.name.endswith(_COVARIANCES))
        fact: t.Fact | None = None
        if (
            head.scalar
            and letter in _POSITIVE
            and (letter == r"\sigma" or head.name == letter and not head.indices)
        ):
            fact = member > 0
        elif (
            is_covariance
            and head.shape[0] == head.shape[1] != ONE
            and not head.name.endswith(("{ab}}", "{ba}}"))
        ):
            fact = t.Definite(member)
        if fact is not None:
            yield t.ForAll(fact, _N, t.INTEGERS) if head.indices else fact


def _sample_mean(lexicon: Lexicon, head: t.Symbol) -> Term | None:
    """For x with a bar over it, where the scope's sums over x_n have an end."""
    barred = re.fullmatch(r"\\overline\{(.+)\}", head.name) if head.key == Key(head.name) else None
    family = lexicon.heads.get(Key(barred[1], 1)) if barred else None
    if family is None or family.shape != head.shape:
        return None
    count = Sizes(lexicon.bindings).find(unknown(f"extent {family.name} 1 0"))
    if not isinstance(count, t.Symbol) or is_unknown(count) or count in lexicon.invented:
        return None
    return t.Sum(replace(family, indices=(_N,)), _N, t.Range(ONE, count)) / count


def _features(lexicon: Lexicon) -> t.Symbol | None:
    """The scope's way of writing the n-th row of the design matrix."""
    for name in (r"\boldsymbol{\phi}", r"\phi"):
        function, member = lexicon.heads.get(Key(name, 0, 1)), lexicon.heads.get(Key(name, 1))
        if function and not function.scalar:
            inputs = [
                head
                for key, head in lexicon.heads.items()
                if key[1:] == (1, 0) and names.letter_of(key.name) == "x"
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
    row = _features(lexicon)
    for design in (lexicon.heads[key] for key in _DESIGN if key in lexicon.heads):
        if row and not design.scalar:
            sample = row.arguments[0] if row.arguments else row
            sizes.unify(design.shape[1], row.shape[0])
            if isinstance(sample, t.Symbol):
                sizes.unify(design.shape[0], unknown(f"extent {sample.name} 1 0"))
    sizes.commit()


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
