"""A letter with what follows it: whether a bracket holds its arguments or is a factor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from prml_sym.latex.elaborate import constants, entrywise, signatures, slices
from prml_sym.latex.elaborate.subscripts import Named, named, wholes
from prml_sym.latex.elaborate.symbols import entry, raised, value_of
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Syntax,
    core,
    has,
    is_transposed,
    letters,
    mark,
    opener,
    scripted,
    spelled,
    split,
    walk,
)
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term

_Verdict = Literal["call", "likely call", "likely product", "product"]

SEPARATORS = (",", ";", "|", r"\|")


def layers(item: Syntax) -> tuple[Scripted, Syntax]:
    """The letter with its first scripts, and a bare item that carries the scripts put round those."""
    whole = scripted(item)
    if not isinstance(whole.base, Scripted):
        return whole, whole.base
    inner, rest = layers(whole.base)
    return inner, Scripted(whole.token, rest, whole.below, whole.above, whole.primes)


def bracket_at(row: Row, at: int, openers: Sequence[str] = ("(",)) -> Group | None:
    if at >= len(row):
        return None
    base = row[at]
    while type(base) is Scripted:  # `core`, unrolled: each reader asks this of each item.
        base = base.base
    return base if type(base) is Group and base.opener in openers else None


def read(state: State, row: Row, at: int) -> tuple[Term, int]:
    item, outer = layers(row[at])
    bracket = bracket_at(row, at + 1)
    special = constants.read(state, item, row[at - 1] if at else None, is_called=bool(bracket))
    if special is not None:
        return state.with_scripts(special, outer), at + 1
    if (line := slices.read(state, item)) is not None:
        return state.with_scripts(line, outer), at + 1
    if (feature := _entry_above(state, item)) is not None:
        return state.with_scripts(feature, outer), at + 1
    parts = named(state, item)
    if bracket and (member := _responsibility(state, item, parts, bracket.items)):
        return state.with_scripts(state.with_scripts(member, outer), row[at + 1]), at + 2
    if bracket and (picked := _entry_in_brackets(state, item, bracket.items)):
        return state.with_scripts(picked, row[at + 1]), at + 2
    if bracket and _is_call(state, row[at], parts, row[at + 1]):
        term = state.with_scripts(_call(state, item, parts, bracket.items), outer)
        return state.with_scripts(term, row[at + 1]), at + 2
    if (slope := _slope_with_no_argument(state, item, parts)) is not None:
        return state.with_scripts(slope, outer), at + 1
    is_script = parts.name.startswith(r"\mathcal") and names.letter_of(parts.name) != "N"
    if is_script and at + 1 < len(row) and mark(row[at + 1]) not in ("+", "-"):
        state.gap(f"{parts.name} may be an operator")
    if _is_primed_transpose(state, item, parts):
        parts = parts._replace(
            name=parts.name.replace("'", ""), raised=parts.raised._replace(transposed=True)
        )
    if (
        state.lenient
        and item.base.latex not in state.usage.unnumbered
        and item.base.latex in state.usage.letters
    ):
        state.gap(f"{item.base.latex} may be a unit")
    term = _abbreviation(state, item, parts) or value_of(state, item, parts, ())
    return state.with_scripts(raised(state, term, parts, item), outer), at + 1


def _entry_above(state: State, item: Scripted) -> Term | None:
    """x_i^j and x_i^{(j)}, where x_i is a vector and j numbers the entries of another."""
    place = item.above[0].rows[0] if len(item.above) == 1 and opener(item.above[0]) == "(" else item.above
    if not (state.lenient and item.below and spelled(place) in ("j", "k")) or item.base.latex != "x":
        return None
    vectors = (name for name in ("x", names.emboldened("x")) if state.lexicon.knows(Key(name, 1)))
    scripts = (scripted(other).below for row in walk(state.relation) for other in row)
    if place not in scripts or not any(state.lexicon.kind(Key(name, 1)) == "column" for name in vectors):
        return None
    if not state.prefers(f"the superscript of {item.latex}", "an entry", "as usual", likely=True):
        return None
    return state.term((replace(item, below=(*item.below, *place), above=()),))


def _entry_in_brackets(state: State, item: Scripted, inside: Row) -> Term | None:
    """x(i) and A(i, j), where the scope also has the whole bold array, and never calls it."""
    places, key = split(inside), Key(item.base.latex)
    if item.below or item.above or item.primes or not (state.lenient and names.is_bold(key.name)):
        return None
    is_whole = (key.name, False) in state.usage.unbracketed and key.name not in state.said.functions
    if not is_whole or len(places) != 1 + (state.lexicon.kind(key) == "matrix"):
        return None
    if not all(spelled(place) in ("i", "j") for place in places):
        return None
    if not state.prefers(f"{key.name}({spelled(inside)})", "an entry", "a call", likely=True):
        return None
    return entry(state, state.symbol(key.name), [state.term(place) for place in places])


def with_primes_transposing(state: State, row: Row) -> Row:
    """Statisticians write X'X. In such a scope a prime on all but a function or an index transposes."""
    is_said = "transposing_prime" in state.said.declarations.mentions
    if not (state.lenient and (is_said or state.usage.transposes_by_primes)):
        return row

    def read(at: int, item: Syntax) -> Syntax:
        if not isinstance(item, Scripted) or item.primes != 1 or spelled(item.above) not in ("", "-1"):
            return item
        name = item.base.latex
        is_call = name in state.customs.functions or (
            (bracket := bracket_at(row, at + 1)) and _is_argument_list(bracket.items)
        )
        if is_call or state.lexicon.is_index(name):
            return item
        return replace(item, primes=0, above=(*item.above, Mark(item.token, r"\top")))

    return tuple(read(at, item) for at, item in enumerate(row))


