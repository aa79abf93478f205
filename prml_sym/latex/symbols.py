"""A letter with its scripts and arguments: a variable, a family's member, an entry, a call or a constant."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.latex import algebra, names
from prml_sym.latex.errors import Unreadable
from prml_sym.latex.scripts import Named, named, subscript_parts, superscript, wholes
from prml_sym.latex.sizes import is_unknown, unknown
from prml_sym.latex.syntax import (
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Syntax,
    core,
    has,
    letters,
    mark,
    opener,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.latex.vocabulary import SIGN_KINDS, words
from prml_sym.latex.work import IndexUse, Work
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, ZERO, Term
from prml_sym.terms.substitution import fresh

SEPARATORS = (",", ";", "|", r"\|")
_CONSTANT_LETTERS = words(r"\pi e \delta I \mathbf{I} \mathbb{I} \mathsf{I}")
_ALWAYS_FUNCTIONS = words(r"f g h E \sigma \phi \psi \Psi \varphi")
_OFTEN_FUNCTIONS = words(r"y k u v F G J L Q R V \Phi \Omega \ell")


def layers(item: Syntax) -> tuple[Scripted, Syntax]:
    """The letter with its first scripts, and a bare item that carries the scripts put round those."""
    whole = scripted(item)
    if not isinstance(whole.base, Scripted):
        return whole, whole.base
    inner, rest = layers(whole.base)
    return inner, Scripted(whole.token, rest, whole.below, whole.above, whole.primes)


def bracket_at(row: Row, at: int, openers: Sequence[str] = ("(",)) -> Group | None:
    base = core(row[at]) if at < len(row) else None
    return base if isinstance(base, Group) and base.opener in openers else None


def read_letter(work: Work, row: Row, at: int) -> tuple[Term, int]:
    item, outer = layers(row[at])
    special = _constant(work, item, row[at - 1] if at else None)
    if special is not None:
        return work.with_scripts(special, outer), at + 1
    parts = named(work, item)
    bracket = bracket_at(row, at + 1)
    if bracket and _is_call(work, row[at], parts, bracket.items):
        term = work.with_scripts(_call(work, item, parts, bracket.items), outer)
        return work.with_scripts(term, row[at + 1]), at + 2
    if parts.name.startswith(r"\mathcal") and at + 1 < len(row) and mark(row[at + 1]) not in ("+", "-"):
        work.doubt(f"{parts.name} may be an operator")
    term = _abbreviation(work, item, parts) or _value(work, item, parts, ())
    return work.with_scripts(_raised(work, term, parts, item), outer), at + 1


def _constant(work: Work, item: Scripted, before: Syntax | None) -> Term | None:
    """Pi, e, the Kronecker delta and the identity matrix, unless the letter has been given another job."""
    name, lexicon = item.base.latex, work.lexicon
    if (
        name not in _CONSTANT_LETTERS
        or item.primes
        or name in work.bound
        or (work.head is not None and core(work.head) is item.base)
    ):
        return None
    above = Scripted(item.token, item.base, (), item.above)
    taken = name in lexicon.declared_names
    if name == r"\pi" and not item.below and not superscript(work, item.above, shaped=False).label:
        varies = Key(name) in lexicon.declared or Key(name) in work.evidence.kinds or work.census.pi_varies
        return None if varies and not isinstance(before, Numeral) else work.with_scripts(t.PI, above)
    if name == "e" and not item.below and Key(name) not in lexicon.declared:
        raised = superscript(work, item.above, shaped=False)
        if raised.exponent and not raised.transposed:
            return t.Call("exp", (work.term(item.above),))
        plain = not item.above and name not in work.census.alone and Key(name) not in work.evidence.kinds
        return t.Call("exp", (ONE,)) if plain else None
    parts = subscript_parts(item.below, paired=True) if item.below else []
    if name in (r"\delta", "I", r"\mathbf{I}") and len(parts) == 2 and all(parts):
        if Key(name, 2) not in lexicon.declared and _is_kronecker(work, item):
            return work.with_scripts(t.Delta(work.term(parts[0]), work.term(parts[1])), above)
    shaped = (
        work.census.bold
        or work.census.transposes
        or any(not head.scalar for head in lexicon.declared.values())
    )
    plain_identity = (
        name == "I"
        and shaped
        and not (name in work.census.alone and work.census.calculus and not work.census.transposes)
    )
    if (name in (r"\mathbf{I}", r"\mathbb{I}", r"\mathsf{I}") or plain_identity) and not taken:
        return work.with_scripts(t.Identity(_size_below(work, item.below)), above)
    return None


def _is_kronecker(work: Work, item: Scripted) -> bool:
    """In backpropagation, delta_{nk} is an error term."""
    if item.base.latex != r"\delta" or not work.lexicon.book or not work.lexicon.is_family(r"\delta", 1):
        return True
    likely = "n" not in letters(item.below)
    return work.prefers(f"the meaning of {item.latex}", "the Kronecker delta", "a family", likely=likely)


def _size_below(work: Work, below: Row) -> Term:
    size = split(below, (r"\times", ","))[0]
    if not size or any(word(item) for item in size) or any(map(names.is_bold, letters(size))):
        return work.flexible_size()
    term = work.term(size)
    work.count(term)
    return term


def ones(work: Work, item: Syntax) -> Term:
    size = _size_below(work, scripted(item).below)
    if is_unknown(size):
        size = unknown(f"ones {work.flexible_size().name}")
    column = t.Stack(ONE, t.Symbol("i"), size)
    return work.with_scripts(column, Scripted(item.token, core(item), (), scripted(item).above))


def _is_simple(inside: Row) -> bool:
    """Nobody puts brackets round one letter, number or call to multiply by it."""
    if len(inside) == 2 and opener(inside[1]) == "(":
        return isinstance(core(inside[0]), Letter) and _is_argument_list(core(inside[1]).rows[0])
    return len(inside) == 1 and isinstance(core(inside[0]), Letter | Numeral)


def _is_argument_list(inside: Row) -> bool:
    return has(inside, SEPARATORS) or _is_simple(inside) or spelled(inside) == r"\cdot"


def _is_call(work: Work, item: Syntax, parts: Named, inside: Row) -> bool:
    lexicon, name, arity = work.lexicon, parts.name, len(parts.indices)
    if item is work.head or len(split(inside, SEPARATORS)) > 1:
        return not (parts.raised.transposed and has(inside, (r"\dots",)))
    key = Key(name, arity, 1)
    called = lexicon.is_function(name, arity, 1) or bool(wholes(work, key)) or _is_inverse(work, parts)
    bare = Key(name, arity)
    if key in lexicon.declared and bare not in lexicon.declared and name not in letters(inside):
        return True
    written_bare = lexicon.knows(bare) and bare not in work.evidence.varied
    if name.startswith(r"\mathcal"):
        return True
    simple, scripts = _is_simple(inside), bool(parts.raised.exponent or parts.raised.transposed)
    letter = names.letter_of(name)
    is_value = bare in lexicon.declared or name in work.bound or bool(wholes(work, bare))
    if not called and (lexicon.strict or (bare in lexicon.declared and lexicon.kind(bare) == "matrix")):
        return False
    if simple:
        if called and not (scripts and lexicon.knows(bare)):
            return True
        likely = called or letter == r"\sigma" or not (scripts or is_value)
        if likely and not scripts and not written_bare:
            return True
    elif called or (letter in _ALWAYS_FUNCTIONS and not (is_value or scripts or names.is_bold(name))):
        repeats = any(spelled(part) == core(item).latex for part in split(inside, "+-"))
        habitual = letter in _ALWAYS_FUNCTIONS and called
        likely = (
            not repeats
            and not (scripts and lexicon.knows(bare))
            and (habitual or not written_bare or (name == r"\sigma" and name not in work.census.squared))
        )
    elif letter in _OFTEN_FUNCTIONS and not (is_value or scripts or lexicon.knows(bare)) and lexicon.book:
        likely = not has(inside, "+-") and not names.is_bold(name)
    else:
        return False
    question = f"{item.latex}({'...' if simple else spelled(inside)})"
    return work.prefers(question, "a call", "a product", likely=likely)


def _is_inverse(work: Work, parts: Named) -> bool:
    return parts.name == r"\sigma" and spelled(parts.raised.exponent) == "-1" and work.lexicon.book


def _call(work: Work, item: Scripted, parts: Named, inside: Row) -> Term:
    rows = tuple(row for row in split(inside, SEPARATORS) if row)
    if not rows:
        raise Unreadable(f"{item.latex} has no argument in its brackets", item.token)
    exponent = spelled(parts.raised.exponent)
    invertible = (
        exponent == "-1"
        and len(rows) == 1
        and work.lexicon.kind(Key(parts.name, len(parts.indices), 1)) == "scalar"
    )
    variance = exponent == "2" and names.letter_of(parts.name) == r"\sigma"
    as_name = variance and Key(parts.name, len(parts.indices), len(rows)) not in work.lexicon.declared
    if as_name or (
        invertible
        and work.prefers(
            f"{item.latex}(...)", "an inverse function", "a reciprocal", likely=not parts.indices
        )
    ):
        parts = Named(f"{parts.name}^{{{exponent}}}", parts.indices, parts.raised._replace(exponent=()))
    elif item.primes and len(rows) == 1 and parts.name not in work.lexicon.declared_names:
        return _raised(work, _primed(work, item, parts, rows[0]), parts, item)
    if _is_argument_list(inside) or work.head is not None:
        _note_call(work, parts, rows)
    return _raised(work, _value(work, item, parts, arguments(work, rows)), parts, item)


def arguments(work: Work, rows: Sequence[Row]) -> list[Term]:
    """A list with dots is one argument, and so is a value that is assigned."""
    whole = tuple(item for row in rows for item in row)
    if has(whole, (r"\dots",)):
        listed = Group(
            whole[0].token,
            "(",
            tuple(item for row in rows for item in (*row, Mark(row[0].token, ",")))[:-1],
            ")",
        )
        return [work.opaque((listed,), "is a list with dots")]
    return [
        work.opaque(row, "stands for an unnamed argument")
        if has(row, SIGN_KINDS) or spelled(row) == r"\cdot"
        else work.term(row)
        for row in rows
    ]


def _note_call(work: Work, parts: Named, rows: tuple[Row, ...]) -> None:
    usual = work.learnt.calls.setdefault((parts.name, len(parts.indices)), {})
    formal = all(len(row) == 1 and isinstance(row[0], Letter) for row in rows)
    if len(rows) not in usual or (formal and not all(isinstance(row[0], Letter) for row in usual[len(rows)])):
        usual[len(rows)] = rows
    members = [row[0] for row in rows if len(row) == 1 and isinstance(row[0], Scripted) and row[0].below]
    if len(members) == 1 and not parts.indices and work.lexicon.is_index(spelled(members[0].below)):
        work.learnt.member_calls.setdefault(parts.name, rows)


def _primed(work: Work, item: Scripted, parts: Named, argument: Row) -> Term:
    """The derivative of a function of one variable, at the argument."""
    plain = parts._replace(name=parts.name.replace("'", ""))
    value = work.term(argument)
    _note_call(work, plain, (argument,))
    variable = fresh(t.Symbol("u", value.shape), value.free | {Key(name) for name in work.census.letters})
    term = _value(work, item, plain, (variable,))
    for _ in range(item.primes):
        term = t.Derivative(term, variable)
    return t.At(term, (t.Definition(variable, value),))


def _abbreviation(work: Work, item: Scripted, parts: Named) -> Term | None:
    """A function written without its arguments, as in dE/dw."""
    key = Key(parts.name, len(parts.indices))
    usual = work.evidence.calls.get((parts.name, key.indices))
    if (
        not usual
        or key in work.lexicon.declared
        or parts.name in work.bound
        or work.lexicon.is_index(parts.name)
    ):
        return None
    rows = next(iter(usual.values()))
    if (
        parts.name in letters(tuple(item for row in rows for item in row))
        or work.head is not None
        or work.expanding
    ):
        return None
    question = f"{item.base.latex} with no argument"
    likely = key in work.evidence.varied
    if not work.prefers(
        question,
        f"short for {item.base.latex}({', '.join(map(spelled, rows))})",
        "a symbol of its own",
        likely=likely,
    ):
        return None
    work.expanding = True
    values = arguments(work, rows)
    work.expanding = False
    return _value(work, item, parts, values)


def _raised(work: Work, term: Term, parts: Named, item: Scripted) -> Term:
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


def _value(work: Work, item: Scripted, parts: Named, values: Sequence[Term]) -> Term:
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
        return _entry(
            work, applied(work, whole.name, indices[: whole.indices], values), indices[whole.indices :], item
        )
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
    """The bold name, for a letter that was left plain, or the answer key's font for the data vector."""
    lexicon, bold = work.lexicon, names.emboldened(key.name)
    if key in work.emboldened:
        return bold
    if not lexicon.book or key in lexicon.declared:
        return key.name
    if not work.census.bold and key._replace(name=bold) in lexicon.declared:
        return bold
    for typed, meant in ((r"\mathbf", r"\mathsf"), (r"\mathsf", r"\mathbf")):
        other = key.name.replace(typed, meant)
        if key._replace(name=other) in lexicon.declared and other not in work.census.letters:
            return other
    return key.name


