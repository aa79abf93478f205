"""Named functions and operators, and how far one reaches when its argument has no brackets."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from prml_sym.latex.elaborate import activations, algebra, broadcasting, entrywise
from prml_sym.latex.elaborate.calls import SEPARATORS, arguments, bracket_at, note_call
from prml_sym.latex.elaborate.derived import DERIVED, INVERSES
from prml_sym.latex.elaborate.premises import free_indices, index_range
from prml_sym.latex.elaborate.subscripts import Named, Raised, named
from prml_sym.latex.elaborate.sums import variable_named
from prml_sym.latex.elaborate.symbols import raised, value_of
from prml_sym.latex.notation.caveats import LOG_BASE, OF_AN_ARRAY
from prml_sym.latex.notation.state import State
from prml_sym.latex.notation.usage import INDEX_LETTERS
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import (
    Command,
    Grid,
    Group,
    Letter,
    Numeral,
    Row,
    Scripted,
    Syntax,
    Word,
    core,
    has,
    is_transposed,
    letters,
    mark,
    opener,
    relations,
    scripted,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import (
    CONSTANT_WORDS,
    COUNT_SIGN,
    DENSITY_WORDS,
    FUNCTION_WORDS,
    MODULUS_WORDS,
    NETWORK_WORDS,
    SIDE_WORDS,
    SIGN_KINDS,
)
from prml_sym.named_functions import FUNCTIONS
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term

BRACKETS = ("(", "[", r"\{", "{")
_EXTREMES = ("max", "min", "sup", "inf", "argmax", "argmin")
_OF_ARRAYS = ("trace", "det", "diag", "var", "cov")
_INDICATORS = ("I", r"\mathbb{I}", r"\mathbf{I}", r"\delta")


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """The function that starts at `at`, if one does."""
    item = row[at]
    base, bracket = core(item), bracket_at(row, at + 1, BRACKETS)
    if isinstance(base, Letter):
        if counts := _choice(state, scripted(item)):
            return t.Call("binomial", tuple(map(state.term, counts))), at + 1
        return _lettered(state, row, at) if bracket else None
    function = FUNCTION_WORDS.get(word(item))
    if (
        activations.has_limits(scripted(item))
        and function in (None, *activations.NORMALISERS)
        and at + 1 < len(row)
    ):
        return activations.over_limits(state, row, at, function)
    if function is None or (function in state.customs.redefined and function in state.usage.heads):
        return _unknown(state, row, at)
    if function == "lim":
        return _limit(state, row, at)
    if function == "rows":
        return _stack(state, row, at)
    if function in _EXTREMES:
        return _extreme(state, row, at, function)
    separators = ";|" if function in activations.NORMALISERS and _lists_scores(row, at) else ",;|"
    if function not in _OF_ARRAYS and bracket and has(bracket.items, separators):  # Exp(x; a) is a density.
        return _unknown(state, row, at)
    uses = len(state.index_uses)
    operand, after, end = _operand(state, row, at, function)
    scripts = scripted(item)
    if function in activations.OF_WHOLES:
        term, scripts = activations.applied(state, function, operand, scripts, uses)
        return state.with_scripts(state.with_scripts(term, scripts), after), end
    if function in NETWORK_WORDS and scripts.below and not letters(scripts.below) <= INDEX_LETTERS:
        return _unknown(state, row, at)  # It has a parameter.
    if function in INVERSES and spelled(scripts.above) == "-1":
        function, scripts = INVERSES[function], replace(scripts, above=())
    elif spelled(scripts.above) == "-1":
        return state.opaque(row[at:end], "is an inverse function that is not known"), end
    if function in _OF_ARRAYS:
        term = _applied(state, function, operand)
    elif operand.scalar or broadcasting.takes_entries(state, function, operand):
        term = broadcasting.mapped(state, partial(_of_scalar, state, function, scripts), operand)
        scripts = replace(scripts, primes=0)
    elif algebra.is_array_argument(state, operand):
        return state.opaque(row[at:end], OF_AN_ARRAY, operand.shape), end
    else:
        term = _applied(state, function, operand)
    if function == "log" and scripts.below:
        if spelled(scripts.below) != "e":
            term = t.Div(term, t.Call("log", (state.term(scripts.below),)))
        scripts = replace(scripts, below=())
    elif function == "log" and word(item) != "ln" and (radix := state.said.declarations.log_base):
        term = t.Div(term, t.Call("log", (t.as_term(radix),)))
    elif word(item) == "log" and _may_be_in_bits(state, operand):
        state.doubt("other", LOG_BASE)
    return state.with_scripts(state.with_scripts(term, scripts), after), end


def _may_be_in_bits(state: State, operand: Term) -> bool:
    """Beside a divergence, the logarithm of a number has the base of that."""
    return state.lenient and not operand.free and t.PI not in operand.walk() and not state.laws.measures


def _of_scalar(state: State, function: str, name: Scripted, operand: Term) -> Term:
    """With the derivative that the name's primes ask for. An activation that the scope defines is its own."""

    def value(at: Term) -> Term:
        if not (function in (*NETWORK_WORDS, "logit") and activations.is_defined(state, name)):
            return _applied(state, function, at)
        formal = t.Symbol("u")
        own = state.symbol(name.base.latex, (), (at,))
        state.standing.append(t.Definition(replace(own, arguments=(formal,)), t.call(function, formal)))
        return own

    return entrywise.slope(state, value, name.primes, operand)


