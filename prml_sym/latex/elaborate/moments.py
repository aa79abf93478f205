"""Expectations, variances and covariances."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from prml_sym.latex.elaborate import algebra, averaging, decisions, measures
from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.elaborate.distinctness import compare_members
from prml_sym.latex.elaborate.sums import term_end
from prml_sym.latex.notation.laws import divergence_at, draws, is_averaging, is_parameter
from prml_sym.latex.notation.randomness import variables
from prml_sym.latex.notation.state import Average, State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import (
    Grid,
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
    relations,
    scripted,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import FUNCTION_WORDS, SIGN_KINDS
from prml_sym.terms import nodes as t
from prml_sym.terms import queries
from prml_sym.terms.abbreviations import HALF
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term

Operand = TypeVar("Operand", Row, Term)

_BRACKETS = ("[", "(", r"\{", "{")
_OPERATORS = (r"\sum", r"\prod", r"\int", r"\nabla", r"\partial")


def _moment_at(state: State, row: Row, at: int) -> str:
    """E is an error function before round brackets, unless it is in blackboard bold."""
    base, bracket = core(row[at]), bracket_at(row, at + 1, _BRACKETS)
    if bracket is None:
        return ""
    if not isinstance(base, Letter):
        function = FUNCTION_WORDS.get(word(base), "")
        return function if function in ("var", "cov", "corr") else ""
    if base.letter not in "EV" or base.accents or state.lexicon.is_named(base.latex):
        return ""
    is_a_factor = base.letter == "V" and (  # Of a product of matrices.
        has(bracket.items, "+-")
        or spelled(scripted(row[at]).above) not in ("", "2")
        or any(isinstance(core(item), Grid) for item in bracket.items)
    )
    if base.font == r"\mathbb" or (bracket.opener == "[" and not is_a_factor):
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
    of_capitals = all(names.is_capital(name) and not names.is_bold(name) for name in bracket.letters)
    if of_capitals and any(Key(name) in state.evidence.distributed for name in bracket.letters):
        return True
    if (
        of_capitals
        and "moments" in state.said.declarations.mentions
        and r"\mathbb{E}" not in state.usage.letters
    ):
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
    """One that is over what the context calls random, since its subscript names no distribution."""
    places = ((inner, at) for inner in walk(row) for at in range(len(inner)) if _moment_at(state, inner, at))
    return any(not _names_a_law(state, inner[at]) for inner, at in places)


def _names_a_law(state: State, item: Syntax) -> bool:
    found = draws(scripted(item).below) or ()
    return any(draw.law or state.laws.is_measure(draw.variables[0][0]) for draw in found)


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    if (written := _in_brackets(state, row, at)) is None:
        return None
    operator, enclosed, end = written
    if not (moment := _moment_at(state, (operator, enclosed), 0)):
        return None
    item, bracket = scripted(operator), core(enclosed)
    whole, parameters = _less_parameters(state, bracket.rows[0])
    inside, *given = split(whole, ("|",))
    conditions = [part for row in given for part in split(row) if part]
    parts = split(inside)
    term = decisions.mean(state, operator, whole) if given and moment == "mean" else None
    if term is None:
        term = _measured(state, moment, item, parts, conditions)
    if term is None:
        term = _over_all(state, moment, item, bracket, parts, conditions)
    if parameters:
        state.hidden[term] = state.hidden.get(term, frozenset()) | letters(parameters)
    term = state.with_scripts(term, Scripted(item.token, item.base, (), item.above))
    return state.with_scripts(term, enclosed), end


def _less_parameters(state: State, inside: Row) -> tuple[Row, Row]:
    """The eta of E[u; eta] only names the distribution, if all the scope's means have the same."""
    operand, *after = split(inside, ";")
    if len(after) != 1 or state.laws.parameters_of_means != {after[0]}:
        return inside, ()
    return (operand, after[0]) if all(map(is_parameter, split(after[0]))) else (inside, ())


