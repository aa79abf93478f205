"""Expectations, variances and covariances."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.notation.randomness import candidates, likely_random
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Row,
    Scripted,
    Syntax,
    core,
    has,
    letters,
    scripted,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import FUNCTION_WORDS
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import Term

_PARAMETERS = (r"\mu", r"\boldsymbol{\mu}", r"\sigma")
_BRACKETS = ("[", "(", r"\{", "{")


def _moment_at(state: State, row: Row, at: int) -> str:
    """E is an error function before round brackets, unless it is in blackboard bold."""
    base, bracket = core(row[at]), bracket_at(row, at + 1, _BRACKETS)
    if bracket is None:
        return ""
    if not isinstance(base, Letter):
        function = FUNCTION_WORDS.get(word(base), "")
        return function if function in ("var", "cov") else ""
    if base.letter not in "EV" or base.accents or state.lexicon.is_named(base.latex):
        return ""
    if base.font == r"\mathbb" or (
        bracket.opener == "[" and (base.letter == "E" or not has(bracket.items, "+-"))
    ):
        return "mean" if base.letter == "E" else "var"
    return "mean" if base.letter == "E" and _is_mean(state, row[at], bracket) else ""


def _is_mean(state: State, item: Syntax, bracket: Group) -> bool:
    """Before other brackets, E is an expectation unless the scope has weights for it to be the error of."""
    of_data = any(names.letter_of(name) in ("x", "y", "z", "t", "X", "Y", "Z") for name in bracket.letters)
    weights = any(names.letter_of(name) in ("w", "W", r"\theta") for name in state.usage.letters)
    weights |= "E" in state.lexicon.declared_names or ("E", 0) in state.evidence.calls
    if (
        item is state.head
        or not state.lenient
        or not of_data
        or weights
        or scripted(item).below
        or has(bracket.items, ",")
    ):
        return False
    return state.prefers("E before round brackets", "an expectation", "a function", likely=True)


def has_moment(state: State, row: Row) -> bool:
    return any(_moment_at(state, inner, at) for inner in walk(row) for at in range(len(inner)))


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    moment = _moment_at(state, row, at)
    if not moment:
        return None
    item, bracket = scripted(row[at]), core(row[at + 1])
    inside, *given = split(bracket.rows[0], ("|",))
    bound, state.bound = state.bound, {name: state.bound[name] for name in state.indexing}
    operands = [state.term(part) for part in split(inside)]
    state.bound = bound
    if moment == "cov" and len(operands) == 1 and _is_pair(state, operands[0]):
        operands = [part for part in operands[0].children if isinstance(part, Term)]
    if moment == "mean" and len(operands) == 1:
        term: Term = t.Expectation(operands[0])
    else:
        term = t.Covariance(operands[0], operands[-1])
    if given or len(operands) > 2 - (moment == "mean") or not _is_total(state, item, t.Add(tuple(operands))):
        typed = (replace(item, above=()), bracket)
        why = "is a conditional or partial moment, which is not worked out"

        unknown = state.opaque(typed, "" if given else why, term.shape)
        conditions = {name for part in given for name in letters(part)}
        term = _without_averaged(state, unknown, conditions) if given else unknown
    else:
        _note_random(state, operands, item)
    return state.with_scripts(
        state.with_scripts(term, Scripted(item.token, item.base, (), item.above)), row[at + 1]
    ), at + 2


def _is_pair(state: State, operand: Term) -> bool:
    """The book leaves the comma out of cov[mu_j mu_l]."""
    if not state.lenient or not isinstance(operand, t.Mul) or not operand.left.scalar or not operand.scalar:
        return False
    if not all(isinstance(part, t.Symbol | t.Entry) for part in operand.children):
        return False
    return state.prefers("a covariance of a product", "of its two factors", "of the product", likely=True)


def _without_averaged(state: State, moment: t.Symbol, given: set[str]) -> t.Symbol:
    """A conditional moment does not vary with the data that it averages over."""
    given |= {state.bound[name].name for name in given if name in state.bound}
    symbols = (value for value in moment.arguments if isinstance(value, t.Symbol))
    kept = (
        one for one in symbols if one.name in given or names.letter_of(one.name) not in ("x", "y", "z", "t")
    )
    return replace(moment, arguments=tuple(kept))


def bracketed_mean(state: State, inside: Row) -> Term:
    """In angle brackets, as physicists write it."""
    state.doubt("other", "angle brackets are taken for an expectation")
    operand = state.term(inside)
    _note_random(state, [operand], scripted(Letter(inside[0].token, "E")))
    return t.Expectation(operand)


def _stated(item: Scripted, body: Term) -> list[t.Symbol]:
    """The symbols that the subscript names."""
    named = {names.letter_of(name) for name in letters(split(item.below, ("|", "sim"))[0])}
    return [
        symbol
        for symbol in candidates(body)
        if names.letter_of(symbol.name) in named and not symbol.arguments
    ]


def _is_total(state: State, item: Scripted, body: Term) -> bool:
    """Whether it is over all that is random, and under the only measure that the relation mentions."""
    if not item.below:
        return True
    stated = _stated(item, body)
    if (
        stated
        and not has(item.below, ("|", "sim"))
        and all(isinstance(core(part), Letter) for part in item.below[::2])
    ):
        random = state.evidence.random | state.lexicon.distributed
        return body.free & random <= {symbol.key for symbol in stated}
    state.measures.add(spelled(item.below))
    return len(state.measures) == 1


def _note_random(state: State, operands: list[Term], item: Scripted) -> None:
    lexicon = state.lexicon
    for operand in operands:
        lone = operand
        while isinstance(lone, t.Entry | t.Transpose | t.Power):
            lone = lone.base if isinstance(lone, t.Power) else lone.matrix
        sure = _stated(item, operand) if item.below else []
        if isinstance(lone, t.Symbol) and not sure:
            sure = (likely_random(t.Add(lone.arguments)) if lone.arguments else []) or [lone]
        state.learnt.random.update(symbol.key for symbol in sure if symbol.key not in lexicon.defined)
        if lexicon.distributed:
            sure = [symbol for symbol in sure if symbol.key not in lexicon.declared]
        if state.lenient and not sure and not lexicon.distributed:
            state.learnt.random.update(
                one.key for one in candidates(operand) if names.letter_of(one.name) == "x" and one.indices
            )
        known = [symbol for symbol in candidates(operand) if symbol.key in state.evidence.random]
        data = [] if lexicon.distributed else likely_random(operand)
        if not (sure or known or lexicon.distributed) and len(candidates(operand)) > len(data) > 0:
            state.doubt("random", f"only {', '.join(symbol.name for symbol in data)} is taken to be random")
        is_data = (
            len(data) < len(candidates(operand))
            or not (sure or known)
            or all(names.letter_of(symbol.name) in "xyzt" for symbol in data)
        )
        random = [*sure, *known, *(data if is_data else ())]
        state.random += [symbol for symbol in random if item.below or not _is_parameter(state, symbol)]


def _is_parameter(state: State, symbol: t.Symbol) -> bool:
    """Where data are random, the mean and the deviation of their distribution are not."""
    if not state.lenient or symbol.name not in _PARAMETERS or symbol.arguments:
        return False
    if not any(names.letter_of(key.name) == "x" for key in state.evidence.random):
        return False
    return state.prefers(f"{symbol.name} under an expectation", "a constant", "random", likely=True)
