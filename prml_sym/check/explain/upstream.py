"""A loss that has no formula, and is differentiated by the quantities of a forward pass.

In dL/dW = (dL/dy) x^T, with y = W x, the loss is an arbitrary function of the last quantities by which the
text differentiates it, and depends on the earlier ones only through those. First derivatives at one point see
only a function's value and slope there, so c + <g, y>, with c and g arbitrary, stands for every function.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from prml_sym.check.explain.dependence import HiddenDependence
from prml_sym.check.explain.forward import Forward, slopes_in
from prml_sym.check.explain.index_classes import IndexClasses
from prml_sym.check.explain.model import Attempt
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.check.resolve.words import names_in
from prml_sym.claims import Claim, Premise
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Notation
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.arrays import Hadamard, Map, Softmax
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import definitions_used

_MOVES_THE_POINT = (t.At, t.Integral, t.Limit, t.Expectation, t.Covariance)


class Network(NamedTuple):
    loss: t.Symbol
    outputs: tuple[t.Symbol, ...]
    """The loss is a function of these alone."""
    guesses: tuple[Hypothesis, ...]
    is_whole: bool = True
    """The text gives every path that the step may mean."""
    between: tuple[Network, ...] = ()
    """The quantities on the way that have no formula, each as a function of its inputs."""


def networks(query: Query, trees: Sequence[Node], lent: Sequence[Statement] = ()) -> list[Network]:
    """One for each undefined scalar that is differentiated by a quantity and by what feeds that."""
    forward = Forward(query, lent)
    slopes = slopes_in((*trees, *forward.definitions_of(trees)))
    losses = {
        each.body.key: each.body
        for each in slopes
        if isinstance(each.body, t.Symbol) and each.body.scalar and not each.body.arguments
    }
    passed_on = {each.symbol.key for each in slopes if each.symbol != each.body}
    open_losses = (
        loss for key, loss in losses.items() if not forward.definition(key) and key not in passed_on
    )
    return [found for loss in open_losses if (found := _network(forward, loss, slopes))]


def works_out_a_slope(query: Query, each: Attempt) -> bool:
    """The step is a chain rule, or gives the value of a derivative that is named or primed."""
    left, right = query.sides or (t.ZERO, t.ZERO)
    if each.dependent or each.route.script or q.is_zero(right) or not q.is_equation(query.fact):
        return False
    forward = Forward(query, each.route.lent)
    named = forward.definition(key) if (key := _subject(left)) else None
    slope = named.definition.body if named else left.body if isinstance(left, t.At | Map) else None
    slope = slope.body if isinstance(slope, t.At | t.Stack) else slope
    if not named and slope and any(key.arguments for key in q.unknowns(left, each.claim.context.definitions)):
        return False  # It may state a property of the function.
    is_chain = isinstance(left, t.Derivative) and q.contains(right, t.Derivative, Map, Hadamard, Softmax)
    if each.has_network or not (is_chain or isinstance(slope, t.Derivative)):
        return each.has_network
    slopes = slopes_in([query.fact, *each.claim.context.definitions])
    variables = {one.symbol.key for one in slopes}
    return _is_whole(forward, variables, [q.reached([left], each.claim.context.definitions)])


def _network(forward: Forward, loss: t.Symbol, slopes: list[t.Derivative]) -> Network | None:
    query, known = forward.query, forward.query.known
    own = {each.symbol.key: each.symbol for each in slopes if loss.key in forward.reach(each.body)}
    own.pop(loss.key, None)
    if not own or any(key.arguments for key in own) or _is_total(query, loss):
        return None
    elsewhere = query.around.scope.gradients.get(loss.key, ())
    said = (each for each in known.descriptions([loss.key]) if each.description.property == "depends")
    outline = query.around.scope.outline
    named = (name for each in said if each.is_stated for name in names_in(outline, each.description.objects))
    others = [*(symbol for _, symbol in elsewhere), *map(query.reader.term, named)]
    symbols = {s.key: s for s in others if isinstance(s, t.Symbol) and forward.definition(s.key)} | own
    sources = {key: _sources(forward, symbol, slopes) for key, symbol in symbols.items()}
    symbols = {key: s for key, s in symbols.items() if loss.key not in sources[key] and not key.arguments}
    variables = symbols.keys() | {symbol.key for _, symbol in elsewhere}
    if not any(sources[key] & variables or (key.indices and forward.definition(key)) for key in symbols):
        return None
    last = [key for key in own if not any(key in sources[other] for other in own)]
    fed = [key for key in symbols if key in own or sources[key] & own.keys()]
    apart = [
        key
        for key in fed
        if key not in own and sources[key].isdisjoint(last) and _is_apart(forward, loss, key, last)
    ]
    kept = [key for key in fed if key not in apart]
    outputs = tuple(symbols[key] for key in kept if not any(key in sources[other] for other in kept))
    unused = [key for key in apart if not any(key in sources[output.key] for output in outputs)]
    texts = (f"{loss.name} does not depend on {key.name}" for key in unused)
    return Network(
        loss,
        outputs,
        tuple(Hypothesis(None, Guess("unstated", None, text)) for text in texts),
        _is_whole(forward, own, [sources[output.key] for output in outputs]),
        tuple(_between(forward, loss, slopes)),
    )


def _is_whole(forward: Forward, variables: Collection[Key], sources: Sequence[frozenset[Key]]) -> bool:
    """Not if an output is fed by nothing known, or an input may itself be computed from a variable."""
    if not all(sources):
        return False
    query = forward.query
    inputs = {key for key in frozenset[Key]().union(*sources) if not forward.definition(key)}
    statements = filter(None, map(forward.definition, frozenset[Key]().union(*sources, variables)))
    parts = (part for each in statements for part in distinct_parts(each.fact))
    subtracted = frozenset[Key]().union(*(part.free for part in parts if isinstance(part, t.Neg)))
    for key in inputs.difference(variables):
        later = query.around.later.get(key)
        ties = (
            each
            for each in query.known.equations([key])
            if key in q.subjects(each.fact) and not slopes_in([each.fact])
        )
        if any(not forward.reach(each.fact).isdisjoint(variables) for each in ties):
            return False
        is_fixed = any(said.description.property == "constant" for said in query.known.descriptions([key]))
        # A normalisation takes its mean from its input, whether or not the text says so.
        is_mean = key in subtracted and letter_of(key.name) == r"\mu"
        if (later and not later.free.isdisjoint(variables)) or (is_mean and not is_fixed):
            return False
    return True


def _between(forward: Forward, loss: t.Symbol, slopes: list[t.Derivative]) -> Iterator[Network]:
    """In (dL/da) (da/dz) (dz/dw), a is a function of z alone, and z of w."""
    wholes = (each.body.matrix if isinstance(each.body, t.Entry) else each.body for each in slopes)
    variables = {each.symbol.key for each in slopes}
    for key, symbol in {each.key: each for each in wholes if isinstance(each, t.Symbol)}.items():
        if key in variables and key != loss.key and not key.arguments and not forward.definition(key):
            inputs = {each.symbol.key: each.symbol for each in slopes if _subject(each.body) == key}
            earlier = {key}.union(*(_sources(forward, each, slopes) for each in inputs.values()))
            if direct := tuple(each for other, each in inputs.items() if other not in earlier):
                yield Network(symbol, direct, guesses=())


def _is_total(query: Query, loss: t.Symbol) -> bool:
    """The step sets a total derivative against the partial one, so the loss has the variable itself too."""
    left, right = query.sides or (t.ZERO, t.ZERO)
    return (
        isinstance(left, t.Derivative)
        and left.body == loss
        and left != right
        and left in distinct_parts(right)
    )


def _sources(forward: Forward, symbol: t.Symbol, slopes: list[t.Derivative]) -> frozenset[Key]:
    """What feeds the symbol: through definitions or, where it has none, as its derivatives show."""
    found: set[Key] = set()
    pending = [symbol.key]
    while pending:
        key = pending.pop()
        if statement := forward.definition(key):
            new = set(statement.fact.free)
        else:
            new = {each.symbol.key for each in slopes if _subject(each.body) == key}
        pending += new - found
        found |= new
    return frozenset(found - {symbol.key})


def _subject(term: t.Term) -> Key | None:
    whole = term.matrix if isinstance(term, t.Entry) else term
    return whole.key if isinstance(whole, t.Symbol) else None


def _is_apart(forward: Forward, loss: t.Symbol, key: Key, last: list[Key]) -> bool:
    """Gradients stand between its definition and those of the step's own, so it may be of another layer."""

    def place(key: Key) -> int | None:
        statement = forward.definition(key)
        return statement.site.number if statement and statement.site else None

    here, others = place(key), [number for number in map(place, last) if number is not None]
    gradients = {number for number, _ in forward.query.around.scope.gradients.get(loss.key, ())}
    if here is None or not others:
        return False
    return all(any(min(here, there) < at < max(here, there) for at in gradients) for there in others)