def _in_brackets(state: State, row: Row, at: int) -> tuple[Syntax, Syntax, int] | None:
    """The operator, its operand in brackets, and the position after them."""
    item = scripted(row[at])
    base, token = item.base, item.token
    if not is_averaging(item) and base.latex != "V":
        return None
    if isinstance(base, Group):  # In angle brackets, as physicists write it.
        operator = replace(item, base=Letter(token, "E", r"\mathbb"))
        return (operator, Group(token, "[", base.items, "]"), at + 1) if _names_a_law(state, item) else None
    following = row[at + 1] if at + 2 < len(row) and not item.below else base
    if mark(following) == "{}" or (base.latex == r"\mathbb{V}" and word(following) == "ar"):
        return replace(scripted(row[at + 1]), base=base), row[at + 2], at + 3
    if (
        base.latex[-1] == "E"
        and _names_a_law(state, item)
        and any(mark(one) == "sim" or opener(one) for one in item.below)
    ) or _is_plain_mean(state, row, at):
        item = replace(item, base=Letter(token, "E", r"\mathbb"))
    elif (
        FUNCTION_WORDS.get(word(base)) == "var"
        and at + 1 < len(row)
        and isinstance(core(row[at + 1]), Letter)
    ):
        return row[at], Group(token, "[", row[at + 1 : (end := _product_end(row, at + 1))], "]"), end
    is_bare = item.base.latex == r"\mathbb{E}"
    if bracket_at(row, at + 1, _BRACKETS) and not (is_bare and _reaches_further(state, row, at)):
        return item if item.base != base else row[at], row[at + 1], at + 2
    if not is_bare:
        return None
    if at + 1 == len(row) or mark(row[at + 1]) not in ("", *_OPERATORS):
        raise Unreadable(f"{row[at].latex} needs brackets round its argument", token)
    start = next((n for n in range(at + 1, len(row)) if core(row[n]) != base), len(row))
    end = term_end(row, start) if has(row[start : start + 1], _OPERATORS) else _product_end(row, start)
    return item, Group(token, "[", row[at + 1 : end], "]"), end


def _is_plain_mean(state: State, row: Row, at: int) -> bool:
    """An E that is not in blackboard bold, where its type, its subscript or its scope shows what it is."""
    item = scripted(row[at])
    base, usage = item.base, state.usage
    if not isinstance(base, Letter) or base.letter != "E" or base.accents or item.above or not state.lenient:
        return False
    is_taken = "E" in usage.last_factors or "E" in state.lexicon.declared_names or "E" in state.said.functions
    if is_taken or state.said.shape(Key("E")) or at + 1 == len(row) or row[at] is state.head:
        return False
    if (bracket := bracket_at(row, at + 1)) and has(split(bracket.items, "|")[0], ","):
        return False
    if spelled(item.below) in ("p", "q"):
        return base.font != "bold" and bool(state.evidence.probabilities)
    if base.font in ("upright", r"\mathsf"):
        return not state.customs.data
    return not base.font and not item.below and usage.moments and core(row[at + 1]).latex in ("X", "Y", "Z")


def _product_end(row: Row, start: int) -> int:
    ends = (
        n
        for n in range(start + 1, len(row))
        if is_averaging(row[n]) or mark(row[n]) not in ("", "!", *_OPERATORS)
    )
    return next(ends, len(row))


def _reaches_further(state: State, row: Row, at: int) -> bool:
    """Statisticians write E(x - m)^2 and E(x - m)(y - n) for the mean of the whole."""
    bracket = scripted(row[at + 1])
    if opener(bracket) != "(" or not has(bracket.base.rows[0][1:], "+-") or has(bracket.base.rows[0], "|"):
        return False
    if not bracket.above and not bracket_at(row, at + 2):
        return False
    return state.prefers(
        f"the end of {spelled(row[at : at + 2])}", "the whole product", "the bracket", likely=True
    )


def _measured(state: State, moment: str, item: Scripted, parts: list[Row], given: list[Row]) -> Term | None:
    """Under the densities that the subscript names or, for a conditional one, that the relation shows."""
    whole = tuple(one for part in parts for one in part)
    if len(parts) > 2 - (moment == "mean") or not all(parts):
        return None
    laws = measures.laws_of(state, item.below, whole) if item.below else None
    if not item.below and not given:
        laws = measures.sole_law(state, whole)
    if laws and not all(letters(row) <= letters(laws[0].given) for row in given):
        return None
    if laws is None and given and not _names_a_law(state, item):
        laws, parts = measures.conditional_law(state, parts, given) or (None, parts)
    if laws is None:
        return None
    mean = partial(measures.mean, state, laws)
    if moment == "mean":
        return mean(parts[0])

    def covariance(left: Row, right: Row) -> Term:
        first, last = mean(left), mean(right)
        factors: list[Syntax] = [Group(item.token, "[", row, "]") for row in (left, right)]
        if not last.scalar:
            factors[1], last = Scripted(item.token, factors[1], (), (Letter(item.token, "T"),)), last.T
        return mean(tuple(factors)) - t.Mul(first, last)

    return _spread(moment, covariance, parts[0], parts[-1])


