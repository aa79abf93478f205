"""Makes a `Reading` of what an attempt built: names sizes, adds implied premises, and owns up to guesses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from prml_sym.claims import Premise
from prml_sym.input_limits import NESTING
from prml_sym.latex.elaborate import averaging, defaults, unmodelled
from prml_sym.latex.elaborate.differentiation import GRADIENT
from prml_sym.latex.elaborate.premises import free_indices, index_range, is_plain
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.notation.sizes import is_flexible
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.shapes import Misfit, misfits

Statement = t.Fact | t.Definition | Term
NodeT = TypeVar("NodeT", bound=Node)

_DEEPEST = 3 * NESTING.most
_SIZED = t.Symbol | t.Identity | t.Zero | t.Stack
_UNSTATED = "a size that is not stated"


def finish(
    state: State, statement: Statement | None, conditions: Sequence[t.Fact] = (), *, lasting: bool = False
) -> Reading:
    """`lasting` says that it is to be a premise of later steps."""

    def resolved(tree: NodeT) -> NodeT:
        return state.sizes.resolved(tree, state.lexicon.name_size)

    if statement is None:
        return Reading(None)
    _check_depth(statement)
    _size_lone_identities(state, statement)
    random = averaging.random_fact(state, statement, lasting=lasting)
    statement = resolved(statement)
    unmodelled.own_up(state, statement, lasting=lasting)
    ranges = (
        ()
        if isinstance(statement, t.Definition)
        else tuple(map(resolved, _ranges(state, statement, conditions)))
    )
    premises = [*map(resolved, state.premises), *map(resolved, random)]
    sizes = _sizes(statement)
    premises += _integers(state, statement, sizes)
    if state.lenient:
        premises += _guessed_sizes(state, statement, sizes)
    if state.lenient or state.afterthoughts:
        _doubt_shapes(state, statement)
    standing = (*defaults.defaults(state.lexicon, statement), *state.standing)
    answers = {question: state.ask(question, *options) for question, options in state.questions.items()}
    unlikely = [
        f"{question}: {answer}"
        for question, answer in answers.items()
        if answer != state.questions[question][0]
    ]
    return Reading(
        statement,
        (*map(resolved, conditions), *ranges),
        tuple(dict.fromkeys(premises)),
        tuple(map(resolved, dict.fromkeys(standing))),
        _layouts_shown(state, statement) | answers,
        "; ".join(dict.fromkeys([*unlikely, *state.remarks])),
        tuple(dict.fromkeys(state.doubts)),
        ranges,
        tuple(dict.fromkeys(state.guesses)),
        tuple(dict.fromkeys(state.customs_used)),
        tuple(dict.fromkeys(state.decimals)),
        state.customs.data,
    )


def _layouts_shown(state: State, statement: Node) -> dict[str, str]:
    """A relation shows the layout if it has a vector or a matrix outside its derivatives."""
    pending: list[Node] = [statement] if state.layouts and isinstance(statement, t.Relation) else []
    while pending:
        part = pending.pop()
        if isinstance(part, t.Symbol | t.Stack | t.Block) and not part.scalar:
            return dict(state.layouts)
        if isinstance(part, t.At):
            pending.append(part.body)
        elif not isinstance(part, t.Derivative | t.Symbol | t.Entry):
            pending += part.children
    return {}


def _check_depth(tree: Node) -> None:
    level = {tree}
    for _ in range(_DEEPEST):
        level = {child for part in level for child in part.children}
        if not level:
            return
    raise Unreadable(f"the formula is {NESTING.message}")


def _size_lone_identities(state: State, statement: Node) -> None:
    """Nothing meets the I of Tr(I), or the ones of 1^T 1, so the size is another's in the relation."""
    parts = distinct_parts(statement)
    for lone in (part for part in parts if isinstance(part, t.Identity | t.Stack)):
        own = state.sizes.find(lone.shape[0])
        is_ones = isinstance(own, t.Symbol) and own.name.startswith("?ones")
        if not (is_ones or (is_flexible(own) and isinstance(lone, t.Identity))):
            continue
        name = "a vector of ones" if is_ones else "I"
        sizes: dict[Term, str] = {}
        for symbol in (part for part in parts if isinstance(part, t.Symbol) and not part.scalar):
            for size, way in zip(state.sizes.shape(symbol), ("height", "width"), strict=True):
                sizes.setdefault(size, f"the {way} of {symbol.name}")
        for identity in (part for part in parts if is_ones and isinstance(part, t.Identity)):
            sizes.setdefault(state.sizes.find(identity.size), "that of I")
        options = {said: size for size, said in sizes.items() if size not in (ONE, own)}
        if options and (answer := state.ask(f"the size of {name}", *options, _UNSTATED)) != _UNSTATED:
            state.sizes.unify(own, options[answer])
            if len(options) > 1:
                state.guess(f"the size of {name} is {answer}")