def _is_primed_transpose(state: State, item: Scripted, parts: Named) -> bool:
    """Where nothing shows that habit, it is tried if the shapes do not fit."""
    if item.primes != 1 or state.usage.transposes or not state.lenient:
        return False
    return state.reconsiders("a prime on a letter", "another symbol", "a transpose")


def _is_simple(inside: Row) -> bool:
    """Nobody puts brackets round one letter, number or call to multiply by it."""
    if len(inside) == 2 and opener(inside[1]) == "(":
        return isinstance(core(inside[0]), Letter) and _is_argument_list(core(inside[1]).rows[0])
    return len(inside) == 1 and isinstance(core(inside[0]), Letter | Numeral)


def _is_argument_list(inside: Row) -> bool:
    return has(inside, SEPARATORS) or _is_simple(inside) or spelled(inside) == r"\cdot"


def _responsibility(state: State, item: Scripted, parts: Named, inside: Row) -> Term | None:
    """Such as gamma(z_{nk}), which is a family over n and k, and no function of the value of z_{nk}."""
    responsibilities = state.customs.responsibilities
    latent = scripted(inside[0]) if len(inside) == 1 else None
    if item.base.latex not in responsibilities or item.below or latent is None:
        return None
    if (
        latent.base.latex != responsibilities[item.base.latex]
        or not latent.below
        or Key(parts.name, 0, 1) in state.lexicon.declared
    ):
        return None
    member = replace(item, below=latent.below)
    state.custom(f"{item.base.latex}({latent.latex}) = {member.latex}")
    parts = named(state, member)
    return raised(state, value_of(state, member, parts, ()), parts, member)


def _is_call(state: State, item: Syntax, parts: Named, bracket: Syntax) -> bool:
    inside = core(bracket).rows[0]
    if item is state.head or len(split(inside, SEPARATORS)) > 1:
        return not (parts.raised.transposed and has(inside, (r"\dots",)))
    verdict = _call_or_product(state, item, parts, bracket)
    if verdict in ("call", "product"):
        return verdict == "call"
    question = f"{item.latex}({'...' if _is_simple(inside) else spelled(inside)})"
    return state.prefers(question, "a call", "a product", likely=verdict == "likely call")


