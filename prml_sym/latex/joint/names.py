"""How probabilities and their variables are typed, and what a scope's use of them shows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from prml_sym.latex.elaborate.indicators import condition_at
from prml_sym.latex.notation.laws import Laws, label_of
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
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr

SET_OPERATIONS = (r"\cap", r"\cup", r"\setminus", r"\neg", r"\wedge", r"\vee", r"\bigcap", r"\bigcup")
EXCEPT = (r"\setminus", r"\neg", "-", "!=")
"""Before the i of x_{-i}."""
_INDICES = frozenset([*"ijklmnstdhrNTKMDLH", r"\tau", r"\ell"])
_OF_AN_INDEX = ("+", "-", ":", "<", "<=", ">", ">=", ",", r"\dots", *EXCEPT)
_BRACKETS = ("(", "[", r"\{")
_CAPITALS = frozenset("ABCDEFGH")
DATA_SETS = ("D", r"\mathcal{D}")
_CLASSES = ("C", r"\mathcal{C}", r"\omega")


@dataclass(frozen=True)
class Name:
    name: str
    index: Row = ()
    above: Row = ()
    """A superscript that is no index."""


def is_index(row: Row) -> bool:
    def fits(item: Syntax) -> bool:
        return isinstance(item, Numeral) or item.latex in _INDICES or mark(item) in _OF_AN_INDEX

    return bool(row) and all(map(fits, row)) and not all(map(mark, row))


def name_of(item: Syntax) -> Name | None:
    """A letter with its labels, and the index that it has below, or above in round brackets."""
    parts = scripted(item)
    if isinstance(parts.base, Word) and item is parts.base:
        return Name(parts.base.latex)
    if not isinstance(parts.base, Letter):
        return None
    raised = core(parts.above[0]) if len(parts.above) == 1 else None
    if isinstance(raised, Group) and raised.opener == "(" and is_index(raised.items):
        return Name(replace(parts, above=()).latex, raised.items)
    if is_index(parts.below):
        return Name(replace(parts, below=(), above=()).latex, parts.below, parts.above)
    return Name(replace(parts, above=()).latex, (), parts.above)


def bracket_after(row: Row, at: int) -> Group | None:
    found = core(row[at + 1]) if at + 1 < len(row) else None
    return found if isinstance(found, Group) and found.opener in _BRACKETS and found.items else None


def is_mean(item: Syntax) -> bool:
    return isinstance(item, Letter) and item.letter == "E" or isinstance(item, Word) and item.text == "E"


def is_variance(item: Syntax) -> bool:
    return (isinstance(item, Word) and item.text.lower() == "var") or item.latex == r"\mathbb{V}"


def letter_of(name: str) -> str:
    """With no font, accent, script or case."""
    found = re.search(r"(?:\\(?:math\w+|boldsymbol|hat|bar|tilde)\{)*(\\?[A-Za-z]+)", name)
    return found[1].lower() if found else name


@dataclass
class Usage:
    """Of one scope."""

    policies: bool = False
    """The words speak of a policy, so any letter with a bar in its brackets is a distribution."""
    variables: set[str] = field(default_factory=set)
    families: set[str] = field(default_factory=set)
    sequences: set[str] = field(default_factory=set)
    """Families of which two members stand in one probability, or of which a member is summed over."""
    classes: set[str] = field(default_factory=set)
    """Families whose members are the states of one variable, as the cells of a partition are."""
    events: set[str] = field(default_factory=set)
    random: set[str] = field(default_factory=set)
    """The letters that stand for the variable itself, as in P(X = x), and not for a state."""
    data_set: str | None = None
    """The family whose members make up D."""
    from_zero: set[str] = field(default_factory=set)
    sizes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The capitals, and then the other letters, at which each family's runs end."""
    distribution_functions: dict[str, pr.Variable] = field(default_factory=dict)
    derived: dict[str, t.Term] = field(default_factory=dict)
    """The variables that are functions of others."""
    definitions: dict[str, t.Definition] = field(default_factory=dict)
    implicit: dict[str, tuple[tuple[str, int], ...]] = field(default_factory=dict)
    """For a function such as alpha(z_n): the families of its arguments, and their offsets from its index."""
    has_integrals: bool = False
    has_gradients: bool = False
    is_plain: bool = True
    """No probability has a bar, a comma or an event, so p and q may be any functions."""
    laws: Laws = field(default_factory=Laws)

    def law(self, row: Row, at: int) -> str | None:
        """The distribution, if a probability starts here. P, Pr and p are one."""
        bracket, item = bracket_after(row, at), scripted(row[at])
        if bracket is None or item.primes:
            return None
        base = item.base
        if word(base) in ("Pr", "Prob", "prob", "P") or base.latex == r"\mathbb{P}":
            letter = "p"
        elif not isinstance(base, Letter) or base.accents or base.font == "bold":
            return None
        elif base.letter == "P" or (base.letter in "pq" and bracket.opener == "("):
            letter = base.letter.lower()
        elif base.letter == "f" and self.named_by(item.below):
            letter = "p"
        elif has(bracket.items, "|") and bracket.opener == "(" and not base.font:
            if base.letter not in (r"\pi", "f", *(("b", r"\mu", r"\beta", "T") if self.policies else ())):
                return None
            letter = base.letter
        else:
            return None
        below = () if self.named_by(item.below) else item.below
        if label_of(item) == self.laws.model and not self.has_gradients:
            below = ()
        above = item.above if spelled(item.above) in ("*", r"\mathrm{old}", r"\mathrm{new}") else ()
        return letter + Scripted(item.token, Numeral(item.token, ""), below, above).latex

    @staticmethod
    def named_by(below: Row) -> bool:
        """The subscript lists the variables, as in p_{X|Y}."""
        own = [item for item in below if mark(item) not in (",", "|")]
        return bool(own) and all(isinstance(i, Letter) and i.letter in "UVWXYZ" and not i.font for i in own)

    def probabilities(self, rows: Iterable[Row]) -> Iterator[Row]:
        """What stands in the brackets of each."""
        for row in (inner for each in rows for inner in walk(each)):
            for at in range(len(row) - 1):
                if self.law(row, at) and (bracket := bracket_after(row, at)):
                    yield bracket.items

    def survey(self, rows: list[Row], *, speaks_of_events: bool, speaks_of_classes: bool) -> None:
        self.laws = Laws(tuple(rows))
        inner = [each for row in rows for each in walk(row)]
        self.has_integrals = any(has(row, (r"\int",)) for row in inner)
        self.has_gradients = any(has(row, (r"\nabla", r"\partial")) for row in inner)
        combined: set[str] = set()
        for inside in self.probabilities(rows):
            self.is_plain &= len(inside) == 1 and not speaks_of_events
            self._note(inside, combined, speaks_of_events)
        for row in inner:
            for at, item in enumerate(row):
                if (is_mean(item) or is_variance(item)) and (bracket := bracket_after(row, at)):
                    self._note_capitals(split(bracket.items, "|")[0])
                if mark(item) in (r"\sum", r"\prod"):
                    named = filter(None, map(name_of, scripted(item).below))
                    self.sequences.update(each.name for each in named if each.index)
                if mark(item) == r"\sum":
                    self._note_all_states(row, at)
                if (
                    speaks_of_events
                    and (found := condition_at(row, at, _CAPITALS))
                    and not has(found[0], SIGN_KINDS)
                ):
                    self.events.update(letters(found[0]) & _CAPITALS)
                    self.is_plain = False
        bare = {spelled(part) for inside in self.probabilities(rows) for part in split(inside, ",|;")}
        for row in inner:
            self._note_products(row, bare)
        self.random -= self.events
        for name in (name for row in inner for name in map(name_of, row) if name):
            if (of := re.fullmatch(r"F_\{([U-Z])\}", name.name)) and self.random:
                self.distribution_functions[name.name] = pr.Variable(of[1])
                self.random.add(of[1])
        lone = self.families - self.sequences - self.random - combined
        self.classes = {n for n in lone if n in _CLASSES or (n.isupper() and speaks_of_classes)}
        self.classes |= lone & {name for row in inner for name in self._summed_classes(row)}
        self.events -= self.classes

    def _note(self, inside: Row, combined: set[str], speaks_of_events: bool) -> None:
        seen: list[Name] = []
        for part in split(inside, ",|;"):
            is_relation = any(has(row, SIGN_KINDS) for row in _unscripted(part))
            found = [name for row in _unscripted(part) for name in map(name_of, row) if name]
            if is_relation:
                self._note_capitals(part)
                found = found[:1] if len(split(part, SIGN_KINDS)[0]) == 1 else []
            elif _is_combination(part):
                self.events.update(name.name for name in found)
                combined.update(name.name for name in found if has(part, (r"\cup", r"\bigcup")))
            elif speaks_of_events:
                self.events.update(name.name for name in found if name.name.isupper())
            seen += found
        for name, index in ((each.name, each.index) for each in seen):
            self.variables.add(name)
            self.families.update([name] * bool(index))
            is_run = len(index) > 1 and (has(index, ":,<>") or mark(index[0]) in _OF_AN_INDEX)
            if (
                is_run
                or has(index, "+-")
                or spelled(index) == "t"
                or any(other.name == name and other.index != index for other in seen)
            ):
                self.sequences.add(name)
            if any(spelled(end) == "0" for end in split(index, ":,")):
                self.from_zero.add(name)
            last = split(index, ":,")[-1]
            if len(last) == 1 and isinstance(last[0], Letter) and (is_run or has(inside, (r"\dots",))):
                self.sizes[name] = sorted({*self.sizes[name], last[0].latex})

    def _note_products(self, row: Row, bare: set[str]) -> None:
        """The members under a product make up the whole of their letter, if a probability has that too."""
        for at, item in enumerate(row):
            operator = scripted(item)
            if (
                mark(item) not in (r"\prod", r"\sum")
                or (mark(item) == r"\sum" and not any(word(i) in ("log", "ln") for i in row[at + 1 : at + 2]))
                or len(operator.above) != 1
                or not isinstance(operator.above[0], Letter)
            ):
                continue
            named = (name_of(each) for inside in self.probabilities([row[at + 1 :]]) for each in inside)
            for name in (each.name for each in named if each and each.index == operator.below[:1]):
                is_whole = any(letter_of(each) == letter_of(name) and "_" not in each for each in bare)
                if not is_whole and self.families == {name} and not bare.isdisjoint(DATA_SETS):
                    self.data_set = name
                if is_whole or self.data_set == name:
                    self.sequences.add(name)
                    self.sizes[name] = sorted({*self.sizes[name], operator.above[0].latex})

    def _note_all_states(self, row: Row, at: int) -> None:
        """A sum over a run of members, or over {0, 1}^N, makes them variables."""
        sides = split(scripted(row[at]).below, ("in",))
        name = name_of(sides[0][0]) if sides[0] else None
        power = scripted(sides[1][0]) if len(sides) == 2 and len(sides[1]) == 1 else None
        if name and name.index and (has((*sides[0], *name.index, *row[at + 1 : at + 2]), (":", r"\dots"))):
            family = name.name
        elif name and not name.index and power and opener(power) == r"\{" and len(power.above) == 1:
            family = letter_of(name.name)
            self.sizes[family] = sorted({*self.sizes[family], spelled(power.above)})
        else:
            return
        for known in (self.variables, self.families, self.sequences):
            known.add(family)
        self.is_plain = False

    def _note_capitals(self, row: Row) -> None:
        for inner in _unscripted(row):
            for at, item in enumerate(inner):
                name, base = name_of(item), core(item)
                is_call = at + 1 < len(inner) and opener(inner[at + 1]) in ("(", "[")
                if name and isinstance(base, Letter) and base.letter.isupper() and not is_call:
                    self.random.add(name.name)

    def _summed_classes(self, row: Row) -> Iterator[str]:
        """The B of a sum over i of P(A | B_i) P(B_i), or of P(A, B_i)."""
        for at, item in enumerate(row):
            if mark(item) == r"\sum" and scripted(item).below and not any(word(i) == "log" for i in row[at:]):
                for inside in self.probabilities([row[at + 1 :]]):
                    named = [name for name in map(name_of, inside) if name]
                    own = [each for each in named if each.index == scripted(item).below[:1]]
                    if (
                        len(own) == 1
                        and len(named) > 1
                        and (own[0].name.isupper() or self._has_its_prior(row[at + 1 :], own[0], inside))
                    ):
                        yield own[0].name

    def _has_its_prior(self, row: Row, name: Name, inside: Row) -> bool:
        """In a sum of p(x | z_j) p(z_j), nothing but states of z could be meant."""
        given = split(inside, "|")[1:]
        priors = (split(other, ";")[0] for other in self.probabilities([row]))
        is_given = any(name_of(item) == name for part in given for item in part) and not has(inside, "=")
        return is_given and any(len(other) == 1 and name_of(other[0]) == name for other in priors)

    def origin(self, name: str) -> int:
        return 0 if name in self.from_zero else 1


def _unscripted(row: Row) -> Iterator[Row]:
    """The row and those inside it, but for subscripts."""
    yield row
    for item in row:
        for inner in (() if mark(item) else scripted(item).above, *core(item).rows):
            yield from _unscripted(inner) if inner else ()


def is_complement(above: Row) -> bool:
    return len(above) == 1 and letter_of(spelled(above)) in ("c", r"\complement")


def _is_combination(part: Row) -> bool:
    items = [item for row in _unscripted(part) for item in row]
    return any(
        mark(item) in SET_OPERATIONS
        or word(item) in ("and", "or", "not")
        or is_complement(scripted(item).above)
        for item in items
    )