def _meaning(
    network: Network, trees: Sequence[Node], classes: IndexClasses, *, is_between: bool
) -> t.Definition:
    loss, head = network.loss, q.formal(network.loss)
    definitions = [tree for tree in trees if isinstance(tree, t.Definition)]
    if not (loss.scalar and _is_first_order(loss.key, trees, definitions)):
        if any(output.indices for output in network.outputs):
            raise HiddenDependence(loss)
        return t.Definition(head, replace(head, name=f"{{{head.name}}}", arguments=network.outputs))
    parts = [_pairing(head, output, classes) for output in network.outputs]
    if is_between or any(_shows_value(loss.key, tree) for tree in trees):
        parts.append(replace(head, name=f"{{{head.name}}}"))
    return t.Definition(head, parts[0] if len(parts) == 1 else t.Add(tuple(parts)))


def _is_first_order(loss: Key, trees: Sequence[Node], definitions: Sequence[t.Definition]) -> bool:
    def reaches(tree: Node) -> bool:
        return loss in q.reached([tree], definitions)

    def holds_slope(tree: Node) -> bool:
        inside = slopes_in([tree, *definitions_used([tree], definitions)])
        return any(reaches(each.body) for each in inside)

    for part in (part for tree in trees for part in distinct_parts(tree)):
        is_function = isinstance(part, t.Definition) and bool(part.head.arguments)
        if (is_function or isinstance(part, _MOVES_THE_POINT)) and reaches(
            part.body if isinstance(part, t.At) else part
        ):
            return False
        if isinstance(part, t.Derivative) and holds_slope(part.body):
            return False
    return True


