"""Integrals, with the differential anywhere, and expressions evaluated at a point or between limits."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from prml_sym.latex.elaborate import algebra, infinities
from prml_sym.latex.elaborate.derivative_reach import is_d
from prml_sym.latex.elaborate.derivatives import likely_variable
from prml_sym.latex.elaborate.distinctness import compare_subscripts
from prml_sym.latex.elaborate.domains import listed_set, space_shape
from prml_sym.latex.elaborate.moments import has_moment
from prml_sym.latex.elaborate.sums import term_end
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable, Unsupported
from prml_sym.latex.syntax.tree import (
    Command,
    Group,
    Letter,
    Numeral,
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
)
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import support
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import INFINITY, ONE, Term
from prml_sym.terms.substitution import fresh, substitute

_POSITIVE = t.Interval(t.ZERO, INFINITY)
_UNIT = t.Interval(t.ZERO, ONE)


def _is_differential(state: State, row: Row, at: int) -> bool:
    if at + 1 >= len(row) or not is_d(state, row[at]):
        return False
    return isinstance(core(row[at + 1]), Letter) or (state.lenient and _is_expression(row[at + 1]))


def _is_expression(item: Syntax) -> bool:
    return isinstance(item, Group) and item.opener == "(" and not has(item.items, ",")


def _with_differentials_out(state: State, row: Row, start: int) -> Row:
    """With the dx of a numerator moved to after its fraction."""
    if not any(isinstance(item, Command) and "d" in item.letters for item in row):
        return row
    items = list(row[:start])
    for item in row[start:]:
        if isinstance(item, Command) and item.name == r"\frac":
            top, bottom = item.operands
            if (
                len(top) > 1
                and _is_differential(state, top, len(top) - 2)
                and not _is_differential(state, bottom, 0)
            ):
                rest = top[:-2] or (Numeral(item.token, "1"),)
                items += [replace(item, operands=(rest, bottom)), *top[-2:]]
                continue
        items.append(item)
    return tuple(items)


def read(state: State, row: Row, at: int) -> tuple[Term, int]:
    end = term_end(row, at + 1)
    if _is_over_many(state, row[at:end]):
        error = Unreadable("the integral is over a list of variables", row[at].token)
        return state.unmodelled(row[at:end], error, t.SCALAR), end
    row = _with_signs_in_order(state, row, at)
    moved = _with_differentials_out(state, row, at)
    position = _own_differential(state, moved, at)
    below = scripted(row[at]).below
    if (
        position is None
        and state.lenient
        and not scripted(row[at]).above
        and _is_its_variable(below, row[at + 1 : end])
    ):
        return _integral(state, scripted(row[at]), row[at + 1 : end], below[0], nested=False), end
    if position is None:
        raise Unreadable("the integral has no differential, such as dx", row[at].token)
    if position == at + 1:
        rest = moved[position + 2 :]
        length = next((n for n, item in enumerate(rest) if mark(item) in ("+", "-") and n), len(rest))
        body, end = rest[:length], position + 2 + length
    else:
        body, end = moved[at + 1 : position], position + 2
    outer = state.differentials
    state.differentials = outer | {
        moved[n + 1]
        for n in range(at, len(moved))
        if _is_differential(state, moved, n) and _is_iterated(state, moved, n)
    }
    nested = sum(core(item) == core(moved[position + 1]) for item in state.differentials) > 1
    term = _integral(state, scripted(row[at]), body, moved[position + 1], nested=nested)
    signs = sum((mark(moved[n]) == r"\int") - _is_differential(state, moved, n) for n in range(at, end))
    while signs <= 0 and _is_differential(state, moved, end):  # One sign may serve several variables.
        body, end = (moved[at], *body, *moved[position : position + 2]), end + 2
        position = end - 2
        term = _integral(state, scripted(core(row[at])), body, moved[position + 1], nested=nested)
    state.differentials = outer
    extra = len(moved) - len(row)
    while extra and len(_with_differentials_out(state, row[: end - extra], at)) != end:
        extra -= 2
    return term, end - extra


def _is_its_variable(below: Row, body: Row) -> bool:
    """Some put the variable under the sign, as they do with a sum, and write no differential."""
    return len(below) == 1 and any(below[0] in row for row in walk(body)) and "d" not in letters(body)


def _is_over_many(state: State, row: Row) -> bool:
    """It ends in dx_1 ... dx_n, or in a product of differentials."""
    return any(
        mark(item) in (r"\dots", r"\prod") and _is_differential(state, row, at + 1)
        for at, item in enumerate(row)
    )


def _is_iterated(state: State, row: Row, at: int) -> bool:
    """The differential at `at` stands beside another."""
    return _is_differential(state, row, at + 2) or (at > 1 and _is_differential(state, row, at - 2))


def _with_signs_in_order(state: State, row: Row, at: int) -> Row:
    """The last differential belongs to the first sign, but many write both in the same order."""
    signs = [scripted(item) for item in row[at : at + 2] if mark(item) == r"\int"]
    if not state.lenient or len(signs) < 2 or not all(sign.below and sign.above for sign in signs):
        return row
    last = _own_differential(state, row, at)
    if signs[0] == signs[1] or last is None or not _is_differential(state, row, last - 2):
        return row
    outer, inner = (core(row[position]).latex for position in (last + 1, last - 1))
    limits = [letters((*sign.below, *sign.above)) for sign in signs]
    if outer in limits[1]:
        return row
    likely = inner in limits[1] or (outer in state.customs.angles and r"\pi" in limits[1] - limits[0])
    likely |= inner in state.customs.angles and r"\pi" in limits[0] - limits[1]
    question = f"the limits of {spelled(row[at : at + 2])} over {inner} and {outer}"
    if not state.prefers(question, "in the order of the differentials", "from the inside out", likely=likely):
        return row
    if not likely:
        state.guess(f"{question} are in the order of the differentials")
    return (*row[: last - 2], *row[last : last + 2], *row[last - 2 : last], *row[last + 2 :])


def _own_differential(state: State, row: Row, at: int) -> int | None:
    waiting = 0
    for position in range(at, len(row)):
        waiting += (mark(row[position]) == r"\int") - _is_differential(state, row, position)
        if not waiting:
            return position
    return None


def _integral(state: State, sign: Scripted, typed: Row, differential: Syntax, *, nested: bool) -> Term:
    """`nested` says that an integral round it or in it is over the same letter, so over another member."""
    if isinstance(differential, Letter) and state.lenient and differential.latex not in letters(typed):
        bold = replace(differential, font="bold")
        differential = bold if bold.latex in letters(typed) else differential
    expanding, state.expanding = state.expanding, True
    value = state.term((differential,))
    state.expanding = expanding
    state.learnt.variables.setdefault(differential.latex, (differential,))
    if isinstance(value, t.Symbol) and value.key == Key(value.name):
        # An expectation inside is over the random variable, and not over the variable of integration.
        variable = (
            fresh(value, {value.key, *map(Key, state.usage.letters)}) if has_moment(state, typed) else value
        )
        with state.binding({names.canonical_name(differential.latex): variable}):
            body = state.term(typed) if typed else ONE
        if not nested:
            compare_subscripts(state, body, variable)
    elif value.scalar and (_is_expression(differential) or isinstance(value, t.Call)):
        state.doubt("range", f"the limits of the integral may be those of {differential.latex}")
        variable = likely_variable(state, value, differential)
        body = t.Mul(state.term(typed) if typed else ONE, t.Derivative(value, variable))
    else:
        body = state.term(typed) if typed else ONE
        taken = {part.key for part in body.walk() if isinstance(part, t.Symbol)}
        variable = fresh(t.Symbol("u", value.shape), taken | set(map(Key, state.usage.letters)))
        body = _with_aliases_moved(
            state, algebra.replaced(body, value, variable), value, variable, nested=nested
        )
        if any(key.indices or not value.scalar for key in value.free & body.free if key.name[0] != "?"):
            state.doubt("dependence", f"other parts of the integrand may depend on {differential.latex}")
        elif isinstance(value, t.Power) and value.free & body.free:
            raise Unreadable(f"the integral is over the expression {differential.latex}", differential.token)
    if sign.below and sign.above:
        lower, upper = (state.term(_limit(end, differential)) for end in (sign.below, sign.above))
        limits = t.Interval(lower, upper)
        if not variable.scalar and limits != t.REALS:
            raise Unsupported("an integral over a vector has limits", sign.token)
        return infinities.worked_out(t.Integral(body, variable, limits if variable.scalar else t.Space()))
    region = sign.below
    if _is_support(state, region, differential, body):
        state.custom(f"{spelled(region)} holds all values of {differential.latex}")
        state.doubt("range", f"the set {spelled(region)} is not stated")
        return t.Integral(body, variable, _whole_domain(state, value, variable, body))
    if region and spelled(region) != differential.latex and space_shape(state, region) is None:
        listed = listed_set(state, region)
        if isinstance(listed, t.Interval | t.Simplex):
            return t.Integral(body, variable, listed)
        body = t.Mul(
            state.opaque(
                (Scripted(sign.token, Numeral(sign.token, "1"), region), differential),
                "is over a region that is not known",
            ),
            body,
        )
    integral = t.Integral(body, variable, _whole_domain(state, value, variable, body))
    if not region and variable.scalar:
        state.unlimited[integral] = None
    return integral


def _is_support(state: State, region: Row, differential: Syntax, body: Term) -> bool:
    """A script X, or a Theta, under the integral of a density of x or of theta."""
    name, letter = spelled(region), names.letter_of(differential.latex)
    capital = "\\" + letter[1:].capitalize() if letter.startswith("\\") else rf"\mathcal{{{letter.upper()}}}"
    if name != capital or name in state.usage.alone or not state.lenient:
        return False
    return any(
        isinstance(part, t.Density)
        or isinstance(part, t.Symbol)
        and (part.name in state.evidence.probabilities or part.name == f"f_{{{letter.upper()}}}")
        for part in algebra.factors_of(body)
    )


def _limit(typed: Row, differential: Syntax) -> Row:
    """Less the name of the variable, as in x = 0."""
    return typed[2:] if len(typed) > 2 and typed[0] == differential and mark(typed[1]) == "=" else typed


def _with_aliases_moved(state: State, body: Term, member: Term, variable: t.Symbol, *, nested: bool) -> Term:
    """In an integral over x_i, an x_j is the variable too if j = i, and so is one entry of a whole x."""
    whole = member.matrix if isinstance(member, t.Entry) else member
    if not isinstance(whole, t.Symbol) or whole.key not in body.free or whole.arguments:
        return body
    if all(_is_apart(state, use, member, body, nested=nested) for use in _uses(body, whole.key)):
        return body
    taken = body.free | member.free | {variable.key}
    formal = [fresh(t.Symbol(f"i_{{{place}}}"), taken) for place in range(len(whole.indices) + 1)]
    head = replace(whole, indices=tuple(formal[1:]))
    old: Term = head
    pairs: list[tuple[Term, Term]] = list(zip(head.indices, whole.indices, strict=True))
    if isinstance(member, t.Entry):
        if not algebra.is_column(whole):
            raise Unreadable("the integral is over one entry of a matrix that also stands in it otherwise")
        old = t.Entry(head, formal[0], ONE)
        pairs.append((formal[0], member.row))
    change: Term = variable - old
    for pair in pairs:
        change = t.Delta(*pair) * change
    new = t.Stack(old + change, formal[0], whole.shape[0]) if isinstance(member, t.Entry) else old + change
    return substitute(body, [t.Definition(head, new)])


def _uses(tree: Node, key: Key) -> Iterator[t.Symbol | t.Entry]:
    symbol = tree.matrix if isinstance(tree, t.Entry) else tree
    if isinstance(tree, t.Symbol | t.Entry) and isinstance(symbol, t.Symbol) and symbol.key == key:
        yield tree
    elif key in tree.free:
        yield from (use for child in tree.children for use in _uses(child, key))


def _is_apart(state: State, use: t.Symbol | t.Entry, member: Term, body: Term, *, nested: bool) -> bool:
    """Different numbers are. Of different letters that the integrand does not sum over, it is a guess."""
    if type(use) is not type(member):
        return False
    ours, theirs = (_place(part) for part in (use, member))
    if any(
        a != b and isinstance(a, t.Number) and isinstance(b, t.Number)
        for a, b in zip(ours, theirs, strict=True)
    ):
        return True
    if not state.lenient or not all(index.free <= body.free for index in ours):
        return False
    if nested:
        return True
    pairs = [(a, b) for a, b in zip(ours, theirs, strict=True) if a != b]
    letters_apart = [
        rf"{a.name} \ne {b.name}" for a, b in pairs if isinstance(a, t.Symbol) and isinstance(b, t.Symbol)
    ]
    if not letters_apart:
        return any(not (a.free ^ b.free) for a, b in pairs)  # As n and n - 1 are.
    apart = state.prefers(f"in the integral, {letters_apart[0]}", "it is so", "it is not known", likely=False)
    if apart:
        state.guess(letters_apart[0], f"assume {letters_apart[0]}")
    return apart


def _place(part: Term) -> tuple[Term, ...]:
    if isinstance(part, t.Entry):
        return (*_place(part.matrix), part.row, part.column)
    return part.indices if isinstance(part, t.Symbol) else ()


def _whole_domain(state: State, typed: Term, variable: t.Symbol, body: Term) -> t.Domain:
    declared = state.lexicon.domains.get(typed.key) if isinstance(typed, t.Symbol) else None
    if isinstance(declared, t.Interval | t.Simplex):
        return (
            replace(declared, lower_closed=False, upper_closed=False)
            if isinstance(declared, t.Interval)
            else declared
        )
    parts = list(body.walk())
    densities = [part for part in parts if isinstance(part, t.Density) and part.value == variable]
    narrower = [domain for domain in map(support, densities) if domain not in (t.REALS, t.Space())]
    if narrower and isinstance(narrower[0], t.Interval | t.Simplex):
        return narrower[0]
    everywhere = t.REALS if variable.scalar else t.Space()
    if not densities and state.lenient and _decays_one_way(parts, variable):
        state.doubt("range", f"the range of {variable.name} is not stated")
        return _POSITIVE
    if densities or not state.lenient or not any(_needs_positive(part, variable) for part in parts):
        return everywhere
    state.doubt("range", f"the range of {variable.name} is not stated")
    powers = [part for part in parts if _needs_positive(part, variable)]
    if all(isinstance(part, t.Power) and _is_whole(state, part.exponent) for part in powers):
        state.guess(f"{variable.name} is positive", f"assume {variable.name} > 0")
    if not variable.scalar:
        return t.Simplex() if algebra.is_column(variable) else everywhere
    return _UNIT if t.Add((ONE, t.Neg(variable))) in parts else _POSITIVE


def _decays_one_way(parts: list[Node], variable: t.Symbol) -> bool:
    """As x exp(-a x) does, which has no integral over the whole line."""
    own = [part for part in parts if variable.key in part.free and part != variable]
    calls = [part for part in own if isinstance(part, t.Call)]
    if not variable.scalar or len(calls) != 1 or calls[0].function != "exp":
        return False
    exponent = list(calls[0].operands[0].walk())
    is_linear = exponent.count(variable) == 1 and not any(
        isinstance(p, t.Power) and p in own for p in exponent
    )
    is_plain = all(isinstance(part, t.Call | t.Mul | t.Neg | t.Div | t.Power) for part in own)
    is_linear &= any(isinstance(part, t.Neg) for part in exponent)
    return is_linear and is_plain and not any(_needs_positive(part, variable) for part in own)


def _is_whole(state: State, exponent: Term) -> bool:
    """A negative number has such a power too."""
    counts = all(state.lexicon.is_index(key.name) or state.usage.is_count(key.name) for key in exponent.free)
    return bool(exponent.free) and counts and not any(isinstance(part, t.Div) for part in exponent.walk())


def _needs_positive(part: Node, variable: t.Symbol) -> bool:
    """A logarithm, a real power or a variance of the variable."""
    if isinstance(part, t.Density):
        return variable.key in part.parameters[-1].free and variable.scalar
    if isinstance(part, t.Power) and not (
        isinstance(part.exponent, t.Number) and part.exponent.value.denominator == 1
    ):
        base = part.base
    elif isinstance(part, t.Call) and part.function == "log":
        base = part.operands[0]
    else:
        return False
    return base == variable or (isinstance(base, t.Entry) and base.matrix == variable)


def is_evaluation(item: Scripted, term: Term) -> bool:
    """A bracket with limits, or with a subscript such as x = 0."""
    between = opener(item) == "[" and bool(item.below and item.above) and term.scalar
    return between or (bool(opener(item)) and has(item.below, ("=",)))


def with_terms_under_a_bar(state: State, row: Row) -> Row:
    """The limits of F + G |_a^b may be meant for F too."""
    bars = [at for at, item in enumerate(row) if mark(item) == "|" and scripted(item).above]
    if not (state.lenient and bars) or has(row[: bars[0]], (r"\int",)) or not has(row[1 : bars[0]], "+-"):
        return row
    terms = [term for term in split(row[: bars[0]], "+-") if term]
    if any(letters(term).isdisjoint(letters(terms[-1])) for term in terms):
        return row
    if state.prefers(f"the limits after {spelled(terms[-1])}", "of one term", "of all before", likely=True):
        return row
    return (Group(row[0].token, "(", row[: bars[0]], ")"), *row[bars[0] :])


def evaluated(state: State, body: Term, item: Scripted) -> Term:
    parts = [relations(part) for part in split(item.below)]
    if item.above:
        sides = parts[0][0]
        variable = state.term(sides[0]) if len(sides) > 1 else likely_variable(state, body, item)
        ends = (relations(item.above)[0][-1], sides[-1])
        upper, lower = (_at(state, body, [(variable, state.term(end))], item) for end in ends)
        return t.Add((upper, t.Neg(lower)))
    if all(kinds == ["="] for _, kinds in parts):
        return _at(state, body, [(state.term(sides[0]), state.term(sides[1])) for sides, _ in parts], item)
    varied = [part.variable for part in body.walk() if isinstance(part, t.Derivative)]
    if len(parts) != 1 or not varied:
        raise Unreadable("the bar does not say which variable takes the value", item.token)
    value = state.term(item.below)
    whole = varied[0].matrix if isinstance(varied[0], t.Entry) and not value.scalar else varied[0]
    return _at(state, body, [(whole, value)], item)


def _at(state: State, body: Term, values: list[tuple[Term, Term]], item: Scripted) -> Term:
    bindings = []
    for head, value in values:
        head, value = algebra.alike(state, (head, value))
        if not isinstance(head, t.Symbol) or not all(
            isinstance(part, t.Symbol) for part in (*head.indices, *head.arguments)
        ):
            raise Unreadable("only a whole variable can be given a value after a bar", item.token)
        if value in (INFINITY, t.Neg(INFINITY)):
            body = t.Limit(body, head, value)
        else:
            bindings.append(t.Definition(head, value))
    return t.At(body, tuple(bindings)) if bindings else body
