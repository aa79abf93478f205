"""Two sides and a sign as a fact: equations, orders, memberships, distributions, and "up to a constant"."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from typing import cast

from prml_sym.latex.elaborate import (
    algebra,
    antiderivatives,
    compositions,
    laws,
    measures,
    summation_convention,
)
from prml_sym.latex.elaborate.domains import elements, listed_set, space_shape, with_dots_for_colon
from prml_sym.latex.elaborate.dots import series, shifted
from prml_sym.latex.elaborate.premises import free_indices
from prml_sym.latex.elaborate.sums import subset
from prml_sym.latex.notation.randomness import candidates
from prml_sym.latex.notation.state import State
from prml_sym.latex.notation.usage import INDEX_LETTERS, values_in
from prml_sym.latex.syntax.errors import Unreadable, Unsupported
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Word,
    core,
    has,
    is_transposed,
    letters,
    mark,
    relations,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import CONSTANT_WORDS, INDEPENDENCE, SIGN_KINDS
from prml_sym.latex.tex.tokens import Token
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, ZERO, Term
from prml_sym.terms.optimisation import is_subgradient
from prml_sym.terms.substitution import fresh, substitute

EQUALITIES = ("=", ":=", "=:", "equiv", "approx")
_ORDERS = ("!=", "<", "<=", ">", ">=")
_NEGATED = {f"{kind} by negation": kind for kind in _ORDERS[1:]}
THROUGHOUT = "throughout "
"""Before the kind of a sign that holds between each two neighbours, as in a_1 < ... < a_n."""
_NEGATIONS = (r"\not", r"\ngeq", r"\nleq", r"\ngtr", r"\nless")
_DEFINITE = {"succ": ">", "succeq": ">=", "prec": "<", "preceq": "<="}
_INFORMAL = {"ll": "<", "gg": ">", "to": "=", "sim": "="}


def kind_of(kind: str, sign: Token) -> str:
    """A negated order is the opposite one only between numbers, so it is told apart from that."""
    return f"{kind} by negation" if kind in _ORDERS[1:] and sign.text in _NEGATIONS else kind


def relation(state: State, left: Row, kind: str, right: Row) -> t.Fact:
    if kind.startswith(THROUGHOUT):
        return _between_neighbours(state, left, kind.removeprefix(THROUGHOUT), right)
    if kind in _NEGATED:
        fact = relation(state, left, _NEGATED[kind], right)
        if not (isinstance(fact, t.Relation) and fact.left.scalar):
            raise Unreadable("a negated order between vectors or matrices is not supported", left[0].token)
        return fact
    if kind == "other":
        raise Unreadable("this kind of relation is not checked")
    left, right = measures.as_densities(state, left, right) if kind in EQUALITIES else (left, right)
    if not state.relation and left:
        state.relation = (*left, Mark(left[0].token, kind), *right)
    state.values |= values_in((*left, *right))
    summation_convention.note_free_indices(state, left, right)
    state.transposes |= bool(state.evidence.kinds) and any(
        map(is_transposed, (item for row in walk((*left, *right)) for item in row))
    )
    if kind == "in" and len(right) > 2 and right[0].latex == r"\partial":
        return _subgradient(state, left, right[1:])
    if kind == "in" and right and word(right[0]) in ("argmin", "argmax"):
        kind = "="
    if kind in ("in", "notin") or (kind == "=" and (has(right, ",") or _is_range(right))):
        return _membership(state, left, kind, right)
    if kind == "subset":
        return _subset(state, left, right)
    if kind == "sim" and (distributed := laws.distribution(state, left, right)) is not None:
        return distributed
    if kind == "sim" and state.lenient and has(left, ",|"):
        left = (Word(left[0].token, spelled(left)),)  # Several variables, or one given others, as one.
    if kind in _INFORMAL or kind == "approx":
        state.doubt("inexact", "the relation is not an exact one")
    if kind in ("ll", "gg"):
        state.guess("a strict order is all that is meant")
    if kind in _ORDERS[1:] and has(left, ","):
        return _bound_on_each(state, split(left), cast(t.Comparison, kind), right)
    if kind == "propto":
        laws.note_kernel(state, left, right)
    typed = [_without_constant(state, side) for side in (left, right)]
    if _ends_in_a_changing_constant(state, left, right):
        typed = [left[:-2], right[:-2]]
    up_to_constant = typed != [left, right] and kind in EQUALITIES
    sides = [
        _side(state, side) if side or not up_to_constant else ZERO
        for side in (typed if up_to_constant else (left, right))
    ]
    if kind in EQUALITIES:
        sides[1] = _by_entries(state, right, sides[1], sides[0])
        sides[0] = _by_entries(state, left, sides[0], sides[1])
        sides[1] = _as_column(state, right, sides[1], sides[0])
    if kind in _DEFINITE:
        algebra.lift(state, sides[0], "matrix", freely=state.lenient)
    first, second = algebra.alike(state, sides, sides=True)
    if kind in EQUALITIES and (slopes := antiderivatives.differentiated(state, first, second)) is not None:
        return slopes
    if (
        kind == "="
        and not up_to_constant
        and (law := compositions.inverse_law(state, first, second)) is not None
    ):
        return law
    if kind == "propto" or up_to_constant:
        return t.UpTo(
            "factor" if kind == "propto" else "constant", first, second, _varying(state, first, second)
        )
    if kind in EQUALITIES:
        note_equation(state, first, second)
    sign = cast(
        t.Comparison, _DEFINITE.get(kind) or _INFORMAL.get(kind) or (kind if kind in _ORDERS else "=")
    )
    if sign not in ("=", "!=") and ONE not in first.shape:
        larger, smaller = (first, second) if ">" in sign else (second, first)
        difference = larger if isinstance(smaller, t.Zero) else larger - smaller
        return t.Definite(algebra.square(state, difference), strict="=" not in sign)
    if sign not in ("=", "!=") and state.lenient and algebra.is_column(first) and algebra.is_column(second):
        index = fresh(t.Symbol("i"), first.free | second.free)
        entries = (
            ZERO if isinstance(side, t.Zero) else t.Entry(side, index, ONE) for side in (first, second)
        )
        return t.ForAll(t.Relation(sign, *entries), index, t.Range(ONE, first.shape[0]))
    return t.Relation(sign, first, second)


def _is_range(row: Row) -> bool:
    """As 1..n and 1:n are. The dots of 1 ... n could be a product."""
    if len(row) < 3 or row[0].latex not in ("0", "1") or len(letters(row)) != 1:
        return False
    return mark(row[1]) == ":" or (mark(row[1]) == r"\dots" and row[1].token.text == ".")


def _between_neighbours(state: State, left: Row, kind: str, right: Row) -> t.Fact:
    first, last = state.term(left), state.term(right)
    found = series(state, [first], last, right[0].token)
    index, counts = found.variable, found.counts
    pair = [found.body, substitute(found.body, {index: shifted(index, 1)})]
    start = substitute(found.body, {index: counts.lower})
    if kind not in ("=", *_ORDERS[1:]) or not first.scalar and kind != "=" or start not in (first, last):
        raise Unsupported("this chain with dots is not understood", right[0].token)
    state.doubt("other", "a chain with dots may say how the members are numbered")
    link = t.Relation(cast(t.Comparison, kind), *(pair if start == first else pair[::-1]))
    return t.ForAll(link, index, t.Range(counts.lower, shifted(counts.upper, -1)))


def _subgradient(state: State, left: Row, right: Row) -> t.Fact:
    value = state.term(right)
    if not isinstance(value, t.Symbol) or len(value.arguments) != 1 or not value.scalar:
        raise Unsupported("a subdifferential is supported only for a named function", right[0].token)
    slope, _ = algebra.alike(state, (state.term(left), value.arguments[0]))
    return is_subgradient(slope, value)


def note_equation(state: State, first: Term, second: Term) -> None:
    for side, other in ((first, second), (second, first)):
        head = side.matrix if isinstance(side, t.Entry) else side.base if isinstance(side, t.Power) else side
        solved = side is first or not isinstance(first, t.Symbol | t.Entry | t.Derivative)
        if isinstance(head, t.Symbol) and head.key not in other.free and solved:
            state.learnt.bodies.setdefault(head.key, set()).update(other.free)
            if isinstance(other, t.Average) and not other.given:
                state.learnt.fixed.add(head.key)
                # Beside a variable that has a law, the t of M(t) = E[exp(t X)] is a parameter.
                if not other.free.isdisjoint(state.learnt.distributed | state.evidence.distributed):
                    state.learnt.fixed.update(key for one in head.arguments for key in one.free)


def _bound_on_each(state: State, subjects: list[Row], sign: t.Comparison, bound: Row) -> t.Fact:
    """ "a, b > 0" says that the smaller of the two is positive."""
    extreme = "min" if ">" in sign else "max"
    worst = reduce(lambda first, second: t.Call(extreme, (first, second)), map(state.term, subjects))
    return t.Relation(sign, worst, state.term(bound))


def _without_constant(state: State, side: Row) -> Row:
    if len(side) > 2 and spelled(side[-2:]) in ("+C", "+C'") and _is_unnamed_constant(state):
        return side[:-2]
    starts = [at for at, item in enumerate(side) if not at or mark(item) in ("+", "-")]
    terms = [side[start:end] for start, end in zip(starts, [*starts[1:], len(side)], strict=False)]
    return tuple(item for term in terms if not _is_constant(term) for item in term)


def _is_constant(term: Row) -> bool:
    """The word "const", or a description such as "terms independent of x", perhaps in brackets."""
    while term and (mark(term[0]) in ("+", "-") or (len(term) == 1 and isinstance(term[0], Group))):
        term = term[0].items if isinstance(term[0], Group) else term[1:]
    said = " ".join(filter(None, map(word, term)))
    if len(term) == 1 and said in CONSTANT_WORDS:
        return True
    return not has(term, "+-") and said not in CONSTANT_WORDS and bool(INDEPENDENCE.search(said))


def _side(state: State, row: Row) -> Term:
    """A number in brackets, as a whole side, refers to an equation."""
    inside = row[0].items if len(row) == 1 and isinstance(row[0], Group) and row[0].opener == "(" else ()
    if state.lenient and len(inside) == 1 and isinstance(inside[0], Numeral):
        state.doubt("other", f"{spelled(row)} may be the number of an equation")
        return state.symbol(rf"\mathrm{{{spelled(row)}}}")
    return state.term(row)


def _by_entries(state: State, typed: Row, entry: Term, other: Term) -> Term:
    """A = (a_{ij}) gives a matrix by its general entry."""
    if not state.lenient or len(typed) != 1 or not isinstance(typed[0], Group) or other.scalar:
        return entry
    indices = sorted(free_indices(state, entry), key=lambda index: index.name)
    indices = [index for index in indices if index.key not in other.free]
    rows, columns = other.shape
    if not entry.scalar or len(indices) != 1 + (columns != ONE) or rows == ONE:
        return entry
    if len(indices) == 2:
        entry = t.Transpose(t.Stack(entry, indices[1], columns))
    return t.Stack(entry, indices[0], rows)


def _as_column(state: State, typed: Row, listed: Term, other: Term) -> Term:
    """A tuple (a, b), or the data {x_1, ..., x_n}, has no layout of its own, so it takes that of a column."""
    group = typed[0] if len(typed) == 1 and isinstance(typed[0], Group) else None
    if not state.lenient or group is None or not algebra.is_column(other) or not has(group.items, ","):
        return listed
    if group.opener == r"\{" and has(group.items, (r"\dots",)):
        doubts = len(state.doubts)
        row = state.term((replace(group, opener="(", closer=")"),))
        if algebra.is_row(row) and len(state.doubts) == doubts and other.free & row.free:
            state.doubts[:] = [doubt for doubt in state.doubts if not doubt.text.startswith(group.latex)]
            listed = row
    if isinstance(listed, t.Block) and len(listed.rows) == 1 and any(map(algebra.is_column, listed.rows[0])):
        return algebra.block(state, [[part] for part in listed.rows[0]])
    return algebra.transposed(state, listed) if algebra.is_row(listed) else listed


def _ends_in_a_changing_constant(state: State, *sides: Row) -> bool:
    """Some let a small c take up the constants of each row."""
    if not state.lenient or any(spelled(side[-2:]) != "+c" or "c" in letters(side[:-2]) for side in sides):
        return False
    if not state.prefers("a last term c", "any constant", "a quantity", likely=False):
        return False
    state.guess("c is another constant on each side")
    return True


def _is_unnamed_constant(state: State) -> bool:
    if not state.lenient or "C" in state.lexicon.declared_names or state.lexicon.is_unbolded(Key("C")):
        return False
    return state.prefers("a last term C", "any constant", "a quantity", likely="C" not in state.usage.alone)


def _varying(state: State, left: Term, right: Term) -> tuple[t.Symbol, ...]:
    """What the constant is free of: a density's variable or what it is given, or a function's arguments."""
    call = next((part for part in left.walk() if isinstance(part, t.Symbol) and part.arguments), None)
    groups = state.subjects[:2] or ([call.arguments] if call else [])
    counters = state.customs.counts | INDEX_LETTERS
    shown = candidates(right, counters)
    options = [[symbol for value in group for symbol in candidates(value, counters)] for group in groups]
    options = [option for option in options if any(symbol.key in left.free | right.free for symbol in option)]
    if not options:
        state.doubt("constant", "what the constant may depend on is not stated")
        options = [
            shown or candidates(left, counters),
            *([symbol] for symbol in shown if symbol.key in left.free),
        ]
    labelled = {", ".join(symbol.name for symbol in option): option for option in options}
    return tuple(labelled[state.ask(f"the variables beside the constant ({'; '.join(labelled)})", *labelled)])


def _membership(state: State, left: Row, kind: str, right: Row) -> t.Fact:
    if not right:
        raise Unreadable("a set is missing")
    subjects = [state.term(subject) for subject in split(left)]
    element = subjects[0] if len(subjects) == 1 else t.Block(tuple((subject,) for subject in subjects))
    if core(right[0]).latex == r"\mathbb{C}":
        state.learnt.complex.update(core(subject[0]).latex for subject in split(left))
        raise Unreadable("complex numbers are not supported", right[0].token)
    shape = space_shape(state, right)
    if shape is not None and kind == "in":
        for subject in subjects:
            if shape[0] == ONE != shape[1]:
                algebra.make_row(state, subject)
            algebra.shaped(state, subject, shape, freely=True)
        return t.Member(element, t.REALS if shape == t.SCALAR else t.Space())
    only = right[0] if len(right) == 1 else None
    power = only if isinstance(only, Scripted) and isinstance(only.base, Group) and not only.below else None
    domain = (
        elements(state, with_dots_for_colon(right))
        if kind == "="
        else listed_set(state, (power.base,) if power else right)
    )
    if domain is None:
        domain = subset(state, right, state.samples())
        is_index = isinstance(element, t.Symbol) and state.lexicon.is_index(element.name)
        if not is_index and spelled(right) not in state.lexicon.subsets:
            raise Unsupported(f"the set {spelled(right)} is not known", right[0].token)
    if kind == "notin":
        if not isinstance(domain, t.Finite) or len(domain.elements) != 1:
            raise Unsupported(r"\notin is supported only for a set of one element", right[0].token)
        return t.Relation("!=", element, domain.elements[0])
    if power:
        algebra.shaped(state, element, (state.term(power.above), ONE), freely=True)
    if algebra.is_column(element) and not isinstance(domain, t.Simplex):
        index = fresh(t.Symbol("i"), element.free)
        return t.ForAll(t.Member(t.Entry(element, index, ONE), domain), index, t.Range(ONE, element.shape[0]))
    return t.Member(element, domain)


def _subset(state: State, left: Row, right: Row) -> t.Fact:
    """As the fact that every member of the subset is in the whole, which says nothing new."""
    whole = listed_set(state, right)
    if not isinstance(whole, t.Range) or len(left) != 1 or not isinstance(core(left[0]), Letter):
        raise Unsupported(r"a subset must be a letter, in a set such as \{1, \dots, N\}", left[0].token)
    if state.learning:
        state.lexicon.subsets[spelled(left)] = whole
    index = fresh(t.Symbol("n"), whole.free)
    return t.ForAll(t.Member(index, whole), index, subset(state, left, whole.upper))


def statements(row: Row) -> list[Row]:
    """The relations of a list such as "a, b > 0, i = 1, ..., N", one by one."""
    found: list[Row] = []
    waiting: list[Row] = []
    for part in filter(None, split(row, ",;")):
        sides, kinds = relations(part)
        if kinds:
            found += [(*subject, *part[len(sides[0]) :]) for subject in waiting] + [part]
            waiting = []
        elif found and not waiting and relations(found[-1])[1] == ["="]:
            found[-1] += (Mark(part[0].token, ","), *part)
        else:
            waiting.append(part)
    return found


def conditions(state: State, row: Row) -> list[t.Fact]:
    """A side condition. "For all x" with no range says nothing."""
    while row and (mark(row[-1]) in (",", ".", ";") or (len(row) == 1 and isinstance(row[0], Group))):
        row = row[0].items if isinstance(row[0], Group) and len(row) == 1 else row[:-1]
    kept = [
        Mark(item.token, ",") if word(item) == "and" else item
        for item in row
        if mark(item) not in (r"\forall", ".")
        and not (isinstance(item, Word) and item.text not in ("or", *CONSTANT_WORDS) and _is_linking(item))
    ]
    if len(kept) < len(row) and len(kept) == 1 and isinstance(kept[0], Group):
        return conditions(state, tuple(kept))
    if not has(tuple(kept), SIGN_KINDS) and not (
        has(row, (r"\forall",)) or any(word(item) in ("all", "any", "each", "every") for item in row)
    ):
        raise Unreadable(f"the condition {spelled(row)} is not a relation", row[0].token if row else None)
    facts = []
    for statement in statements(tuple(kept)):
        sides = relations(statement)[0]
        kinds = [kind_of(mark(item), item.token) for item in statement if mark(item) in SIGN_KINDS]
        facts += [relation(state, *link) for link in zip(sides, kinds, sides[1:], strict=False)]
    return facts


def _is_linking(item: Word) -> bool:
    return (
        item.text in ("if", "for", "all", "any", "each", "every", "when", "where", "with", "and")
        or not item.text.isascii()
    )
