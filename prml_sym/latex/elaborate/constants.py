"""Pi, e, the Kronecker delta, the identity and zero matrices, and the vector of ones."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate import algebra, broadcasting
from prml_sym.latex.elaborate.subscripts import subscript_parts, superscript
from prml_sym.latex.elaborate.symbols import note_index
from prml_sym.latex.notation.caveats import OF_AN_ARRAY
from prml_sym.latex.notation.sizes import is_unknown, unknown
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Letter,
    Numeral,
    Row,
    Scripted,
    Syntax,
    core,
    letters,
    mark,
    scripted,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import FUNCTION_WORDS, words
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term

_IDENTITIES = words(r"\mathbf{I} \mathbb{I} \mathsf{I}")
_CONSTANT_LETTERS = words(r"\pi e \delta I O \mathbf{O}") | _IDENTITIES


def read(state: State, item: Scripted, before: Syntax | None, *, is_called: bool) -> Term | None:
    """None for any other letter, and for one of these that has been given another job."""
    name = item.base.latex
    is_head = state.head is not None and core(state.head) is item.base
    if name not in _CONSTANT_LETTERS or item.primes or name in state.bound or is_head:
        return None
    if name in state.usage.called_constants and not isinstance(before, Numeral) and is_called:
        return None
    if name == "e":
        return _exponential(state, item)
    if names.letter_of(name) == "O":
        is_zero = state.lenient and name not in state.lexicon.declared_names and not item.above
        is_zero &= name not in state.usage.assigned
        return t.ZERO if is_zero and (name != "O" or "O" in state.usage.alone) else None
    value = _pi(state, item, before) if name == r"\pi" else _delta(state, item) or _identity(state, item)
    return value and state.with_scripts(value, Scripted(item.token, item.base, (), item.above))


def _is_variable(state: State, name: str) -> bool:
    is_typed = Key(name) in state.lexicon.declared or name in state.usage.varied_constants
    return is_typed or state.lexicon.is_unbolded(Key(name))


def _pi(state: State, item: Scripted, before: Syntax | None) -> Term | None:
    """Even where pi is a mixing coefficient, 2 pi is the circle's."""
    if item.below or superscript(state, item.above, shaped=False).label:
        return None
    varies = _is_variable(state, r"\pi") or r"\pi" in state.usage.called_constants
    if isinstance(before, Numeral) and not _is_the_only_pi(state):
        return t.PI
    return None if varies or _is_said_to_vary(state, r"\pi") else t.PI


def _is_the_only_pi(state: State) -> bool:
    """The relation differentiates by pi and has no density's constant, so its 2 pi is twice the variable."""
    rows = list(walk(state.relation))
    is_varied = any(spelled(row) in (r"d\pi", r"\partial\pi") for row in rows)
    items = (item for row in rows for item in row)
    return is_varied and not any(word(item) or core(item).latex.startswith(r"\sqrt") for item in items)


def _is_said_to_vary(state: State, name: str) -> bool:
    """Words such as "the weight pi" may, but "the angle pi" does not, so neither reading is sure."""
    if name not in state.said.named:
        return False
    if state.prefers(f"the {name} that the text describes", "a quantity", "the constant", likely=True):
        state.doubt("other", f"{name} may be the constant")
        return True
    state.guess(f"{name} is the constant")
    return False


def _exponential(state: State, item: Scripted) -> Term | None:
    if item.below or Key("e") in state.lexicon.declared:
        return None
    if spelled(item.above) in ("(i)", "(n)"):  # The error of one sample.
        return None
    raised = superscript(state, item.above, shaped=False)
    may_be_power = not item.above or spelled(item.above).isdecimal()
    if may_be_power and (_is_variable(state, "e") or _is_said_to_vary(state, "e")):
        return None
    if raised.exponent and not raised.transposed:
        exponent = state.term(item.above)
        if not exponent.scalar and broadcasting.takes_entries(state, "exp", exponent):
            return broadcasting.mapped(state, lambda entry: t.Call("exp", (entry,)), exponent)
        if algebra.is_array_argument(state, exponent):
            return state.opaque((item,), OF_AN_ARRAY, exponent.shape)
        return t.Call("exp", (exponent,))
    if item.above or "e" in state.usage.alone or state.said.is_random("e"):
        return None
    likely = ("d" not in state.usage.letters and not state.usage.transposes) or state.usage.calculus
    is_constant = not state.lenient or state.prefers(
        "a lone e", "Euler's number", "a quantity", likely=likely
    )
    return t.Call("exp", (ONE,)) if is_constant else None


