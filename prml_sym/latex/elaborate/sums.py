"""Sums and products over an index: their ranges, and where they end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from prml_sym.latex.elaborate import algebra, one_hot, selections
from prml_sym.latex.elaborate.domains import listed_set, with_dots_for_colon
from prml_sym.latex.elaborate.dots import shifted
from prml_sym.latex.notation.binders import (
    SUMMATIONS,
    binds,
    conditions_in,
    mentions,
    stands_free,
    summed_variables,
)
from prml_sym.latex.notation.laws import is_averaging
from prml_sym.latex.notation.lexicon import index_extent
from prml_sym.latex.notation.sizes import is_unknown, unknown
from prml_sym.latex.notation.state import IndexUse, State
from prml_sym.latex.notation.usage import INDEX_LETTERS
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import (
    Command,
    Group,
    Letter,
    Mark,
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
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.probability import Indicator
from prml_sym.terms.substitution import fresh

_SIGMA = r"\Sigma"


class _Limits(NamedTuple):
    lower: Term | None = None
    upper: Term | None = None
    within: Row = ()
    without: tuple[Term, ...] = ()
    outside: bool = False
    """It runs over what is not `within`."""


def variable_named(state: State, item: Syntax) -> tuple[str, t.Symbol]:
    """The name by which a bound variable is typed, and its symbol."""
    parts = scripted(item)
    if not isinstance(parts.base, Letter):
        raise Unreadable(f"{item.latex} cannot be a variable", item.token)
    name = names.compose(parts.base.latex, names.label(parts.below), parts.primes, names.label(parts.above))
    if name in state.lexicon.declared_names or not state.lexicon.is_index(parts.base.latex):
        return name, state.symbol(name)
    return name, t.Symbol(name) if not names.is_bold(name) else state.symbol(name)


def read(state: State, row: Row, at: int) -> tuple[Term, int]:
    operator = _spelled_out(state, scripted(row[at]), row[at + 1 :])
    operator, condition = selections.selected(state, operator, row[at + 1 :])
    items = summed_variables(operator.below) or _implied_variable(state, row, at)
    sides, kinds = relations(operator.below)
    if kinds in (["<"], ["<="], [">"], [">="], ["!="]) and len(sides[1]) == 1 and sides[1][0] not in items:
        items = _under_condition(state, row, at, items, sides[1][0], kinds[0])
    variables = dict(variable_named(state, item) for item in items)
    end = _end(state, row, at, [core(item).latex for item in items])
    if len(variables) < len(items) or (has(operator.below, (r"\dots",)) and not kinds):
        shape = state.term(row[at + 1 : end]).shape
        error = Unreadable("the range of the sum is not understood", operator.token)
        return state.unmodelled(row[at:end], error, shape), end
    uses = len(state.index_uses)
    values = {name for name in variables if _is_averaged_alone(name, row[at + 1 : end])}
    taken = set(map(Key, state.usage.letters))
    variables |= {name: fresh(variables[name], taken | {Key(name)}) for name in values}
    with state.binding(variables, summed=True), state.binding({name: variables[name] for name in values}):
        body = state.term(row[at + 1 : end])
        if condition:
            met = tuple(state.fact(condition))
            is_sum = mark(operator) == r"\sum"
            body = t.Mul(Indicator(met), body) if is_sum else t.Cases(((body, met), (ONE, ())))
    for item, variable in zip(items, variables.values(), strict=True):
        if isinstance(item, Scripted) and item.below:  # It may be a family's member, as z_{n-1} is.
            body = algebra.replaced(body, state.term((item,)), variable)
    for position in reversed(range(len(items))):
        outer = dict(list(variables.items())[:position])
        with state.binding(outer, summed=True):
            limits = _limits(state, operator, items[position], items[position + 1 :])
            body = _bind(state, operator, body, list(variables.values())[position], limits, uses)
    return body, end


def _is_averaged_alone(name: str, body: Row) -> bool:
    """In a sum of (m - E[m])^2 p(m), the m of the mean is the random variable, and no index."""
    return any(
        is_averaging(item) and opener(after) in ("[", "(") and letters(core(after).rows[0]) == {name}
        for inner in walk(body)
        for item, after in pairwise(inner)
        if opener(after) == "[" or core(item).latex != "E"
    )


def with_sigmas_summing(state: State, row: Row) -> Row:
    """A capital sigma over i is a sum, if it always has a term in i after it and the relation no free i."""
    usage = state.usage
    if not state.lenient or _SIGMA not in letters(row) or _SIGMA in usage.last_factors:
        return row
    if (_SIGMA, True) in usage.turned or _SIGMA in state.lexicon.declared_names or r"\sum" in usage.marks:
        return row
    summing = _summing(row)
    sides = [_summing(side) for side in relations(state.relation)[0]]
    indices = {spelled(scripted(item).below) for item in summing if mark(item) == r"\sum"}
    is_free = any(index in state.bound or stands_free(side, index) for side in sides for index in indices)
    is_sum = indices and not is_free and state.prefers("a capital sigma", "a sum", "a matrix", likely=True)
    return summing if is_sum else row


def _summing(row: Row) -> Row:
    def read(at: int, item: Syntax) -> Syntax:
        if isinstance(item, Group):
            return replace(item, items=_summing(item.items))
        if isinstance(item, Command):
            return replace(item, operands=tuple(map(_summing, item.operands)))
        index = spelled(scripted(item).below)
        is_sum = core(item).latex == _SIGMA and index in INDEX_LETTERS and index in letters(row[at + 1 :])
        return replace(scripted(item), base=Mark(item.token, r"\sum")) if is_sum else item

    return tuple(read(at, item) for at, item in enumerate(row))


def _spelled_out(state: State, operator: Scripted, rest: Row) -> Scripted:
    """With a set for a list of values, and with the index that a bare class or number leaves out."""
    below, token = operator.below, operator.token
    member = Mark(token, "in")
    if len(below) > 3 and mark(below[1]) == "=" and not operator.above and not has(below[2:], SIGN_KINDS):
        values = with_dots_for_colon(below[2:])
        if mark(values[0]) == r"\pm" or (
            has(values, (r"\dots",)) or (has(values, ",") and not letters(values))
        ):
            return replace(operator, below=(below[0], member, Group(token, r"\{", values, r"\}")))
    if operator.above and spelled(below) in ("0", "1"):
        return replace(
            operator, below=(*_implied_variable(state, (operator, *rest), 0), Mark(token, "="), *below)
        )
    sample = state.customs.sample_index
    if _is_over_class(state, operator) and sample in letters(rest) and sample not in state.bound:
        return replace(operator, below=(Letter(token, sample), member, *below))
    return operator


def _is_over_class(state: State, item: Syntax) -> bool:
    below = scripted(item).below if mark(item) in SUMMATIONS else ()
    return (
        len(below) == 1
        and names.letter_of(below[0].latex) in state.customs.classes
        and bool(scripted(below[0]).below)
    )


def _under_condition(
    state: State, row: Row, at: int, items: list[Syntax], other: Syntax, kind: str
) -> list[Syntax]:
    """A sum over i < j runs over both, unless one of them is fixed from outside."""
    name = other.latex
    if name in state.bound or not state.lexicon.is_index(name):
        return items
    body = row[at + 1 : _end(state, row, at, [name, *(core(item).latex for item in items)])]
    if len(items) == 1 and items[0].latex in state.indexing and mentions(body, name):
        return [other]
    likely = name not in state.usage.unsummed or (kind != "!=" and state.lenient)
    question = f"the sum under a condition on {name}"
    if any(stands_free(side, name) for side in relations(state.relation)[0]):
        return items
    both = state.prefers(
        question, "over both indices", "over one index", likely=likely and mentions(body, name)
    )
    return [other, *items] if both else items


def _implied_variable(state: State, row: Row, at: int) -> list[Syntax]:
    free = sorted(
        name for name in letters(row[at + 1 :]) if state.lexicon.is_index(name) and name not in state.bound
    )
    own = (item for part in walk(row[at + 1 : term_end(row, at + 1)]) for item in part)
    picking = {name for item in own for name in letters(scripted(item).below)}
    free = [name for name in free if name in picking] or free
    if not free:
        raise Unreadable("the sum has no index", row[at].token)
    if len(free) > 1:
        state.doubt("range", "a sum does not name its index")
    return [Letter(row[at].token, state.ask(f"the index of {spelled(row[at:])}", *free))]


def term_end(row: Row, at: int) -> int:
    """The next plus or minus that is not inside an integral, nor a sign after another operator."""
    for position in range(at + 1, len(row)):
        item, before = row[position], row[position - 1]
        if isinstance(item, Mark) and item.text in ("+", "-") and (not mark(before) or mark(before) == "!"):
            return position
    return len(row)


def _end(state: State, row: Row, at: int, indices: list[str]) -> int:
    def is_used(part: Row) -> bool:
        return any(mentions(part, index) for index in indices)

    end = longest = position = term_end(row, at + 1)
    while position < len(row):
        following = term_end(row, position + 1)
        part = row[position:following]
        if any(binds(item, index) or _is_over_class(state, item) for item in part for index in indices):
            break
        longest, position = following if is_used(part) else longest, following
    question = f"the end of {spelled(row[at:longest])}"
    if longest > end:
        hidden = any(index in state.bound for index in indices)
        if not hidden and not any(index in state.usage.unsummed for index in indices):
            rest = f"the terms after {spelled(row[at:longest])}"
            unbracketed = state.lenient and longest < position
            return (
                position
                if unbracketed and state.ask(rest, "outside the sum", "inside it") == "inside it"
                else longest
            )
        if state.prefers(question, "after the last use of its index", "at the first sign", likely=not hidden):
            return longest
    if mark(row[at]) != r"\prod":
        return end
    rebinding = (n for n in range(at + 2, end) if mark(row[n]) == r"\prod" and binds(row[n], indices[0]))
    if state.lenient and (again := next(rebinding, None)) and not mark(row[again - 1]):
        return again  # One product follows another.
    dot = next((n for n in range(at + 2, end) if mark(row[n]) in (r"\cdot", r"\times")), end)
    last = max((n for n in range(at + 1, end) if is_used(row[n:end])), default=dot - 1) + 1
    while last < end and mark(row[last]) == "!":
        last += 1
    # A prior often follows a likelihood with nothing between. A plain factor there is under the product.
    is_call = last + 1 < end and isinstance(core(row[last]), Letter) and opener(row[last + 1]) == "("
    is_bracketed = last == at + 2 and bool(opener(row[at + 1]))
    if last == end or not (mark(row[last]) or (state.lenient and (is_call or is_bracketed))):
        return end
    early = state.prefers(
        question, "after the last use of its index", "at the end of the product", likely=bool(mark(row[last]))
    )
    return last if early else end


def _limits(state: State, operator: Scripted, item: Syntax, inner: Sequence[Syntax]) -> _Limits:
    limits = _Limits(upper=state.term(relations(operator.above)[0][-1]) if operator.above else None)
    parts = [relations(part) for part in conditions_in(operator.below)]
    for position, (sides, kinds) in enumerate(parts):
        if not kinds and item in sides[0]:  # As in "i, j = 1": it shares the next condition.
            sides, kinds = next((part for part in parts[position:] if part[1]), (sides, kinds))
            sides = [(item,), *sides[1:]] if kinds in (["="], ["in"]) else sides
        for left, kind, right in zip(sides, kinds, sides[1:], strict=False):
            if any(other in (*left, *right) for other in inner):
                continue
            if item in left:
                limits = _narrowed(state, limits, kind, right, operator)
            elif right == (item,):
                mirrored = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}.get(kind, kind)
                limits = _narrowed(state, limits, mirrored, left, operator)
    if any(not kinds and not summed_variables(sides[0]) and sides[0] for sides, kinds in parts):
        raise Unreadable("the range of the sum is not understood", operator.token)
    return limits


def _narrowed(state: State, limits: _Limits, kind: str, other: Row, operator: Scripted) -> _Limits:
    if kind in ("in", "notin"):
        return limits._replace(within=other, outside=kind == "notin")
    value = state.term(other)
    if kind in ("=", ">=", ">"):
        return limits._replace(lower=shifted(value, int(kind == ">")))
    if kind in ("<", "<="):
        return limits._replace(upper=shifted(value, -(kind == "<")))
    if kind == "!=":
        return limits._replace(without=(*limits.without, value))
    raise Unreadable("the range of the sum is not understood", operator.token)


def _bind(
    state: State, operator: Scripted, body: Term, variable: t.Symbol, limits: _Limits, since: int
) -> Term:
    if not variable.scalar:
        if mark(operator) == r"\prod":
            raise Unreadable("a product runs over the values of a vector", operator.token)
        if (picked := one_hot.summed(state, body, variable)) is not None:
            return picked
        state.gap(f"the sum over the values of {variable.name} is treated like an integral")
        if not any(isinstance(part, t.Symbol) and variable in part.arguments for part in body.walk()):
            state.guess(f"the sum over {variable.name} is an integral")
        return t.Integral(body, variable, t.Space())
    uses = [use for use in state.index_uses[since:] if use.letter == variable]
    state.index_uses[since:] = [use for use in state.index_uses[since:] if use.letter != variable]
    domain = _domain(state, variable, limits, uses)
    for element in limits.without:
        domain = t.Without(domain, element)
    if limits.outside and (not isinstance(domain, t.Subset) or mark(operator) != r"\sum"):
        raise Unreadable(r"\notin is supported only in a sum, outside a named subset", operator.token)
    if limits.outside and isinstance(domain, t.Subset):
        return t.Add((t.Sum(body, variable, domain.whole), t.Neg(t.Sum(body, variable, domain))))
    return (t.Sum if mark(operator) == r"\sum" else t.Product)(body, variable, domain)


def _domain(state: State, variable: t.Symbol, limits: _Limits, uses: list[IndexUse]) -> t.Domain:
    if limits.within and (listed := listed_set(state, limits.within)) and listed != t.REALS:
        if not isinstance(listed, t.Range):
            return listed
        limits = limits._replace(lower=listed.lower, upper=listed.upper, within=())
    first = uses[0].first if uses else ONE
    lower, upper = limits.lower or first, limits.upper
    if upper is not None:
        state.count(upper)
        symbols = [key.name for key in upper.free]
        reaches_end = isinstance(upper, t.Symbol) or (isinstance(upper, t.Add) and lower == t.ZERO)
        inner = state.bound.keys() | state.usage.running | state.usage.passed
        if reaches_end and inner.isdisjoint(symbols):
            for extent in (*(use.last for use in uses), index_extent(variable.name)):
                state.sizes.unify(extent, upper)
            for use in (use for use in uses if use.is_entry):
                _reconcile(state, state.sizes.find(use.last), upper)
        return t.Range(lower, upper)
    declared = state.lexicon.domains.get(Key(variable.name))
    if isinstance(declared, t.Range | t.Finite) and limits.lower is None and not limits.within:
        return declared
    whole = _whole_range(state, variable, uses)
    if not uses and variable.name.rstrip("'") not in INDEX_LETTERS:
        state.doubt("values", f"the values that {variable.name} takes are not stated")
        state.positive += [variable] * (limits.lower is None)
    if limits.within:
        state.sizes.unify(whole, extent_of_set(limits.within))
    return subset(state, limits.within, whole) if limits.within else t.Range(lower, whole)


def _reconcile(state: State, size: Term, limit: Term) -> None:
    """A sum over entries ends at another letter than their number, which may be no fault of this sum."""
    lexicon, ends = state.lexicon, state.usage.ends
    if (
        not lexicon.lenient
        or not isinstance(size, t.Symbol)
        or not isinstance(limit, t.Symbol)
        or size == limit
    ):
        return
    if size.key in lexicon.formal and lexicon.suggested and size.name not in state.usage.letters:
        if limit.key in lexicon.formal:
            state.doubt("size", f"the script calls the size of what is summed over {size.name}")
        else:
            state.remarks.append(f"{limit.name} is the size that the script calls {size.name}")
            state.premises.append(t.Relation("=", limit, size))
    elif size.key not in lexicon.formal and ends.get(limit.name, 0) >= ends.get(size.name, 0):
        state.doubt("size", f"what is summed up to {limit.name} has the size {size.name} elsewhere")


def _whole_range(state: State, variable: t.Symbol, uses: list[IndexUse]) -> Term:
    """As far as what it indexes goes or, failing that, as far as the scope's other sums over the letter."""
    extents = [use.last for use in uses] or [unknown(f"values {variable.name}")]
    for other in extents[1:]:
        state.sizes.unify(extents[0], other)
    whole = state.sizes.find(extents[0])
    if isinstance(whole, t.Symbol) and is_unknown(whole):
        state.hints[whole] = variable.name
    state.spans[variable.name.rstrip("'"), extents[0]] = None
    return whole


