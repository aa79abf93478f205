"""What stands in a probability's brackets: states of variables, runs of them, events and relations."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NoReturn, cast

from prml_sym.latex.joint.names import DATA_SETS, EXCEPT, Name, Usage, is_complement, letter_of, name_of
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import (
    Command,
    Group,
    Letter,
    Numeral,
    Row,
    Syntax,
    core,
    has,
    mark,
    relations,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms.substitution import fresh, substitute

Span = tuple[t.Term, ...]
_DOTS = (r"\dots",)
_OR, _AND = (r"\cup", r"\vee", "or"), (r"\cap", r"\wedge", "and")
_OVERLINES = (r"\bar", r"\overline")
_ORDERS = ("=", "!=", "<", "<=", ">", ">=")


def refuse(row: Row) -> NoReturn:
    raise Unreadable(f"{spelled(row)} is not read among probabilities", row[0].token if row else None)


def parts_of(index: t.Term) -> tuple[t.Symbol | None, int] | None:
    """An index as a letter plus a number."""
    match index:
        case t.Number(value):
            return None, int(value)
        case t.Symbol():
            return index, 0
        case t.Neg(t.Number(value)):
            return None, -int(value)
        case t.Add((first, second)) if (a := parts_of(first)) and (b := parts_of(second)) and not b[0]:
            return a[0], a[1] + b[1]
    return None


def shifted(index: t.Term, by: int) -> t.Term:
    letter, offset = parts_of(index) or (index, 0)
    total = offset + by
    if letter is None:
        return t.as_term(total)
    return letter + total if total > 0 else letter - -total if total else letter


def _comes_first(first: t.Term, second: t.Term) -> bool:
    """Numbers come before running indices, and those before sizes."""
    (a, i), (b, j) = parts_of(first) or (first, 0), parts_of(second) or (second, 0)
    ranks = [
        0 if each is None else 1 + (isinstance(each, t.Symbol) and each.name.isupper()) for each in (a, b)
    ]
    return i <= j if a == b else ranks[0] <= ranks[1]


class EventReader(ABC):
    def __init__(self, usage: Usage) -> None:
        self.usage = usage
        self.constants: set[str] = set()
        """Letters that stand outside every event too, and so are not random."""
        self.random: set[str] | None = None
        """Inside an event or a mean: the letters that are its variables."""
        self.doubts: list[str] = []
        """Why a counterexample to this reading might be none to what the author means."""
        self.derived: set[str] = set()
        self.implied: list[t.Fact] = []

    @abstractmethod
    def term(self, row: Row) -> t.Term: ...

    def index(self, row: Row) -> t.Term:
        outside, self.random = self.random, None
        try:
            return self.term(row)
        finally:
            self.random = outside

    def size(self, family: str) -> t.Term:
        sizes = self.usage.sizes.get(family) or [f"N_{{{family}}}"]
        if not sizes[0].isupper() and len(sizes) > 1:
            self.doubts.append(f"where {family} ends is not stated")
        return t.Symbol(sizes[0])

    def spans(self, name: Name) -> list[Span]:
        """x_{-i} has two."""
        index, first = name.index, t.as_term(self.usage.origin(name.name))
        if not index:
            return [()]
        lead = mark(index[0])
        if lead in ("<", "<=", ">", ">=", *EXCEPT):
            at, inclusive = self.index(index[1:]), "=" in lead and lead != "!="
            before: list[Span] = [(first, shifted(at, inclusive - 1))] * (lead[0] != ">")
            return before if lead[0] == "<" else [*before, (shifted(at, 1 - inclusive), self.size(name.name))]
        if has(index, (":", *_DOTS)):
            ends = split(index, (":", ",", *_DOTS))
            return [(self.index(ends[0]) if ends[0] else first, self.index(ends[-1]))]
        if has(index, ",") or any(
            not mark(a) and not mark(b) for a, b in zip(index, index[1:], strict=False)
        ):
            refuse(index)
        return [(self.index(index),)]

    def states(self, item: Syntax) -> list[pr.Takes]:
        """A name alone is a variable at the state that has that name."""
        name, usage = name_of(item), self.usage
        if name is None or name.above or {name.name, name.name.upper()} & usage.derived.keys():
            refuse((item,))
        if name.name in usage.classes and name.index:
            return [pr.Takes(pr.Variable(name.name), self.index(name.index))]
        if name.name in usage.events:
            return [self._happens(pr.Variable(name.name, span)) for span in self.spans(name)]
        own, spans = name.name, self.spans(name)
        if own not in usage.variables | usage.random and own.lower() in usage.variables - usage.families:
            own = own.lower()  # The X of "X and Y are independent" is the variable of p(x).
        if not name.index and (family := self._family_of(own)):
            own, spans = family, [(t.as_term(usage.origin(family)), self.size(family))]
        elif name.index and own not in usage.sequences:
            self.doubts.append(f"the members of {own} may be states of one variable")
        variable = own.upper() if own.upper() in usage.random and own not in usage.random else own
        return [pr.Takes(pr.Variable(variable, span), pr.Variable(own, span).state) for span in spans]

    def _family_of(self, whole: str) -> str | None:
        """X and bold x stand for all the members of x."""
        usage = self.usage
        if whole in DATA_SETS and usage.data_set:
            return usage.data_set
        if whole in usage.families:
            return whole if whole in usage.sequences and usage.sizes.get(whole) else None
        found = [name for name in usage.sequences & usage.families if letter_of(name) == letter_of(whole)]
        is_bare = "_" not in whole and "'" not in whole and whole not in usage.random
        return found[0] if len(found) == 1 and is_bare and (whole.isupper() or "math" in whole) else None

    def _happens(self, variable: pr.Variable) -> pr.Takes:
        if len(variable.span) > 1:
            raise Unreadable("a run of events is not read")
        self.implied.append(t.Member(pr.Variable(variable.name), t.Finite((t.ZERO, t.ONE))))
        return pr.Takes(variable, t.ONE)

    def listed(self, row: Row) -> list[t.Fact]:
        """Events apart by commas, perhaps with dots."""
        if spelled(row) in ("", r"\emptyset", r"\{\}"):
            return []
        parts = [each for part in split(row) for each in _juxtaposed(part)]
        found: list[t.Fact | None] = []
        for part in parts:
            found += [None] if spelled(part) == r"\dots" else self._events(part)
        while None in found:
            at = found.index(None)
            end = next((n for n in range(at + 1, len(found)) if found[n] is None), len(found))
            found[:end] = _joined(
                cast(list[t.Fact], found[:at]), cast(list[t.Fact], found[at + 1 : end]), row
            )
        return cast(list[t.Fact], found)

    def variables(self, row: Row) -> tuple[pr.Variable, ...]:
        events = self.listed(row)
        if not all(isinstance(event, pr.Takes) for event in events) or has(row, SIGN_KINDS):
            refuse(row)
        return pr.variables_of(events)

    def _events(self, row: Row) -> list[t.Fact]:
        if not row:
            refuse(row)
        if scripted(row[0]).below and mark(row[0]) in (r"\bigcup", r"\bigcap", r"\cup", r"\cap"):
            return [self._over_a_family(row)]
        if len(parts := _split(row, _OR)) == 3 and spelled(parts[1]) == r"\dots":
            return [pr.Not(self._from_to(parts[0], parts[2], denied=True))]
        if len(parts := _split(row, _AND)) > 2 and spelled(parts[-2]) == r"\dots":
            return [*map(self._event, parts[:-3]), self._from_to(parts[-3], parts[-1], denied=False)]
        if len(parts := _split(row, _OR)) > 1:
            if len(_split(row, _AND)) > 1:
                refuse(row)
            return [pr.any_of(*map(self._event, parts))]
        if len(parts := _split(row, _AND)) > 1:
            return [event for part in parts for event in self._events(part)]
        if len(parts := split(row, (r"\setminus",))) == 2:
            return [self._event(parts[0]), pr.Not(self._event(parts[1]))]
        if (mark(row[0]) or word(row[0])) in (r"\neg", "not"):
            return [pr.Not(self._event(row[1:]))]
        if has(row, SIGN_KINDS):
            return self._relations(row)
        if len(row) > 1:
            refuse(row)
        item = scripted(row[0])
        base = item.base
        if is_complement(item.above):
            return [pr.Not(self._event((replace(item, above=()),)))]
        if isinstance(base, Command) and base.name in _OVERLINES:
            return [pr.Not(self._event(base.operands[0]))]
        if isinstance(base, Group) and base.opener in ("(", r"\{") and not item.below and not item.above:
            return self.listed(base.items)
        if isinstance(base, Letter) and base.letter in self.usage.events:
            self.doubts += ["a prime may mark another event"] * item.primes
            if item.primes == 1 or (len(base.accents) == 1 and base.accents[0] in _OVERLINES):
                return [pr.Not(self._event((replace(item, base=replace(base, accents=()), primes=0),)))]
        return [] if base.latex == r"\Omega" and self.usage.events else list(self.states(row[0]))

    def _over_a_family(self, row: Row) -> t.Fact:
        operator = scripted(row[0])
        sides, kinds = relations(operator.below)
        index = self.index(sides[0])
        if len(row) != 2 or not isinstance(index, t.Symbol) or kinds != ["="] * bool(operator.above):
            refuse(row)
        event = self._event(row[1:])
        if operator.above:
            span = t.Range(self.index(sides[1]), self.index(operator.above))
        else:
            span = self.whole_range(index, event, row)
        is_union = "cup" in mark(operator)
        return pr.Not(t.ForAll(pr.Not(event), index, span)) if is_union else t.ForAll(event, index, span)

    def _from_to(self, first: Row, last: Row, *, denied: bool) -> t.Fact:
        """That all the events from one member to another happen, or that none does."""
        near, far = self._event(first), self._event(last)
        ends = [each.span[0] for event in (near, far) for each in pr.variables_in(event) if each.span]
        if (
            len(ends) != 2
            or not isinstance(size := ends[1], t.Symbol)
            or substitute(far, {size: ends[0]}) != near
        ):
            refuse(last)
        index = fresh(t.Symbol("k"), far.free)
        event = substitute(far, {size: index})
        return t.ForAll(pr.Not(event) if denied else event, index, t.Range(*ends))

    def whole_range(self, index: t.Symbol, body: t.Fact | t.Term, row: Row) -> t.Range:
        """Of an index with no limits: all the members of the family that it picks from."""
        family = next((each.name for each in pr.variables_in(body) if index.key in each.free), None)
        if family is None:
            refuse(row)
        return t.Range(t.as_term(self.usage.origin(family)), self.size(family))

    def _event(self, row: Row) -> t.Fact:
        events = self._events(row)
        return events[0] if len(events) == 1 else pr.AllOf(tuple(events))

    def _relations(self, row: Row) -> list[t.Fact]:
        sides, kinds = relations(row)
        names = {name.name for item in _items(row) if (name := name_of(item))}
        random = (names & self.usage.random) - self.constants - self.usage.definitions.keys()
        subject = name_of(sides[0][0]) if len(sides[0]) == 1 else None
        subject = None if subject and subject.name in self.usage.derived else subject
        if not set(kinds) <= set(_ORDERS) or not all(sides):
            refuse(row)
        if kinds in (["="], ["!="]) and subject and not subject.above and random <= {subject.name}:
            [span, *more] = self.spans(subject)
            values = self.states(sides[1][0]) if len(span) == 2 and len(sides[1]) == 1 else []
            if more or (len(span) == 2) != bool(values) or (values and values[0].variable.span != span):
                refuse(row)
            value = values[0].value if values else self.value(sides[1])
            event = pr.Takes(pr.Variable(subject.name, span), value)
            return [event if kinds == ["="] else pr.Not(event)]
        random = random or (names & self.usage.variables) - self.constants
        if not random:
            refuse(row)
        outside, self.random = self.random, random
        try:
            terms = [self.term(side) for side in sides]
        finally:
            self.random = outside
        return [t.Relation(cast(t.Comparison, kind), *terms[at : at + 2]) for at, kind in enumerate(kinds)]

    def value(self, row: Row) -> t.Term:
        """A state or an argument, which may be a vector."""
        name = name_of(row[0]) if len(row) == 1 else None
        if len(row) == 2 and mark(row[0]) in ("+", "-") and isinstance(row[1], Numeral):
            return t.Number(Fraction(row[1].digits) * (-1 if mark(row[0]) == "-" else 1))
        if name is None or name.above or name.name in (*(self.random or ()), *self.usage.definitions):
            return self.term(row)
        if name.name in self.usage.classes and name.index:
            return self.index(name.index)
        if word(row[0]) or (name.index and name.name not in self.usage.families and len(name.index) == 1):
            self.doubts += [f"{spelled(row)} may be one particular state"] * (
                not name.index or name.index[0].latex.isdigit()
            )
        if not name.index and (family := self._family_of(name.name)):
            return pr.Run(family, t.as_term(self.usage.origin(family)), self.size(family))
        [span, *more] = self.spans(name)
        return refuse(row) if more else pr.Variable(name.name, span).state


def _items(row: Row) -> list[Syntax]:
    inner = (part for item in row for part in (scripted(item).above, *core(item).rows))
    return [*row, *(item for part in inner for item in _items(part))]


def _split(row: Row, signs: Sequence[str]) -> list[Row]:
    places = [at for at, item in enumerate(row) if (mark(item) or word(item)) in signs]
    return [row[start + 1 : end] for start, end in zip([-1, *places], [*places, len(row)], strict=True)]


def _juxtaposed(row: Row) -> list[Row]:
    """Members, or events, with no comma between them."""
    is_list = all(mark(item) in _DOTS or isinstance(core(item), Letter) for item in row)
    is_sure = has(row, _DOTS) or all(core(item).latex.isupper() for item in row)
    if is_list and is_sure:
        return [(item,) for item in row]
    at = next((n for n, item in enumerate(row) if mark(item) in _DOTS), None)
    is_combined = has(row, (*_OR, *_AND))
    return (
        [row]
        if at is None or is_combined
        else [part for part in (row[:at], row[at : at + 1], row[at + 1 :]) if part]
    )


def _member(event: t.Fact) -> tuple[str, str, t.Term] | None:
    """The names of the variable and of its state, and their common index."""
    match event:
        case pr.Takes(pr.Variable(name, (index,)), t.Symbol(state, _, indices)) if indices == (index,):
            return name, state, index
    return None


def _joined(before: list[t.Fact], after: list[t.Fact], row: Row) -> list[t.Fact]:
    """The dots stand for the members between the nearest two of each family that is on both sides of them."""
    lefts = {found[:2]: (at, found[2]) for at, each in enumerate(before) if (found := _member(each))}
    rights = {
        found[:2]: (at, found[2]) for at, each in reversed(list(enumerate(after))) if (found := _member(each))
    }
    shared = [key for key in lefts if key in rights]
    beside = [_member(each) for each in (*before[-1:], *after[:1])]
    if len(beside) < 2 or not all(found and found[:2] in shared for found in beside):
        refuse(row)
    kept, rest = list(before), list(after)
    for name, state in shared:
        near, far = lefts[name, state][1], rights[name, state][1]
        step = 1 if _comes_first(near, far) else -1
        members = {
            found[2]: each for each in before if (found := _member(each)) and found[:2] == (name, state)
        }
        kept.remove(members[near])
        rest.remove(after[rights[name, state][0]])
        while (earlier := shifted(near, -step)) in members:
            kept.remove(members[near := earlier])
        ends = (near, far)[::step]
        kept.append(pr.Takes(pr.Variable(name, ends), pr.Run(state, *ends)))
    return [*kept, *rest]
