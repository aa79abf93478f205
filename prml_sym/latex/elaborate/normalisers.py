"""The size that a normalising factor names: the D of (2 pi)^{D/2} |S|^{1/2}, and the n of a mean."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.latex.elaborate.algebra import factors_of
from prml_sym.latex.notation.sizes import is_unknown
from prml_sym.latex.notation.state import State
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts


def note_dimension(state: State, tree: Node) -> None:
    """Only where one letter that counts nothing else meets one determinant's size that has no name."""
    parts = distinct_parts(tree)
    if not state.lenient or t.PI not in parts:
        return
    sizes = {state.sizes.find(part.matrix.shape[0]) for part in parts if isinstance(part, t.Det)}
    unnamed = [size for size in sizes if isinstance(size, t.Symbol) and is_unknown(size)]
    counts = state.customs.counts | state.customs.other_counts
    taken = state.usage.limits | state.usage.running | state.usage.assigned
    shown = {key.name for part in parts for key in _beside_pi(part) if key == Key(key.name)}
    letters = shown & counts - taken
    if len(unnamed) == len(letters) == 1:
        state.lexicon.dimensions.setdefault(unnamed[0], t.Symbol(letters.pop()))


def note_count(state: State, tree: Node) -> None:
    """A side that is a sum with no limits, over n, is the mean of n terms, unless other sums end at n."""
    counts = (state.customs.counts | state.customs.other_counts) - state.usage.running - state.usage.assigned
    for side in tree.children if state.lenient and isinstance(tree, t.Relation) else ():
        match side:
            case t.Mul(t.Div(t.ONE, t.Symbol() as count), t.Sum(domain=t.Range(t.ONE, end))) | t.Div(
                t.Sum(domain=t.Range(t.ONE, end)), t.Symbol() as count
            ) if count.key == Key(count.name) and count.name in counts - state.usage.limits:
                if isinstance(size := state.sizes.find(end), t.Symbol) and is_unknown(size):
                    state.lexicon.dimensions.setdefault(size, count)


def _beside_pi(part: Node) -> Iterator[Key]:
    """The letters of the exponent of 2 pi, or of the factor of its logarithm."""
    if isinstance(part, t.Power) and t.PI in factors_of(part.base) and not part.base.free:
        yield from part.exponent.free
    elif isinstance(part, t.Mul) and isinstance(log := part.right, t.Call) and log.function == "log":
        yield from part.left.free if t.PI in log.walk() and not log.free else ()
