"""What a name with indices and arguments stands for: a variable, a family's member, or an entry."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.latex.elaborate import algebra
from prml_sym.latex.elaborate.dots import shifted
from prml_sym.latex.elaborate.subscripts import Named, wholes
from prml_sym.latex.notation.sizes import unknown
from prml_sym.latex.notation.state import IndexUse, Work
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import Letter, Row, Scripted, Syntax, letters, spelled
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, ZERO, Term


def raised(work: Work, term: Term, parts: Named, item: Scripted) -> Term:
    exponent, transposed = parts.raised.exponent, parts.raised.transposed
    if isinstance(term, t.Entry) and ONE not in term.matrix.shape:
        if transposed:
            term, transposed = t.Entry(term.matrix, term.column, term.row), False
        inverse = spelled(exponent) == "-1"
        if inverse and work.prefers(item.latex, "an entry of the inverse", "a reciprocal", likely=True):
            return t.Entry(algebra.power(work, term.matrix, algebra.MINUS_ONE), term.row, term.column)
    if exponent:
        term = algebra.power(work, term, work.term(exponent))
    return algebra.transposed(work, term) if transposed else term


def value_of(work: Work, item: Scripted, parts: Named, values: Sequence[Term]) -> Term:
    name = parts.name
    if not parts.indices and not values and name in work.bound:
        return work.bound[name]
    indices = [_index(work, row) for row in parts.indices]
    key = Key(name, len(indices), len(values))
    if any(
        index.free and not work.census.is_count(spelled(row))
        for index, row in zip(indices, parts.indices, strict=True)
    ):
        work.learnt.families.add((name, len(indices)))
    name = _alias(work, key)
    whole = None if name != key.name else _whole(work, item, key, parts)
    if whole:
        bound = work.bound.get(whole.name) if whole == Key(whole.name) else None
        matrix = bound or applied(work, whole.name, indices[: whole.indices], values)
        return _entry(work, matrix, indices[whole.indices :], item)
    if work.lexicon.strict and work.head is None:
        _require_declared(work, key._replace(name=name), item)
    work.learnt.present.add(key)
    symbol = applied(work, name, indices, values)
    first = ZERO if item.base.latex in work.census.from_zero and len(indices) == 1 else ONE
    for position, index in enumerate(indices):
        note_index(work, index, first, unknown(f"extent {name} {len(indices)} {position}"))
    if len(indices) == 1 and not values:
        _member_of_call(work, symbol, name)
    return symbol


def _index(work: Work, row: Row) -> Term:
    """Its letters are plain integers, whatever else they may name."""
    names_used = {
        name: t.Symbol(name) for name in letters(row) if name not in work.bound and not names.is_bold(name)
    }
    nested = any(isinstance(item, Scripted) and item.below for item in row)
    with work.binding({} if nested else names_used, summed=True):
        return work.term(row)


def _require_declared(work: Work, key: Key, item: Syntax) -> None:
    lexicon = work.lexicon
    is_index = (
        key == Key(key.name) and lexicon.is_index(names.letter_of(key.name)) and not names.is_bold(key.name)
    )
    if key not in lexicon.declared and key not in lexicon.formal and not is_index:
        raise Unreadable(f"{item.latex}{'(...)' * bool(key.arguments)} has not been declared", item.token)


def _alias(work: Work, key: Key) -> str:
    """The bold name, for a letter that was left plain, or the answer key's way of typing the letter."""
    lexicon, bold = work.lexicon, names.emboldened(key.name)
    if key in work.emboldened:
        return bold
    if not lexicon.book or key in lexicon.declared:
        return key.name
    if not work.census.bold and key._replace(name=bold) in lexicon.declared:
        return bold
    for other in names.variants(key.name):
        if key._replace(name=other) in lexicon.declared and names.stem_of(other) not in work.census.letters:
            return other
    return key.name


def _whole(work: Work, item: Scripted, key: Key, parts: Named) -> Key | None:
    lexicon = work.lexicon
    if key in lexicon.declared or not key.indices or _is_past_the_ends(work, item, parts):
        return None
    if lexicon.book and item.base.latex in work.census.projected:
        return None
    whole = None if key in work.evidence.kinds else next(iter(wholes(work, key)), None)
    vector = key._replace(indices=key.indices - 1)
    if whole is None and lexicon.book and lexicon.knows(vector):
        is_vector = lexicon.kind(key) == lexicon.kind(vector) == "column"
        question = f"{key.name} with the subscript {spelled(parts.indices[-1])}"
        return vector if is_vector and work.reconsiders(question, "a vector", "an entry") else None
    if whole is None or whole in lexicon.declared:
        return whole
    sample = whole.name == key.name and spelled(parts.indices[-1]) == "n" and whole.indices == key.indices - 1
    question = f"{key.name} with {'a subscript' if key.indices == 1 else f'{key.indices} subscripts'}"
    entry, family = f"an entry of {whole.name}", "a family of its own"
    if sample and names.letter_of(key.name) not in "ty":
        return whole if work.prefers(question, entry, family, likely=False) else None
    # What fails for entries fails for a family too, so only a misfit makes that worth a try.
    return None if work.reconsiders(question, entry, family) else whole


