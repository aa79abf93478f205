"""Infers the roles and shapes of a scope's letters from all of its formulas.

A letter may have been given a shape by an answer key, or by one loosely typed line. Where most of its uses
then fail to fit, the scope is surveyed again without that, and the survey with the fewer misfits is kept.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from prml_sym.claims import Premise
from prml_sym.latex.elaborate import defaults, directives, facts, normalisers, premises
from prml_sym.latex.elaborate.attempts import attempt
from prml_sym.latex.elaborate.directives import Parsed
from prml_sym.latex.key_conflicts import conflicting_keys
from prml_sym.latex.notation import habits
from prml_sym.latex.notation.binders import SUMMATIONS
from prml_sym.latex.notation.lexicon import Lexicon
from prml_sym.latex.notation.sizes import is_unknown
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import Letter, Row, core, is_transposed, mark, scripted, split, walk
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.shapes import misfits

Directive = tuple[str, Parsed]

_MOST_PASSES = 3


def survey(lexicon: Lexicon, relations: Sequence[Parsed], stated: Sequence[Directive]) -> Lexicon:
    """`lexicon` with what the scope shows. What cannot be read is passed over."""
    sides = list(dict.fromkeys(side for link in relations for side in (link.left, link.right)))
    for side in (*sides, *(side for _, link in stated for side in (link.left, link.right))):
        lexicon.usage.add(side)
    lexicon.usage.note_iterates()
    for kind, link in (*stated, *(("", link) for link in relations)):
        if link.kind in facts.EQUALITIES:
            lexicon.usage.add_equation(link.left, link.right, directed=kind == "define")
        if habits.makes_pi_a_probability(link.left, link.kind, link.right):
            lexicon.usage.varied_constants.add(r"\pi")
    links = (*(link for _, link in stated), *relations)
    equations = [(link.left, link.right) for link in links if link.kind in facts.EQUALITIES]
    lexicon.laws = lexicon.laws.extended(
        (side for link in links for side in (link.left, link.right)), equations
    )
    if lexicon.suggested:
        own = lexicon.without(lexicon.suggested)
        lexicon = lexicon.without(conflicting_keys(lexicon, own, _roles(own, sides)))
    lexicon.usage.scalars_at.update(_declared_scalars(relations) if lexicon.lenient else ())
    relations = sorted(relations, key=_unreliability)
    best = _Survey(lexicon, sides, relations, stated)
    for _ in range(_MOST_PASSES):
        if contested := best.lexicon.evidence.contested:
            best = _Survey(best.given.without(contested), sides, relations, stated)
    if keys := best.doubtful_declarations():
        other = _Survey(best.given.without(keys), sides, relations, stated)
        best = other if len(other.misfits) < len(best.misfits) else best
    if lexicon.lenient and (keys := best.doubtful_matrices()):
        given = best.given.copy()
        given.columns |= keys
        other = _Survey(given, sides, relations, stated)
        best = other if len(other.odd) < len(best.odd) else best
    if lexicon.lenient and (keys := best.doubtful_lifts()):
        other = _Survey(best.given.without(keys), sides, relations, stated)
        best = other if len(other.clashes) < len(best.clashes) else best
    defaults.size_design_matrix(best.lexicon)
    best.lexicon.settle()
    return best.lexicon


def _declared_scalars(relations: Sequence[Parsed]) -> Iterator[tuple[tuple[int, int], frozenset[str]]]:
    """By each relation's place, the letters last put in R that the scope puts in R^n elsewhere."""

    def declared(link: Parsed) -> dict[str, bool]:
        is_space = link.kind == "in" and len(link.right) == 1 and core(link.right[0]).latex == r"\mathbb{R}"
        subjects = (part[0] for part in split(link.left) if is_space and len(part) == 1)
        return {each.latex: not scripted(link.right[0]).above for each in subjects}

    shaped = {name for link in relations for name, is_scalar in declared(link).items() if not is_scalar}
    latest: dict[str, bool] = {}
    for link in relations if shaped else ():
        latest |= declared(link)
        if any(is_transposed(item) for row in walk((*link.left, *link.right)) for item in row):
            latest.clear()
        if link.left and (scalars := frozenset(name for name in shaped if latest.get(name))):
            yield link.left[0].token[1:3], scalars


def _join_families(state: State, tree: Node) -> None:
    """The p_i and z_i of one relation have as many members as each other, where no number is known."""
    first: dict[t.Term, t.Term] = {}
    for use in state.index_uses if state.lenient else ():
        if not use.is_entry and use.letter.key in tree.free and is_unknown(state.sizes.find(use.last)):
            state.sizes.unify(use.last, first.setdefault(use.letter, use.last))


def _unreliability(link: Parsed) -> int:
    """The first relation to speak of a size fixes it. Definitions are the best witnesses, and then limits."""
    items = (item for row in walk(link.right) for item in row)
    defines = len(link.left) == 1 and isinstance(core(link.left[0]), Letter)
    return 0 if defines else 1 if any(mark(item) in SUMMATIONS for item in items) else 2


def _roles(lexicon: Lexicon, sides: Sequence[Row]) -> list[Node]:
    """Reads each side alone, for which letters are called and which run, and not for their sizes."""
    trees: list[Node] = []
    for part in (part for side in sides for part in split(side) if part):
        with suppress(Unreadable):
            state, tree = attempt(lexicon, partial(_term, part), learning=True)
            state.commit()
            trees.append(tree)
    return trees