def _shows_value(loss: Key, tree: Node) -> bool:
    """The loss stands somewhere other than alone in a derivative."""
    if loss not in tree.free or (isinstance(tree, t.Derivative) and _subject(tree.body) == loss):
        return False
    return (isinstance(tree, t.Symbol) and tree.key == loss) or any(
        _shows_value(loss, c) for c in tree.children
    )


def _pairing(loss: t.Symbol, output: t.Symbol, classes: IndexClasses) -> t.Term:
    """The sum of an arbitrary slope times the output, over all its entries and members."""
    indices = tuple(t.Symbol(f"j_{{{place}}}") for place in range(len(output.indices)))
    member = replace(output, indices=indices)
    name = rf"\left(\frac{{\partial {loss.name}}}{{\partial {output.name}}}\right)"
    slope = t.Symbol(name, output.shape, (*loss.indices, *indices))
    product = slope * member if member.scalar else slope.T * member
    total = product if product.scalar else t.Trace(product)
    for place, index in reversed(list(enumerate(indices))):
        if (span := classes.range_of(output.key, place)) is None:
            raise HiddenDependence(loss)
        total = t.Sum(total, index, span)
    return total


def hypotheses(
    found: Sequence[Network], claim: Claim, definitions: Sequence[t.Definition]
) -> Iterator[Hypothesis]:
    """Raises HiddenDependence."""
    trees: list[Node] = [claim.fact, *claim.context.assumptions]
    trees += definitions_used(
        [*trees, *(output for network in found for output in network.outputs)], definitions
    )
    classes = IndexClasses(trees)
    between = dict.fromkeys(each for network in found for each in network.between)
    meanings = [_meaning(each, trees, classes, is_between=each in between) for each in (*between, *found)]
    if any(each.head.key in q.reached([each.body], [*definitions, *meanings]) for each in meanings):
        raise HiddenDependence(found[0].loss)
    premises: list[Premise] = [*meanings, *dict.fromkeys(classes.facts)]
    yield from (Hypothesis(premise, Notation()) for premise in premises)
    yield from (guess for network in found for guess in network.guesses)
