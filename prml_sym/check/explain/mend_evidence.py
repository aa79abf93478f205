"""How much a mend says against a step. It says little where a symbol's meaning could do the same."""

from __future__ import annotations

from itertools import zip_longest

from prml_sym.check.explain.appearance import SHORTEST_TELLING
from prml_sym.check.explain.evidence import ignores_a_parameter
from prml_sym.check.explain.failures import rewrites_its_left
from prml_sym.check.explain.goals import gaps_in
from prml_sym.check.explain.mending import Mend
from prml_sym.check.explain.model import Attempt
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.search import Search
from prml_sym.check.explain.witnesses import is_carried_on
from prml_sym.check.fixes.side import SCRIPTS, VALUES, side_of
from prml_sym.check.fixes.slips import Slip
from prml_sym.check.resolve.symbols import undecorated
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.syntax.layout import Link
from prml_sym.latex.syntax.names import is_capital
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, distinct_parts
from prml_sym.terms.shapes import misfits


def observe_mend(search: Search, found: Mend) -> set[str]:
    query, seen = search.query, {"mended"}
    each, edited = found.failed, q.sides(found.mended.attempt.goal.fact)
    if _changes_an_argument(query, found):
        seen.add("mend hides a symbol")
    elif found.edit.is_of_value and q.size_of(query.fact) >= SHORTEST_TELLING:
        seen.add("mended in a sign or a number")
    elif _does_what_a_meaning_would(query, found):
        seen.add("mend hides a symbol")
    elif each.one_sided and not found.mended.attempt.one_sided and _is_a_computation(query, each):
        seen.add("mend accounts for a symbol")
    if not q.is_equation(query.fact) and isinstance(query.fact, t.Relation) and found.edit.part != "sign":
        seen.update(["mend loosens an inequality"] * (not query.complete))
    if found.mended.theorem and found.mended.theorem.guesses and not query.complete:
        seen.update(["mend rests on a guess"] * (not each.route.is_choice and not each.reading.guesses))
    seen.update(["mend is unlikely"] * found.is_unlikely)
    if not query.complete and is_carried_on(search, found):
        seen.add("mend is carried on")
    head = query.definition.head.key if query.definition and not query.site.previous else None
    if head and edited and (earlier := query.known.definition(head)):
        old = earlier.site and query.reader.term(earlier.site.link.right)
        is_copy = edited[1] in (old, earlier.definition.body)
        is_new = is_copy and not query.says("computed") and query.site.cues.voice != "quote"
        seen.add("copies the definition" if is_new else "reworks the definition")
    elif head and (
        head in query.customary
        or (each.route.script and (query.matcher.is_the_books(head) or ignores_a_parameter(query)))
    ):
        seen.add("repeats the book")
    return seen


def _is_a_computation(query: Query, each: Attempt) -> bool:
    return query.says("computed") and rewrites_its_left(query, each) and not each.route.at_a_point


def _changes_an_argument(query: Query, found: Mend) -> bool:
    """Of a function whose name or description was not understood. It may be even, say."""
    obscure = {
        name for said in query.described if said.may_explain(found.failed.claim) for name in said.names
    }
    obscure -= {key.name for key in query.fact.free if query.known.definition(key)}
    typed, edited = query.site.link, found.edit.link
    if any(
        (own := _brackets_after(name, typed)) and own != _brackets_after(name, edited) for name in obscure
    ):
        return True
    unknown = (reading for reading in query.readings if gaps_in(reading))
    return any(_calls(each) != _calls(query.reader.alike(edited, each)) for each in unknown)


def _brackets_after(name: str, link: Link) -> set[str]:
    """Empty if the name ever stands alone. Otherwise it may be a function, though read as a factor."""
    terms = (term for side in (link.left, link.right) for _, term in side_of(side).terms(*VALUES, *SCRIPTS))
    pairs = (pair for term in terms for pair in zip_longest(term.factors, term.factors[1:]))
    after = [second for first, second in pairs if first.name == name]
    are_brackets = all(each is not None and each.kind == "bracket" for each in after)
    return {each.name for each in after} if are_brackets else set()


def _calls(reading: Reading | None) -> set[t.Symbol]:
    parts = distinct_parts(reading.statement) if reading and reading.statement is not None else ()
    return {part for part in parts if isinstance(part, t.Symbol) and part.arguments}


def _does_what_a_meaning_would(query: Query, found: Mend) -> bool:
    """The step as typed is the mended one, for some size or some value that the text may intend."""
    return (
        _turns_on_a_size(query, found) or _replaces_a_value(query, found) or _drops_a_stranger(query, found)
    )


def _turns_on_a_size(query: Query, found: Mend) -> bool:
    """A capital on one side may be a dimension, and sizes that were only inferred may be wrong."""
    each, own = found.failed, q.symbols_in(query.fact)
    alone = (own[key] for key in each.one_sided & own.keys())
    is_inferred = bool(each.doubts) and any(misfits(query.fact))
    return any(q.is_plain(one) and one.scalar and is_capital(one.name) for one in alone) or (
        is_inferred and any(key.name == found.edit.first.text for key in q.extents(query.fact))
    )


def _replaces_a_value(query: Query, found: Mend) -> bool:
    """A function's value may be what the edit puts in its place, and so may an estimate or an iterate."""
    known, each, edited = query.known, found.failed, found.mended.attempt.goal.fact
    removed, added = (each.one_sided & query.fact.free) - edited.free, edited.free - query.fact.free

    def variables_of(symbol: t.Symbol) -> set[Key]:
        return {plain.key for plain in undecorated(symbol)} - {symbol.key}

    def is_an_estimate(symbol: t.Symbol) -> bool:
        is_meant = query.restates or known.equations([symbol.key]) or known.mistakes([symbol.key])
        return bool(is_meant and variables_of(symbol) & (each.claim.fact.free | known.used))

    return any(
        (key in removed and ((key.arguments and key.name not in query.freed) or is_an_estimate(symbol)))
        or ("^{(" in key.name and variables_of(symbol) & added)
        for key, symbol in q.symbols_in(query.fact).items()
    )


def _drops_a_stranger(query: Query, found: Mend) -> bool:
    """A symbol that one side lacks may be 0 or 1 here."""
    each, known = found.failed, query.known
    if not (found.edit.deletes or found.edit.kind is Slip.LOST_TERM) or not each.one_sided:
        return False
    spoken_of = known.equations(each.one_sided) or known.mentions(each.one_sided)
    return bool(spoken_of or known.unexplained & each.one_sided) or not rewrites_its_left(query, each)
