"""What phrases say as premises, once the scope's symbols have their shapes and its sums their ranges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from prml_sym.check.outline import Outline, Site
from prml_sym.check.prose.model import Description, Gloss, Property
from prml_sym.check.resolve.glosses import FILLING, Saying, written_out
from prml_sym.check.resolve.lists import Named
from prml_sym.check.resolve.readings import Readings, fits
from prml_sym.check.resolve.spectra import diagonal
from prml_sym.check.resolve.words import Described, since
from prml_sym.claims import Premise
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.notation.caveats import Doubt
from prml_sym.latex.syntax import names
from prml_sym.latex.tex.tokens import retyped
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, distinct_parts
from prml_sym.terms.nodes import ONE, Symbol, Term
from prml_sym.terms.substitution import fresh, substitute

_SIZES = ("shape", "order", "dimension")
_MOMENTS = ("mean", "variance", "covariance", "deviation")
_ROLES = (*_SIZES, *_MOMENTS, "precision", "positive", "count", "design", "true_class")
"""Where they come to no premise, they confine nothing."""
_LEFT_TO_OTHERS = ("least_squares", "interval", "average", "independent", "density", "diagonal", "orthogonal")
"""Where they come to no premise, the words are as doubtful as they were."""
_KERNELS = ("k", "K", r"\kappa")


class _Family(NamedTuple):
    member: Term
    counter: Symbol
    last: Term

    def sum(self, body: Term) -> Term:
        return t.Sum(body, self.counter, t.Range(ONE, self.last))

    def each(self, fact: t.Fact) -> t.Fact:
        return t.ForAll(fact, self.counter, t.Range(ONE, self.last))

    def at(self, index: Term) -> Term:
        return substitute(self.member, {self.counter: index})

    @property
    def mean(self) -> Term:
        return self.sum(self.member) / self.last


def with_glosses(
    words: list[Described],
    said: list[Saying],
    outline: Outline,
    readings: Readings,
    facts: dict[Site, t.Fact],
) -> list[Described]:
    """Words that are understood here are no longer a reason for doubt."""
    scope = _Scope(readings, facts, said)
    read = [(each, term) for each in said if (term := readings.term(each.subject.tokens)) is not None]
    meant = {each: tuple(scope.meanings(each, term)) for each, term in read}
    idle = {each for each, term in read if scope.needs_none(each, term)}
    obscure = {each.gloss for each in said if not (meant.get(each) or each in idle)}
    found = []
    for each, term in read:
        # What is not understood may qualify the noun after it, as in "the centred Gram matrix".
        before = range(each.gloss.span.start, each.gloss.phrase.start)
        if not each.is_of_chance and any(g.phrase.start in before and g.kind == "centred" for g in obscure):
            meant[each] = ()
        if term.free and (meant[each] or not (each in idle or each.kind in _LEFT_TO_OTHERS)):
            is_of_chance = each.is_of_chance and not scope.may_be_of_a_sample(each, term)
            found.append(_described(outline, each.gloss, term, meant[each], is_of_chance))
    understood = [gloss for gloss in dict.fromkeys(each.gloss for each in said) if gloss not in obscure]
    return [*(each for each in words if not _is_settled(each, understood, obscure)), *found]


def _described(
    outline: Outline, gloss: Gloss, subject: Term, meanings: tuple[Reading, ...], is_of_chance: bool
) -> Described:
    property_: Property = "distributed" if is_of_chance else "unknown"
    description = Description(
        gloss.subjects, "gloss" if meanings else property_, "stated", gloss.until, gloss.text
    )
    premises = tuple(each.statement for each in meanings if isinstance(each.statement, t.Fact | t.Definition))
    return Described(description, since(outline, gloss.subjects), (subject,), premises, meanings)


def _is_settled(said: Described, understood: list[Gloss], obscure: set[Gloss]) -> bool:
    description = said.description
    own = [gloss for gloss in understood if set(gloss.subjects) & set(description.subjects)]
    if not said.is_obscure or not {n for gloss in own for n in gloss.subjects} >= set(description.subjects):
        return False
    return all(
        any(place in gloss.span for gloss in own) and not any(place in gloss.phrase for gloss in obscure)
        for place in description.strange
    )


class _Scope:
    def __init__(self, readings: Readings, facts: dict[Site, t.Fact], said: list[Saying]) -> None:
        self.readings, self.said = readings, said
        self.parts = (
            list(dict.fromkeys(p for fact in facts.values() for p in distinct_parts(fact))) if said else []
        )
        self.symbols = [part for part in self.parts if isinstance(part, Symbol)]
        opening = (fact for site, fact in facts.items() if not site.previous and site.cues.voice != "result")
        self.defined = {each.head.key: each.body for each in map(q.solved_for, opening) if each}
        self.has_moments = any(isinstance(part, t.Expectation | t.Covariance) for part in self.parts)
        laws = (part.density.value for part in self.parts if isinstance(part, t.Distributed))
        self.distributed = {value.key for value in laws if isinstance(value, Symbol)}

    def needs_none(self, said: Saying, subject: Term) -> bool:
        """A formula says it already, or it says nothing of the symbol's value."""
        is_law = said.is_of_chance and bool(q.subjects(subject) & self.distributed)
        is_identity = said.kind == "identity" and isinstance(subject, t.Identity)
        is_moment = said.kind in _MOMENTS and self.has_moments
        is_role = said.kind in _ROLES and (not said.objects or said.kind == "count" or is_moment)
        has_law = said.kind in ("iid", "independent") and any(
            self._is_law_of(other, subject) for other in self.said
        )
        is_shown = said.kind in ("inverse", "transpose", "ones", "zero") and not isinstance(subject, Symbol)
        return is_shown or is_law or has_law or is_identity or is_role or self._is_defined(subject)

    def may_be_of_a_sample(self, said: Saying, subject: Term) -> bool:
        """Where nothing is averaged over chance, data that "have mean zero" may add up to zero."""
        is_data = not subject.scalar or not q.is_plain(subject)
        return said.kind.startswith("has_") and is_data and not self.has_moments

    def _is_law_of(self, said: Saying, subject: Term) -> bool:
        is_law = any(link.sign.kind == "sim" for link in written_out(said))
        return is_law and self.readings.term(said.subject.tokens) == subject

    def _is_defined(self, subject: Term) -> bool:
        return isinstance(core := q.core(subject), Symbol) and core.key in self.defined

    def meanings(self, said: Saying, subject: Term) -> Iterator[Reading]:
        """What is said of a symbol that has a formula is for that formula to show."""
        is_quoted = said.is_of_chance and bool(q.subjects(subject) & self.distributed)
        if is_quoted or self._is_defined(subject) or self.may_be_of_a_sample(said, subject):
            return
        for link in written_out(said):
            claim = self.readings.first(link)
            if claim is None or not fits(claim) or said.kind in (*_SIZES, *FILLING):
                continue
            defines = said.kind in ("inverse", "transpose", "projection")
            reading = self.readings.definition(link, claim, 0) if defines else self.readings.closed(link)
            if reading and reading.statement is not None and reading.statement.free:
                yield reading
        if said.kind in ("sample_variance", "unbiased_variance", "biased_variance"):
            yield from self._spread(said, subject)
        elif said.kind == "least_squares":
            yield from self._least_squares(said, subject)
        elif not self.needs_none(said, subject) or said.kind in _ROLES:
            yield from map(Reading, self._premises(said, subject))

    def _premises(self, said: Saying, subject: Term) -> Iterator[Premise]:
        rows, columns = subject.shape
        is_of_a_list = any(each.last for each in said.objects)
        match said.kind:
            case "identity" if rows == columns != ONE:
                yield from _defining(subject, t.Identity(rows))
            case "zero" if not subject.scalar:
                yield from _defining(subject, t.Zero(subject.shape))
            case "ones" if not subject.scalar:
                i, j = (fresh(Symbol(letter), subject.free) for letter in "ij")
                row = ONE if columns == ONE else t.Stack(ONE, j, columns).T
                yield from _defining(subject, t.Stack(row, i, rows))
            case "positive" | "deviation" | "variance" | "precision" | "count":
                yield from self._sign(said, subject)
            case "mean" if _is_barred(subject) or (is_of_a_list and not self.has_moments):
                yield from self._premises(said._replace(kind="sample_mean"), subject)
            case "sample_mean" | "average":
                data = self._data(said, subject)
                is_plain = said.kind == "sample_mean" or said.objects or _is_barred(subject)
                yield from _defining(subject, data[0].mean) if len(data) == 1 and is_plain else ()
            case "diagonal" if isinstance(subject, Symbol) and rows == columns != ONE:
                yield from self._diagonal(said, subject)
            case "rows" | "columns" | "entries" | "diagonal_entries" if len(said.objects) == 1:
                yield from self._filled(said, subject)
            case "design" if "data" not in said.gloss.text.lower():
                yield from self._design(said, subject)
            case "gram" if rows == columns != ONE:
                yield from self._gram(said, subject)
            case "sums_to" | "simplex" | "one_hot" | "centred":
                yield from self._total(said, subject)
            case "true_class" if subject.scalar and q.is_plain(subject):
                yield from self._hot_place(subject)
            case "density" | "integrates_to":
                yield from self._density(said, subject)
            case "iid" if isinstance(subject, Symbol) and subject.indices and not said.gloss.is_hedged:
                yield t.Random((subject,), independent_members=True)
            case "independent" if self._are_alike(said):
                yield from self._premises(said._replace(kind="iid"), subject)

    def _are_alike(self, said: Saying) -> bool:
        """They have one mean and one variance, and the scope asks for no higher moment."""
        own = [each for each in self.said if each.subject == said.subject and each.kind.startswith("has_")]
        values = [self._term(value, said.subject) for each in own for value in each.values]
        averaged = (
            part.body if isinstance(part, t.Expectation) else part.left * part.right.T
            for part in self.parts
            if isinstance(part, t.Expectation | t.Covariance)
        )
        is_common = all(value is not None and not q.free_indices(value) for value in values)
        subject = self.readings.term(said.subject.tokens)
        keys = q.subjects(subject) if subject is not None else frozenset()
        is_low = all(_degree(body, keys, self.defined) <= 2 for body in averaged)
        return len({each.kind == "has_mean" for each in own}) == 2 and is_common and is_low

    def _sign(self, said: Saying, subject: Term) -> Iterator[Premise]:
        """The s of a variance s^2 is a standard deviation."""
        core = q.core(subject) if said.kind == "variance" else subject
        if (
            not isinstance(core, Symbol)
            or core.arguments
            or (said.kind == "variance" and len(said.objects) > 1)
        ):
            return
        if core.scalar:
            is_size = any(
                core.key in q.counters(part) for part in self.parts if isinstance(part, Symbol | t.Range)
            )
            yield from [q.for_all(core, core >= 0 if said.kind == "count" else core > 0)] * (not is_size)
        elif said.kind == "precision" and core.shape[0] == core.shape[1] and "_" not in core.name:
            yield q.for_all(core, t.Definite(core))

    def _term(self, source: str, at: Named) -> Term | None:
        return self.readings.term(tuple(retyped(source, at.tokens[0])))

    def _family(self, named: Named, term: Term | None = None) -> _Family | None:
        """The members of a family along its last index, or the entries of a vector."""
        if (term := term or self.readings.term(named.tokens)) is None:
            return None
        if isinstance(term, t.Entry):
            index = term.row if term.matrix.shape[1] == ONE else term.column
            size = term.matrix.shape[term.matrix.shape[1] != ONE]
            return _Family(term, index, size) if isinstance(index, Symbol) else None
        indices = [
            i for part in term.walk() if isinstance(part, Symbol) for i in part.indices if q.is_plain(i)
        ]
        if not indices or not isinstance(index := indices[-1], Symbol):
            return None
        last = self._term(named.last, named) if named.last else self._extent(term, index)
        return None if last is None else _Family(term, index, last)

    def _extent(self, member: Term, index: Symbol) -> Term | None:
        """Where the scope's sums over such members end, if they agree."""
        keys = {s.key for s in member.walk() if isinstance(s, Symbol) and index in s.indices}
        ends = {
            part.domain.upper
            for part in self.parts
            if isinstance(part, t.Sum | t.Product) and isinstance(part.domain, t.Range)
            for s in distinct_parts(part.body)
            if isinstance(s, Symbol) and s.key in keys and s.indices[-1] == part.variable
            if part.domain.lower == ONE
        }
        return ends.pop() if len(ends) == 1 else None

    def _members(self, letter: str, named: Named) -> _Family | None:
        """Of the scope's family with that name, or of its vector."""
        for symbol in self.symbols:
            if symbol.name == letter and len(symbol.indices) == 1 and q.is_plain(symbol.indices[0]):
                return self._family(replace(named, last=None), symbol)
        vectors = (s for s in self.symbols if s.name in (letter, names.emboldened(letter)) and q.is_plain(s))
        return next(filter(None, map(_entries, vectors)), None)

    def _data(self, said: Saying, subject: Term) -> list[_Family]:
        """What a statistic is taken of: what the words name, what its own name shows, or the only family."""
        letters = _letters_shown(subject)
        if said.objects:
            found = [self._family(each) or self._whole(each) for each in said.objects]
        elif letters:
            found = [self._members(letter, said.subject) for letter in letters]
        else:
            others = (o for other in self.said if other.kind == "sample_mean" for o in other.objects)
            families = {s.name for s in self.symbols if len(s.indices) == 1 and not s.arguments}
            named = [self._family(each) for each in others]
            found = named or [self._members(name, said.subject) for name in families]
            found = found if len(found) == 1 else []
        return [each for each in found if each] if all(found) else []

    def _whole(self, named: Named) -> _Family | None:
        term = self.readings.term(named.tokens)
        return self._members(term.name, named) if isinstance(term, Symbol) and q.is_plain(term) else None

    def _spread(self, said: Saying, subject: Term) -> Iterator[Reading]:
        """Unless the words say, the divisor is n - 1 if the scope has that anywhere. That refutes nothing."""
        data = self._data(said, subject)
        if len(data) not in (1, 2) or data[0].last != data[-1].last:
            return
        first = data[0]
        deviations = [each.at(first.counter) - each.mean for each in (first, data[-1])]
        is_open = said.kind == "sample_variance"
        is_unbiased = said.kind == "unbiased_variance" or (is_open and first.last - 1 in self.parts)
        product = deviations[0] * (deviations[1] if deviations[1].scalar else deviations[1].T)
        value = first.sum(product) / (first.last - 1 if is_unbiased else first.last)
        doubts = (Doubt("gap", "the divisor of the sample variance is not stated"),) * is_open
        head, is_squared = q.core(subject), isinstance(subject, t.Power) and subject.exponent == t.as_term(2)
        if value.shape == subject.shape and (is_squared or head == subject):
            body = t.Power(value, ONE / 2) if is_squared else value
            yield from (Reading(each, doubts=doubts) for each in _defining(head, body))

    def _least_squares(self, said: Saying, subject: Term) -> Iterator[Reading]:
        """Of the scope's one y on its one X. The words may mean other data, so that refutes nothing."""
        plain = [each for each in self.symbols if q.is_plain(each) and not names.is_decorated(each.name)]
        designs = [each for each in plain if names.letter_of(each.name) == "X" and ONE not in each.shape]
        targets = [each for each in plain if names.letter_of(each.name) in ("y", "Y") and not each.scalar]
        if len(designs) == len(targets) == 1 and designs[0].shape[0] == targets[0].shape[0]:
            design, doubts = designs[0], (Doubt("gap", "the data of the least-squares fit are not stated"),)
            fit = t.Power(design.T * design, t.as_term(-1)) * design.T * targets[0]
            yield from (Reading(each, doubts=doubts) for each in _defining(subject, fit))

    def _hot_place(self, place: Term) -> Iterator[Premise]:
        """The true class is where the scope's one-hot vector has its 1."""
        hot = [each.subject for each in self.said if each.kind == "one_hot"]
        vector = self.readings.term(hot[0].tokens) if len({each.text for each in hot}) == 1 else None
        if not isinstance(vector, Symbol) or not q.is_plain(vector) or vector == place:
            return
        is_index = any(place.free <= q.free_indices(part) for part in self.parts if q.is_symbol(part))
        if is_index and (family := _entries(vector) or self._entries_named(vector, hot[0])):
            yield t.Member(place, t.Range(ONE, family.last))
            yield family.each(t.Relation("=", family.member, t.Delta(family.counter, place)))

    def _diagonal(self, said: Saying, matrix: Symbol) -> Iterator[Premise]:
        filling = (
            o for o in self.said if o.kind in ("entries", "diagonal_entries") and o.subject == said.subject
        )
        if not matrix.indices and not any(True for _ in filling):
            yield from diagonal(matrix, self.symbols, is_signed=True)

    def _filled(self, said: Saying, matrix: Term) -> Iterator[Premise]:
        part, (rows, columns) = self.readings.term(said.objects[0].tokens), matrix.shape
        if part is None or matrix.scalar or q.subjects(matrix) & part.free:
            return
        indices = [Symbol(key.name) for key in sorted(q.free_indices(part) - matrix.free)]
        height = columns if said.kind == "columns" else rows
        is_diagonal = any(o.kind == "diagonal" and o.subject.text == said.subject.text for o in self.said)
        if said.kind == "entries" and part.scalar and len(indices) == 2 and ONE not in matrix.shape:
            yield from _defining(matrix, t.Stack(t.Stack(part, indices[1], columns).T, indices[0], rows))
        elif len(indices) != 1 or self._extent(part, indices[0]) not in (None, height):
            return
        elif said.kind in ("rows", "columns"):
            row = part.T if part.shape[1] == ONE else part
            stacked = t.Stack(row, indices[0], height)
            yield from _defining(matrix, stacked if said.kind == "rows" else stacked.T)
        elif part.scalar and (is_diagonal or said.kind == "entries"):
            column = t.Stack(part, indices[0], rows)
            yield from _defining(matrix, t.Diag(column) if is_diagonal else column)

    def _design(self, said: Saying, matrix: Term) -> Iterator[Premise]:
        """Its rows are the vectors that have its letter in lower case, if they are written in one way."""
        is_filled = any(o.kind in FILLING and o.subject.text == said.subject.text for o in self.said)
        if is_filled or not isinstance(matrix, Symbol) or not q.is_plain(matrix):
            return
        letter, (rows, columns) = names.letter_of(matrix.name).lower(), matrix.shape
        alike = (s for s in self.symbols if names.letter_of(s.name) == letter and s.shape == (columns, ONE))
        members = {s.key: s for s in alike if len(q.free_indices(s)) == 1 and not s.scalar}
        for member in members.values() if len(members) == 1 else ():
            index = Symbol(next(iter(q.free_indices(member))).name)
            if self._extent(member, index) == rows:
                yield from _defining(matrix, t.Stack(member.T, index, rows))

    def _gram(self, said: Saying, matrix: Term) -> Iterator[Premise]:
        """Its entries are the values of the scope's kernel, if it has one, and otherwise inner products."""
        kernels = {s.key: s for s in self.symbols if len(s.arguments) == 2 and s.name in _KERNELS}
        defined = (key for key in self.defined if key.arguments == 2 and key.name in _KERNELS)
        calls = (a for s in self.symbols if s.key in kernels for a in s.arguments if q.free_indices(a))
        point = self.readings.term(said.objects[0].tokens) if len(said.objects) == 1 else next(calls, None)
        indices = sorted(q.free_indices(point)) if point is not None else []
        if point is None or len(indices) != 1 or len({*kernels, *defined}) > 1:
            return
        i, j = (fresh(Symbol(letter), matrix.free | (point.free - {indices[0]})) for letter in "ij")
        left, right = (substitute(point, {Symbol(indices[0].name): index}) for index in (i, j))
        if kernels:
            entry: Term = replace(next(iter(kernels.values())), arguments=(left, right))
        elif point.scalar or "kernel" in said.gloss.text.lower():
            return
        else:
            entry = left.T * right
        size = matrix.shape[0]
        if self._extent(point, Symbol(indices[0].name)) not in (None, size):
            return
        yield from _defining(matrix, t.Stack(t.Stack(entry, j, size).T, i, size))

    def _total(self, said: Saying, subject: Term) -> Iterator[Premise]:
        total = (
            self._term(said.values[0], said.subject)
            if said.values
            else t.ZERO
            if said.kind == "centred"
            else ONE
        )
        if said.objects:
            terms = [subject, *(self.readings.term(each.tokens) for each in said.objects)]
            if total is not None and all(each is not None and each.scalar for each in terms):
                listed = tuple(each for each in terms if each is not None)
                yield t.Relation("=", t.Add(listed), total)
                yield from (each >= 0 for each in listed if said.kind == "simplex")
            return
        is_spread = said.kind == "centred" or subject.scalar or (said.kind == "sums_to" and said.subject.last)
        family = self._family(said.subject, subject) if is_spread else _entries(subject)
        if family is None and said.kind != "centred" and isinstance(subject, Symbol):
            family = self._entries_named(subject, said.subject)
        if family is None or total is None:
            return
        others = sorted(q.free_indices(family.member) - {family.counter.key})
        is_along = said.kind == "one_hot" or said.values[1:] == (family.counter.name,)
        if said.values[1:] and not is_along:
            return
        if (others and not is_along and subject.scalar) or not (family.member.scalar or q.is_zero(total)):
            return
        whole = family.sum(family.member)
        facts: list[t.Fact] = [q.vanishing(whole) if q.is_zero(total) else t.Relation("=", whole, total)]
        facts += [family.each(family.member >= 0)] * (said.kind == "simplex")
        if said.kind == "one_hot":
            facts.append(family.each(t.Member(family.member, t.Finite((t.ZERO, ONE)))))
        yield from (_for_all(others, fact) for fact in facts)

    def _entries_named(self, whole: Symbol, named: Named) -> _Family | None:
        """The y_k of a y that no formula has as a vector."""
        alike = (s for s in self.symbols if s.name == whole.name and len(s.indices) == len(whole.indices) + 1)
        member = next((s for s in alike if s.scalar and all(map(q.is_plain, s.indices))), None)
        return None if member is None else self._family(replace(named, last=None), member)

    def _density(self, said: Saying, subject: Term) -> Iterator[Premise]:
        calls = (
            s for s in self.symbols if isinstance(subject, Symbol) and s.name == subject.name and s.arguments
        )
        call = next((s for s in calls if len(s.arguments) == 1 and q.is_plain(s.arguments[0])), None)
        total = self._term(said.values[0], said.subject) if said.values else ONE
        if (
            call is None
            or total is None
            or call.key in self.defined
            or self.readings.notation.probability(call)
        ):
            return
        for part in self.parts:
            is_whole = isinstance(part, t.Integral) and part.domain in (t.REALS, t.Space())
            if is_whole and isinstance(part, t.Integral) and part.variable == call.arguments[0]:
                yield t.Relation("=", replace(part, body=call), total)
                yield from [q.for_all(call, call >= 0)] * (said.kind == "density")
                return


