"""The distributions that a scope's expectations and divergences name, from syntax alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Mark,
    Row,
    Scripted,
    Syntax,
    Word,
    core,
    has,
    mark,
    opener,
    relations,
    scripted,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import DENSITY_WORDS, FUNCTION_WORDS

BRACKETS = ("(", "[", r"\{", "{")
DENSITY_LETTERS = ("p", "q", "P", "Q", r"\pi")
_DIVERGENCES = {"KL": "KL", "DKL": "KL", "KLD": "KL", "JS": "JS", "JSD": "JS", "DJS": "JS", "DJSD": "JS"}


class Law(NamedTuple):
    """A distribution as it is typed: `q`, `q(z | x)`, `q(. | x)`, or a named one with its parameters."""

    head: Syntax
    inside: Row = ()

    @property
    def label(self) -> str:
        return label_of(self.head)

    @property
    def is_named(self) -> bool:
        base = core(self.head)
        if not isinstance(base, Letter):
            return word(base) in DENSITY_WORDS and bool(self.inside)
        return base.letter in "NU" and not base.accents and has(self.inside, ",")

    @property
    def variables(self) -> tuple[Row, ...]:
        """What stands before the bar, unless that is a dot, or a named density's parameters."""
        first, *rest = split(self.inside, "|;")
        is_left_out = spelled(first) in ("", r"\cdot") or (self.is_named and not rest)
        return () if is_left_out else tuple(split(first))

    @property
    def given(self) -> Row:
        """From the bar on."""
        at = next((n for n, item in enumerate(self.inside) if mark(item) in ("|", ";")), None)
        if at is None and self.is_named:
            return (Mark(self.head.token, "|"), *self.inside)
        return () if at is None else self.inside[at:]

    def at(self, variables: tuple[Row, ...]) -> Law:
        comma = Mark(self.head.token, ",")
        listed = tuple(item for variable in variables for item in (comma, *variable))[1:]
        return Law(self.head, (*listed, *self.given))

    @property
    def row(self) -> Row:
        return (self.head, Group(self.head.token, "(", self.inside, ")"))


class Draw(NamedTuple):
    """One part of an expectation's subscript: `z`, `q`, `q(z)` or `z ~ q`."""

    variables: tuple[Row, ...]
    law: Law | None


def label_of(head: Syntax) -> str:
    """The same whether or not the words in its scripts are upright."""
    return head.latex.replace(r"\mathrm", "").replace("{", "").replace("}", "").replace(" ", "")


def law_in(row: Row) -> Law | None:
    if not row or not isinstance(core(row[0]), Letter | Word) or len(row) > 2:
        return None
    if len(row) == 1:
        return Law(row[0]) if isinstance(core(row[0]), Letter) else None
    head = Word(row[0].token, "Exponential") if word(row[0]) in ("Exp", "exp") else row[0]
    return Law(head, row[1].items) if isinstance(row[1], Group) and row[1].opener in "([" else None


def draws(below: Row) -> list[Draw] | None:
    """None if the subscript has some other form. A lone letter is listed as a variable."""
    found: list[Draw] = []
    waiting: list[Row] = []
    for part in split(below):
        sides, kinds = relations(part)
        if kinds == ["sim"] and sides[0]:
            own = sides[0][0].items if len(sides[0]) == 1 and isinstance(sides[0][0], Group) else sides[0]
            variables, waiting = (*waiting, *split(own)), []
            if law := law_in(sides[1]) or _listed_uniform(sides[1]):
                found.append(Draw(variables, law))
            elif laws := _product(sides[1]):
                found += (Draw(law.variables, law) for law in laws)
            else:
                return None
        elif len(part) == 1 and isinstance(core(part[0]), Letter):
            waiting.append(part)
        elif laws := _product(part):
            found += (*(Draw((one,), None) for one in waiting), *(Draw(law.variables, law) for law in laws))
            waiting = []
        else:
            return None
    return [*found, *(Draw((one,), None) for one in waiting)]


def _listed_uniform(row: Row) -> Law | None:
    """`U{1, ..., T}`, in any brackets."""
    if len(row) != 2 or not isinstance(row[1], Group) or not has(row[1].items, (r"\dots",)):
        return None
    return Law(row[0], row[1].items)


def _product(row: Row) -> list[Law]:
    laws = [law_in(row[at : at + 2]) for at in range(0, len(row), 2)]
    return [law for law in laws if law] if all(law and law.variables for law in laws) else []