class _Survey:
    def __init__(
        self, given: Lexicon, sides: Sequence[Row], relations: Sequence[Parsed], stated: Sequence[Directive]
    ) -> None:
        self.given = given
        start = given.copy()
        self._begin(start, stated)
        _roles(self.lexicon, sides)
        start.evidence.kinds.clear()
        start.evidence.contested.clear()
        for _ in range(_MOST_PASSES):
            kinds = dict(start.evidence.kinds)
            self._begin(start, stated)
            for relation in relations:
                self._relation(relation)
            if kinds == start.evidence.kinds:
                break

    def _begin(self, start: Lexicon, stated: Sequence[Directive]) -> None:
        """Each pass finds the sizes anew, and keeps the evidence of the passes before it."""
        self.lexicon = start.copy(evidence=start.evidence)
        self._uses: Counter[Key] = Counter()
        self.misfits: list[frozenset[Key]] = []
        """For each relation that does not fit, the symbols at the first place where it fails."""
        self.clashes: list[frozenset[Key]] = []
        """The same, where a scalar or a vector meets what is not one. Scalars would hide any other misfit."""
        self.odd: list[frozenset[Key]] = []
        """The symbols of each relation that clashes, or that differentiates a matrix by a matrix."""
        for _, link in stated:
            with suppress(Unreadable):
                job = partial(directives.declare_shapes, link=link)
                attempt(self.lexicon, job, learning=True)[0].commit()
        for kind, link in stated:
            with suppress(Unreadable):
                state, found = attempt(self.lexicon, partial(_directive, kind, link), learning=True)
                state.commit()
                directives.declare_mentioned(state, frozenset(key for fact in found for key in fact.free))

    def _relation(self, link: Parsed) -> None:
        whole = link.left and link.right and link.kind != "to"
        if not (whole and self._learn(lambda state: facts.relation(state, *link[:3]))):
            self._side(link.left)
            self._side(link.right)

    def _side(self, side: Row) -> None:
        for part in filter(None, split(side)):
            self._learn(partial(_term, part))

    def _learn(self, job: Callable[[State], Node]) -> bool:
        """What cannot be read, or cannot be made to fit, may be a slip, so it teaches nothing of sizes."""
        evidence = self.lexicon.evidence
        known = len(evidence.kinds)
        with suppress(Unreadable):
            state, tree = attempt(self.lexicon, job, learning=True)
            found = list(misfits(state.sizes.resolved(tree)))
            entries = {
                asked: other for asked, (_, other) in state.afterthoughts.items() if other == "an entry"
            }
            if found and entries:  # Many keep the bold type of a vector for its entries.
                other_state, other = attempt(self.lexicon, job, entries, learning=True)
                if not any(misfits(other_state.sizes.resolved(other))):
                    state, tree, found = other_state, other, []
            clashes = [misfit for misfit in found if t.ONE in misfit.sizes]
            if isinstance(tree, t.Fact):
                self._uses.update(tree.free)
                self.misfits += [misfit.where.free for misfit in found[:1]]
                self.clashes += [misfit.where.free for misfit in clashes[:1]]
                if clashes or any(map(_is_matrix_by_matrix, distinct_parts(tree))):
                    self.odd.append(tree.free)
            if found and not clashes:
                return False
            if not clashes:
                normalisers.note_dimension(state, tree)
                normalisers.note_count(state, tree)
                _join_families(state, tree)
                state.commit()
                premises.note_values(state, tree)
                return True
        while len(evidence.kinds) > known:
            evidence.kinds.popitem()
        return False

    def doubtful_declarations(self) -> set[Key]:
        counts = Counter(key for keys in self.misfits for key in keys)
        mostly = {key for key, count in counts.items() if 2 * count > self._uses[key]}
        return {key for key in mostly & self.given.suggested if not self._is_size(key)}

    def doubtful_matrices(self) -> set[Key]:
        """Capitals such as the Y of Y - X b, which are never used as only a matrix can be."""
        lexicon = self.lexicon
        sure = lexicon.usage.acting | lexicon.customs.matrices | lexicon.declared_names
        return {
            key
            for key in lexicon.evidence.reach(frozenset[Key]().union(*self.odd))
            if key == Key(key.name) and lexicon.kind(key) == "matrix" and not lexicon.said.shape(key)
            if sure.isdisjoint((names.stem_of(key.name), names.letter_of(key.name)))
            if key not in lexicon.evidence.varied
        }

    def doubtful_lifts(self) -> set[Key]:
        """A letter that is itself transposed or inverted is beyond doubt."""
        counts = Counter(key for keys in self.clashes for key in keys)
        often = {key for key, count in counts.items() if 3 * count >= self._uses[key]}
        sure = self.given.usage.turned
        lifted = often & self.lexicon.evidence.kinds.keys()
        return {key for key in lifted if (names.letter_of(key.name), bool(key.indices)) not in sure}

    def _is_size(self, key: Key) -> bool:
        return key == Key(key.name) and self.given.usage.is_count(key.name)


def _is_matrix_by_matrix(part: Node) -> bool:
    """Of a square matrix that is really a scalar loss, such as (X W - Y)^T (X W - Y)."""
    if not isinstance(part, t.Derivative) or part.body.scalar or t.ONE in part.variable.shape:
        return False
    return t.ONE not in part.body.shape


def _term(row: Row, state: State) -> t.Term:
    return state.term(row)


def _directive(kind: str, link: Parsed, state: State) -> Sequence[Premise]:
    return [directives.defined(state, link)] if kind == "define" else directives.assumed(state, link)