def _lists_scores(row: Row, at: int) -> bool:
    """As LSE(x_1, ..., x_n) does, and softmax(z, T) does not."""
    inside = core(row[at + 1]).rows[0] if bracket_at(row, at + 1, BRACKETS) else ()
    return (
        FUNCTION_WORDS[word(row[at])] == "logsumexp"
        or len({core(part[0]).latex for part in split(inside) if part} - {r"\dots"}) == 1
    )


def _choice(state: State, item: Scripted) -> tuple[Row, Row] | None:
    """C_N^m is a binomial coefficient in Chinese and French books."""
    if item.base.latex != "C" or not state.lenient or not letters(item.below) or not item.above:
        return None
    used = letters((*item.below, *item.above))
    counts = all(state.usage.is_count(name) or state.lexicon.is_index(name) for name in used)
    if (
        not counts
        or spelled(item.above) == "-1"
        or opener(item.above[0])
        or "C" in state.lexicon.declared_names
    ):
        return None
    likely = bool(letters(item.above)) or ("C", True) not in state.usage.turned and spelled(item.above) != "2"
    chosen = state.prefers(item.latex, "a binomial coefficient", "a power", likely=likely)
    return (item.below, item.above) if chosen else None


def _lettered(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    item = scripted(row[at])
    name, inside = item.base.latex, core(row[at + 1]).rows[0]
    if name in state.lexicon.declared_names or row[at] is state.head or item.below:
        return None
    if item.primes:
        if name != r"\Gamma" or item.primes > 1 or item.above:
            return None
        value = state.term(inside)
        return state.with_scripts(
            t.Call("gamma", (value,)) * t.Call("digamma", (value,)), row[at + 1]
        ), at + 2
    if name == r"\Gamma" and not has(inside, SEPARATORS) and not state.lexicon.is_unbolded(Key(name)):
        term = state.with_scripts(t.Call("gamma", (state.term(inside),)), item)
        said = state.said.declarations
        if "gamma_function" not in said.mentions and any(each[0].text == name for each in said.named):
            state.gap(f"the words give {name} a meaning of its own")
            state.guess(f"{name} is the gamma function")
    elif name in _INDICATORS and has(inside, SIGN_KINDS):
        term = t.Cases(((ONE, tuple(state.fact(inside))), (t.ZERO, ())))
    elif name in ("O", r"\mathcal{O}", "o") and opener(row[at + 1]) == "(":
        size = (state.flexible_size(), state.flexible_size())
        term = state.opaque(
            row[at : at + 2], "is only an order of size", t.SCALAR if not state.usage.bold else size
        )
    else:
        return None
    return state.with_scripts(term, row[at + 1]), at + 2


def _applied(state: State, function: str, operand: Term) -> Term:
    if function in ("trace", "det"):
        algebra.lift(state, operand, "matrix")
        return (t.Trace if function == "trace" else t.Det)(algebra.square(state, operand))
    if function == "diag":
        algebra.lift(state, operand, "column", freely=False)
        if isinstance(operand, t.At) and not free_indices(state, operand):
            entrywise.as_array(state, operand, "column")
        if ONE not in operand.shape:
            entries = arrays.diagonal(algebra.square(state, operand))
            is_column = state.prefers("diag of a matrix", "a column", "a diagonal matrix", likely=True)
            return entries if is_column else t.Diag(entries)
        if algebra.is_column(operand) or algebra.is_row(operand):
            return t.Diag(operand if algebra.is_column(operand) else t.Transpose(operand))
        indices = [index for index in free_indices(state, operand) if index.name not in state.bound]
        if operand.scalar and len(indices) == 1 and state.lenient:
            counts = index_range(state, indices[0])
            return t.Diag(t.Stack(operand, indices[0], counts.upper if counts else state.flexible_size()))
        state.gap("diag of something that is not a vector is not known")
        size = state.flexible_size()
        return t.Symbol(r"\mathrm{diag}", (size, size), (), (operand,))
    if function in DERIVED:
        return DERIVED[function](operand)
    if function in FUNCTIONS and FUNCTIONS[function].arity == 1:
        if function in state.customs.redefined:
            state.doubt("other", f"the book defines {function} in a way of its own")
        return t.call(function, operand)
    state.gap(f"{function} is a function that is not known")
    return t.Symbol(rf"\mathrm{{{function}}}", t.SCALAR, (), (operand,))


def _operand(state: State, row: Row, at: int, function: str) -> tuple[Term, Syntax, int]:
    """The argument, an item with the scripts that apply to the function's value, and the position after."""
    bare = core(row[at])
    bracket = bracket_at(row, at + 1, BRACKETS)
    if at + 1 == len(row):
        raise Unreadable(f"{word(bare)} lacks an argument", bare.token)
    if bracket is None:
        operand, end = reach(state, row, at + 1, f"the argument of {word(bare)}", bare)
        return operand, bare, end
    closed = row[at + 1]
    above = spelled(scripted(closed).above)
    question = f"the power in {spelled(row[at : at + 2])}"
    on_matrix = function in ("trace", "det") and above in ("T", r"\top", "-1")
    ambiguous = on_matrix or (function == "log" and above)
    if ambiguous and state.prefers(question, "that of the argument", "that of the value", likely=True):
        operand, end = reach(state, row, at + 1, f"the argument of {word(bare)}", bare)
        return operand, bare, end
    end = run_end(row, at + 2)
    if function == "log" and state.lenient and end > at + 2 and opener(closed) == "(":
        operand, end = reach(state, row, at + 1, f"the argument of {word(bare)}", bare)
        return operand, bare, end
    return state.term((bracket,)), closed, at + 2


def is_operator(item: Syntax) -> bool:
    """It acts on what follows, so an argument without brackets stops before it."""
    base = core(item)
    if isinstance(base, Command) and base.name == r"\frac":
        return bool(base.operands[0]) and core(base.operands[0][0]).latex in (r"\partial", "d")
    return bool(mark(item)) or word(item) in FUNCTION_WORDS


def run_end(row: Row, at: int) -> int:
    while at < len(row) and not is_operator(row[at]):
        at += 1
    return at


def reach(state: State, row: Row, at: int, what: str, owner: Syntax) -> tuple[Term, int]:
    """The first factor from `at`, or all the factors up to the next operator."""
    if mark(row[at]) == "-" and word(owner) == "exp":
        term, end = state.product(row, at + 1)
        return algebra.negated(term), end
    first, end = state.factor(row, at)
    last = run_end(row, end)
    if last + 1 < len(row) and mark(row[last]) == "/" and word(owner):
        last = run_end(row, last + 1)
    if last == end:
        return first, end
    rest = row[end:last]
    enclosed = opener(row[at]) or isinstance(core(row[at]), Command | Grid) or word(row[at]) in FUNCTION_WORDS
    shaped = first.scalar and any(names.is_bold(core(item).latex) for item in rest)
    shaped |= first.scalar and not word(owner) and any(_is_shaped_bracket(item) for item in rest[:1])
    coefficient = isinstance(owner, Numeral) and isinstance(row[at], Numeral) and bool(opener(rest[0]))
    question = f"{what} at {spelled(row[at:last])}"
    bracket = next(
        (n for n in range(end + 1, last) if opener(row[n]) == "(" and has(core(row[n]).rows[0], "+-")), None
    )
    if bracket and isinstance(owner, Numeral) and isinstance(row[at], Numeral) and not shaped:
        answer = state.ask(
            question, "the factors before the bracket", "the whole product", "the first factor"
        )
        stop = {"the whole product": last, "the first factor": end}.get(answer, bracket)
        return state.term(row[at:stop]), stop
    likely = bool(enclosed or shaped or coefficient)
    if word(owner) and not likely and all(isinstance(core(item), Letter | Numeral) for item in row[at:last]):
        if _stops_among_letters(state, row[at:last], question):
            return first, end
    elif (word(owner) and _holds_one_letter(row[at])) or state.prefers(
        question, "the first factor", "the whole product", likely=likely
    ):
        return first, end
    factors = [first]
    while end < last and mark(row[end]) != "/":
        factor, end = state.factor(row[:last], end)
        factors.append(factor)
    whole = algebra.multiply(state, factors)
    return (algebra.quotient(state, whole, state.term(row[end + 1 : last])) if end < last else whole), last


def _stops_among_letters(state: State, run: Row, question: str) -> bool:
    """Nobody takes ln ab for b ln a. Where the letters have scripts it is just possible."""
    if not any(isinstance(item, Scripted) for item in run):
        return False
    stops = state.prefers(question, "the first factor", "the whole product", likely=False)
    if stops:
        state.guess(f"{question} is the first factor alone")
    return stops


def _holds_one_letter(item: Syntax) -> bool:
    """Such brackets are there to end the argument."""
    return isinstance(item, Group) and item.opener == "(" and len(item.items) == 1 and not item.items[0].rows


def _is_shaped_bracket(item: Syntax) -> bool:
    """It holds bold letters, and no transpose that could make a scalar of them."""
    inside = [inner for row in walk((item,)) for inner in row]
    return (
        opener(item) == "(" and any(map(names.is_bold, item.letters)) and not any(map(is_transposed, inside))
    )


def _limit(state: State, row: Row, at: int) -> tuple[Term, int]:
    sides, kinds = relations(scripted(row[at]).below)
    if kinds != ["to"] or len(sides[0]) != 1 or not sides[1]:
        raise Unreadable(r"a limit needs a subscript such as x \to 0", row[at].token)
    target = sides[1]
    last = scripted(target[-1])
    if spelled(last.above) in ("+", "-"):
        target = (*target[:-1], last.base)
    elif len(target) > 1 and mark(last) in ("+", "-"):
        target = target[:-1]
    side = (spelled(last.above) or mark(last)) if target != sides[1] else ""
    side = spelled(target)[0] if spelled(target) in ("+0", "-0") else side
    name = sides[0][0].latex
    variable = state.symbol(name)
    with state.binding({name: variable}):
        body, end = state.product(row, at + 1)
    counts = state.usage.is_count(name) or state.lexicon.is_index(name)
    is_scalar = isinstance(sides[0][0], Letter) and variable.scalar
    is_far = spelled(target) in (r"\infty", r"+\infty")
    if not is_scalar or (counts and _is_counted(state.sizes.resolved(body), variable.key, is_far=is_far)):
        state.heads.pop(variable.key, None)
        return state.opaque(row[at:end], "is a limit in a size or in a vector", body.shape), end
    if counts and not is_far:
        state.doubt("range", f"the limit is taken through all real values of {name}")
    if side:  # From one side, the distance is a square.
        step = variable**2 if side == "+" else -(variable**2)
        return t.Limit(
            t.At(body, (t.Definition(variable, state.term(target) + step),)), variable, t.ZERO
        ), end
    return t.Limit(body, variable, state.term(target)), end


def _is_counted(body: Term, key: Key, *, is_far: bool) -> bool:
    """Whether `key` is a size, an index or a limit in `body`, or is in the name of one of its symbols.

    A sum of known terms may grow for ever.
    """
    is_known = is_far and not any(each.indices for each in body.free)
    for part in body.walk():
        if isinstance(part, t.Range) and key in part.free and not is_known:
            return True
        if isinstance(part, t.Entry | t.Identity | t.Stack) and key in part.free:
            return True
        if isinstance(part, t.Symbol) and part.key != key:
            counts = (*part.shape, *part.indices)
            if any(key in count.free for count in counts) or key.name in part.name.partition("_")[2]:
                return True
    return False


def _stack(state: State, row: Row, at: int) -> tuple[Term, int]:
    item, bracket = scripted(row[at]), bracket_at(row, at + 1, BRACKETS)
    sides, kinds = relations(item.below)
    if kinds != ["="] or spelled(sides[1]) != "1" or len(sides[0]) != 1 or not item.above or not bracket:
        raise Unreadable(r"rows are written as \operatorname{rows}_{n=1}^{N}[...]", item.token)
    name, variable = variable_named(state, sides[0][0])
    height = state.term(item.above)
    state.count(height)
    with state.binding({name: variable}, summed=True):
        stack = t.Stack(state.term(bracket.items), variable, height)
    return state.with_scripts(stack, row[at + 1]), at + 2


def _extreme(state: State, row: Row, at: int, function: str) -> tuple[Term, int]:
    item, bracket = scripted(row[at]), bracket_at(row, at + 1, BRACKETS)
    parts = split(bracket.items) if bracket else []
    if (
        function in t.FUNCTIONS
        and len(parts) > 1
        and not item.below
        and not has(bracket.items if bracket else (), (r"\dots",))
    ):
        result = state.term(parts[0])
        for part in parts[1:]:
            result = entrywise.extreme(state, function, result, state.term(part))
        return state.with_scripts(result, row[at + 1]), at + 2
    is_negated = at + 1 < len(row) and mark(row[at + 1]) == "-"
    end = at + 2 if len(parts) > 1 else state.product(row, at + 1 + is_negated)[1]
    shape = t.SCALAR
    if function.startswith("arg") and len(item.below) == 1 and isinstance(core(item.below[0]), Letter):
        shape = state.term(item.below).shape
    return state.opaque(row[at:end], "is an extreme value, which is not worked out", shape), end


def _is_acronym(text: str) -> bool:
    """Such a name keeps its meaning, where "LHS" or "mean" may label one thing after another."""
    return sum(map(str.isupper, text)) > 1 and text not in SIDE_WORDS


def _is_plain_word(item: Syntax) -> bool:
    return word(item) not in ("", *FUNCTION_WORDS, *DENSITY_WORDS, *CONSTANT_WORDS, "KL")


def _unknown(state: State, row: Row, at: int) -> tuple[Term, int]:
    """A word of the author's own, for a quantity or for a function."""
    after_number = at > 0 and isinstance(row[at - 1], Numeral)
    phrase = []
    while at + 1 < len(row) and isinstance(row[at], Word) and _is_plain_word(row[at + 1]):
        phrase.append(word(row[at]))
        at += 1
    item = scripted(row[at])
    base, bracket = Word(item.token, r"\ ".join((*phrase, word(item)))), bracket_at(row, at + 1, ("(", "["))
    name = Scripted(item.token, base, item.below).latex
    if state.lexicon.strict and name not in state.lexicon.declared_names and row[at] is not state.head:
        raise Unreadable(f"{name} has not been declared", item.token)
    if base.text in MODULUS_WORDS:
        raise Unreadable("modular arithmetic is not supported", item.token)
    if base.text == COUNT_SIGN and at + 1 < len(row) and not mark(row[at + 1]):
        return state.opaque(row[at : at + 2], "is a count that is not worked out"), at + 2
    if base.text in CONSTANT_WORDS:
        return state.opaque((base,), "is an unnamed constant"), at + 1
    if item.below and not bracket and not phrase and (member := named(state, item)).indices:
        if not any(key.name == member.name for key in (*state.evidence.bodies, *state.evidence.varied)):
            state.doubt("other", f'the word "{base.text}" is taken for a quantity')
        return raised(state, value_of(state, item, member, ()), member, item), at + 1
    if letters(item.below) & state.indexing:
        is_defined = any(key.name.startswith(base.latex) for key in state.evidence.bodies)
        why = "" if is_defined else "is not known"
        return state.opaque(row[at : at + 1 + bool(bracket)], why), at + 1 + bool(bracket)
    scripts = replace(item, below=())
    usual = next(iter(state.evidence.calls.get((name, 0), {}).values()), ())
    if bracket is None and usual and Key(name) in state.evidence.varied and not state.expanding:
        call = state.symbol(name, (), arguments(state, usual))  # The RSS of dRSS/db is RSS(b).
        return state.with_scripts(call, scripts), at + 1
    if bracket is None:
        is_varied = Key(name) in state.evidence.varied
        is_defined = _is_acronym(base.text) and Key(name) in state.evidence.bodies
        if (
            name not in state.lexicon.declared_names
            and row[at] is not state.head
            and not (is_varied or is_defined)
        ):
            is_unit = after_number and Key(name) not in state.evidence.bodies
            state.doubt("gap" if is_unit else "other", f'the word "{base.text}" is taken for a quantity')
        return state.with_scripts(state.symbol(name), scripts), at + 1
    rows = tuple(part for part in split(bracket.items, SEPARATORS) if part)
    if rows and all(len(part) == 1 and isinstance(core(part[0]), Letter) for part in rows):
        note_call(state, Named(name, (), Raised()), rows)
    values = arguments(state, rows or [(base,)])
    if len(values) == 1 and (values[0].scalar or broadcasting.acts_on_entries(state, name)):
        own = partial(entrywise.slope, state, lambda at: state.symbol(name, (), (at,)), scripts.primes)
        term = state.with_scripts(broadcasting.mapped(state, own, values[0]), replace(scripts, primes=0))
    else:
        term = state.with_scripts(state.symbol(name, (), values), scripts)
    key = Key(name, 0, len(values))
    state.gap_unless_defined(key, f"{base.text} is a function that is not known")
    if term.scalar and not all(value.scalar for value in values) and not state.lexicon.explains(key):
        state.shapeless.add(term)
    return state.with_scripts(term, row[at + 1]), at + 2
