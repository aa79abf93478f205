"""Arithmetic on probabilities: sums and integrals over states, products over a sequence, means, logarithms.

Wherever careful readers might differ, as over the reach of a slash, the formula is refused.
"""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import Literal

from prml_sym.input_limits import NESTING, RELATION_SIZE
from prml_sym.latex.elaborate.indicators import condition_at
from prml_sym.latex.joint.events import EventReader, parts_of, refuse, shifted
from prml_sym.latex.joint.means import written_out
from prml_sym.latex.joint.names import Name, Usage, bracket_after, is_index, is_mean, is_variance, name_of
from prml_sym.latex.syntax.tree import (
    Command,
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Syntax,
    Word,
    core,
    has,
    letters,
    mark,
    opener,
    relations,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, distinct_parts
from prml_sym.terms.substitution import expand, fresh, substitute

_TIMES, _DOTS = (r"\cdot", r"\times", "*"), r"\dots"
_MOST_DIGITS = 100


class TermReader(EventReader):
    def __init__(self, usage: Usage) -> None:
        super().__init__(usage)
        self.depth = self.factors = 0

    def term(self, row: Row) -> t.Term:
        signs = [at for at, item in enumerate(row) if isinstance(item, Mark) and item.text in ("+", "-")]
        starts = sorted({0, *signs})
        terms: list[t.Term] = []
        summed: set[str] = set()
        for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
            part = row[start + (start in signs) : end]
            own = {name for item in part if _is_operator(item) for name in letters(scripted(item).below[:1])}
            if (summed - own) & letters(part):
                self.doubts.append("a sum may reach beyond a sign")
            summed |= own
            term = self._product(part)
            terms.append(t.Neg(term) if start in signs and mark(row[start]) == "-" else term)
        return t.Add(tuple(terms)) if len(terms) > 1 else terms[0]

    def _product(self, row: Row) -> t.Term:
        factors: list[t.Term] = []
        at = 0
        while at < len(row):
            sign = mark(row[at]) if factors and at + 1 < len(row) else ""
            if sign in _TIMES:
                at += 1
                continue
            factor, at = self._factor(
                row, at + (sign in ("/", _DOTS)) + (sign == _DOTS and mark(row[at + 1]) in _TIMES)
            )
            if sign == "/":
                factors = [t.Div(reduce(t.Mul, factors), factor)] if at == len(row) else refuse(row)
            else:
                factors.append(_continued(factors[-1], factor, row) if sign == _DOTS else factor)
        return reduce(t.Mul, factors) if factors else refuse(row)

    def _factor(self, row: Row, at: int) -> tuple[t.Term, int]:
        if at >= len(row):
            refuse(row)
        self.depth, self.factors = self.depth + 1, self.factors + 1
        NESTING.check(self.depth)
        RELATION_SIZE.check(self.factors)
        try:
            return self._operand(row, at)
        finally:
            self.depth -= 1

    def _operand(self, row: Row, at: int) -> tuple[t.Term, int]:
        item, bracket = row[at], bracket_after(row, at)
        if found := condition_at(row, at, self.usage.events):
            return pr.Indicator(tuple(self.listed(found[0]))), found[1]
        if bracket and (law := self.usage.law(row, at)):
            return self._raised(self._probability(law, scripted(item), bracket.items), row[at + 1]), at + 2
        if integral := written_out(row, at, self.usage.laws):
            return self._raised(self.term(integral[0]), row[integral[1]]), integral[1] + 1
        if bracket and (is_mean(item) or is_variance(item)):
            return self._raised(self._moment(bracket.items, is_mean(item)), row[at + 1]), at + 2
        if mark(item) == r"\nabla":
            return self._gradient(scripted(item), row[at + 1 :]), len(row)
        if mark(item) == r"\int":
            return self._integral(row, at)
        if mark(item) == r"\prod":
            return self._over_a_sequence(row, at)
        if _is_operator(item):
            return self._sum(row, at), len(row)
        if isinstance(item, Word) and item.text in ("log", "ln", "exp"):
            operand, end = self._factor(row, at + 1)
            is_closed = end == len(row) or (bracket and not isinstance(row[at + 1], Scripted))
            return t.Call("exp" if item.text == "exp" else "log", (operand,)) if is_closed else refuse(
                row
            ), end
        if isinstance(core(item), Letter):
            return self._letter(row, at)
        return self._raised(self._enclosed(core(item)), item), at + 1

    def _enclosed(self, base: Syntax) -> t.Term:
        match base:
            case Numeral(_, digits, False) if digits.isdecimal() and len(digits) < _MOST_DIGITS:
                return t.Number(Fraction(digits))
            case Command(_, r"\frac", (top, bottom)):
                return t.Div(self.term(top), self.term(bottom))
            case Command(_, r"\sqrt", (radicand,)):
                return self.term(radicand) ** Fraction(1, 2)
            case Group(_, "(" | "[" | r"\{" | "{", items):
                return self.term(items)
            case Group(_, "|", items):
                return t.Call("abs", (self.term(items),))
        return refuse((base,))

    def _raised(self, term: t.Term, item: Syntax) -> t.Term:
        parts = scripted(item)
        if parts.below or parts.primes or isinstance(parts.base, Scripted):
            refuse((item,))
        return self._power(term, parts.above)

    def _power(self, term: t.Term, above: Row) -> t.Term:
        if spelled(above) == "T" or (above and opener(above[0]) == "("):
            refuse(above)
        return t.Power(term, self.term(above)) if above else term

    # Probabilities and means

    def _probability(self, law: str, item: Scripted, inside: Row) -> t.Term:
        first, *rest = split(inside, "|;")
        if letters(item.below) & set("ijkmnt") or (item.above and "^" not in law):
            refuse((item,))
        events, given = self.listed(first), [event for part in rest for event in self.listed(part)]
        if any(
            isinstance(each, pr.Takes) and each.value == each.variable.state for each in given if self.random
        ):
            refuse(inside)  # Inside a mean, what is given may be random.
        if self.usage.named_by(item.below):
            names = [each.latex for each in item.below if not mark(each)]
            states = [each.value for each in (*events, *given) if isinstance(each, pr.Takes)]
            if len(names) != len(states) or len(states) != len(events) + len(given):
                refuse(inside)
            named: list[t.Fact] = [pr.Takes(pr.Variable(n), s) for n, s in zip(names, states, strict=True)]
            events, given = named[: len(events)], named[len(events) :]
        if not events and not self.usage.events:
            refuse(inside)
        return pr.Prob(tuple(events), tuple(given), law)

    def _moment(self, inside: Row, is_mean: bool) -> t.Term:
        body, *rest = split(inside, "|")
        given = tuple(event for part in rest for event in self.listed(part))
        if any(
            isinstance(each, pr.Takes) and getattr(each.value, "name", "") in self.usage.random
            for each in given
        ):
            refuse(inside)  # A mean given a variable is random itself.
        outside, self.random = self.random, self.usage.random - self.constants - self.usage.definitions.keys()
        try:
            term = self.term(body)
        finally:
            self.random = outside
        if not pr.variables_in(term):
            refuse(inside)
        mean = pr.Mean(term, given)
        return mean if is_mean else pr.Mean((term - mean) ** 2, given)

    def _gradient(self, operator: Scripted, rest: Row) -> t.Term:
        """Of one factor that is made of probabilities alone, by the parameter in their subscripts."""
        body, end = self._factor(rest, 0)
        parameter, parts = spelled(operator.below), distinct_parts(body)
        densities = [part for part in parts if isinstance(part, pr.Prob)]
        states = {key for each in densities for key in each.free}
        varies = any(pr.has_parameter(each.law, parameter) for each in densities)
        if (
            end < len(rest)
            or operator.above
            or not varies
            or not body.free <= states
            or q.contains(body, t.Derivative)
        ):
            refuse((operator, *rest))
        return t.Derivative(body, t.Symbol(parameter))

    # Letters

    def _letter(self, row: Row, at: int) -> tuple[t.Term, int]:
        item, bracket, usage = row[at], bracket_after(row, at), self.usage
        parts, name = scripted(item), name_of(item)
        if name is None or bracket and bracket.opener != "(" and not has(bracket.items, "+-"):
            refuse((item,))
        if name.name == "e" and name.above and not name.index:
            return t.Call("exp", (self.term(name.above),)), at + 1
        if bracket and name.name in usage.distribution_functions and spelled(name.above) in ("", "-1"):
            variable = usage.distribution_functions[name.name]
            if variable.name in usage.derived:
                below = self._meaning(variable.name) <= self.term(bracket.items)
                is_plain = not name.above and not self.random
                return self._raised(pr.Prob((below,)), row[at + 1]) if is_plain else refuse(row), at + 2
            cdf = pr.Cdf(name.name, variable, self.term(bracket.items), bool(name.above))
            return self._raised(cdf, row[at + 1]), at + 2
        is_number = (
            name.name in (*usage.variables, *(self.random or ())) and name.name not in usage.definitions
        )
        if bracket and not is_number and (len(bracket.items) == 1 or has(bracket.items, ",|;=")):
            if name.above:
                refuse((item,))
            return self._raised(self._call(name, bracket.items), row[at + 1]), at + 2
        base = core(item)
        if (
            not isinstance(base, Letter)
            or base.font
            or (bracket and not is_number and name.name.isalpha() and name.name in "fghFGH")
        ):
            refuse((item,))
        if name.name in (self.random or ()) and name.name in usage.derived:
            return self._power(refuse(row) if name.index else self._meaning(name.name), name.above), at + 1
        if name.name in (self.random or ()):
            [span, *more] = self.spans(name)
            term: t.Term = pr.Variable(name.name, span) if len(span) < 2 and not more else refuse((item,))
        else:
            if bracket and not is_number:
                self.doubts.append(f"{parts.latex} may be a function")
            term = t.Symbol(name.name, indices=self._indices(name))
        return self._power(term, name.above), at + 1

    def _meaning(self, name: str) -> t.Term:
        self.derived.add(name)
        return self.usage.derived[name]

    def _indices(self, name: Name) -> tuple[t.Term, ...]:
        is_packed = len(name.index) > 1 and not any(map(mark, name.index))
        parts = [(item,) for item in name.index] if is_packed else split(name.index)
        return tuple(self.index(part) for part in parts if part)

    def _call(self, name: Name, inside: Row) -> t.Term:
        parts = split(inside, ",|;")
        # In f(Z = 0), as in p(Z = 0), the letter only names the argument.
        values = tuple(
            self.value(relations(part)[0][-1] if relations(part)[1] == ["="] else part) for part in parts
        )
        indices = self._indices(name)
        if (pattern := self.usage.implicit.get(name.name)) is None:
            return t.Symbol(name.name, indices=indices, arguments=values)
        found = members(values)
        if found is None or found[1] != pattern or indices not in ((), (found[0],)):
            refuse(inside)
        return t.Symbol(name.name, indices=(found[0],))

    # Sums, integrals and products

    def _sum(self, row: Row, at: int) -> t.Term:
        operator = scripted(row[at])
        operation: Literal["sum", "max"] = "max" if word(operator) else "sum"
        below, start = operator.below, at + 1
        if start + 1 < len(row) and mark(row[start]) == _DOTS and core(row[start + 1]) == core(operator):
            comma = Mark(operator.token, ",")
            below, start = (*below, comma, row[start], comma, *scripted(row[start + 1]).below), start + 2
        body = self._product(row[start:])
        sides, kinds = relations(below)
        if not below or kinds not in ([], ["="], ["in"]) or (operator.above and kinds != ["="]):
            refuse((operator,))
        if not kinds and len(below) == 1 and is_index(below) and operation == "sum":
            index = t.Symbol(spelled(below))
            if self._variable_at(index, body) is None and index.name not in self.usage.variables:
                return self._over_members(body, index, self.whole_range(index, body, below))
        if kinds == ["="] and operator.above and len(sides[0]) == 1:
            state, first = self.value(sides[0]), self.index(sides[1])
            last = t.INFINITY if spelled(operator.above) == r"\infty" else self.index(operator.above)
            if not isinstance(state, t.Symbol) or not (self._variable_at(state, body) or operation == "sum"):
                refuse(below)
            if (variable := self._variable_at(state, body)) is None:
                return (
                    refuse(below) if state.indices else self._over_members(body, state, t.Range(first, last))
                )
            self._note_range(variable, first, last, sides[0])
        elif kinds:
            self._note_set(sides[0], sides[1], body)
        return self._over_states(sides[0], body, operation)

    def _over_members(self, body: t.Term, index: t.Symbol, span: t.Range) -> t.Term:
        is_of_events = {
            each.name for each in pr.variables_in(body) if index.key in each.free
        } <= self.usage.events
        if (
            len(q.factors(body)) > 1
            and not q.contains(body, t.Call)
            or not (is_of_events or q.contains(body, t.Call, pr.Mean))
        ):
            self.doubts.append(f"the members that {index.name} picks may be the states of one variable")
        return t.Sum(body, index, span)

    def _note_range(self, variable: pr.Variable, first: t.Term, last: t.Term, row: Row) -> None:
        """The limits must be those of all the variable's states."""
        if isinstance(first, t.Number) and isinstance(last, t.Number) and 0 < last.value - first.value < 4:
            states = tuple(map(t.as_term, range(int(first.value), int(last.value) + 1)))
            self.implied.append(t.Member(pr.Variable(variable.name), t.Finite(states)))
            return
        size = (parts_of(last) or (None, 0))[0]
        is_whole = last == t.INFINITY or (
            size and (size.name.isupper() or variable.name in self.usage.classes)
        )
        if not is_whole or first not in (t.ZERO, t.ONE) or (size and last != size and first != t.ZERO):
            refuse(row)
        if last == t.INFINITY and first == t.ONE:
            self.doubts.append("the sum may leave out the state 0")

    def _note_set(self, subject: Row, states: Row, body: t.Term) -> None:
        listed = states[0] if len(states) == 1 else None
        if isinstance(listed, Scripted) and not listed.below and isinstance(listed.base, Group | Letter):
            listed = listed.base  # As in {0, 1}^N, for each member of a run.
        if isinstance(listed, Letter) and (
            listed.font or listed.letter in (r"\Omega", "S", spelled(subject).upper())
        ):
            return
        values = [self.value(part) for part in split(listed.items if isinstance(listed, Group) else states)]
        state = self.value(subject)
        variable = (
            self._variable_at(state, body) or pr.Variable(state.name)
            if isinstance(state, t.Symbol | pr.Run)
            else None
        )
        if variable is None or len(values) < 2 or not all(isinstance(each, t.Number) for each in values):
            refuse(states)
        self.implied.append(t.Member(pr.Variable(variable.name), t.Finite(tuple(values))))

    def _variable_at(self, state: t.Symbol | pr.Run, body: t.Term) -> pr.Variable | None:
        """The variable that has this state in the body."""
        parts = distinct_parts(expand(body, self.usage.definitions.values()))
        taken = [part for part in parts if isinstance(part, pr.Takes)]
        if isinstance(state, t.Symbol) and not state.indices:
            return next((each.variable for each in taken if each.value == state), None)
        span = (state.first, state.last) if isinstance(state, pr.Run) else state.indices
        alike = (each for each in taken if getattr(each.value, "name", None) == state.name)
        return next((pr.Variable(each.variable.name, span) for each in alike), None)

    def _over_states(self, listed: Row, body: t.Term, operation: Literal["sum", "max"] = "sum") -> t.Term:
        doubts = len(self.doubts)
        sides = split(listed, (r"\setminus",))
        events = self._all_but(*sides) if len(sides) == 2 else self.listed(listed)
        del self.doubts[doubts:]
        for event in reversed(events):
            if not isinstance(event, pr.Takes) or not isinstance(state := event.value, t.Symbol | pr.Run):
                refuse(listed)
            variable = self._variable_at(state, body)
            if variable is None and state.name not in self.usage.variables:
                refuse(listed)
            body = pr.OverStates(body, state, variable or event.variable, operation)
        return body

    def _all_but(self, whole: Row, member: Row) -> list[t.Fact]:
        match [*self.listed(whole), *self.listed(member)]:
            case [pr.Takes(variable, pr.Run(name, first, last)), pr.Takes(_, t.Symbol(own, _, (at,)))] if (
                own == name
            ):
                spans = ((first, shifted(at, -1)), (shifted(at, 1), last))
                return [pr.Takes(replace(variable, span=span), pr.Run(name, *span)) for span in spans]
        return refuse(whole)

    def _integral(self, row: Row, at: int) -> tuple[t.Term, int]:
        start = at
        while start < len(row) and mark(row[start]) in (r"\int", _DOTS):
            limits = scripted(row[start])
            is_domain = len(limits.below) == 1 and isinstance(limits.below[0], Letter) and not limits.above
            whole = spelled(limits.below) == r"-\infty" and spelled(limits.above) in (r"\infty", r"+\infty")
            if (
                (limits.below or limits.above)
                and not whole
                and not (is_domain and self._is_whole(limits.below))
            ):
                refuse((row[start],))
            start += 1
        first, inner = start, 0
        while first < len(row) and (inner or not _is_differential(row, first)):
            inner += (mark(row[first]) == r"\int") - _is_differential(row, first)
            first += 1 + _is_differential(row, first)
        end, listed = first, list[Syntax]()
        while _is_differential(row, end) or (listed and end < len(row) and mark(row[end]) == _DOTS):
            end += 1 + _is_differential(row, end)
            listed += [Mark(row[at].token, ",")] * bool(listed) + [row[end - 1]]
        if not listed:
            refuse(row[at:])
        body = self._product(row[end:] if first == start else row[start:first])
        total = self._over_states(tuple(listed), body)
        densities = (
            part
            for part in distinct_parts(expand(body, self.usage.definitions.values()))
            if isinstance(part, pr.Prob)
        )
        if not any(True for _ in densities) or any(
            isinstance(part, t.Relation) for part in distinct_parts(body)
        ):
            refuse(row[at:end])
        return total, len(row) if first == start else end

    def _is_whole(self, below: Row) -> bool:
        return below[0].latex in self.usage.variables or below[0].latex.startswith(
            (r"\mathcal", r"\mathbb", r"\Theta")
        )

    def _over_a_sequence(self, row: Row, at: int) -> tuple[t.Term, int]:
        """It reaches to the last factor that has its index, short of the next product."""
        operator = scripted(row[at])
        sides, kinds = relations(operator.below)
        if len(sides[0]) != 1 or not isinstance(sides[0][0], Letter) or kinds != ["="] * bool(operator.above):
            refuse((operator,))
        index, end, used = t.Symbol(sides[0][0].latex), at + 1, 0
        factors: list[t.Term] = []
        while end < len(row) and not (
            factors and (mark(row[end]) in (r"\prod", "/") or _is_differential(row, end))
        ):
            factor, after = self._factor(row, end + (mark(row[end]) in _TIMES))
            factors.append(factor)
            end = after
            if index.key in factor.free:
                used, last = len(factors), end
        if not used:
            refuse(row[at:])
        body = reduce(t.Mul, factors[:used])
        if self._variable_at(index, body):
            refuse(row[at:])
        if operator.above:
            return t.Product(body, index, t.Range(self.index(sides[1]), self.index(operator.above))), last
        self.doubts.append("the range of a product is not stated")
        return t.Product(body, index, self.whole_range(index, body, row[at:])), last


def members(values: tuple[t.Term, ...]) -> tuple[t.Term, tuple[tuple[str, int], ...]] | None:
    """For arguments such as z_{n-1}, z_n: the last one's index, and each one's family and offset from it."""
    symbols = [each for each in values if isinstance(each, t.Symbol) and len(each.indices) == 1]
    parts = [found for each in symbols if (found := parts_of(each.indices[0]))]
    if not values or len(parts) < len(values) or len({letter for letter, _ in parts}) > 1:
        return None
    pattern = tuple(
        (each.name, offset - parts[-1][1]) for each, (_, offset) in zip(symbols, parts, strict=True)
    )
    return symbols[-1].indices[0], pattern


def _is_operator(item: Syntax) -> bool:
    return mark(item) == r"\sum" or (word(item) == "max" and bool(scripted(item).below))


def _is_differential(row: Row, at: int) -> bool:
    is_d = at + 1 < len(row) and isinstance(item := row[at], Letter) and item.letter == "d"
    return is_d and isinstance(core(row[at + 1]), Letter) and not has(row[at + 1 : at + 2], SIGN_KINDS)


def _continued(before: t.Term, last: t.Term, row: Row) -> t.Term:
    """The factors after `before`, up to `last`, where each is the probability of one more member."""
    ends = [pr.variables_of(each.events) if isinstance(each, pr.Prob) else () for each in (before, last)]
    if any(len(each) != 1 or len(each[0].span) != 1 for each in ends) or ends[0][0].name != ends[1][0].name:
        refuse(row)
    near, far = (each[0].span[0] for each in ends)
    if not isinstance(near, t.Number) or not isinstance(far, t.Symbol):
        refuse(row)
    index = fresh(t.Symbol("k"), {*last.free, Key(far.name)})
    return t.Product(substitute(last, {far: index}), index, t.Range(shifted(near, 1), far))