def _degree(term: Term, keys: frozenset[Key], bodies: dict[Key, Term]) -> float:
    """As a polynomial in these symbols."""
    degree = partial(_degree, keys=keys, bodies=bodies)
    match term:
        case Symbol() if term.key in bodies:
            return _degree(bodies[term.key], keys, {key: bodies[key] for key in bodies if key != term.key})
        case Symbol() if not term.arguments:
            return term.key in keys
        case t.Add(terms):
            return max(map(degree, terms))
        case t.Neg(inner) | t.Transpose(inner) | t.Sum(inner) | t.Expectation(inner):
            return degree(inner)
        case t.Mul(left, right):
            return degree(left) + degree(right)
        case t.Div(above, below) if not degree(below):
            return degree(above)
        case t.Power(base, exponent) if exponent == t.as_term(2):
            return 2 * degree(base)
    return 0 if term.free.isdisjoint({*keys, *bodies}) else inf


def _defining(head: Term, body: Term) -> Iterator[t.Definition]:
    if definition := q.as_definition(head, body):
        yield definition


def _entries(vector: Term) -> _Family | None:
    if vector.scalar or vector.shape[1] != ONE:
        return None
    index = fresh(Symbol("k"), vector.free)
    return _Family(t.Entry(vector, index, ONE), index, vector.shape[0])


def _for_all(indices: Iterable[Key], fact: t.Fact) -> t.Fact:
    for key in indices:
        fact = t.ForAll(fact, Symbol(key.name), t.INTEGERS)
    return fact


def _is_barred(term: Term) -> bool:
    return isinstance(term, Symbol) and term.name.startswith(r"\overline{")


def _letters_shown(statistic: Term) -> list[str]:
    """The x of a barred x or of s_x, and the x and y of s_{xy}."""
    core = q.core(statistic)
    if not isinstance(core, Symbol) or not q.is_plain(core):
        return []
    stem = names.stem_of(core.name)
    if _is_barred(core):
        return [stem.removeprefix(r"\overline{").removesuffix("}")]
    label = names.word_of(core.name.removeprefix(stem).removeprefix("_{").removesuffix("}"))
    return list(dict.fromkeys(label)) if label.isalpha() and len(label) <= 2 else []