def _ranges(state: State, statement: Node, conditions: Sequence[t.Fact]) -> Iterator[t.Fact]:
    stated = {condition.element for condition in conditions if isinstance(condition, t.Member)}
    indices = [
        *free_indices(state, statement),
        *(use.letter for use in state.index_uses if use.letter.key in statement.free),
    ]
    for index in dict.fromkeys(indices):
        if (
            index not in stated
            and index.key not in state.lexicon.domains
            and (found := index_range(state, index))
        ):
            yield t.Member(index, found)


def _extents(part: Node) -> tuple[Term, ...]:
    if isinstance(part, _SIZED):
        return () if part.scalar else part.shape
    return (part.upper,) if isinstance(part, t.Range) else ()


def _sizes(tree: Node) -> dict[t.Symbol, str]:
    """Each symbol in a shape or in a range, with what it is first the size of."""
    found: dict[t.Symbol, str] = {}
    for part in filter(_extents, distinct_parts(tree)):
        owner = (
            part.name if isinstance(part, t.Symbol) else "a sum" if isinstance(part, t.Range) else "a matrix"
        )
        for size in _extents(part):
            for symbol in distinct_parts(size):
                if isinstance(symbol, t.Symbol) and is_plain(symbol) and symbol.key in tree.free:
                    found.setdefault(symbol, owner)
    return found


def _integers(state: State, statement: Node, sizes: dict[t.Symbol, str]) -> Iterator[t.Fact]:
    domains = state.lexicon.domains
    for size in sizes:
        if not isinstance(domains.get(size.key), t.Range | t.Finite):
            yield t.Member(size, t.NATURALS)
    calls = (part for part in distinct_parts(statement) if isinstance(part, t.Call))
    chosen = [call.operands[1] for call in calls if call.function == "binomial"]
    counts = [
        each
        for each in chosen
        if isinstance(each, t.Symbol) and is_plain(each) and each.key in statement.free
    ]
    for index in (*free_indices(state, statement), *counts):
        if index not in sizes and index.key not in domains:
            yield t.Member(index, t.INTEGERS)


def _guessed_sizes(state: State, statement: Node, sizes: dict[t.Symbol, str]) -> Iterator[Premise]:
    """A count such as D that is the size of nothing may be a size that was not stated."""
    lexicon = state.lexicon
    customary = lexicon.guessed
    vague = [size for size in sizes if size in customary or size in lexicon.invented]
    state.customs_used += [
        f"the size of {sizes[size]} is taken to be {size.name}" for size in vague if size in customary
    ]
    if lexicon.suggested:  # The author may have another letter for a size of the answer key's.
        vague += [
            size for size in sizes if size.key in lexicon.formal and size.name not in state.usage.letters
        ]
    if not vague:
        return
    shown = list(_outside_symbols(statement))
    vague = [size for size in vague if any(size in _extents(part) for part in shown)]
    explained = {
        *sizes,
        *customary,
        *free_indices(state, statement),
        *map(t.Symbol, state.usage.limits | state.usage.running),
    }
    counts = set(map(Key, state.customs.counts | state.customs.other_counts))
    strays = [
        part
        for part in dict.fromkeys(shown)
        if isinstance(part, t.Symbol) and part.key in counts and part.scalar
    ]
    strays = [count for count in strays if count not in explained and not lexicon.is_stated(count.key)]
    squares = {part.matrix.shape[0] for part in shown if isinstance(part, t.Det)}
    meant = [size for size in vague if size in squares] or vague
    if len(meant) == len(strays) == 1 and _is_the_dimension(state, statement, strays[0]):
        state.custom(f"the size of {sizes[meant[0]]} is {strays[0].name}")
        yield t.Relation("=", meant[0], strays[0])
        return
    numbered = [
        part
        for part in distinct_parts(statement)
        if isinstance(part, t.Entry) and part.matrix.shape[0] in vague
    ]
    last = max((part.row.value for part in numbered if isinstance(part.row, t.Number)), default=0)
    last = last or _counted(statement)
    options: dict[str, Term] = {count.name: count for count in strays}
    if last > 1:
        options[str(last)] = t.as_term(last)
    for size in vague[:3] if options else ():
        state.doubt("size", f"the size of {sizes[size]} is not stated")
        answer = state.ask(f"the size of {sizes[size]}", _UNSTATED, *options)
        if answer != _UNSTATED:
            state.guess(f"the size of {sizes[size]} is {answer}", _shape_directive(statement, size, answer))
            yield t.Relation("=", size, options[answer])


def _counted(statement: Node) -> Fraction:
    """The 3 of Tr(I) = 3, in a relation with no quantity in it but sizes."""
    sizes = _sizes(statement)
    if not isinstance(statement, t.Relation) or statement.free - {size.key for size in sizes}:
        return Fraction(0)
    numbers = (side.value for side in statement.children if isinstance(side, t.Number))
    return next((value for value in numbers if value.denominator == 1), Fraction(0))