class _Habits(NamedTuple):
    called: bool
    """It has arguments elsewhere."""
    valued: bool
    """It is declared or bound as a value, or has a power here."""
    written_bare: bool
    never_bare: bool
    """A bracket follows it wherever it is typed."""


def _call_or_product(state: State, item: Syntax, parts: Named, bracket: Syntax) -> _Verdict:
    """By how the letter is used elsewhere in the scope, and by what the bracket holds."""
    lexicon, name, inside = state.lexicon, parts.name, core(bracket).rows[0]
    function, bare = Key(name, len(parts.indices), 1), Key(name, len(parts.indices))
    if function in lexicon.declared and bare not in lexicon.declared and name not in letters(inside):
        return "call"
    if (
        core(item).latex in state.usage.mapped
        and name not in letters(inside)
        and not state.lexicon.knows(bare)
    ):
        return "call"
    if name.startswith(r"\mathcal") or (
        core(item).latex in state.said.functions and name not in letters(inside)
    ):
        return "call"
    if state.said.shape(bare) and function not in lexicon.declared and not _is_simple(inside):
        return "product"
    called = lexicon.is_function(*function) or bool(wholes(state, function)) or _is_inverse(state, parts)
    called = called or ("'" in name and lexicon.is_function(name.replace("'", ""), *function[1:]))
    if not called and (lexicon.strict or (bare in lexicon.declared and lexicon.kind(bare) == "matrix")):
        return "product"
    scripts = bool(parts.raised.exponent or parts.raised.transposed)
    usage = _Habits(
        called,
        scripts or bare in lexicon.declared or name in state.bound or bool(wholes(state, bare)),
        lexicon.knows(bare) and bare not in state.evidence.varied,
        (core(item).latex, bool(layers(item)[0].below)) not in state.usage.unbracketed,
    )
    if _is_simple(inside):
        return _before_simple_bracket(state, parts, scripted(bracket), usage)
    return _before_compound_bracket(state, item, parts, inside, usage)


def _before_simple_bracket(state: State, parts: Named, bracket: Scripted, usage: _Habits) -> _Verdict:
    letter, only = names.letter_of(parts.name), scripted(core(bracket).rows[0][0])
    scripts = bool(parts.raised.exponent or parts.raised.transposed)
    if not usage.called and letter not in state.customs.functions | state.customs.occasional_functions:
        # The brackets of (x_n)^j and of (A^{-1})^T are there for the scripts.
        powered = (
            only.below and bracket.above and not is_transposed(bracket) and not names.is_bold(parts.name)
        )
        if powered or (only.above and (bracket.above or not usage.never_bare)):
            return "likely product"
    if _is_deviation(state, letter) and spelled(parts.raised.exponent) == "2" and not only.above:
        return "call" if isinstance(only.base, Letter) and not bracket.above else "likely call"
    is_inverted = letter in state.customs.functions and spelled(parts.raised.exponent) == "-1"
    likely = usage.called or letter == r"\sigma" or not usage.valued or (is_inverted and usage.never_bare)
    usual = state.evidence.calls.get((parts.name, len(parts.indices)), {}).get(1, ((),))
    takes_numbers = isinstance(only.base, Numeral) and not letters(usual[0])  # As in r(1) + (1 - r)(0).
    if usage.called and not ((scripts or takes_numbers) and usage.written_bare):
        return "call"
    if likely and not scripts and not usage.written_bare:
        return "call"
    return "likely call" if likely else "likely product"


