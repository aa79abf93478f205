"""Which symbols the expectations of a relation average over.

A constant is a special case of a random variable, so it is no guess to take every symbol for random. To leave
some out is a profile's custom, or else a guess.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from prml_sym.latex.notation.randomness import candidates, joint, likely_random, variables
from prml_sym.latex.notation.state import Average, State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import spelled
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.nodes import Term

Symbols = dict[Key, t.Symbol]
_NOISES = {r"\epsilon", r"\varepsilon"}
_ESTIMATE = re.compile(r"\\(?:wide)?hat\{(.*)\}")


def quantities(state: State, tree: Node) -> list[t.Symbol]:
    """What may be random: all but the scope's counts."""
    counts = state.customs.counts | state.usage.limits
    found = candidates(tree, {name for name in counts if not _is_shown_random(state, name)})
    return [symbol for symbol in found if not _is_estimated(state, symbol)]


def _is_estimated(state: State, symbol: t.Symbol) -> bool:
    """In an estimator's error, the theta beside its estimate is fixed."""
    mentions = state.said.declarations.mentions
    if "estimator" not in mentions or "bayesian" in mentions or _is_stated(state, symbol):
        return False
    targets = {found[1] for name in state.laws.averaged if (found := _ESTIMATE.fullmatch(name))}
    drawn = {spelled(one) for draw in state.laws.drawn for one in draw.variables}
    is_parameter = names.letter_of(symbol.name).startswith("\\") and not symbol.arguments
    if (
        not is_parameter
        or symbol.name not in targets - drawn - _NOISES
        or symbol.key in state.evidence.random
    ):
        return False
    state.custom(f"{symbol.name} is not random")
    return True


def _is_shown_random(state: State, name: str) -> bool:
    return Key(name) in state.evidence.random or state.said.is_random(name)


def note(state: State, operand: Term, named: Sequence[t.Symbol], gap: str = "") -> None:
    """`named` are the variables that a subscript gives."""
    state.averages.append(Average(operand, tuple(named), frozenset(state.indexing), gap))
    lone = operand
    while isinstance(lone, t.Entry | t.Transpose | t.Power):
        lone = lone.base if isinstance(lone, t.Power) else lone.matrix
    sure = list(named)
    if isinstance(lone, t.Symbol) and not sure:
        sure = likely_random(quantities(state, t.Add((t.ZERO, *lone.arguments))), state.customs.data) or [
            lone
        ]
    state.learnt.random.update(symbol.key for symbol in sure if symbol.key not in state.lexicon.defined)
    state.learnt.averaged.update(symbol.key for symbol in named or variables(quantities(state, operand)))


def note_given(state: State, variable: t.Symbol, operands: Sequence[Term]) -> None:
    """What is given is random, and so is what stands alone before the bar."""
    sure = [variable, *(one for one in operands if isinstance(one, t.Symbol) and not one.arguments)]
    state.averages += (Average(one, (one,), frozenset(state.indexing)) for one in sure)
    state.learnt.random.add(variable.key)
    if variable.name.startswith(r"\mathcal"):
        state.gap(f"what {variable.name} determines is not stated")
    elif variable.indices and not state.laws.has_random_capitals:
        state.doubt("other", f"what else {variable.name} determines is not stated")


def random_fact(state: State, statement: Node, *, lasting: bool) -> list[t.Random]:
    """A `lasting` one, beside a premise, has all that the scope averages: two facts would be independent."""
    if not state.averages:
        return []
    every, likely = (
        {
            one.key: one
            for each in state.averages
            for one in select(state, each)
            if one.name not in each.indices
        }
        for select in (_possible, _likely)
    )
    chosen = _chosen(state, every | likely, likely)
    if lasting:
        for gap in filter(None, (each.gap for each in state.averages)):
            state.gap(gap)
        others = (one for one in _heads(state, state.evidence.averaged) if one.key not in every)
        free = (one for one in others if not _is_constant(state, one))
        chosen |= {one.key: one for one in free if not state.customs.data or _is_likely(state, one)}
    if isinstance(statement, t.Definition):  # The t of M(t) = E[exp(t X)] is given, and X is not.
        given = {one.key for one in statement.parameters if not _is_likely(state, one)}
        chosen = {key: one for key, one in chosen.items() if key not in given} or chosen
    _own_up(state, statement, chosen)
    return [joint(chosen.values())] if chosen else []


def _heads(state: State, keys: Iterable[Key]) -> list[t.Symbol]:
    return [state.lexicon.heads[key] for key in sorted(keys) if key in state.lexicon.heads]


def _is_stated(state: State, symbol: t.Symbol) -> bool:
    distributed = state.lexicon.distributed | state.evidence.distributed
    if state.said.is_random(symbol.name) or symbol.key in distributed:
        return True
    return _by_case(state, symbol) is True


def _by_case(state: State, symbol: t.Symbol) -> bool | None:
    """Whether it is random, in a scope that writes `S = s` for a variable and its value."""
    if symbol.arguments or state.said.describes(symbol.name) or not state.laws.has_random_capitals:
        return None
    state.custom("capitals are random variables, and small letters are not")
    return names.is_capital(symbol.name)