def _is_past_the_ends(work: Work, item: Scripted, parts: Named) -> bool:
    """A bias such as w_{k0}, and a new point such as t_{N+1}, are no entries of the vectors beside them."""
    last = parts.indices[-1]
    if spelled(last) == "0":
        return work.lexicon.book and item.base.latex not in work.census.from_zero
    if spelled(last[1:]) != "+1" or not work.census.is_count(last[0].latex):
        return False
    heads = [work.lexicon.declared.get(whole) for whole in wholes(work, Key(parts.name, len(parts.indices)))]
    return all(head.shape[0] == t.Symbol(last[0].latex) if head else work.lexicon.book for head in heads)


def _entry(work: Work, whole: Term, place: Sequence[Term], item: Scripted) -> Term:
    if len(place) == 1 and item.base.latex in work.census.from_zero:
        last = unknown(f"last {item.base.latex}")
        fits = work.sizes.unify(whole.shape[0], t.Add((last, ONE)))
        if fits:
            work.hints[last] = "M"
        if fits or work.lexicon.book:
            note_index(work, place[0], ZERO, last if fits else whole.shape[0] - 1)
            return t.Entry(whole, shifted(place[0], 1), ONE)
    return entry(work, whole, place)


def entry(work: Work, whole: Term, place: Sequence[Term]) -> Term:
    if len(place) == 1:
        place = (ONE, place[0]) if algebra.is_row(whole) else (place[0], ONE)
    for index, size in zip(place, whole.shape, strict=True):
        note_index(work, index, ONE, size)
    return t.Entry(whole, *place)


def note_index(work: Work, index: Term, first: Term, last: Term) -> None:
    if isinstance(index, t.Symbol) and not index.indices and not work.census.is_count(index.name):
        work.index_uses.append(IndexUse(index, first, last))


def applied(work: Work, name: str, indices: Sequence[Term], values: Sequence[Term]) -> t.Symbol:
    """A function takes arguments of the same shapes each time. With others, it is another function."""
    symbol = work.symbol(name, indices, values)
    if not values:
        return symbol
    head = work.lexicon.heads.get(symbol.key) or work.heads.get(symbol.key, symbol)
    fitted = []
    for formal, value in zip(head.arguments, values, strict=True):
        fitted.append(algebra.alike(work, (formal, value))[1] if formal is not value else value)
        if (formal.scalar, formal.shape[1] == ONE) != (fitted[-1].scalar, fitted[-1].shape[1] == ONE):
            work.learnt.contested.update(work.lexicon.suggested & {symbol.key})
            work.doubt(f"{name} takes an argument of another shape elsewhere")
            return t.Symbol(rf"\check{{{name}}}", symbol.shape, symbol.indices, symbol.arguments)
    return t.Symbol(symbol.name, symbol.shape, symbol.indices, tuple(fitted))


def _member_of_call(work: Work, symbol: t.Symbol, name: str) -> None:
    """The book writes phi_n for phi(x_n)."""
    rows = work.evidence.member_calls.get(name)
    if not work.lexicon.book or symbol.key in work.lexicon.declared or work.expanding:
        return
    work.expanding = True
    uses = len(work.index_uses)
    values = [work.term(row) for row in rows or ()]
    usual = work.evidence.calls.get((name, 0), {}).get(1)
    if not rows and usual and name == r"\boldsymbol{\phi}" and isinstance(usual[0][0], Letter):
        values = [work.symbol(usual[0][0].latex, (t.Symbol("n"),))]
    work.expanding = False
    del work.index_uses[uses:]
    index = next(
        (
            part.indices[0]
            for value in values
            for part in value.walk()
            if isinstance(part, t.Symbol) and part.indices
        ),
        None,
    )
    if isinstance(index, t.Symbol):
        call = applied(work, name, (), values)
        if work.sizes.unify_shapes(symbol.shape, call.shape):
            work.premises.append(t.Definition(t.Symbol(symbol.name, symbol.shape, (index,)), call))