def _spread(
    moment: str, covariance: Callable[[Operand, Operand], Term], left: Operand, right: Operand
) -> Term:
    if moment != "corr":
        return covariance(left, right)
    return covariance(left, right) / t.Mul(covariance(left, left) ** HALF, covariance(right, right) ** HALF)


def _over_all(
    state: State, moment: str, item: Scripted, bracket: Syntax, parts: list[Row], conditions: list[Row]
) -> Term:
    """Over what the context calls random."""
    given = _given(state, item, conditions)
    bound, state.bound = state.bound, {name: state.bound[name] for name in state.indexing}
    operands = [state.term(part) for part in parts]
    state.bound = bound
    if moment == "cov" and len(operands) == 1 and _is_pair(state, operands[0]):
        operands = [part for part in operands[0].children if isinstance(part, Term)]
    whole = t.Add(tuple(operands))
    labelled = _labelled_by(state, item.below, whole)
    named = labelled or _named_variables(state, item, whole)
    measure = _measure(item, named)
    state.learnt.measures.update(filter(None, [measure]))
    several = bool(measure) and len(state.evidence.measures | state.learnt.measures) > 1
    distributed = state.lexicon.distributed | state.evidence.distributed
    is_other = several and not whole.free.isdisjoint(distributed)
    averaged = [*named, *(pair[0] for pair in given or ())]
    held = _left_out(state, averaged, whole) if named and not labelled else []
    if (
        held
        and given is not None
        and not measure
        and not state.customs.data
        and not any(one.indices for one in held)
    ):
        state.doubt("given", f"{item.latex} may or may not be conditional on what it leaves out")
        given, held = (*given, *((one, bound.get(one.name, one)) for one in held)), []
    if given is None or held or is_other or len(operands) > 2 - (moment == "mean"):
        why = "is a conditional or partial moment, which is not worked out"
        shape = _moment(moment, operands, ()).shape
        unknown = state.opaque((replace(item, above=()), bracket), why, shape)
        term: Term = (
            _without_averaged(state, unknown, set(letters(sum(conditions, ())))) if conditions else unknown
        )
        state.hidden[term] = state.hidden[unknown]
        return term
    gap = f"the distribution {measure} is not worked out" if measure else ""
    for operand in operands:
        averaging.note(state, operand, [one for one in named if one.key in operand.free], gap)
    if state.lenient:
        compare_members(state, operands)
    for variable, _ in given:
        averaging.note_given(state, variable, operands)
    term = _moment(moment, operands, given, partial(_reweighted, state, measure, given) if several else None)
    if measure:
        if not _is_one_operator(state, item):
            state.gap(gap)
        if not term.free.isdisjoint(distributed):
            state.guess(f"{measure} is the distribution that is stated elsewhere")
        state.hidden[term] = letters(item.below) - {names.stem_of(one.name) for one in named}
    elif drawn := _drawn_elsewhere(state, whole):
        state.doubt("other", f"{item.latex} does not say which distribution {drawn} has")
    return term


def _drawn_elsewhere(state: State, operand: Term) -> str:
    """A variable to which another subscript gives a distribution."""
    drawn = {spelled(one) for draw in state.laws.drawn if draw.law for one in draw.variables}
    stated = state.lexicon.distributed | state.evidence.distributed
    return min((key.name for key in operand.free - stated if key.name in drawn), default="")


def _is_one_operator(state: State, item: Scripted) -> bool:
    """The relation only rearranges what stands under this one, so that its distribution cannot matter."""
    items = [one for row in walk(state.relation) for one in row]
    operators = [scripted(one).below for one in items if isinstance(one, Scripted) and is_averaging(one)]
    sides = relations(state.relation)[0]
    on_each = all(
        any(is_averaging(one) and scripted(one).below == item.below for row in walk(side) for one in row)
        for side in sides
    )
    return (
        on_each
        and set(operators) - {()} == {item.below}
        and not has(tuple(items), (r"\nabla", r"\partial", r"\int"))
        and not any(divergence_at(row, at) for row in walk(state.relation) for at in range(len(row)))
        and letters(item.below).isdisjoint(state.values & {r"\pi"})
    )


