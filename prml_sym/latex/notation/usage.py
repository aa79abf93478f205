"""What can be seen of a scope's letters from syntax alone: which are summed over, which are limits."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from prml_sym.latex.notation import habits, networks
from prml_sym.latex.notation.binders import EXTREMES, SUMMATIONS, extreme_variable, summed_variables
from prml_sym.latex.notation.customs import Customs
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Grid,
    Group,
    Letter,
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
    relations,
    scripted,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import FUNCTION_WORDS, GREEK, words

BLOCK_NUMBERS = ("1", "2", "11", "12", "21", "22")
_LAST_LETTERS = words("d p q r")
"""They end lists, and are no indices elsewhere."""
_HORIZONS = ("T", "K", "N")
INDEX_LETTERS = words(r"i j k l m n \ell")


@dataclass
class Usage:
    customs: Customs
    letters: set[str] = field(default_factory=set)
    running: set[str] = field(default_factory=set)
    """Letters that count: they are summed over, or stand in a subscript such as t-1."""
    limits: set[str] = field(default_factory=set)
    """Letters in upper limits, and in the last subscript of a list with dots."""
    ends: dict[str, int] = field(default_factory=dict)
    """How many sums end at each upper limit."""
    passed: set[str] = field(default_factory=set)
    """Limits such as the M of a sum that starts at M + 1, at which nothing ends."""
    from_zero: set[str] = field(default_factory=set)
    """Letters whose subscripts start at 0."""
    dotted: set[str] = field(default_factory=set)
    """Letters that are listed with dots."""
    listed_above: set[str] = field(default_factory=set)
    """The same, by a bracketed superscript, as in x^{(1)}, ..., x^{(m)}."""
    unsummed: set[str] = field(default_factory=set)
    """Letters that occur on a side with no sum over them."""
    alone: set[str] = field(default_factory=set)
    """Letters that are a whole side."""
    assigned: set[str] = field(default_factory=set)
    """Letters that are the left side of an equation."""
    scalars_at: dict[tuple[int, int], frozenset[str]] = field(default_factory=dict)
    """By where a relation starts, the letters that are declared scalars there and vectors elsewhere."""
    squared: set[str] = field(default_factory=set)
    unsquared: set[str] = field(default_factory=set)
    inverted: set[str] = field(default_factory=set)
    """Letters with no subscript that are inverted or transposed."""
    turned: set[tuple[str, bool]] = field(default_factory=set)
    """Letters that are inverted or transposed, each with whether it has a subscript there."""
    unbracketed: set[tuple[str, bool]] = field(default_factory=set)
    """The same for letters that somewhere have no round bracket after them."""
    scripts: dict[str, set[Row]] = field(default_factory=dict)
    """Each letter's subscripts and bracketed superscripts."""
    defined_for: dict[str, frozenset[str]] = field(default_factory=dict)
    """For a letter whose script occurs in its definition, the script's letters."""
    projected: set[str] = field(default_factory=set)
    """Letters such as the w of w_j = w^T u_j, whose members are no entries of their bold namesake."""
    blocks: set[str] = field(default_factory=set)
    """Letters that fill a cell of a matrix of several rows and columns, or are said to be no scalars."""
    labels: set[tuple[str, str]] = field(default_factory=set)
    """Letters with a superscript that cannot be a power, since a derivative is taken by the whole."""
    upper_indices: dict[str, set[str]] = field(default_factory=dict)
    """For a letter that numbers layers or steps in superscripts, the letters on which that shows."""
    factors: set[str] = field(default_factory=set)
    """Letters with no script that stand beside another factor, or are squared."""
    last_factors: set[str] = field(default_factory=set)
    """Letters that end a product."""
    unspelt: set[str] = field(default_factory=set)
    """Letters that occur other than in a superscript of several letters."""
    numbered: set[str] = field(default_factory=set)
    """The letters of vectors with a superscript 1, which can be no power."""
    in_scripts: set[str] = field(default_factory=set)
    """Letters in subscripts and in superscripts, other than those of e."""
    unnumbered: set[str] = field(default_factory=set)
    """Letters that somewhere are not upright and straight after a number, as a unit is."""
    heads: set[str] = field(default_factory=set)
    """Words that, with their arguments, are a whole side."""
    stepped: set[str] = field(default_factory=set)
    """Letters with a superscript such as (t + 1), which numbers the steps of an iteration."""
    norms: set[str] = field(default_factory=set)
    """The letters in the subscripts of norms."""
    words: set[str] = field(default_factory=set)
    marks: set[str] = field(default_factory=set)
    mapped: set[str] = field(default_factory=set)
    """Functions that evidently act on each entry."""
    matrix_sides: set[str] = field(default_factory=set)
    defines_a_row: bool = False
    """An equation such as y = x W gives a bold vector."""
    pooling: set[str] = field(default_factory=set)
    """Functions that evidently do not."""
    defined_words: dict[str, frozenset[str]] = field(default_factory=dict)
    """Words that an equation gives a formula, each with the letters of that beyond the argument."""
    adjoints: dict[networks.Adjoint, Syntax] = field(default_factory=dict)
    """The ways of marking a symbol that name a derivative by it, each with what is differentiated."""
    sets: set[str] = field(default_factory=set)
    """What a sum runs over, as the D of a sum over x in D."""
    means: set[str] = field(default_factory=set)
    """Barred letters that are given as averages."""
    stages: set[str] = field(default_factory=set)
    """Letters such as the t of dL/dh_t, in the subscript of a hidden state by which something is varied."""
    shifted: set[str] = field(default_factory=set)
    """Letters that stand in a subscript such as t-1."""
    transposing_t: bool = False
    """A superscript t stands between two factors."""
    other_t: int = 0
    """How often the letter t occurs other than as a whole superscript."""
    has_blocks: bool = False
    """A capital such as A_{22} is inverted or transposed, so 1 and 2 number the parts of arrays."""
    bold: bool = False
    bold_matrices: bool = False
    transposes: bool = False
    multiplies_capitals: bool = False
    scales_identity: bool = False
    primed_transposes: bool = False
    acting: set[str] = field(default_factory=set)
    """Capitals that cannot be vectors."""
    moments: bool = False
    """A variance or a covariance is written."""
    called_constants: set[str] = field(default_factory=set)
    """A pi or an I before what can only be arguments, as in pi(a | s) and I_0(x)."""
    calculus: bool = False
    varied_constants: set[str] = field(default_factory=set)
    """An e or a pi that the formulas treat as a variable."""

    def add(self, side: Row) -> None:
        rows = list(walk(side))
        bases = {id(item.base) for row in rows for item in row if isinstance(item, Scripted)}
        spelt = {id(above) for row in rows for item in row if is_spelt(above := scripted(item).above)}
        summed: set[str] = set()
        for row in rows:
            if id(row) not in spelt:
                self.unspelt.update(item.latex for item in row if isinstance(item, Letter))
            for at, item in enumerate(row):
                if mark(item) in SUMMATIONS:
                    summed.update(self._add_sum(scripted(item), row[at + 1 :]))
                elif word(item) in EXTREMES and ranges_over_indices(scripted(item), row[at + 1 :]):
                    summed.update(self._add_sum(scripted(item), row[at + 1 :]))
                    self.limits.update(filter(names.is_capital, letters(scripted(item).below)))
                elif isinstance(item, Scripted):
                    self._add_scripted(item)
                if isinstance(item, Grid) and any(has(cell, (r"\dots",)) for cell in item.rows):
                    self._add_list((item,))
                if id(item) not in bases:
                    self._add_neighbours(row, at)
                self.moments |= FUNCTION_WORDS.get(word(item)) in ("var", "cov")
                self.calculus |= mark(item) in (r"\int", r"\partial")
            if has(row, (r"\dots",)):
                self._add_list(row)
            self.words.update(map(word, row))
            self.marks.update(map(mark, row))
            self.matrix_sides.update(networks.matrix_sides(row))
            self.mapped.update(networks.mapped_letters(row))
            self.stages.update(networks.stage_letters(row))
            self.scales_identity |= habits.scales_the_identity(row)
            self.primed_transposes |= habits.transposes_by_a_prime(row)
            self.acting.update(habits.acting_capitals(row))
            if not letters(row).isdisjoint(("e", r"\pi")):
                self.varied_constants.update(habits.varied_constants(row))
        self.letters |= letters(side)
        kinds = set(map(names.kind_of, letters(side)))
        self.bold |= bool(kinds - {"scalar"})
        self.bold_matrices |= "matrix" in kinds
        self.unsummed |= letters(side) - summed
        if len(side) == 1 and isinstance(side[0], Letter):
            self.alone.add(side[0].latex)
        if len(side) == 2 and word(side[0]) and opener(side[1]) and len(core(side[1]).rows[0]) == 1:
            self.heads.add(word(side[0]))

    def note_iterates(self) -> None:
        """Beside x_t and x_{t+1}, x_0 is the first member of the sequence, and x_T the last."""
        steps = {
            letter for scripts in self.scripts.values() for each in scripts if (letter := _stepped(each))
        }
        for letter, scripts in self.scripts.items():
            if any(counter_of(script) in steps for script in scripts):
                vector = names.in_bold(letter)
                if vector not in self.letters or vector in self.scripts:  # Else they are its entries.
                    self.from_zero.update(letter for script in scripts if spelled(script) == "0")
                ends = (script[0].latex for script in scripts if isinstance(script[0], Letter))
                self.limits.update(end for end in ends if end in _HORIZONS)

    def add_equation(self, left: Row, right: Row, *, directed: bool) -> None:
        """`directed` says that it stands in a `define` directive."""
        if not directed:
            self._add_network_equation(left, right)
        head = scripted(left[0]) if len(left) == 1 else None
        if head is None or not isinstance(head.base, Letter):
            return
        letter = head.base.latex
        self.assigned.add(letter)
        is_limit = any(has(row, (r"\infty", r"\dots")) for row in walk(right))
        if spelled(left) == "e" and letters(right) - {"e"} and not is_limit:
            self.varied_constants.add(letter)
        if _is_recurrence(head, right):
            self.stepped.add(letter)
            self.upper_indices.setdefault(counter_of(head.above), set()).add(letter)
        if letter in letters(right):
            if directed:  # One member is defined by another, so each is a name of its own.
                self.defined_for[letter] = frozenset()
            return
        is_product = len(right) == 2 and all(names.is_bold(core(item).latex) for item in right)
        if head.below and is_product and (names.emboldened(letter), False) in map(_look, right):
            self.projected.add(letter)
        for script in _scripts(head):
            plain = all(isinstance(item, Letter) and not item.font for item in script)
            if plain and not letters(script) <= INDEX_LETTERS and letters(script) <= values_in(right):
                self.defined_for.setdefault(letter, letters(script))

    def _add_network_equation(self, left: Row, right: Row) -> None:
        if defined := networks.defined_word(left, right):
            self.defined_words.setdefault(*defined)
        if adjoint := networks.adjoint_defined(left, right) or networks.adjoint_defined(right, left):
            self.adjoints.setdefault(*adjoint)
        self.pooling.add(networks.pooling_letter(left, right))
        if len(left) == 1 and names.kind_of(core(left[0]).latex) == "column":
            self.defines_a_row |= any("right" in networks.matrix_sides(row[:2]) for row in walk(right))
        if networks.is_mean(left, right):
            self.means.add(core(left[0]).latex)

    @property
    def transposes_by_primes(self) -> bool:
        return self.primed_transposes and not self.transposes

    @property
    def has_row_vectors(self) -> bool:
        return self.defines_a_row and "left" not in self.matrix_sides

    @property
    def layers(self) -> frozenset[str]:
        """The letters that number a network's layers or steps in subscripts. Each has its own symbols."""
        return frozenset(self.stages & self.shifted)

    def parameters(self, letter: str) -> frozenset[str]:
        """The N of v_N, where v_N is defined in terms of N and v_{N-1} is then used."""
        defined = self.defined_for.get(letter, frozenset())
        counts = any(map(self.is_count, defined))
        for script in self.scripts.get(letter, ()) if defined else ():
            if (has(script, "+-") and letters(script) == defined) or not (counts or letters(script)):
                return defined
        return frozenset()

    def _add_neighbours(self, row: Row, at: int) -> None:
        item, following = scripted(row[at]), row[at + 1] if at + 1 < len(row) else None
        above = spelled(item.above)
        if above == "t":
            self.other_t -= 1
            self.transposing_t |= item.base.latex != "e" and following is not None and not mark(following)
        if isinstance(item.base, Grid) and "matrix" in item.base.environment and len(item.base.cells) > 1:
            wide = (cell for line in item.base.cells if len(line) > 1 for cell in line)
            self.blocks.update(cell[0].latex for cell in wide if len(cell) == 1)
        if not isinstance(item.base, Letter):
            return
        self.other_t += item.base.latex == "t"
        if following is None or mark(following):
            self.last_factors.add(item.base.latex)
        if above == "1" and names.kind_of(item.base.latex) == "column":
            self.numbered.add(item.base.letter)
        if above not in ("2", "4", "-2"):
            self.unsquared.add(item.base.latex)
        if following is not None and all(map(self._is_bare_capital, (item, following))):
            self.multiplies_capitals = True
        if following is not None and habits.calls_a_constant(item, scripted(following)):
            self.called_constants.add(item.base.latex)
        if following is None or opener(following) != "(":
            self.unbracketed.add((item.base.latex, bool(item.below)))
        if at and mark(row[at - 1]) == r"\partial" and above in GREEK and item.below:
            self.labels.add((item.base.latex, above))
        before = row[at - 1] if at else None
        if not (item.base.font == "upright" and isinstance(before, Numeral)):
            self.unnumbered.add(item.base.latex)
        beside = any(other is not None and not mark(other) for other in (before, following))
        if not item.below and (above == "2" or (beside and not above)):
            self.factors.add(item.base.latex)
        index = counter_of(item.above)
        is_variable = before is not None and mark(before) == r"\partial" and index in INDEX_LETTERS
        is_vector = names.kind_of(item.base.latex) == "column"
        if index and (is_variable or is_vector) and above != "t":
            self.upper_indices.setdefault(index, set()).add(item.base.latex)

    def _is_bare_capital(self, item: Syntax) -> bool:
        base = core(item)
        is_capital = isinstance(base, Letter) and names.is_capital(base.latex)
        return is_capital and not scripted(item).below and base.latex not in self.customs.counts

    def _add_sum(self, operator: Scripted, rest: Row) -> list[str]:
        variables = [letter for item in summed_variables(operator.below) for letter in letters((core(item),))]
        self._add_upper_index(operator, rest)
        counted = bool(operator.above) and has(operator.below, "=")
        self.running.update(
            letter
            for letter in variables
            if not names.is_capital(letter) or (counted and letter not in self.customs.counts)
        )
        self.limits |= letters(operator.above)
        self.ends[spelled(operator.above)] = self.ends.get(spelled(operator.above), 0) + 1
        sides, kinds = relations(operator.below)
        if kinds == ["in"]:
            self.sets.add(spelled(sides[1]))
        if kinds == ["="] and spelled(sides[1][1:]) == "+1" and operator.above:
            self.passed.add(sides[1][0].latex)
        if kinds in (["!="], ["<"]) and len(sides[1]) == 1:  # Perhaps it runs over both.
            variables += letters(sides[1]) & letters(rest)
        if spelled(operator.below).endswith("=0"):
            for row in walk(rest):
                subscripted = (item for item in row if isinstance(item, Scripted) and len(item.below) == 1)
                self.from_zero.update(
                    item.base.latex for item in subscripted if item.below[0].latex in variables
                )
        return variables

    def _add_upper_index(self, operator: Scripted, rest: Row) -> None:
        """A sum of terms in x^i and y^i, with no other i, runs over samples and is no power series."""
        index = spelled(operator.below[:1])
        if index not in ("i", "j", "n") or spelled(operator.below[1:]) not in ("", "=1"):
            return
        items = [item for row in walk(rest) for item in row]
        bases = [
            item.base.latex
            for item in items
            if isinstance(item, Scripted) and isinstance(item.base, Letter) and spelled(item.above) == index
        ]
        is_only_raised = len(bases) == sum(item.latex == index for item in items)
        if is_only_raised and len(set(bases)) > 1 and not {"y", "t"}.isdisjoint(bases):
            self.upper_indices.setdefault(index, set()).update(bases)

    def _add_scripted(self, item: Scripted) -> None:
        self.transposes |= is_transposed(item)
        if spelled(item.above) == "2":
            self.squared.add(item.base.latex)
        below = item.below
        if (
            len(item.above) == 1
            and opener(item.above[0]) == "("
            and _stepped(item.above[0].rows[0]) in ("t", "k")
        ):
            self.stepped.add(item.base.latex)
        if opener(item) == r"\|":
            self.norms.update(map(names.letter_of, letters(below)))
        self.in_scripts |= letters(below) | letters(item.above if item.base.latex != "e" else ())
        self.scripts.setdefault(item.base.latex, set()).update(_scripts(item))
        if is_transposed(item) or spelled(item.above) == "-1":
            self.turned.add((names.letter_of(item.base.latex), bool(below)))
            self.has_blocks |= spelled(below) in BLOCK_NUMBERS[2:] and names.is_capital(item.base.latex)
            if not below:
                self.inverted.add(item.base.latex)
        if len(below) == 3 and has(below[1:2], "+-") and isinstance(below[2], Numeral):
            self.running.update(letter for letter in below[0].letters if not names.is_capital(letter))
            self.shifted |= below[0].letters

    def _add_list(self, row: Row) -> None:
        """A letter is a family if it has other subscripts after the dots than before them, as deep down."""
        dots = max((at for at, item in enumerate(row) if mark(item) == r"\dots"), default=None)
        before, after = (row, row) if dots is None else (row[:dots], row[dots:])
        first_steps, last_steps = habits.steps(before), habits.steps(after)
        for letter in first_steps.keys() & last_steps.keys():
            if "1" in first_steps[letter] and len(first_steps[letter] | last_steps[letter]) > 1:
                self.listed_above.add(letter)
        last = habits.subscripts(after)
        for (letter, depth), first in habits.subscripts(before).items():
            seen = first | last.get((letter, depth), set())
            if len(seen) > 1 and ((letter, depth) in last or not letters(after)):
                self.dotted.add(letter)
                ends = (name for below in seen for name in letters(below) if name not in GREEK)
                self.limits.update(name for name in ends if names.is_capital(name) or name in _LAST_LETTERS)
                if "0" in map(spelled, first):
                    self.from_zero.add(letter)

    def is_imaginary(self, letter: str) -> bool:
        """An i or a j that multiplies, and that counts nothing."""
        if letter not in ("i", "j") or letter not in self.factors:
            return False
        return not any(letter in found for found in (self.in_scripts, self.running, self.limits, self.alone))

    def is_count(self, letter: str) -> bool:
        if letter in self.limits:
            return names.is_capital(letter)
        return (
            letter in self.customs.counts
            and letter not in self.blocks
            and (letter in self.customs.totals or letter not in self.inverted)
        )