def divergence_at(row: Row, at: int) -> tuple[str, int] | None:
    """ "KL" or "JS" however it is typed, or "D" for a bare D, with the position of its bracket."""
    if not any(map(opener, row[at + 1 : at + 4])):
        return None
    text = ""
    for end in range(at, min(at + 3, len(row) - 1)):
        item = scripted(row[end])
        if not isinstance(item.base, Letter | Word) or item.above or item.primes:
            return None
        text += "".join(word(one) or getattr(one, "letter", "?") for one in (item.base, *item.below))
        if opener(row[end + 1]) in BRACKETS:
            is_bare = text == "D" and has(core(row[end + 1]).rows[0], (r"\|",))
            name = "D" if is_bare else _DIVERGENCES.get(text.upper() if len(text) > 1 else "")
            return (name, end + 1) if name else None
    return None


def compared(inside: Row) -> tuple[Row, Row] | None:
    """The two distributions in a divergence's bracket."""
    for separator in (r"\|", ",", "|", ";"):
        if len(parts := split(inside, (separator,))) == 2 and all(parts):
            return parts[0], parts[1]
    return None


def _mixed(row: Row) -> list[Law]:
    """The p and q of (p + q) / 2. Those of Bern(p) are numbers."""
    found = []
    for at, item in enumerate(row):
        if core(item).latex in ("p", "q", "P", "Q"):
            found.append(Law(item))
        elif not (at and opener(item) and isinstance(core(row[at - 1]), Letter | Word)):
            found += (law for inner in core(item).rows for law in _mixed(inner))
    return found


def is_averaging(item: Syntax) -> bool:
    """Its subscript may name a distribution."""
    base = core(item)
    if isinstance(base, Letter):
        return base.letter == "E" or base.latex == r"\mathbb{V}"
    is_angled = opener(item) == r"\langle" and not has(base.rows[0], ",|")
    return is_angled or FUNCTION_WORDS.get(word(item)) in ("var", "cov", "corr")


def is_parameter(below: Row) -> bool:
    """The theta of p_theta, where the z of p_z only says which density it is."""
    letter = below[0].letter if len(below) == 1 and isinstance(below[0], Letter) else ""
    return letter in (
        r"\theta",
        r"\vartheta",
        r"\Theta",
        r"\phi",
        r"\varphi",
        r"\psi",
        r"\lambda",
        r"\omega",
        r"\eta",
        r"\beta",
        r"\alpha",
        r"\nu",
        "w",
    )


def _uncalled(sides: Iterable[Row]) -> set[str]:
    rows = (row for side in sides for row in walk(side) if len(row) > 1)
    pairs = (pair for row in rows for pair in zip(row, (*row[1:], row[0]), strict=True))
    return {label_of(item) for item, following in pairs if not opener(following)}


def stem(variable: Row) -> str:
    """A variable less its primes."""
    item = scripted(variable[0]) if len(variable) == 1 else None
    return spelled(variable) if item is None else replace(item, primes=0).latex


