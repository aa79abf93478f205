"""What a name with indices and arguments stands for: a variable, a family's member, or an entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from prml_sym.latex.elaborate import algebra
from prml_sym.latex.elaborate.dots import shifted
from prml_sym.latex.elaborate.subscripts import Named, wholes
from prml_sym.latex.notation.sizes import unknown
from prml_sym.latex.notation.state import IndexUse, State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import Letter, Row, Scripted, Syntax, has, letters, spelled
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, ZERO, Term

_USUAL_INDICES = frozenset("ijklmnt")


def raised(state: State, term: Term, parts: Named, item: Scripted) -> Term:
    exponent, transposed = parts.raised.exponent, parts.raised.transposed
    if isinstance(term, t.Entry) and ONE not in term.matrix.shape:
        if transposed:
            term, transposed = t.Entry(term.matrix, term.column, term.row), False
        inverse = spelled(exponent) == "-1"
        if inverse and state.prefers(item.latex, "an entry of the inverse", "a reciprocal", likely=True):
            return t.Entry(algebra.power(state, term.matrix, algebra.MINUS_ONE), term.row, term.column)
    if exponent:
        term = algebra.power(state, term, state.term(exponent))
    return algebra.transposed(state, term) if transposed else term


def value_of(state: State, item: Scripted, parts: Named, values: Sequence[Term]) -> Term:
    name = parts.name
    if not parts.indices and not values and name in state.bound:
        return state.bound[name]
    indices = [_index(state, row) for row in parts.indices]
    key = Key(name, len(indices), len(values))
    if any(
        index.free and not state.usage.is_count(spelled(row))
        for index, row in zip(indices, parts.indices, strict=True)
    ):
        state.learnt.families.add((name, len(indices)))
    name = _alias(state, key)
    whole = None if name != key.name else _whole(state, item, key, parts)
    if whole:
        bound = state.bound.get(whole.name) if whole == Key(whole.name) else None
        end = len(parts.subscripts)
        start = end - (key.indices - whole.indices)
        outer = [*indices[:start], *indices[end:]]
        matrix = bound or _labelled(state, whole, outer) or applied(state, whole.name, outer, values)
        if len(matrix.indices) == 1 and not values:
            _line_of_matrix(state, matrix)
        return _entry(state, matrix, indices[start:end], item)
    if state.lexicon.strict and state.head is None:
        _require_declared(state, key._replace(name=name), item)
    state.learnt.present.add(key)
    symbol = applied(state, name, indices, values)
    first = ZERO if item.base.latex in state.usage.from_zero and len(indices) == 1 else ONE
    for position, index in enumerate(indices):
        note_index(state, index, first, unknown(f"extent {name} {len(indices)} {position}"))
    if len(indices) == 1 and not values:
        _member_of_call(state, symbol, name)
        _line_of_matrix(state, symbol)
    return symbol


def _labelled(state: State, whole: Key, indices: Sequence[Term]) -> t.Symbol | None:
    """Where m_0 is a vector of its own beside the family m_n, m_{0j} is its entry."""
    match indices:
        case [t.Number(number)] if not whole.arguments:
            own, lexicon = Key(names.compose(whole.name, str(number))), state.lexicon
            if lexicon.knows(own) and lexicon.kind(own) == lexicon.kind(whole):
                return applied(state, own.name, (), ())
    return None


def _index(state: State, row: Row) -> Term:
    """Its letters are plain integers, whatever else they may name."""
    if len(row) == 1 and (name := row[0].latex) in _USUAL_INDICES:  # A quarter of all that is read.
        return state.bound.get(name) or t.Symbol(name)
    names_used = {
        name: t.Symbol(name) for name in letters(row) if name not in state.bound and not names.is_bold(name)
    }
    nested = any(isinstance(item, Scripted) and item.below for item in row)
    if state.lenient and has(row, (":", "|", r"\dots", *SIGN_KINDS)):
        return state.opaque(row, "is a subscript that is not worked out")
    with state.binding({} if nested else names_used, summed=True):
        return state.term(row)


def _require_declared(state: State, key: Key, item: Syntax) -> None:
    lexicon = state.lexicon
    is_index = (
        key == Key(key.name) and lexicon.is_index(names.letter_of(key.name)) and not names.is_bold(key.name)
    )
    if key not in lexicon.declared and key not in lexicon.formal and not is_index:
        raise Unreadable(f"{item.latex}{'(...)' * bool(key.arguments)} has not been declared", item.token)


def _alias(state: State, key: Key) -> str:
    """The bold name, for a letter that was left plain, or the answer key's way of typing the letter."""
    lexicon, bold = state.lexicon, names.emboldened(key.name)
    if key in state.emboldened:
        return bold
    if not lexicon.lenient or key in lexicon.declared:
        return key.name
    if not state.usage.bold and key._replace(name=bold) in lexicon.declared:
        return bold
    for other in names.variants(key.name):
        if key._replace(name=other) in lexicon.declared and names.stem_of(other) not in state.usage.letters:
            return other
    return _in_usual_font(state, key)