def values_in(row: Row) -> set[str]:
    """The letters that stand for their values, and not just in the scripts of other letters."""
    found: set[str] = set()
    for item in row:
        if isinstance(item, Letter):
            found.add(item.latex)
        elif isinstance(item, Scripted) and isinstance(item.base, Letter):
            found |= {
                item.base.latex,
                *(() if item.above and opener(item.above[0]) else values_in(item.above)),
            }
        else:
            found.update(*map(values_in, item.rows))
    return found


def is_spelt(script: Row) -> bool:
    """It is several plain Latin letters, which may be a word."""
    return len(script) > 1 and all(isinstance(item, Letter) and len(item.latex) == 1 for item in script)


def counter_of(above: Row) -> str:
    """The t of a superscript such as t or t + 1."""
    is_shifted = len(above) == 3 and has(above[1:2], "+-") and isinstance(above[2], Numeral)
    first = above[0] if len(above) == 1 or is_shifted else None
    return (
        first.latex
        if isinstance(first, Letter) and not first.font and not names.is_capital(first.latex)
        else ""
    )


def _stepped(script: Row) -> str:
    """The t of t + 1. An n - 1 is as often a sample's number, beside which a 0 marks a prior."""
    letter = counter_of(script) if len(script) == 3 else ""
    return "" if letter == "n" and mark(script[1]) == "-" else letter