def _delta(state: State, item: Scripted) -> Term | None:
    parts = subscript_parts(item.below, paired=True) if item.below else []
    if len(parts) != 2 or not all(parts) or Key(item.base.latex, 2) in state.lexicon.declared:
        return None
    if not _is_kronecker(state, item):
        return None
    delta = t.Delta(state.term(parts[0]), state.term(parts[1]))
    if state.lenient and not state.usage.from_zero:  # A free index runs as far as its partner.
        for index in (delta.left, delta.right):
            note_index(state, index, ONE, unknown(f"extent {item.latex}"))
    return delta


def _identity(state: State, item: Scripted) -> Term | None:
    """A plain I is the identity in a scope that has matrices, unless it names an integral there."""
    name, usage = item.base.latex, state.usage
    inverses = state.lenient and any(map(names.is_capital, usage.inverted - state.customs.totals))
    products = state.lenient and (usage.scales_identity or (usage.multiplies_capitals and not usage.calculus))
    declared = not all(head.scalar for head in state.lexicon.declared.values())
    declared |= any(shape != "scalar" for shape in state.said.shapes.values())
    matrices = usage.bold or usage.transposes or usage.primed_transposes or inverses or products or declared
    matrices |= state.lenient and any(FUNCTION_WORDS.get(word(one)) == "trace" for one in state.relation)
    integral = name in usage.alone and usage.calculus and not (usage.transposes or inverses)
    if name in state.lexicon.declared_names or not (
        name in _IDENTITIES or (name == "I" and matrices and not integral)
    ):
        return None
    return t.Identity(_size_below(state, item.below))


def _is_kronecker(state: State, item: Scripted) -> bool:
    """In backpropagation, delta_{nk} is an error term."""
    if item.base.latex != r"\delta" or not state.lenient or not state.lexicon.is_family(r"\delta", 1):
        return True
    likely = state.customs.sample_index not in letters(item.below)
    return state.prefers(f"the meaning of {item.latex}", "the Kronecker delta", "a family", likely=likely)


def _size_below(state: State, below: Row) -> Term:
    size = split(below, (r"\times", ","))[0]
    if not size or any(word(item) for item in size) or any(map(names.is_bold, letters(size))):
        return state.flexible_size()
    term = state.term(size)
    state.count(term)
    return term


def has_size(state: State, item: Syntax) -> bool:
    """A plain 0_n or 1_n, in a scope that has vectors. The subscript of 1_A may be a set."""
    below = scripted(item).below
    sizes = all(state.usage.is_count(name) or name.islower() and len(name) == 1 for name in letters(below))
    is_plain = all(isinstance(part, Letter | Numeral) or mark(part) in (",", r"\times") for part in below)
    has_arrays = state.usage.bold or state.usage.transposes or state.usage.scales_identity
    is_column = len(below) == 1 or core(item).latex == "0"
    return bool(letters(below)) and sizes and is_plain and is_column and has_arrays and state.lenient


def zeros(state: State, item: Syntax) -> Term:
    """A bare zero fits any shape, but a transposed one has to have its own."""
    whole = scripted(item)
    if not whole.above:
        return t.ZERO
    shape = (state.flexible_size(), width_of_zeros(state, item))
    return state.with_scripts(t.Zero(shape), replace(whole, below=()))


def width_of_zeros(state: State, item: Syntax) -> Term:
    """0_{np} may be a matrix, or one long column."""
    return ONE if len(scripted(item).below) < 2 else state.flexible_size()


def ones(state: State, item: Syntax) -> Term:
    size = _size_below(state, scripted(item).below)
    may_be_square = state.lenient and not scripted(item).above
    if may_be_square and any(names.letter_of(name) == "I" for name in state.usage.letters):
        # The identity has a letter of its own.
        if state.reconsiders(f"the shape of {item.latex}", "a column", "a square"):
            return t.Stack(t.Stack(ONE, t.Symbol("j"), size).T, t.Symbol("i"), size)
    elif may_be_square and state.reconsiders("a bold 1", "ones", "the identity"):
        return t.Identity(size)
    if is_unknown(size):
        size = unknown(f"ones {state.flexible_size().name}")
    column = t.Stack(ONE, t.Symbol("i"), size)
    return state.with_scripts(column, Scripted(item.token, core(item), (), scripted(item).above))