@dataclass(frozen=True)
class Laws:
    """Nothing is worked out until it is asked for, which in most scopes is never."""

    sides: tuple[Row, ...] = ()
    equations: tuple[tuple[Row, Row], ...] = ()

    def extended(self, sides: Iterable[Row], equations: Iterable[tuple[Row, Row]]) -> Laws:
        every = tuple(dict.fromkeys((*self.sides, *sides)))
        more = tuple(equations)
        return Laws(every, (*self.equations, *more)) if more or len(every) > len(self.sides) else self

    def _places(self) -> Iterator[tuple[Row, int]]:
        return ((row, at) for side in self.sides for row in walk(side) for at in range(len(row)))

    @cached_property
    def calls(self) -> dict[str, list[Law]]:
        """Each use of a letter with round brackets, by its label."""
        found: dict[str, dict[Law, None]] = {}
        for row, at in self._places():
            if at and opener(row[at]) == "(" and isinstance(core(row[at - 1]), Letter):
                law = Law(row[at - 1], core(row[at]).rows[0])
                found.setdefault(law.label, {})[law] = None
        return {label: list(laws) for label, laws in found.items()}

    @cached_property
    def drawn(self) -> list[Draw]:
        """The parts of all subscripts of expectations."""
        items = (row[at] for row, at in self._places() if isinstance(row[at], Scripted))
        below = dict.fromkeys(scripted(item).below for item in items if is_averaging(item))
        return [draw for row in below if row for draw in draws(row) or ()]

    @cached_property
    def measures(self) -> dict[str, Syntax]:
        """The letters that stand for distributions, by their labels."""
        laws = [draw.law for draw in self.drawn]
        lone = (draw.variables[0][0] for draw in self.drawn if draw.law is None)
        laws += (Law(item) for item in lone if self._is_density(item))
        for row, at in self._places():
            found = divergence_at(row, at)
            for part in (found and compared(core(row[found[1]]).rows[0])) or ():
                law = law_in(part)
                is_sure = law and found and (found[0] != "D" or self._is_density(law.head))
                laws += [law] * bool(is_sure) if law else _mixed(part)
        heads = {law.label: law.head for law in laws if law and not law.is_named and not word(law.head)}
        mixtures = (right for left, right in self.equations if len(left) == 1 and label_of(left[0]) in heads)
        return {law.label: law.head for row in mixtures for law in _mixed(row)} | heads

    def _is_density(self, item: Syntax) -> bool:
        if names.letter_of(item.latex) not in DENSITY_LETTERS or names.is_bold(item.latex):
            return False
        drawn = (variable for draw in self.drawn if draw.law for variable in draw.variables)
        return (item,) not in drawn and (label_of(item) in self.calls or core(item).latex not in "PQ")

    def is_measure(self, head: Syntax) -> bool:
        """The q_1 beside a distribution q_2 or q is one too."""
        if label_of(head) in self.measures:
            return True
        item = scripted(head)
        is_factor = item.base.latex == "q" and bool(item.below) and label_of(head) in self.calls
        return is_factor and any(core(other) == item.base for other in self.measures.values())

    def is_joint(self, head: Syntax) -> bool:
        """A p_theta that has a bar or several variables somewhere, and so is a density of one too."""
        calls = self.calls.get(label_of(head), ()) if is_parameter(scripted(head).below) else ()
        return any(has(call.inside, "|,") for call in calls)

    def is_policy(self, head: Syntax) -> bool:
        """A pi that is called at an action, given a state."""
        calls = self.calls.get(label_of(head), ()) if core(head).latex == r"\pi" else ()
        actions = (call.variables for call in calls if has(call.inside, "|"))
        return any(len(own) == 1 and own[0] and core(own[0][0]).latex in ("a", "A") for own in actions)

    @cached_property
    def model(self) -> str | None:
        """The label of the one p_theta, if a bare p is no other distribution, such as that of the data."""
        heads = {label: calls[0].head for label, calls in self.calls.items() if label[0] == "p"}
        marked = [label for label, head in heads.items() if is_parameter(scripted(head).below)]
        if len(marked) != 1 or heads.keys() != {"p", *marked} or scripted(heads[marked[0]]).above:
            return None
        latent = {
            one for label, own in self.calls.items() if label[0] == "q" for q in own for one in q.variables
        }
        speak = (not latent.isdisjoint(split(call.inside, ",|;")) for call in self.calls["p"])
        if not any(speak):
            return None  # Only the model speaks of a latent variable, so this p may be the data's.
        drawn = (draw.law or Law(draw.variables[0][0]) for draw in self.drawn)
        given = {one for call in self.calls[marked[0]] for one in split(call.given[1:], ",;")}
        if any(law.label == "p" and not (law.variables and given.issuperset(law.variables)) for law in drawn):
            return None
        for sides in (*self.equations, *((side,) for side in self.sides)):
            calls = Laws(sides).calls
            forms = [{call.inside for call in calls.get(label, ())} for label in ("p", *marked)]
            if forms[0] & forms[1] or {"p", *marked} <= _uncalled(sides):
                return None
        return marked[0]

    @cached_property
    def meanings(self) -> dict[str, Row]:
        """What stands on the right where a distribution, or its density, is a whole left side."""
        found = ((law_in(left), right) for left, right in self.equations)
        return {law.label: right for law, right in found if law}

    @cached_property
    def families(self) -> frozenset[str]:
        """The labels that are equated to a named distribution."""
        named = ((label, law_in(row)) for label, row in self.meanings.items())
        return frozenset(label for label, law in named if law and law.is_named)

    @cached_property
    def uncalled(self) -> frozenset[str]:
        """The letters that are summed or integrated with no argument, as in `p_i log p_i`."""
        found: set[str] = set()
        pending = [row[at + 1 :] for row, at in self._places() if mark(row[at]) in (r"\sum", r"\int")]
        while pending:
            row = pending.pop()
            for at, item in enumerate(row):
                if not isinstance(core(item), Letter):
                    pending += (inner for inner in core(item).rows if not has(inner, (r"\|",)))
                elif at + 1 == len(row) or opener(row[at + 1]) != "(":
                    found.add(core(item).latex)
        return frozenset(found)

    @cached_property
    def sums(self) -> dict[str, Syntax]:
        """For each variable that is summed over, a sign with its limits if one has that variable alone."""
        found: dict[str, Syntax] = {}
        for row, at in self._places():
            if mark(row[at]) == r"\sum":
                sides, kinds = relations(scripted(row[at]).below)
                listed = split(sides[0])
                is_whole = len(listed) == 1 and kinds in (["="], ["in"])
                for variable in filter(None, listed):
                    if is_whole:
                        found.setdefault(spelled(variable), row[at])
                    else:  # A sum over only some values shows no more than that they are discrete.
                        found[spelled(variable)] = Scripted(row[at].token, core(row[at]), variable)
        return found

    @cached_property
    def integrated(self) -> frozenset[str]:
        pairs = ((row[at - 1], row[at]) for row, at in self._places() if at and has(row, (r"\int",)))
        return frozenset(stem((item,)) for before, item in pairs if before.latex == "d")

    @cached_property
    def logarithm(self) -> Syntax | None:
        """The scope's own, where it writes just one kind, so that entropies have its base."""
        items = (scripted(row[at]) for row, at in self._places() if word(row[at]) in ("log", "ln", "lg"))
        kinds = {replace(item, above=(), primes=0): None for item in items}
        bases = [item for item in kinds if item.below or word(item) != "log"]
        return next(iter(kinds)) if len(kinds) == 1 or (len(bases) == len(kinds) > 0) else None

    @cached_property
    def has_information(self) -> bool:
        """It writes `H(X | Y)`, `I(X; Y)` or a divergence, so that `H(X)` is an entropy."""
        for row, at in self._places():
            inside = core(row[at]).rows[0] if at and opener(row[at]) in BRACKETS else ()
            letter = getattr(core(row[at - 1]), "letter", "") if inside else ""
            if (letter == "H" and has(inside, "|")) or (letter == "I" and has(inside, ";")):
                return True
        return any(divergence_at(row, at) for row, at in self._places())

    @cached_property
    def averaged(self) -> frozenset[str]:
        """The letters in the brackets of moments."""
        places = ((row, at) for row, at in self._places() if at and opener(row[at]) in BRACKETS)
        return frozenset[str]().union(*(row[at].letters for row, at in places if is_averaging(row[at - 1])))

    @cached_property
    def parameters_of_means(self) -> set[Row]:
        """What stands after a semicolon in the brackets of moments."""
        places = ((row, at) for row, at in self._places() if at and opener(row[at]) in BRACKETS)
        brackets = (core(row[at]).rows[0] for row, at in places if is_averaging(row[at - 1]))
        return {part for inside in brackets for part in split(inside, ";")[1:]}

    def gives_a_value(self, item: Scripted) -> bool:
        """Some equation has it, or its square, alone on the left, and no moment on the right."""
        plain = (
            left
            for left, right in self.equations
            if not any(is_averaging(one) for row in walk(right) for one in row)
        )
        return any(
            0 < len(left) <= 2 and (core(left[0]), scripted(left[0]).below) == (item.base, item.below)
            for left in plain
        )

    @cached_property
    def has_random_capitals(self) -> bool:
        """An expectation is given `S = s`, which shows how variables and their values are told apart."""
        brackets = (core(row[at]) for row, at in self._places() if at and is_averaging(row[at - 1]))
        given = (part for one in brackets if isinstance(one, Group) for part in split(one.items, "|")[1:])
        events = (relations(event) for part in given for event in split(part))
        pairs = ([core(side[0]).latex for side in sides if side] for sides, kinds in events if kinds == ["="])
        return any(pair[0] != pair[-1] == pair[0].lower() for pair in pairs if pair)

    @cached_property
    def takes_means(self) -> bool:
        return bool(self.measures or self.averaged or self.has_information)