def _in_usual_font(state: State, key: Key) -> str:
    """Authors forget bold type, and change between its kinds. Some books do give each kind a meaning."""
    lexicon, kind = state.lexicon, state.lexicon.kind(key)
    twin = key.name.replace(r"\varepsilon", r"\epsilon").replace(r"\varphi", r"\phi")
    has_twin = twin != key.name and lexicon.knows(key._replace(name=twin))
    if has_twin and state.prefers(key.name, twin, "a symbol of its own", likely=False):
        state.guess(f"{key.name} is {twin}")
        return twin
    if kind == "scalar":
        return key.name
    bold = key._replace(name=names.in_bold(key.name))
    if bold == key or not lexicon.knows(bold) or lexicon.kind(bold) != kind:
        return key.name
    if not names.is_bold(key.name):
        return bold.name
    is_beside = names.stem_of(bold.name) in letters(state.relation)
    is_same = not is_beside and state.prefers(key.name, bold.name, "a symbol of its own", likely=False)
    return bold.name if is_same else key.name


def _whole(state: State, item: Scripted, key: Key, parts: Named) -> Key | None:
    lexicon = state.lexicon
    if key in lexicon.declared or not parts.subscripts or _is_past_the_ends(state, item, parts):
        return None
    if lexicon.lenient and item.base.latex in state.usage.projected:
        return None
    possible = (one for one in wholes(state, key) if key.indices - one.indices <= len(parts.subscripts))
    whole = None if lexicon.is_unbolded(key) else next(iter(possible), None)
    vector = key._replace(indices=key.indices - 1)
    if whole is None and lexicon.lenient and lexicon.knows(vector):
        is_vector = lexicon.kind(key) == lexicon.kind(vector) == "column"
        question = f"{key.name} with the subscript {spelled(parts.subscripts[-1])}"
        return vector if is_vector and state.reconsiders(question, "a vector", "an entry") else None
    if whole is None or whole in lexicon.declared:
        return whole
    sample = (
        whole.name == key.name
        and spelled(parts.subscripts[-1]) == state.customs.sample_index
        and whole.indices == key.indices - 1
    )
    question = f"{key.name} with {'a subscript' if key.indices == 1 else f'{key.indices} subscripts'}"
    entry, family = f"an entry of {whole.name}", "a family of its own"
    if sample and names.letter_of(key.name) not in state.customs.targets:
        return whole if state.prefers(question, entry, family, likely=False) else None
    # What fails for entries fails for a family too, so only a misfit makes that worth a try.
    return None if state.reconsiders(question, entry, family) else whole


def _is_past_the_ends(state: State, item: Scripted, parts: Named) -> bool:
    """A bias such as w_{k0}, and a new point such as t_{N+1}, are no entries of the vectors beside them."""
    last = parts.subscripts[-1]
    if spelled(last) == "0":
        return state.lenient and item.base.latex not in state.usage.from_zero
    if spelled(last[1:]) != "+1" or not state.usage.is_count(last[0].latex):
        return False
    heads = [
        state.lexicon.declared.get(whole) for whole in wholes(state, Key(parts.name, len(parts.indices)))
    ]
    return all(head.shape[0] == t.Symbol(last[0].latex) if head else state.lenient for head in heads)


def _entry(state: State, whole: Term, place: Sequence[Term], item: Scripted) -> Term:
    if len(place) == 1 and item.base.latex in state.usage.from_zero:
        last = unknown(f"last {item.base.latex}")
        fits = state.sizes.unify(whole.shape[0], t.Add((last, ONE)))
        if fits:
            state.hints[last] = state.customs.sizes.get(names.letter_of(item.base.latex), " ")[0]
        if fits or state.lenient:
            note_index(state, place[0], ZERO, last if fits else whole.shape[0] - 1)
            return t.Entry(whole, shifted(place[0], 1), ONE)
    return entry(state, whole, place)


