"""Which blocks are independent: by separation in the model's graph, or by the semigraphoid rules.

The graph is taken block by block, with an edge wherever two members have one. That can only add paths, so
what it separates is separated at every length of the blocks.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from prml_sym.symbolic.probability.layouts import Block, Layout, OutOfReach
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node, distinct_parts

Blocks = frozenset[Block]
Triplet = tuple[Blocks, Blocks]
"""Two blocks that are independent, and what is given."""
_MOST_TRIPLETS, _MOST_SUMMED = 20_000, 10


class Family(NamedTuple):
    """The blocks of one factor. In a directed graph, `children` are those before its bar."""

    children: Blocks
    all: Blocks


class Independences:
    def __init__(self, layout: Layout, law: str, assumptions: Sequence[t.Fact]) -> None:
        self.layout = layout
        self.used: dict[t.Fact, None] = {}
        self._modelled: dict[Block, bool] = {}
        self.model = next(
            (f for f in assumptions if isinstance(f, pr.Factorises) and f.joint.law == law), None
        )
        self.families, self.members = self._ground(self.model) if self.model is not None else ([], set())
        inner = ((fact, q.unquantified(fact)) for fact in assumptions)
        self.stated = [
            f for f, own in inner if isinstance(own, pr.Independent) and own.law == law and own.holds
        ]
        self.triplets = _closure(each for fact in self.stated for each in self._elementary(fact))

    def hold(self, first: Block, second: Block, given: Blocks) -> bool:
        if self.model is not None and self._separated(first, second, given):
            self.used[self.model] = None
            return True
        if (frozenset((first, second)), given) in self.triplets:
            self.used.update(dict.fromkeys(self.stated))
            return True
        return False

    def _separated(self, first: Block, second: Block, given: Blocks) -> bool:
        """In the moral graph of the ancestors, which for an undirected model is the graph itself."""
        reached = {first, second, *given}
        if not all(map(self._is_modelled, reached)):
            return False
        kept: set[Family] = set()
        while more := {f for f in self.families if f not in kept and not f.children.isdisjoint(reached)}:
            kept |= more
            reached.update(*(family.all for family in more))
        side = {first}
        while more := {family for family in kept if not family.all.isdisjoint(side)}:
            kept -= more
            side.update(*(family.all - given for family in more))
        return second not in side

    def _is_modelled(self, block: Block) -> bool:
        if block not in self._modelled:
            self._modelled[block] = self._has_all_members(block)
        return self._modelled[block]

    def _has_all_members(self, block: Block) -> bool:
        if block.start is None:
            return (block.name, None) in self.members
        end = min((cut for cut in self.layout.cuts if cut > block.start), default=None)
        return end is not None and all((block.name, at) in self.members for at in range(block.start, end))

    def _ground(self, model: pr.Factorises) -> tuple[list[Family], set[tuple[str, int | None]]]:
        families: set[Family] = set()
        children: set[tuple[str, int | None]] = set()
        members = self._members(model.joint.given if model.is_directed else model.joint.events, {})
        names = {name for name, _ in members}
        for term, loops in model.factors:
            for bound in self._instances(loops):
                if isinstance(term, pr.Prob) and model.is_directed:
                    own, whole = self._members(term.events, bound), self._members([term], bound)
                else:
                    own = whole = self._members(_states_in(term, names), bound)
                    if not own <= members or pr.variables_in(term):
                        raise OutOfReach("a potential of a variable that the distribution does not have")
                children |= own
                members |= whole
                families.add(Family(self._blocks(own), self._blocks(whole)))
        roots = self._blocks(members - children if model.is_directed else ())
        return [*families, Family(roots, roots)], members

    def _members(self, trees: Iterable[Node], bound: Mapping[str, int]) -> set[tuple[str, int | None]]:
        found: set[tuple[str, int | None]] = set()
        for variable in pr.variables_in(*trees):
            ends = [self.layout.at(end, bound) for end in variable.span]
            found.update((variable.name, at) for at in (range(ends[0], ends[-1] + 1) if ends else [None]))
        return found

    def _blocks(self, members: Iterable[tuple[str, int | None]]) -> Blocks:
        return frozenset(
            Block(name) if at is None else self.layout.block_of(name, at) for name, at in members
        )

    def _instances(self, loops: Sequence[tuple[t.Symbol, t.Domain]]) -> list[dict[str, int]]:
        """A product with no end goes a little past the last block."""
        found: list[dict[str, int]] = [{}]
        for index, span in loops:
            assert isinstance(span, t.Range)
            last = max(self.layout.cuts) + 1 if span.upper == t.INFINITY else self.layout.at(span.upper)
            values = range(self.layout.at(span.lower), last + 1)
            found = [{**bound, index.name: value} for bound in found for value in values]
        return found

    def _elementary(self, fact: t.Fact) -> Iterator[Triplet]:
        stated = q.unquantified(fact)
        assert isinstance(stated, pr.Independent)
        for bound in self._instances([(each.variable, each.domain) for each in q.quantifiers(fact)]):
            try:
                left, right, given = (self.whole(g, bound) for g in (stated.left, stated.right, stated.given))
            except OutOfReach:
                continue
            for a, b in ((a, b) for a in left - given for b in right - given if a != b):
                rest = sorted((left | right) - given - {a, b}, key=str)
                if len(rest) > _MOST_SUMMED:
                    raise OutOfReach("an independence of so many variables")
                subsets = (each for size in range(len(rest) + 1) for each in combinations(rest, size))
                yield from ((frozenset((a, b)), given.union(subset)) for subset in subsets)

    def whole(self, variables: Iterable[pr.Variable], bound: Mapping[str, int]) -> Blocks:
        spans = ((each.name, [self.layout.at(end, bound) for end in each.span]) for each in variables)
        return frozenset(block for name, ends in spans for block in self.layout.blocks(name, ends))


def _states_in(term: t.Term, names: set[str]) -> Iterator[pr.Variable]:
    for part in distinct_parts(term):
        if isinstance(part, pr.Run) and part.name in names:
            yield pr.Variable(part.name, (part.first, part.last))
        elif isinstance(part, t.Symbol) and part.name in names and not part.arguments:
            yield pr.Variable(part.name, part.indices)
        elif isinstance(part, t.Binder | pr.OverStates):
            raise OutOfReach("a sum inside a potential")


def _closure(triplets: Iterable[Triplet]) -> set[Triplet]:
    """Under the one rule that is needed: (a, b | K), (a, c | Kb) give (a, c | K), (a, b | Kc)."""
    found = set(triplets)
    blocks = {block for pair, given in found for block in pair | given}
    pending = list(found)
    while pending and len(found) < _MOST_TRIPLETS:
        pair, given = pending.pop()
        for a in pair:
            [b] = pair - {a}
            for c in blocks - pair:
                other, base = frozenset((a, c)), given - {c}
                if c not in given and (other, given | {b}) in found:
                    new = {(other, given), (pair, given | {c})}
                elif c in given and (other, base) in found:
                    new = {(pair, base), (other, base | {b})}
                else:
                    continue
                pending += new - found
                found |= new
    return found