def _is_recurrence(head: Scripted, right: Row) -> bool:
    """As x^{t+1} = x^t - a g is, where a product such as x^t x would be no evidence."""
    index, terms = counter_of(head.above), [term for term in split(right, "+-") if term]
    earlier = (scripted(term[-1]) for term in terms if head.base.latex not in letters(term[:-1]))
    alike = any(
        one.base == head.base and counter_of(one.above) == index and one.above != head.above
        for one in earlier
    )
    return bool(index) and head.base.latex != "e" and len(terms) > 1 and alike


def _look(item: Syntax) -> tuple[str, bool]:
    return core(item).latex, bool(scripted(item).below)


def _scripts(item: Scripted) -> Iterator[Row]:
    for script in (item.below, item.above):
        if len(script) == 1 and isinstance(script[0], Group):
            yield script[0].items
        elif script and script is item.below:
            yield script


def ranges_over_indices(operator: Scripted, rest: Row) -> bool:
    """The variable of this maximum is a subscript in what follows, or it is counted."""
    variable = extreme_variable(operator.below) if operator.below else None
    if variable is None or names.is_bold(core(variable).latex):
        return False
    scripts = (scripted(item) for row in walk(rest) for item in row if isinstance(core(item), Letter | Group))
    picking = (
        (*item.below, *(part for part in item.above if opener(part) or counter_of(item.above) in ("t", "k")))
        for item in scripts
    )
    is_index = any(variable.latex in letters(each) for each in picking) and variable.latex not in GREEK
    is_counted = operator.above or any(has(row, (r"\dots",)) for row in walk(operator.below))
    return bool(
        is_index and variable.latex not in ("w", "x") or is_counted or variable.latex in INDEX_LETTERS
    )