def _given(state: State, item: Scripted, conditions: list[Row]) -> tuple[tuple[t.Symbol, Term], ...] | None:
    """Each random variable after the bar, with its value. None if something else stands there."""
    if not _names_a_law(state, item):  # The y of E_{x|y}.
        conditions = [*conditions, *(part for row in split(item.below, "|")[1:] for part in split(row))]
    if conditions and state.customs.data and not _is_iterated(state):
        return None  # A book's posterior mean is a quantity that its text gives a value to.
    found: dict[t.Symbol, Term] = {}
    for row in conditions:
        sides, kinds = relations(row)
        if (
            kinds not in ([], ["="])
            or len(sides[0]) != 1
            or not isinstance(core(row[0]), Letter)
            or not sides[-1]
        ):
            return None
        if has(scripted(row[0]).below, (":", *SIGN_KINDS)):
            return None
        value = state.term(sides[-1])
        bound, state.bound = state.bound, {name: state.bound[name] for name in state.indexing}
        variable = state.term(sides[0])
        state.bound = bound
        if not isinstance(variable, t.Symbol) or variable.arguments or variable.key in state.evidence.bodies:
            return None
        if variable.name in state.indexing or state.said.is_constant(variable.name):
            return None
        found[variable] = algebra.alike(state, (variable, value))[1]
    return tuple(sorted(found.items(), key=lambda pair: repr(pair[0])))


def _is_iterated(state: State) -> bool:
    """Somewhere in the relation a conditional moment stands inside another."""

    def moments(row: Row) -> list[Row]:
        return [
            core(one[at + 1]).rows[0]
            for one in walk(row)
            for at in range(len(one))
            if _moment_at(state, one, at)
        ]

    return any(has(inner, "|") for outer in moments(state.relation) for inner in moments(outer))


def _moment(
    moment: str, operands: list[Term], given: t.Given, mean: Callable[[Term], Term] | None = None
) -> Term:
    """`mean` takes the place of the plain expectation."""
    if moment == "mean" and len(operands) == 1:
        return mean(operands[0]) if mean else t.Expectation(operands[0], given)

    def covariance(first: Term, last: Term) -> Term:
        if mean is None:
            return t.Covariance(first, last, given)
        last = last if last.scalar else t.Transpose(last)
        return mean(t.Mul(first, last)) - t.Mul(mean(first), mean(last))

    return _spread(moment, covariance, operands[0], operands[-1])


def _reweighted(state: State, measure: str, given: t.Given, operand: Term) -> Term:
    """The mean under one of several distributions, each of which has an arbitrary density of its own."""
    root = t.Symbol(rf"\mathrm{{density}}_{{{measure}}}")
    state.averages.append(Average(root, (root,)))
    return t.Div(t.Expectation(t.Mul(root**2, operand), given), t.Expectation(root**2, given))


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
    if measures.TRAJECTORY in named:  # It holds every state, action and reward.
        return [
            one
            for one in possible
            if one in exact or one.indices or "_" in one.name or names.is_capital(one.name)
        ]
    return exact or [one for one in possible if names.letter_of(one.name) in map(names.letter_of, named)]


def _labelled_by(state: State, below: Row, body: Term) -> list[t.Symbol]:
    """The w_D and f_D(x) under E_D, if nothing else there looks as if it came from the data D."""
    label = spelled(below)
    if len(below) != 1 or names.letter_of(label) != "D" or state.customs.data:
        return []
    means = (scripted(one) for row in walk(state.relation) for one in row if is_averaging(one))
    if any(each.below and each.below != below for each in means):
        return []  # Another mean may be over what this one holds fixed.
    found = averaging.quantities(state, body)
    own = [one for one in found if one.name.endswith(f"_{{{label}}}")]
    others = (one for one in found if one not in own)
    is_plain = all(len(one.name) == 1 and one.name.islower() and not one.indices for one in others)
    return own if is_plain and not any(key in state.evidence.bodies for key in body.free) else []


def _measure(item: Scripted, named: list[t.Symbol]) -> str:
    """The distribution that a subscript names. The q of z ~ q and that of q(z) are one."""
    law = split(item.below, ("sim",))[-1]
    if (
        named
        and law == item.below
        and all(isinstance(core(part), Letter) or mark(part) in (",", "|") for part in law)
    ):
        return ""
    inside = core(law[-1]).rows[0] if len(law) > 1 and opener(law[-1]) == "(" else ()
    return spelled(law[:-1] if len(inside) == 1 and isinstance(inside[0], Letter) else law)


def _left_out(state: State, named: list[t.Symbol], body: Term) -> list[t.Symbol]:
    """What else varies in `body`, and is averaged elsewhere."""
    evidence = state.evidence
    data = state.customs.data
    likely = {key for key in evidence.averaged if not data or names.letter_of(key.name) in data}
    random = state.lexicon.distributed | evidence.random | likely
    keys = queries.outside_averages(body) - {one.key for one in named}
    return [
        one
        for one in variables(averaging.quantities(state, body))
        if one.key in keys
        and (state.said.is_random(one.name) or (one.key in random and not state.said.is_constant(one.name)))
    ]
