"""Expectations, variances and covariances."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from prml_sym.latex.elaborate import averaging
from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.notation.randomness import variables
from prml_sym.latex.notation.state import Average, State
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
    mark,
    opener,
    scripted,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import FUNCTION_WORDS
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term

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
    """Before other brackets, E may be an expectation or a function, such as an error."""
    customs, base = state.customs, core(item)
    if item is state.head or not state.lenient or has(bracket.items, ",") or "E" in state.said.functions:
        return False
    if "E" in state.lexicon.declared_names or state.said.shape(Key("E")):
        return False
    question = "E before round brackets"
    if any(map(state.said.is_random, bracket.letters)):
        return True
    if customs.data:
        of_data = any(names.letter_of(name) in customs.data for name in bracket.letters)
        weights = any(names.letter_of(name) in customs.weights for name in state.usage.letters)
        if not of_data or weights or ("E", 0) in state.evidence.calls or scripted(item).below:
            return False
        return state.prefers(question, "an expectation", "a function", likely=True)
    if state.usage.moments or (isinstance(base, Letter) and base.font == "upright"):
        return True
    if not state.prefers(question, "an expectation", "a function", likely=False):
        return False
    state.guess("E is an expectation")
    return True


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
    term = _moment(moment, operands, t.Expectation)
    named = _named_variables(state, item, t.Add(tuple(operands)))
    measure = _measure(item, named)
    state.learnt.measures.update(filter(None, [measure]))
    several = bool(measure) and len(state.evidence.measures | state.learnt.measures) > 1
    is_partial = bool(named) and _leaves_out(state, named, t.Add(tuple(operands)))
    distributed = state.lexicon.distributed | state.evidence.distributed
    is_other = several and not term.free.isdisjoint(distributed)
    if given or len(operands) > 2 - (moment == "mean") or is_partial or is_other:
        why = "is a conditional or partial moment, which is not worked out"
        unknown = state.opaque((replace(item, above=()), bracket), why, term.shape)
        conditions = {name for part in given for name in letters(part)}
        term = _without_averaged(state, unknown, conditions) if given else unknown
        state.hidden[term] = state.hidden[unknown]
    else:
        for operand in operands:
            averaging.note(state, operand, [one for one in named if one.key in operand.free])
        if several:
            term = _moment(moment, operands, partial(_reweighted, state, measure), expanded=True)
        if measure:
            state.gap(f"the distribution {measure} is not worked out")
            if not term.free.isdisjoint(distributed):
                state.guess(f"{measure} is the distribution that is stated elsewhere")
            state.hidden[term] = letters(item.below) - {names.stem_of(one.name) for one in named}
    term = state.with_scripts(term, Scripted(item.token, item.base, (), item.above))
    return state.with_scripts(term, row[at + 1]), at + 2


def _moment(
    moment: str, operands: list[Term], mean: Callable[[Term], Term], *, expanded: bool = False
) -> Term:
    first, last = operands[0], operands[-1]
    if moment == "mean" and len(operands) == 1:
        return mean(first)
    if not expanded:
        return t.Covariance(first, last)
    last = last if last.scalar else t.Transpose(last)
    return mean(t.Mul(first, last)) - t.Mul(mean(first), mean(last))


def _reweighted(state: State, measure: str, operand: Term) -> Term:
    """The mean under one of several distributions, each of which has an arbitrary density of its own."""
    root = t.Symbol(rf"\mathrm{{density}}_{{{measure}}}")
    state.averages.append(Average(root, (root,)))
    return t.Div(t.Expectation(t.Mul(root**2, operand)), t.Expectation(root**2))


def _is_pair(state: State, operand: Term) -> bool:
    """Some leave the comma out of cov[mu_j mu_l]."""
    if not state.customs.covariance_without_comma or not isinstance(operand, t.Mul):
        return False
    if not all(isinstance(part, t.Symbol | t.Entry) and part.scalar for part in operand.children):
        return False
    if not state.prefers("a covariance of a product", "of its two factors", "of the product", likely=True):
        return False
    state.custom(r"\mathrm{cov}[a b] = \mathrm{cov}[a, b]")
    return True


def _without_averaged(state: State, moment: t.Symbol, given: set[str]) -> t.Symbol:
    """A conditional moment does not vary with the data that it averages over."""
    given |= {state.bound[name].name for name in given if name in state.bound}
    symbols = (value for value in moment.arguments if isinstance(value, t.Symbol))
    kept = (
        one for one in symbols if one.name in given or names.letter_of(one.name) not in state.customs.data
    )
    return replace(moment, arguments=tuple(kept))


def bracketed_mean(state: State, inside: Row) -> Term:
    """In angle brackets, as physicists write it."""
    state.doubt("other", "angle brackets are taken for an expectation")
    operand = state.term(inside)
    averaging.note(state, operand, ())
    return t.Expectation(operand)


def _named_variables(state: State, item: Scripted, body: Term) -> list[t.Symbol]:
    """The z of a subscript such as z, z ~ q or q(z | x)."""
    head = split(item.below, ("|", "sim"))[0]
    if head and opener(head[-1]) == "(":
        head = split(core(head[-1]).rows[0], "|;")[0]
    named = {core(part).latex for part in head if isinstance(core(part), Letter)}
    possible = [symbol for symbol in averaging.quantities(state, body) if not symbol.arguments]
    exact = [symbol for symbol in possible if names.stem_of(symbol.name) in named]
    return exact or [one for one in possible if names.letter_of(one.name) in map(names.letter_of, named)]


def _measure(item: Scripted, named: list[t.Symbol]) -> str:
    """The distribution that a subscript names. The q of z ~ q and that of q(z) are one."""
    law = split(item.below, ("sim",))[-1]
    if (
        named
        and law == item.below
        and all(isinstance(core(part), Letter) or mark(part) == "," for part in law)
    ):
        return ""
    inside = core(law[-1]).rows[0] if len(law) > 1 and opener(law[-1]) == "(" else ()
    return spelled(law[:-1] if len(inside) == 1 and isinstance(inside[0], Letter) else law)


def _leaves_out(state: State, named: list[t.Symbol], body: Term) -> bool:
    """Whether something else in `body` is averaged elsewhere."""
    evidence = state.evidence
    data = state.customs.data
    likely = {key for key in evidence.averaged if not data or names.letter_of(key.name) in data}
    random = state.lexicon.distributed | evidence.random | likely
    others = (one for one in variables(averaging.quantities(state, body)) if one not in named)
    return any(
        state.said.is_random(one.name) or (one.key in random and not state.said.is_constant(one.name))
        for one in others
    )
