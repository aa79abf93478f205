"""Relations as premises: an assumption closed over its free indices, and an equation as a definition."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate import algebra
from prml_sym.latex.notation.sizes import is_unknown
from prml_sym.latex.notation.state import State
from prml_sym.latex.notation.usage import INDEX_LETTERS
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import spelled
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.substitution import free_symbols, fresh, substitute


def is_plain(term: Term) -> bool:
    return isinstance(term, t.Symbol) and term.key == Key(term.name)


def free_indices(state: State, tree: Node) -> list[t.Symbol]:
    """The letters that are free in a subscript, sizes and limits apart."""
    places: list[tuple[Node, ...]] = [
        part.indices for part in distinct_parts(tree) if isinstance(part, t.Symbol)
    ]
    places += [part.children[-2:] for part in distinct_parts(tree) if isinstance(part, t.Entry | t.Delta)]
    used = {key for place in places for index in place for key in index.free} & tree.free
    return [
        symbol
        for symbol in free_symbols(tree)
        if symbol.key in used
        and is_plain(symbol)
        and (not names.is_capital(symbol.name) or symbol.name in state.usage.running)
        and symbol.name[0] != "?"
    ]


def index_range(state: State, index: t.Symbol, *, entries_only: bool = False) -> t.Range | None:
    """The range of what a free index runs through, as far as the scope shows it."""
    for use in state.index_uses:
        if use.letter == index and (
            use.is_entry or not (entries_only or is_unknown(state.sizes.find(use.last)))
        ):
            return t.Range(use.first, use.last)
    return None


def _assumed_range(state: State, index: t.Symbol, *, is_equation: bool) -> t.Range | None:
    """What is assumed of a family holds of the member N + 1 too, if the scope goes that far."""
    found = index_range(state, index, entries_only=not is_equation)
    last = found and state.sizes.find(found.upper)
    if found is None or not isinstance(last, t.Symbol) or index_range(state, index, entries_only=True):
        return found
    scripts = (spelled(script) for seen in state.usage.scripts.values() for script in seen)
    further = f"{last.name}+1"
    return t.Range(found.lower, last + 1) if further in state.usage.ends or further in scripts else found


def closed(state: State, fact: t.Fact, conditions: list[t.Fact]) -> t.Fact:
    """For all values of its free indices, and of the arguments of a function that it describes."""
    for argument in reversed(_formal_arguments(state, fact)):
        if not any(argument.key in condition.free for condition in conditions):
            fact = t.ForAll(fact, argument, t.Space())
    is_equation = isinstance(fact, t.Relation) and fact.sign == "="
    stated = {c.element: c.domain for c in conditions if isinstance(c, t.Member) and is_plain(c.element)}
    unequal = [c for c in conditions if isinstance(c, t.Relation) and c.sign == "!="]
    extra = [symbol for symbol in stated if isinstance(symbol, t.Symbol) and symbol.key in fact.free]
    indices = list(dict.fromkeys([*free_indices(state, fact), *extra]))
    for position, index in reversed(list(enumerate(indices))):
        declared = state.lexicon.domains.get(index.key) if is_equation else None
        domain = stated.get(index) or _assumed_range(state, index, is_equation=is_equation) or declared
        domain = domain if isinstance(domain, t.Range | t.Finite | t.Subset | t.Without) else t.INTEGERS
        for condition in unequal:
            other = condition.right if condition.left == index else condition.left
            if index in (condition.left, condition.right) and other not in indices[position + 1 :]:
                domain = t.Without(domain, other)
        fact = t.ForAll(fact, index, domain)
    return fact


def is_quantifier(condition: t.Fact) -> bool:
    """Whether `closed` takes it into account."""
    if isinstance(condition, t.Member):
        return is_plain(condition.element) and isinstance(
            condition.domain, t.Range | t.Finite | t.Subset | t.Without
        )
    return isinstance(condition, t.Relation) and condition.sign == "!=" and is_plain(condition.left)


def _formal_arguments(state: State, fact: t.Fact) -> list[t.Symbol]:
    """An equation with a derivative or a zero side, or about a defined function, picks a point instead."""
    if any(isinstance(part, t.Derivative) for part in fact.walk()):
        return []
    is_root = isinstance(fact, t.Relation) and fact.sign == "=" and not (fact.left.free and fact.right.free)
    if is_root and not any(isinstance(part, t.Integral | t.Sum) for part in fact.walk()):
        return []
    defined = state.lexicon.defined | state.evidence.bodies.keys()
    calls = [symbol for symbol in free_symbols(fact) if symbol.key not in state.lexicon.defined]
    if _compares_two_points(fact, calls):
        return []
    return list(
        dict.fromkeys(
            argument
            for call in calls
            for argument in call.arguments
            if isinstance(argument, t.Symbol) and is_plain(argument) and argument.key in fact.free
            if not names.is_decorated(argument.name) and argument.key not in defined
        )
    )


def _compares_two_points(fact: t.Fact, calls: list[t.Symbol]) -> bool:
    """For all x and y, f(x) >= f(y) would make f constant, and f(x) > f(x*) would be impossible."""
    unary = [call for call in calls if len(call.arguments) == 1]
    if not isinstance(fact, t.Relation) or not all(is_plain(call.arguments[0]) for call in unary):
        return False
    strict = fact.sign in ("<", ">", "!=")
    varying = {
        call
        for call in unary
        if strict or not any(names.is_decorated(k.name) for k in call.arguments[0].free)
    }
    return len({(call.key, call.indices) for call in varying}) < len(varying)


def definition(state: State, left: Term, right: Term, *, stated: bool = False) -> t.Definition | None:
    """None if the left side cannot be a head, or occurs on the right.

    Unless a directive has `stated` that it is a definition, f(x_1) = ... gives only one value of f.
    """
    solved, value = _solved(state, *_of_one_entry(left, right), stated=stated)
    head, body = (solved.matrix, _stacked(solved, value)) if isinstance(solved, t.Entry) else (solved, value)
    if not isinstance(head, t.Symbol) or body is None or head.key in body.free:
        return None
    head, body = _with_plain_parameters(state, head, body, stated=stated)
    parameters = (*head.indices, *head.arguments)
    density = head.name in state.evidence.probabilities
    plain = {part.name for part in head.arguments if isinstance(part, t.Symbol)}
    particular = any(
        isinstance(part, t.Symbol) and _is_particular(part.name) and not _is_twin(part, plain, body)
        for part in head.arguments
    )
    if (
        not all(map(is_plain, parameters))
        or len(set(parameters)) < len(parameters)
        or (particular and not density and not stated)
    ):
        return None
    return t.Definition(head, body)


def _of_one_entry(left: Term, right: Term) -> tuple[Term, Term]:
    """A function that acts on each entry may be defined at a vector."""
    if isinstance(left, arrays.Map) and isinstance(left.operand, t.Symbol) and is_plain(left.operand):
        entry = arrays.entry_formula(right, left.operand, left.variable)
        return (left, right) if entry is None else (left.body, entry)
    return left, right


def _with_plain_parameters(
    state: State, head: t.Symbol, body: Term, *, stated: bool
) -> tuple[t.Symbol, Term]:
    """P_{n-1} = V_{n-1} is P_n = V_n, and likewise for L_{-i} and for f(a_i)."""
    for index in head.indices:
        match index:
            case t.Add((t.Symbol() as letter, t.Neg(t.Number() as step))) if state.lexicon.is_index(
                letter.name
            ):
                value: Term = letter + step
            case t.Neg(t.Symbol() as letter):
                value = index
            case _:
                continue
        if len(head.indices) == 1 and not head.arguments:
            moved = substitute(body, {letter: value})
            return replace(head, indices=(letter,)), algebra.replaced(
                moved, substitute(index, {letter: value}), letter
            )
    members = [part for part in head.arguments if isinstance(part, t.Entry | t.Symbol) and not is_plain(part)]
    calls = [part for part in members if isinstance(part, t.Symbol) and part.arguments]
    if state.lenient and len(head.arguments) > 1 and len(calls) == len(members) == 1:
        variable = fresh(t.Symbol("u", calls[0].shape), body.free | head.free)
        general, value = (algebra.replaced(part, calls[0], variable) for part in (head, body))
        if variable.key in value.free and calls[0].free.isdisjoint(value.free | general.free):
            return general, value  # L(y, f(x)) = ... speaks of any prediction.
    members = [part for part in members if part not in calls]
    general, value = head, body
    for member in members if stated or state.lenient else ():
        variable = fresh(t.Symbol("u", member.shape), value.free | general.free)
        general, value = (algebra.replaced(part, member, variable) for part in (general, value))
    # k(x_n, x_m) = ... speaks of any two points, if n and m play no other part.
    indices = {index.key for member in members for index in free_indices(state, member)}
    generic = all(free_indices(state, member) for member in members) and indices.isdisjoint(value.free)
    if stated or (generic and general.free - head.free <= value.free):
        return general, value
    return head, body


def _is_particular(name: str) -> bool:
    return names.is_decorated(name) and name[-3:-1] not in ("{a", "{b") and not name.endswith("'")


def _is_twin(argument: t.Symbol, others: set[str], body: Term) -> bool:
    """The second argument of Q(w, w^old) or of L(a, a-hat) is a variable like the first."""
    letter = names.letter_of(argument.name)
    beside = any(names.letter_of(name) == letter and not names.is_decorated(name) for name in others)
    return beside and argument.key in body.free and not any(sign in argument.name for sign in "*_")


def _solved(state: State, left: Term, right: Term, *, stated: bool) -> tuple[Term, Term]:
    """A matrix may be defined by its inverse, a deviation by its square and a density by its logarithm."""
    match left:
        case t.Power(t.Symbol() as head, algebra.MINUS_ONE) | t.Div(t.ONE, t.Symbol() as head):
            return head, t.Power(right, algebra.MINUS_ONE)
        case t.Power(t.Symbol() as head, t.Number(2)) if stated or _has_no_sign(state, head.name):
            return head, t.Power(right, t.as_term(0.5))
        case t.Call("log", (t.Symbol() as head,)) if head.name in state.evidence.probabilities:
            return head, t.Call("exp", (right,))
    return left, right


def _has_no_sign(state: State, name: str) -> bool:
    """It is a standard deviation, or the scope only ever squares it."""
    return (
        names.letter_of(name) in state.customs.deviations or names.stem_of(name) not in state.usage.unsquared
    )


def _stacked(entry: t.Entry, body: Term) -> Term | None:
    """The vector or matrix with these entries."""
    rows, columns = entry.matrix.shape
    row, column = entry.row, entry.column
    if not isinstance(row, t.Symbol) or not is_plain(row) or row == column or not body.scalar:
        return None
    if names.is_capital(row.name) or row.key in entry.matrix.free:
        return None
    if columns == ONE:
        return t.Stack(body, row, rows)
    if not isinstance(column, t.Symbol) or not is_plain(column):
        return None
    return t.Stack(t.Transpose(t.Stack(body, column, columns)), row, rows)


def note_values(state: State, tree: Node) -> None:
    """Remembers "x is 0 or 1" from anywhere in a scope, for a sum over x that has no limits."""
    match tree:
        case t.Member(t.Symbol() as symbol, t.Finite() as values) if is_plain(symbol) and not values.free:
            if state.lenient and symbol.name not in INDEX_LETTERS:
                state.lexicon.domains.setdefault(symbol.key, values)


def note_domain(state: State, fact: t.Fact) -> None:
    """Remembers where an assumption puts a variable, for integrals and sums without limits."""
    domains = state.lexicon.domains
    if isinstance(fact, t.Member) and isinstance(fact.element, t.Symbol) and fact.domain != t.Space():
        domains[fact.element.key] = fact.domain
    elif isinstance(fact, t.Distributed) and isinstance(fact.density.value, t.Symbol):
        state.lexicon.distributed.add(fact.density.value.key)
    elif isinstance(fact, t.Relation) and fact.sign[0] in "<>":
        smaller, larger = (fact.left, fact.right) if "<" in fact.sign else (fact.right, fact.left)
        for symbol, bound, end in ((larger, smaller, "lower"), (smaller, larger, "upper")):
            if isinstance(symbol, t.Symbol) and not bound.free:
                known = domains.get(symbol.key, t.REALS)
                if isinstance(known, t.Interval):
                    domains[symbol.key] = (
                        replace(known, lower=bound) if end == "lower" else replace(known, upper=bound)
                    )