def _is_the_dimension(state: State, statement: Node, count: t.Symbol) -> bool:
    """The words call it that, or it counts the factors of 2 pi in the constant of a Gaussian."""
    scaled = (part for part in distinct_parts(statement) if isinstance(part, t.Power | t.Mul))
    return count.name == state.said.declarations.dimension or any(
        count.key in part.free and t.PI in part.walk() and all(_is_count(state, key) for key in part.free)
        for part in scaled
    )


def _is_count(state: State, key: Key) -> bool:
    return key.name in state.customs.counts | state.customs.other_counts | state.usage.limits


def _shape_directive(statement: Node, size: t.Symbol, letter: str) -> str | None:
    for part in distinct_parts(statement):
        if isinstance(part, t.Symbol) and is_plain(part) and {*part.shape} - {ONE} == {size}:
            sizes = r" \times ".join(letter for _ in part.shape[: 1 + (part.shape[1] != ONE)])
            return rf"assume {part.name} \in \mathbb{{R}}^{{{sizes}}}" if part.shape[0] != ONE else None
    return None


def _outside_symbols(tree: Node) -> Iterator[Node]:
    """Every part but the indices, arguments and sizes of symbols."""
    pending = [tree]
    while pending:
        part = pending.pop()
        yield part
        if not isinstance(part, t.Symbol):
            pending += reversed(part.children[:1] if isinstance(part, t.Entry) else part.children)


def _doubt_shapes(state: State, statement: Node) -> None:
    found = list(misfits(statement))
    for question, answers in state.afterthoughts.items():
        if found or question in state.choices:
            state.ask(question, *answers)
    if found and not (_is_certain(state, found[0]) or _breaks_layout(state, found[0])):
        state.doubt("size", "the shapes do not fit, but they were only inferred")


def _breaks_layout(state: State, misfit: Misfit) -> bool:
    """A gradient is a row on one side and a column on the other, in a document that has settled which."""
    where = misfit.where
    is_settled = state.said.declarations.gradients or GRADIENT in state.choices
    if not is_settled or not isinstance(where, t.Relation) or ONE not in where.left.shape:
        return False
    has_gradient = any(isinstance(part, t.Derivative) for part in distinct_parts(where))
    is_marked = state.evidence.kinds.keys().isdisjoint(where.free)
    return has_gradient and is_marked and where.left.shape == where.right.shape[::-1]


def _is_certain(state: State, misfit: Misfit) -> bool:
    """The shapes were declared, or bold type alone says that a vector meets what is not one."""
    lexicon = state.lexicon
    symbols = [part for part in misfit.where.walk() if isinstance(part, t.Symbol)]
    inferred = [symbol for symbol in symbols if symbol.key not in lexicon.declared]
    if isinstance(misfit.where, t.Relation) and _names_anew(state, misfit.where.left):
        return False
    if any(len(symbol.indices) > 1 and not symbol.scalar for symbol in inferred):
        return False  # Some keep the bold type for an entry.
    unsure = (symbol for symbol in inferred if not state.usage.is_count(symbol.name))
    if not any(symbol.arguments or not symbol.scalar or names.is_capital(symbol.name) for symbol in unsure):
        return not all(symbol.scalar for symbol in symbols)
    if ONE not in misfit.sizes or any(symbol.key in state.evidence.kinds for symbol in inferred):
        return False
    wide = next(size for size in (*misfit.sizes, ONE) if size != ONE)
    for symbol in inferred:  # A bold capital may be a vector after all.
        is_plain_matrix = symbol.key == Key(symbol.name) and (
            symbol.shape[0] == wide or names.letter_of(symbol.name) in state.customs.design
        )
        if symbol.shape[1] == wide and not is_plain_matrix:
            return False
    where = misfit.where
    if isinstance(where, t.Mul):
        return (
            ONE not in (*where.left.shape, *where.right.shape)[::3]
            or where.left.shape[1] == where.right.shape[1] == ONE
        )
    parts = (
        where.terms if isinstance(where, t.Add) else where.children if isinstance(where, t.Relation) else ()
    )
    return bool(parts) and all(isinstance(part, Term) and _shows_shape(part) for part in parts)


def _shows_shape(term: Term) -> bool:
    """A product of bold letters shows its shape, where a lone letter or a derivative does not."""
    while isinstance(term, t.Neg):
        term = term.operand
    parts = list(term.walk())
    shaped = [part for part in parts if isinstance(part, t.Symbol) and not part.scalar]
    return len(shaped) > 1 and not any(isinstance(part, t.Derivative) for part in parts)


def _names_anew(state: State, side: Term) -> bool:
    """A lone letter of the answer key's, which the author may be giving a second job."""
    head = side.base if isinstance(side, t.Power) else side
    return isinstance(head, t.Symbol) and head.key in state.lexicon.suggested and not head.arguments