def _before_compound_bracket(
    state: State, item: Syntax, parts: Named, inside: Row, usage: _Habits
) -> _Verdict:
    name, letter = parts.name, names.letter_of(parts.name)
    scripts = bool(parts.raised.exponent or parts.raised.transposed)
    terms = [part for part in split(inside, "+-") if len(part) == 1]
    if len(terms) < len(inside) and any(core(part[0]).latex == core(item).latex for part in terms):
        return "product"  # As in y(1 - y).
    if name == r"\delta" and not parts.indices and usage.never_bare and not usage.valued:
        return "likely call"
    if usage.called or (letter in state.customs.functions and not (usage.valued or names.is_bold(name))):
        sigmoid = name == r"\sigma" and name not in state.usage.squared
        habitual = not scripts and (sigmoid or (usage.called and letter in state.customs.functions))
        if (usage.called or sigmoid) and usage.never_bare and not scripts and spelled(inside[:2]) != "1-":
            return "call"
        likely = habitual or not usage.written_bare
    elif letter in state.customs.occasional_functions and not (usage.valued or usage.written_bare):
        likely = not has(inside, "+-") and not names.is_bold(name)
    else:
        return "product"
    return "likely call" if likely else "likely product"


def _is_deviation(state: State, letter: str) -> bool:
    """Its square before a bracket is a variance, as sigma's is in any field."""
    return letter in state.customs.deviations or letter == r"\sigma"


def _is_inverse(state: State, parts: Named) -> bool:
    return parts.name in state.customs.meanings and spelled(parts.raised.exponent) == "-1"


def _call(state: State, item: Scripted, parts: Named, inside: Row) -> Term:
    rows = tuple(row for row in split(inside, SEPARATORS) if row)
    if not rows:
        raise Unreadable(f"{item.latex} has no argument in its brackets", item.token)
    if parts.name == r"\delta":
        key = Key(parts.name, len(parts.indices), len(rows))
        are_indices = len(rows) == 2 and all(state.lexicon.is_index(spelled(row)) for row in rows)
        if are_indices and not (parts.indices or state.lexicon.explains(key) or state.head):
            return raised(state, t.Delta(state.term(rows[0]), state.term(rows[1])), parts, item)
        state.gap_unless_defined(key, "Dirac's delta function is not known")
    if parts.name == r"\psi" and not parts.indices and len(rows) == 1 and _is_digamma(state):
        return raised(state, t.Call("digamma", (state.term(inside),)), parts, item)
    exponent, is_declared = spelled(parts.raised.exponent), parts.name in state.lexicon.declared_names
    if _is_power_in_name(state, item, parts, len(rows)):
        parts = Named(f"{parts.name}^{{{exponent}}}", parts.indices, parts.raised._replace(exponent=()))
        if exponent == "-1" and item.base.latex not in state.customs.meanings:
            key = Key(parts.name, len(parts.indices), 1)
            state.gap_unless_defined(key, f"the inverse of {item.base.latex} is not worked out")
    elif item.primes and len(split(inside, ";|")[0]) == len(rows[0]) and not is_declared:
        return raised(state, _primed(state, item, parts, rows), parts, item)
    parts = signatures.with_its_parameter(state, parts, len(rows))
    rows = _assigned_values(state, parts, rows)
    if _is_argument_list(inside) or state.head is not None:
        note_call(state, parts, rows)
    value = _called(state, item, parts, signatures.as_defined(state, parts, rows))
    state.hides(value, item.below, inside)
    if state.lenient and isinstance(value, t.Symbol):
        matrices = [t.ONE not in argument.shape for argument in value.arguments]
        if matrices == [True] and parts.name not in state.customs.functions:
            state.gap_unless_defined(value.key, f"{parts.name} of a matrix may be its rank, or the like")
    return raised(state, value, parts, item)


