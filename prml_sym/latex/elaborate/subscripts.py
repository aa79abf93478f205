"""Tells what a letter's scripts are: part of its name, its indices, a power or a transpose."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from prml_sym.latex.notation.lexicon import with_any_arguments
from prml_sym.latex.notation.state import State
from prml_sym.latex.notation.usage import BLOCK_NUMBERS, INDEX_LETTERS, counter_of, is_spelt
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Numeral,
    Row,
    Scripted,
    Syntax,
    Word,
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
from prml_sym.latex.syntax.vocabulary import NETWORK_WORDS, words
from prml_sym.terms.node import Key

LABELS = words("new old max min ML MAP MP MLE LS reg opt eff ext in out err all lin")
_UNDER_A_POLICY = frozenset([*"AJPQRTVdqrv", r"\rho", r"\mu", r"\eta"])
_SMALL = re.compile("[a-z]")
_LABEL_MARKS = ("*", r"\dagger", r"\perp", r"\circ", r"\|")


class Raised(NamedTuple):
    """The parts of a superscript, in the order in which they apply."""

    label: Row = ()
    exponent: Row = ()
    transposed: bool = False


class Named(NamedTuple):
    name: str
    indices: tuple[Row, ...]
    raised: Raised

    @property
    def subscripts(self) -> tuple[Row, ...]:
        """The indices, less the last if that is typed above, as the i of x_j^{(i)} is."""
        return self.indices[:-1] if names.STEP in self.name else self.indices


def _is_transpose(state: State, item: Syntax, shaped: bool) -> bool:
    if isinstance(item, Letter) and not item.accents:
        if item.letter == "T":
            return (
                shaped
                or bool(item.font)
                or not ("T" in state.usage.limits or Key("T") in state.lexicon.declared)
            )
        habit = state.lenient and state.usage.transposing_t and not state.usage.other_t
        return (
            item.letter == "t" and (shaped or habit or item.font == "upright") and "t" not in state.indexing
        )
    return mark(item) == r"\top"


def superscript(state: State, above: Row, *, shaped: bool) -> Raised:
    """`shaped` says that the base is no scalar."""
    if above and _is_transpose(state, above[-1], shaped):
        rest = above[:-1]
        if spelled(rest) in ("-", "-1"):
            return Raised((), (rest[0], Numeral(rest[0].token, "1")), True)
        if not rest or _is_label(rest):
            return Raised(rest, (), True)
    if _is_label(above):
        return Raised(above)
    if len(above) > 1 and isinstance(above[-1], Numeral) and _is_label(above[:-1]) and not has(above, "+-"):
        return Raised(above[:-1], above[-1:])
    return Raised((), above)


def _is_label(row: Row) -> bool:
    if len(row) == 1 and isinstance(row[0], Group):
        return _is_label(row[0].items)
    if len(row) == 1 and (isinstance(row[0], Word) or mark(row[0]) in ("+", "-")):
        return True
    if len(row) == 2 and mark(row[0]) in (r"\setminus", "/"):  # What is left without one factor.
        return True
    return bool(row) and (all(mark(item) in _LABEL_MARKS for item in row) or spelled(row) in LABELS)


def _letter_superscript(state: State, item: Scripted) -> Raised:
    """On a letter, a bracketed step number or a lone capital is a label too."""
    base, above = item.base.latex, item.above
    kind = state.lexicon.kind(Key(base))
    if not above:
        return Raised()
    if (base, spelled(above)) in state.usage.labels:
        return Raised(above)
    if len(above) == 1 and core(above[0]).latex == r"\pi" and base in _UNDER_A_POLICY and state.lenient:
        return Raised(above)
    if _is_upper_index(state, item):
        return Raised(above)
    if names.letter_of(base) in state.usage.numbered and kind == "scalar" and len(above) == 1:
        state.doubt("other", f"the superscript of {item.latex} may be an index")
    is_member = bool(item.below) and spelled(above) == "T" and state.lexicon.kind(Key(base, 1)) != "scalar"
    stepped = isinstance(above[0], Group) and above[0].opener in ("(", "[")
    raised = superscript(state, above[1:] if stepped else above, shaped=kind != "scalar" or is_member)
    declared = state.lexicon.declared_names
    if stepped and (len(above) == 1 or raised.transposed or spelled(above[1:]) in ("2", "-1")):
        known = any(
            names.compose(base, below, item.primes, spelled(above[:1])) in declared
            for below in ("", names.label(item.below))
        )
        if known or _is_step(state, item, above[0].rows[0], kind):
            return raised._replace(label=above[:1])
    if stepped:
        return superscript(state, above, shaped=kind != "scalar")
    if is_spelt(above) and base != "e" and state.lenient and _is_a_word(state, above):
        return Raised(above)
    only = above[0]
    if raised.exponent == above and len(above) == 1:
        if names.compose(base, "", item.primes, only.latex) in declared:
            return Raised(above)
        if kind == "column" and only.latex != "2" and not _is_power_of_entry(state, item):
            return Raised(above)
        if isinstance(only, Letter) and base != "e" and names.is_capital(only.latex):
            free = not state.usage.is_count(only.latex) and Key(only.latex) not in state.lexicon.declared
            if free and state.lenient:
                question = f"the superscript of {base}^{only.latex}"
                return (
                    Raised(above)
                    if state.prefers(
                        question, "a label", "a power", likely=only.latex not in state.customs.exponents
                    )
                    else raised
                )
    return raised


def _is_power_of_entry(state: State, item: Scripted) -> bool:
    """A vector has no powers, but its entries do. A letter that counts may number the vectors."""
    base, above = item.base.latex, spelled(item.above)
    members = (Key(base, 1), Key(names.compose(base, names.label(item.below))))
    if item.below and scripted(item.above[0]).below:  # No label has a subscript of its own.
        return True
    if not item.below or names.is_bold(base) or any(state.lexicon.kind(key) != "scalar" for key in members):
        return False
    if above in ("0", "1") or not state.lenient:
        return above not in ("0", "1")
    counts = above in (INDEX_LETTERS - {"m", "n"}) | state.usage.running | state.customs.steps
    return state.prefers(
        f"the superscript {above} on entries of {base}", "a power", "a label", likely=not counts
    )


def _is_a_word(state: State, above: Row) -> bool:
    """Two of its letters stand for nothing anywhere else."""
    return len({item.latex for item in above} - state.usage.unspelt - state.lexicon.declared_names) > 1


def _is_upper_index(state: State, item: Scripted) -> bool:
    """Where the scope numbers layers or steps in superscripts, it is a guess that w^l is a power."""
    index = counter_of(item.above)
    bases = state.usage.upper_indices.get(index)
    if not bases or item.base.latex == "e":
        return False
    question = f"the superscript {index} on {item.base.latex}"
    if state.prefers(
        question, "an index", "a power", likely=item.base.latex in bases or index in ("l", r"\ell")
    ):
        return True
    state.doubt("other", f"{question} may be an index")
    state.guess(f"{question} is a power")
    return False


def _is_step(state: State, item: Scripted, inside: Row, kind: names.Kind) -> bool:
    counts = len(inside) == 1 or (len(inside) == 3 and isinstance(inside[2], Numeral))
    if not counts and not _is_label(inside):
        return kind == "column"
    first = inside[0].latex
    if len(inside) == 1 or kind != "scalar" or first in state.customs.steps or _is_label(inside):
        return True
    if first in state.usage.parameters(item.base.latex):
        return True
    question = f"the superscript of {item.base.latex}^{{{spelled(item.above)}}}"
    return state.prefers(
        question,
        "a label",
        "a power",
        likely=state.lexicon.is_index(first) or inside[:1] in state.usage.scripts.get(item.base.latex, ()),
    )


def named(state: State, item: Scripted) -> Named:
    """The name, indices and power of a letter with one layer of scripts."""
    base = item.base.latex
    raised = _letter_superscript(state, item)
    above = names.label(raised.label)
    upper_indices: tuple[Row, ...] = ()
    is_declared = names.compose(base, "", item.primes, above) in state.lexicon.declared_names
    steps = state.usage.running - (state.usage.layers - state.indexing) | (
        frozenset() if is_declared else state.usage.parameters(base)
    )
    if len(raised.label) == 2 and mark(raised.label[0]) and state.lexicon.is_index(raised.label[1].latex):
        above, upper_indices = r"\setminus", (raised.label[1:],)
    elif (
        letters(raised.label) & steps
        or (base in state.indexed and letters(raised.label))
        or (base in state.usage.listed_above and raised.label and opener(raised.label[0]) == "(")
    ) and not _is_label(raised.label):
        inside = raised.label[0].rows[0] if isinstance(raised.label[0], Group) else raised.label
        above, upper_indices = names.STEP, (inside,)
    elif base in state.usage.stepped and (place := _fixed_step(item.above)):
        above, upper_indices, raised = names.STEP, (place,), Raised()
    whole = names.compose(base, names.label(item.below), item.primes, above)
    if not item.below or (whole in state.lexicon.declared_names and not letters(item.below) & state.indexing):
        return Named(whole, upper_indices, raised)
    stem = names.compose(base, "", item.primes, above)
    labels, indices = _subscripts(state, item, stem)
    below = ",".join(map(names.label, labels)) if indices else names.label(item.below)
    if indices and any(map(is_placeholder, labels)):  # Its place tells y_{i.} from y_{.j}.
        places = subscript_parts(item.below, paired=False)
        below = ",".join(names.label(part) if part in labels else r"\square" for part in places)
    return Named(names.compose(base, below, item.primes, above), (*indices, *upper_indices), raised)


def _fixed_step(above: Row) -> Row:
    """The 0 of x^{(0)} or of x^0, or the K of x^K. A bare 2 is a power, and a bare T a transpose."""
    is_bracketed = len(above) == 1 and isinstance(above[0], Group) and above[0].opener == "("
    place = above[0].rows[0] if is_bracketed else above
    fixed = ("0", "1", "K", "N", "K+1", "T+1", "T-1", "K-1", *(("2", "T") if is_bracketed else ()))
    return place if spelled(place) in fixed else ()


def subscript_parts(below: Row, *, paired: bool) -> list[Row]:
    """`paired` says that two indices are expected, so that 12 is a 1 and a 2."""
    if has(below, ","):
        return split(below)
    is_product = isinstance(below[0], Numeral) and not mark(below[-1])
    if any(mark(item) not in ("", *(() if is_product else (r"\cdot",))) for item in below):
        return [below]
    only = below[0]
    if paired and len(below) == 1 and isinstance(only, Numeral) and len(only.digits) == 2:
        return [(replace(only, digits=digit),) for digit in only.digits]
    return [(item,) for item in below]


def is_placeholder(part: Row) -> bool:
    """It stands for all values of an index."""
    return len(part) == 1 and mark(part[0]) in (r"\cdot", ":", "*", ".")


def has_entries(state: State, name: str, arity: int) -> bool:
    """Of a vector or a matrix that the author writes, and not just the answer key."""
    lexicon = state.lexicon
    return any(
        whole not in lexicon.suggested
        or names.stem_of(whole.name) in state.usage.letters
        or Key(name) in state.evidence.present
        for key in with_any_arguments(name, arity)[:3]
        for whole in wholes(state, key)
    )


def wholes(state: State, key: Key) -> list[Key]:
    """The vectors and matrices of the scope whose entry `key` may be."""
    lexicon = state.lexicon
    possible = possible_wholes(key, lexicon.lenient)
    return [whole for whole, kind in possible if lexicon.knows(whole) and lexicon.kind(whole) == kind]


@lru_cache(maxsize=4096)
def possible_wholes(key: Key, lenient: bool) -> tuple[tuple[Key, names.Kind], ...]:
    name, bold = key.name, names.emboldened(key.name)
    plain = not names.is_bold(name)
    vectors = [bold, name, bold.replace(r"\mathbf", r"\mathsf"), rf"\vec{{{name}}}"] if plain else []
    vectors += [rf"\underline{{{name}}}"] * (lenient and plain)
    matrices = [bold, name]
    if lenient and plain:
        matrices += [names.emboldened(name, capital=True), name.upper() if len(name) == 1 else name]
        matrices += [rf"\underline{{{name}}}", rf"\underline{{\underline{{{name}}}}}"]
    found: list[tuple[Key, names.Kind]] = []
    found += [(Key(other, key.indices - 1, key.arguments), "column") for other in vectors]
    found += [(Key(other, key.indices - 2, key.arguments), "matrix") for other in matrices]
    return tuple(pair for pair in dict.fromkeys(found) if pair[0].indices >= 0)


def _subscripts(state: State, item: Scripted, stem: str) -> tuple[list[Row], list[Row]]:
    """The parts that are labels, and those that are indices."""
    below, lexicon = item.below, state.lexicon

    def runs(arity: int) -> bool:
        if arity == 1 and not lexicon.lenient and _has_first_and_last(state, item.base.latex):
            return True
        return any(lexicon.is_family(name, arity) for name in (stem, item.base.latex)) or has_entries(
            state, stem, arity
        )

    if state.usage.has_blocks and lexicon.lenient and spelled(below) in BLOCK_NUMBERS:
        is_listed = item.base.latex in state.usage.dotted or lexicon.is_family(stem, len(spelled(below)))
        if not is_listed:
            return [below], []
    if _numbers_vectors(state, item, stem):
        return [below], []
    all_indices = all(name in state.indexing or lexicon.is_index(name) for name in letters(below))
    if (spelled(below) in LABELS or len(letters(below)) > 3) and not all_indices and not has(below, ",+-"):
        return [below], []
    parts = subscript_parts(below, paired=len(below) == 1 and isinstance(below[0], Numeral) and runs(2))
    if len(parts) == 2 and not has(below, ",") and parts[0][0].latex in "2345" and runs(1) and not runs(2):
        parts = [below]
    has_label = len(parts) > 1 and parts[0] and not letters(parts[0]) & state.indexing
    if has_label and names.compose(item.base.latex, names.label(parts[0])) in lexicon.declared_names:
        return parts[:1], parts[1:]
    declared = any(map(lexicon.is_stated, with_any_arguments(stem, len(parts))))
    is_running = runs(len(parts))
    roles = [_role(state, part, spare=is_running, declared=declared) for part in parts]
    is_paired = len(parts) == 2 and lexicon.is_family(stem, 2) and not names.is_bold(stem) and lexicon.lenient
    if is_paired and has_entries(state, stem, 2) and all(_SMALL.fullmatch(spelled(part)) for part in parts):
        return [], parts  # Beside v_{ij} and its matrix, v_{ab} is an entry too.
    if item.base.latex in state.indexed and all(isinstance(part, Letter) for part in below):
        return [], parts
    parameters = state.usage.parameters(item.base.latex)
    counted = spelled(below) == "0" and any(map(state.usage.is_count, parameters))
    fits = len(parts) == len(parameters) and letters(below) <= parameters and not any(map(word, below))
    if fits and not counted:
        return [], parts
    if "index" not in roles:
        from_one = spelled(below) == "0" and item.base.latex not in state.usage.from_zero
        heading = state.head is not None and core(state.head) is item.base and not declared
        if "label" in roles or from_one or heading or not is_running:
            return parts, []
    labels = [part for part, role in zip(parts, roles, strict=True) if role == "label"]
    return labels, [part for part, role in zip(parts, roles, strict=True) if role != "label"]


def _numbers_vectors(state: State, item: Scripted, stem: str) -> bool:
    """A plain m_1 that has turned out to be a vector is no entry of m."""
    if not (state.lenient and spelled(item.below).isdecimal()) or state.lexicon.is_family(stem, 1):
        return False
    return Key(names.compose(stem, names.label(item.below))) in state.evidence.kinds


def _has_first_and_last(state: State, letter: str) -> bool:
    """With both x_1 and x_N, these are members of one family, and so the same number when N is 1."""
    subscripts = {spelled(script) for script in state.usage.scripts.get(letter, ())}
    return "1" in subscripts and any(map(state.usage.is_count, subscripts))


def _role(state: State, part: Row, *, spare: bool, declared: bool) -> str:
    """An index runs, a label does not, and a number or a size is `fixed`: an index only in a family."""
    used = letters(part)
    if used & state.indexing:
        return "index"
    if used and used <= state.usage.layers:
        return "label"
    bases = [core(item) for item in part]
    if not part or any(isinstance(base, Word) or mark(base) not in ("", "+", "-") for base in bases):
        return "label"
    if any(isinstance(base, Letter) and (base.font or base.accents) for base in bases) or mark(part[-1]):
        return "label"
    if spare and spelled(part) in ("c", "y") and not NETWORK_WORDS.isdisjoint(state.usage.words):
        return "index"  # The true class.
    if any(state.lexicon.is_index(name) or (spare and name in state.customs.spare_indices) for name in used):
        return "index"
    is_last = spare and used <= state.usage.limits  # As the d of l_1, ..., l_d is, where a sum ends at it.
    return "fixed" if declared or is_last or all(map(state.usage.is_count, used)) else "label"