def extent_of_set(row: Row) -> Term:
    """The size of the whole of which a named set is a part."""
    return unknown(f"whole of {spelled(row)}")


def subset(state: State, row: Row, size: Term) -> t.Domain:
    sides = split(row, (r"\setminus",))
    if len(sides) == 2 and sides[1]:
        removed = core(sides[1][0]).rows[0] if core(sides[1][0]).latex.startswith(r"\{") else sides[1]
        return t.Without(subset(state, sides[0], size), state.term(removed))
    whole = state.lexicon.subsets.get(spelled(row), t.Range(ONE, size))
    item = scripted(row[0]) if len(row) == 1 else None
    bound = sorted(
        name
        for name in letters(row)
        if name in state.bound or (item and name in letters(item.below) and state.lexicon.is_index(name))
    )
    siblings = state.usage.scripts.get(item.base.latex, ()) if item and spelled(item.below).isdigit() else ()
    is_member = spelled(row) not in state.lexicon.subsets and any(map(letters, siblings))
    if item and isinstance(item.base, Letter) and (is_member or [spelled(item.below)] == bound):
        return t.Subset(t.Symbol(item.base.latex, t.SCALAR, (state.term(item.below),)), whole)
    if bound:
        state.gap(f"the set {spelled(row)} is not known")
    return t.Subset(
        t.Symbol(spelled(row), t.SCALAR, tuple(state.bound.get(name, t.Symbol(name)) for name in bound)),
        whole,
    )