def _whole(work: Work, item: Scripted, key: Key, parts: Named) -> Key | None:
    if key in work.lexicon.declared or key in work.evidence.kinds or not key.indices:
        return None
    whole = next(iter(wholes(work, key)), None)
    vector = key._replace(indices=key.indices - 1)
    if (
        whole is None
        and work.lexicon.book
        and names.kind_of(key.name) == "column"
        and work.lexicon.knows(vector)
    ):
        return vector if work.reconsiders(f"{key.name} with a subscript", "a vector", "an entry") else None
    if whole is None or whole in work.lexicon.declared:
        return whole
    sample = whole.name == key.name and spelled(parts.indices[-1]) == "n" and whole.indices == key.indices - 1
    question = f"{key.name} with {'a subscript' if key.indices == 1 else f'{key.indices} subscripts'}"
    is_entry = work.prefers(question, f"an entry of {whole.name}", "a family of its own", likely=not sample)
    return whole if is_entry else None


def _entry(work: Work, whole: Term, place: Sequence[Term], item: Scripted) -> Term:
    if len(place) == 1 and item.base.latex in work.census.from_zero:
        last = unknown(f"last {item.base.latex}")
        if work.sizes.unify(whole.shape[0], t.Add((last, ONE))):
            work.hints[last] = "M"
            note_index(work, place[0], ZERO, last)
            shifted = (
                t.Number(place[0].value + 1) if isinstance(place[0], t.Number) else t.Add((place[0], ONE))
            )
            return t.Entry(whole, shifted, ONE)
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