def entry(state: State, whole: Term, place: Sequence[Term]) -> Term:
    if len(place) == 1:
        place = (ONE, place[0]) if algebra.is_row(whole) else (place[0], ONE)
    for index, size in zip(place, whole.shape, strict=True):
        note_index(state, index, ONE, size)
    return t.Entry(whole, *place)


def note_index(state: State, index: Term, first: Term, last: Term) -> None:
    if isinstance(index, t.Symbol) and not index.indices and not state.usage.is_count(index.name):
        state.index_uses.append(IndexUse(index, first, last))


def applied(state: State, name: str, indices: Sequence[Term], values: Sequence[Term]) -> t.Symbol:
    """A function takes arguments of the same shapes each time. With others, it is another function."""
    symbol = state.symbol(name, indices, values)
    if not values:
        return symbol
    head = state.lexicon.heads.get(symbol.key) or state.heads.get(symbol.key, symbol)
    fitted = []
    for formal, value in zip(head.arguments, values, strict=True):
        fitted.append(algebra.alike(state, (formal, value))[1] if formal is not value else value)
        is_alike = (formal.scalar, formal.shape[1] == ONE) == (fitted[-1].scalar, fitted[-1].shape[1] == ONE)
        if not is_alike or (state.lenient and not state.sizes.unify_shapes(formal.shape, fitted[-1].shape)):
            state.learnt.contested.update(state.lexicon.suggested & {symbol.key})
            state.doubt("size", f"{name} takes an argument of another shape elsewhere")
            return t.Symbol(rf"\check{{{name}}}", symbol.shape, symbol.indices, symbol.arguments)
    return t.Symbol(symbol.name, symbol.shape, symbol.indices, tuple(fitted))


def _line_of_matrix(state: State, member: t.Symbol) -> None:
    """Beside X, the vectors x_i are likely its rows or columns, though nothing says so."""
    lexicon, letter = state.lexicon, names.letter_of(member.name)
    if not state.lenient or state.learning or not algebra.is_column(member) or names.is_capital(letter):
        return
    capital = letter.upper() if len(letter) == 1 else "\\" + letter[1:].capitalize()
    for whole in map(Key, (capital, names.emboldened(capital))):
        is_open = not (lexicon.explains(whole) or lexicon.explains(member.key))
        if not (is_open and whole.name in letters(state.relation) and lexicon.kind(whole) == "matrix"):
            continue
        matrix, index = state.symbol(whole.name), t.Symbol("n")
        rows, columns = state.sizes.shape(matrix)
        size = state.sizes.find(member.shape[0])
        way = "rows" if size == columns else "columns" if size == rows else ""
        text = f"the {way} of {whole.name} are the vectors {member.name}"
        if way and state.prefers(
            f"{member.name} beside {whole.name}", f"its {way}", "unrelated", likely=False
        ):
            line = t.Transpose(replace(member, indices=(index,)))
            stack = t.Stack(line, index, rows if way == "rows" else columns)
            state.premises.append(t.Definition(matrix, stack if way == "rows" else t.Transpose(stack)))
            state.guess(text)


def _member_of_call(state: State, symbol: t.Symbol, name: str) -> None:
    """Many write phi_n for phi(x_n)."""
    rows = state.evidence.member_calls.get(name)
    if not state.lenient or symbol.key in state.lexicon.declared or state.expanding:
        return
    state.expanding = True
    uses = len(state.index_uses)
    values = [state.term(row) for row in rows or ()]
    usual = state.evidence.calls.get((name, 0), {}).get(1)
    is_feature = name in map(names.emboldened, state.customs.design.values())
    if not rows and usual and is_feature and isinstance(usual[0][0], Letter):
        values = [state.symbol(usual[0][0].latex, (t.Symbol(state.customs.sample_index),))]
    state.expanding = False
    del state.index_uses[uses:]
    index = next(
        (
            part.indices[0]
            for value in values
            for part in value.walk()
            if isinstance(part, t.Symbol) and part.indices
        ),
        None,
    )
    if not isinstance(index, t.Symbol):
        return
    call = applied(state, name, (), values)
    if not state.sizes.unify_shapes(symbol.shape, call.shape):
        return
    definition = t.Definition(t.Symbol(symbol.name, symbol.shape, (index,)), call)
    typed = f"{name}_{{{index.name}}} = {name}({', '.join(map(spelled, rows or ()))})"
    if state.customs.members_are_values:
        state.standing.append(definition)
    elif state.prefers(f"{name} with a subscript", "a value of the function", "a family", likely=False):
        state.guess(typed, f"define {typed}")
        state.premises.append(definition)