def _is_constant(state: State, symbol: t.Symbol) -> bool:
    """The words say so, it is a moment or a distribution's parameter, or directives list what is random."""
    if state.said.is_constant(symbol.name):
        return True
    if symbol.key not in state.evidence.random and _by_case(state, symbol) is False:
        return not _is_stated(state, symbol)
    listed = bool(state.lexicon.distributed) and symbol.key in state.lexicon.declared
    return (listed or symbol.key in state.evidence.fixed) and not _is_stated(state, symbol)


def _possible(state: State, average: Average) -> Iterator[t.Symbol]:
    if average.named:
        yield from average.named
        return
    operand = average.operand
    behind = _heads(state, state.evidence.reach(operand.free) - operand.free)
    for symbol in variables(quantities(state, t.Add((operand, *behind)))):
        if not _is_constant(state, symbol):
            yield symbol
    yield from (one for one in quantities(state, operand) if state.said.is_random(one.name))


def _likely(state: State, average: Average) -> list[t.Symbol]:
    if average.named:
        return list(average.named)
    parts = distinct_parts(average.operand)
    shown = [one for one in quantities(state, average.operand) if not _is_constant(state, one)]
    found = [symbol for symbol in shown if _is_likely(state, symbol)]
    if (
        not found
        and not state.lexicon.distributed
        and not any(isinstance(one, t.Expectation) for one in parts)
    ):
        found = variables(shown)
    return [symbol for symbol in found if not _is_parameter(state, symbol)]


def _is_likely(state: State, symbol: t.Symbol) -> bool:
    """It is stated to be random, stands alone under some expectation, is data, or is not taken apart."""
    is_data = not state.lexicon.distributed and names.letter_of(symbol.name) in state.customs.data
    is_opaque = symbol in state.hidden and not symbol.arguments
    return _is_stated(state, symbol) or symbol.key in state.evidence.random or is_data or is_opaque


def _is_parameter(state: State, symbol: t.Symbol) -> bool:
    """Where data are random, the mean and the deviation of their distribution are not."""
    customs, letter = state.customs, names.letter_of(symbol.name)
    if letter not in customs.parameters or symbol.name not in (letter, names.emboldened(letter)):
        return False
    has_data = any(names.letter_of(key.name) in customs.inputs for key in state.evidence.averaged)
    if symbol.arguments or _is_stated(state, symbol) or not has_data:
        return False
    return state.prefers(f"{symbol.name} under an expectation", "a constant", "random", likely=True)


def _chosen(state: State, every: Symbols, likely: Symbols) -> Symbols:
    constants = [symbol for key, symbol in every.items() if key not in likely]
    if not constants or (state.lexicon.distributed and not state.lenient):
        return likely
    text = f"{_subject(constants)} not random"
    if state.customs.data and not any(state.said.describes(symbol.name) for symbol in constants):
        state.custom(text)
        return likely
    if state.prefers(f"{_listed(constants)} under an expectation", "random", "constant", likely=True):
        return every
    state.guess(text)
    return likely


def _own_up(state: State, statement: Node, chosen: Symbols) -> None:
    named = {symbol.key for average in state.averages for symbol in average.named}
    shown = [symbol for key, symbol in chosen.items() if key in statement.free]
    unsure = [
        symbol
        for symbol in shown
        if not (_is_stated(state, symbol) or symbol.key in named or symbol in state.hidden)
        and not ("correlation" in state.said.declarations.mentions and symbol.key in state.evidence.random)
        and names.letter_of(symbol.name) not in state.customs.data
    ]
    if unsure:
        state.doubt("random", f"it is not stated whether {_subject(unsure)} random")
    if any(each.gap for each in state.averages) or not _multiplies(statement, chosen):
        return
    distributed = state.lexicon.distributed | state.evidence.distributed
    if families := [symbol for symbol in shown if symbol.indices and symbol.key not in distributed]:
        state.doubt("random", f"the members of {_listed(families)} are not taken to be independent")
    # A distribution makes its symbol independent of all others. Only a directive is known to mean that.
    written = [symbol for symbol in shown if symbol.key in distributed - state.lexicon.distributed]
    several = len(shown) > 1 or any(symbol.indices for symbol in shown)
    is_hierarchy = len(written) == len(shown) == 2 and any(one.key in state.evidence.fixed for one in shown)
    if written and several and not (is_hierarchy and not any(one.indices for one in shown)):
        text = f"independence of {_listed(shown)}"
        if not all(state.said.is_independent(symbol.name) for symbol in shown):
            (state.custom if state.customs.data else state.guess)(text)


def _multiplies(statement: Node, random: Symbols) -> bool:
    """Whether more than the means of the random symbols can matter."""
    for part in distinct_parts(statement):
        varied = [child for child in part.children if not child.free.isdisjoint(random)]
        if varied and isinstance(part, t.Covariance | t.Power | t.Call | t.Norm | t.Product | t.Symbol):
            return True
        if isinstance(part, t.Mul | t.Div) and len(varied) > 1:
            return True
    return False


def _subject(symbols: Sequence[t.Symbol]) -> str:
    return f"{_listed(symbols)} {'is' if len({symbol.name for symbol in symbols}) == 1 else 'are'}"


def _listed(symbols: Iterable[t.Symbol]) -> str:
    return ", ".join(sorted({symbol.name for symbol in symbols}))
