"""Pi, e, the Kronecker delta, the identity and zero matrices, and the vector of ones."""

from __future__ import annotations

from prml_sym.latex.elaborate.subscripts import subscript_parts, superscript
from prml_sym.latex.elaborate.symbols import note_index
from prml_sym.latex.notation.sizes import is_unknown, unknown
from prml_sym.latex.notation.state import Work
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import Numeral, Row, Scripted, Syntax, core, letters, scripted, split, word
from prml_sym.latex.syntax.vocabulary import words
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term

_IDENTITIES = words(r"\mathbf{I} \mathbb{I} \mathsf{I}")
_CONSTANT_LETTERS = words(r"\pi e \delta I O \mathbf{O}") | _IDENTITIES


def read(work: Work, item: Scripted, before: Syntax | None) -> Term | None:
    """None for any other letter, and for one of these that has been given another job."""
    name = item.base.latex
    is_head = work.head is not None and core(work.head) is item.base
    if name not in _CONSTANT_LETTERS or item.primes or name in work.bound or is_head:
        return None
    if name == "e":
        return _exponential(work, item)
    if names.letter_of(name) == "O":
        is_zero = work.lexicon.book and name not in work.lexicon.declared_names and not item.above
        return t.ZERO if is_zero and (name != "O" or "O" in work.census.alone) else None
    value = _pi(work, item, before) if name == r"\pi" else _delta(work, item) or _identity(work, item)
    return value and work.with_scripts(value, Scripted(item.token, item.base, (), item.above))


def _is_variable(work: Work, name: str) -> bool:
    return Key(name) in work.lexicon.declared or Key(name) in work.evidence.kinds


def _pi(work: Work, item: Scripted, before: Syntax | None) -> Term | None:
    """Even where pi is a mixing coefficient, 2 pi is the circle's."""
    if item.below or superscript(work, item.above, shaped=False).label:
        return None
    varies = _is_variable(work, r"\pi") or work.census.pi_varies
    return None if varies and not isinstance(before, Numeral) else t.PI


def _exponential(work: Work, item: Scripted) -> Term | None:
    if item.below or Key("e") in work.lexicon.declared:
        return None
    raised = superscript(work, item.above, shaped=False)
    if raised.exponent and not raised.transposed:
        return t.Call("exp", (work.term(item.above),))
    if item.above or "e" in work.census.alone or _is_variable(work, "e"):
        return None
    likely = "d" not in work.census.letters or work.census.calculus
    is_constant = not work.lexicon.book or work.prefers(
        "a lone e", "Euler's number", "a quantity", likely=likely
    )
    return t.Call("exp", (ONE,)) if is_constant else None


def _delta(work: Work, item: Scripted) -> Term | None:
    parts = subscript_parts(item.below, paired=True) if item.below else []
    if len(parts) != 2 or not all(parts) or Key(item.base.latex, 2) in work.lexicon.declared:
        return None
    if not _is_kronecker(work, item):
        return None
    delta = t.Delta(work.term(parts[0]), work.term(parts[1]))
    if work.lexicon.book and not work.census.from_zero:  # A free index runs as far as its partner.
        for index in (delta.left, delta.right):
            note_index(work, index, ONE, unknown(f"extent {item.latex}"))
    return delta


def _identity(work: Work, item: Scripted) -> Term | None:
    """A plain I is the identity in a scope that has matrices, unless it names an integral there."""
    name, census = item.base.latex, work.census
    inverses = work.lexicon.book and any(map(names.is_capital, census.inverted - {"N", "Z"}))
    products = work.lexicon.book and not census.calculus and {"A", "B"} <= census.letters
    declared = not all(head.scalar for head in work.lexicon.declared.values())
    matrices = census.bold or census.transposes or inverses or products or declared
    integral = name in census.alone and census.calculus and not (census.transposes or inverses)
    if name in work.lexicon.declared_names or not (
        name in _IDENTITIES or (name == "I" and matrices and not integral)
    ):
        return None
    return t.Identity(_size_below(work, item.below))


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