def _assigned_values(state: State, parts: Named, rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Where f takes z elsewhere, f(Z = 0) is f(0)."""
    usual = state.evidence.calls.get((parts.name, len(parts.indices)), {}).get(len(rows))

    def value(row: Row, formal: Row) -> Row:
        is_assigned = len(row) > 2 and mark(row[1]) == "=" and row[0].latex.lower() == spelled(formal).lower()
        return row[2:] if is_assigned else row

    return tuple(map(value, rows, usual)) if usual else rows


def _is_digamma(state: State) -> bool:
    """Where no profile says so, a step that holds for the digamma function is still not to be refuted."""
    lexicon = state.lexicon
    if r"\psi" in state.customs.meanings or lexicon.strict or state.head is not None:
        return False
    if r"\psi" in lexicon.declared_names:
        return False
    chosen = state.prefers(r"\psi", "the digamma function", "an arbitrary function", likely=False)
    if chosen:
        state.guess(r"\psi is the digamma function", r"define \psi(a) = \operatorname{digamma}(a)")
    return chosen


def _called(state: State, item: Scripted, parts: Named, rows: Sequence[Row]) -> Term:
    """A list with dots becomes part of the name, so that a definition can tie the value to its members."""
    if not any(has(row, (r"\dots",)) for row in rows):
        return entrywise.called(
            state, parts.name, arguments(state, rows), partial(value_of, state, item, parts)
        )
    name = f"{{{parts.name}({', '.join(map(spelled, rows))})}}"
    running = [
        (Letter(item.token, one),)
        for one in sorted(state.indexing)
        if any(one in letters(row) for row in rows)
    ]
    value = value_of(state, item, Named(name, (*parts.indices, *running), parts.raised), ())
    if value.free.isdisjoint(state.evidence.bodies):
        state.doubt("dependence", f"{parts.name} takes a list with dots")
    return value


def _is_power_in_name(state: State, item: Scripted, parts: Named, count: int) -> bool:
    """An inverse function, and a variance as a function, are functions of their own."""
    exponent, key = spelled(parts.raised.exponent), Key(parts.name, len(parts.indices), count)
    if exponent == "2":
        return _is_deviation(state, names.letter_of(parts.name)) and not state.lexicon.is_function(*key)
    if exponent != "-1" or count != 1:
        return False
    question = f"the power of {item.latex}(...)"
    if state.lexicon.kind(key) != "scalar":
        is_small = state.lenient and not names.is_capital(parts.name)
        return is_small and state.prefers(question, "an inverse function", "an inverse matrix", likely=True)
    if state.prefers(question, "an inverse function", "a reciprocal", likely=not parts.indices):
        return True
    if not parts.indices and item.base.latex not in state.customs.totals:
        state.guess(f"{item.latex} is a reciprocal, and not the inverse function")
    return False


def arguments(state: State, rows: Sequence[Row]) -> list[Term]:
    """A list with dots is one argument, and so is a value that is assigned."""
    whole = tuple(item for row in rows for item in row)
    if has(whole, (r"\dots",)):
        listed = Group(
            whole[0].token,
            "(",
            tuple(item for row in rows for item in (*row, Mark(row[0].token, ",")))[:-1],
            ")",
        )
        return [state.opaque((listed,), "is a list with dots")]
    if len(rows) == 1 and len(rows[0]) > 2 and mark(rows[0][1]) == "=" and not has(rows[0][2:], SIGN_KINDS):
        variable = rows[0][0].latex
        if variable.isupper() and variable.lower() in state.usage.letters:  # f(Z = 0) is f(z) at 0.
            return [state.term(rows[0][2:])]
    return [
        state.opaque(row, "stands for an unnamed argument")
        if has(row, SIGN_KINDS) or spelled(row) == r"\cdot"
        else state.term(row)
        for row in rows
    ]


def note_call(state: State, parts: Named, rows: tuple[Row, ...]) -> None:
    usual = state.learnt.calls.setdefault((parts.name, len(parts.indices)), {})
    formal = all(len(row) == 1 and isinstance(row[0], Letter) for row in rows)
    if len(rows) not in usual or (formal and not all(isinstance(row[0], Letter) for row in usual[len(rows)])):
        usual[len(rows)] = rows
    members = [row[0] for row in rows if len(row) == 1 and isinstance(row[0], Scripted) and row[0].below]
    if len(members) == 1 and not parts.indices and state.lexicon.is_index(spelled(members[0].below)):
        state.learnt.member_calls.setdefault(parts.name, rows)


def _primed(state: State, item: Scripted, parts: Named, rows: tuple[Row, ...]) -> Term:
    """The derivative by the first argument. Any others are parameters, after a semicolon or a bar."""
    plain = parts._replace(name=parts.name.replace("'", ""))
    note_call(state, plain, rows)
    whole = signatures.as_defined(state, plain, rows)
    value = state.term(rows[0])
    if rows[0] not in whole:  # It is defined with no arguments, or with none of that name.
        whole = rows

    def function(at: Term) -> Term:
        place = whole.index(rows[0])
        before, after = (arguments(state, part) for part in (whole[:place], whole[place + 1 :]))
        return value_of(state, item, plain, [*before, at, *after])

    def slope(values: Sequence[Term]) -> Term:
        return entrywise.slope(state, function, item.primes, values[0])

    return entrywise.called(state, plain.name, [value], slope) if len(whole) == 1 else slope([value])


def _slope_with_no_argument(state: State, item: Scripted, parts: Named) -> Term | None:
    """A bare f', where f(x) has a formula."""
    name = item.base.latex
    if not (state.lenient and item.primes) or item.below or state.head is not None:
        return None
    usual = state.evidence.calls.get((name, 0), {}).get(1)
    is_defined = Key(name, 0, 1) in state.evidence.bodies and parts.name not in state.lexicon.declared_names
    if not (usual and is_defined and isinstance(usual[0][0], Letter)) or name in letters(usual[0]):
        return None
    if not state.prefers(item.latex, "a derivative", "a symbol of its own", likely=True):
        return None
    return raised(state, _primed(state, item, parts, usual), parts, item)


def _abbreviation(state: State, item: Scripted, parts: Named) -> Term | None:
    """A function written without its arguments, as in dE/dw."""
    key = Key(parts.name, len(parts.indices))
    usual = state.evidence.calls.get((parts.name, key.indices))
    if (
        not usual
        and key in state.evidence.varied
        and key not in state.lexicon.declared
        and not state.expanding
    ):
        return _as_in_key(state, item, parts)
    if (
        not usual
        or key in state.lexicon.declared
        or parts.name in state.bound
        or state.lexicon.is_index(parts.name)
    ):
        return None
    rows = next(iter(usual.values()))
    if (
        not all(map(letters, rows))
        or parts.name in letters(tuple(item for row in rows for item in row))
        or state.head is not None
        or state.expanding
    ):
        return None
    varied = state.differentiating
    if len(rows) == len(varied) == 1 and core(varied[0]) == core(rows[0][0]) and len(rows[0]) == 1:
        rows = (varied,)  # The f of df/da_n is f(a_n).
    if spelled(varied) in map(spelled, rows):
        state.partial_at.update(map(spelled, rows))
    question = f"{item.base.latex} with no argument"
    likely = key in state.evidence.varied
    if not varied and parts.name in state.partial_at:
        question, likely = f"{item.base.latex} beside a partial derivative", False
    if not state.said.functions.get(parts.name) and not state.prefers(
        question,
        f"short for {item.base.latex}({', '.join(map(spelled, rows))})",
        "a symbol of its own",
        likely=likely,
    ):
        return None
    state.expanding = True
    value = _called(state, item, parts, rows)
    state.expanding = False
    return value


def _as_in_key(state: State, item: Scripted, parts: Named) -> Term | None:
    """With the arguments that the answer key gives it, unless something is differentiated by it."""
    if any(core(row[0]) == item.base for row in state.evidence.variables.values()):
        return None
    keys = (Key(parts.name, len(parts.indices), count) for count in (1, 2, 3))
    head = next((state.lexicon.declared[key] for key in keys if key in state.lexicon.suggested), None)
    return head and value_of(state, item, parts, head.arguments)
