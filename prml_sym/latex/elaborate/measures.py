"""An expectation under a distribution that its subscript names, as a sum or an integral against the density.

The density is read as if the author had typed it there, so it is the same term as in their own integrals.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from prml_sym.latex.notation.laws import Draw, Law, Laws, draws, is_averaging, is_parameter, law_in, stem
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Command,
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
    opener,
    scripted,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import DENSITY_WORDS
from prml_sym.latex.tex.tokens import Token
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import support
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term

_SPARE_VARIABLES = ("x", "z", "u", "v", "w", "y", r"\xi", r"\omega", r"\zeta")
TRAJECTORY = r"\tau"


def laws_of(state: State, below: Row, operand: Row) -> list[Law] | None:
    """Each density at its variables, parents first. None if it is not known what is averaged, or how."""
    found: list[Law] = []
    for draw in draws(below) or _posterior(below, operand):
        if (laws := _completed(state, draw, operand)) is None:
            return None
        found += laws
    variables = [variable for law in found for variable in law.variables]
    if not found or len(set(variables)) < len(variables) or not all(map(is_variable, variables)):
        return None
    if any(_is_given_elsewhere(state, law) for law in found):
        return None
    operands = dict.fromkeys((operand, *_operands_under(state.relation, below)))
    if any(_hides(state, each, found) for each in operands):
        return None
    return _parents_first(found)


def _posterior(below: Row, operand: Row) -> list[Draw]:
    """The subscript Z | X stands for p(Z | X), where the operand has a density of Z."""
    pairs = (pair for row in walk(operand) for pair in pairwise(row) if _is_call(*pair))
    for call in (Law(head, core(bracket).rows[0]) for head, bracket in pairs if head.latex in ("p", "P")):
        law = Law(call.head, below)
        if law.given and law.variables and set(law.variables) <= set(call.variables):
            return [Draw(law.variables, law)]
    return []


def sole_law(state: State, operand: Row) -> list[Law] | None:
    """A scope that names just one distribution may go on with a bare E."""
    drawn = {draw for draw in state.laws.drawn if draw.law or state.laws.is_measure(draw.variables[0][0])}
    subscripts = (scripted(item).below for row in walk(state.relation) for item in row if is_averaging(item))
    if len(drawn) != 1 or any(subscripts) or state.lexicon.distributed | state.evidence.distributed:
        return None
    laws = _completed(state, drawn.pop(), operand)
    shown = letters(state.relation)
    if not laws or not all(is_variable(one) and letters(one) <= shown for one in laws[0].variables):
        return None
    if _hides(state, operand, laws):
        return None
    state.doubt("other", f"an expectation with no subscript is taken to be under {spelled(laws[0].row)}")
    return laws


def conditional_law(state: State, parts: list[Row], given: list[Row]) -> tuple[list[Law], list[Row]] | None:
    """For E[X | y] beside a sum or an integral of p(x | y): that density, and the operands in its letters."""
    shown = [
        Law(a, core(b).rows[0]) for row in walk(state.relation) for a, b in pairwise(row) if _is_call(a, b)
    ]
    values = {split(row, "=")[-1] for row in given}
    operand = {value.latex: value for part in parts for value in _values(part)}
    for law in shown:
        if core(law.head).latex not in "pP" or set(split(law.given[1:], ",;")) != values:
            continue
        own = {spelled(one): one for one in law.variables if _is_argument(one)}
        moved = {name: own[name.lower()] for name in operand if name not in own and name.lower() in own}
        kept = tuple(one for name, one in own.items() if name in operand or one in moved.values())
        if kept and any(has(row, (r"\sum", r"\int")) for row in walk(state.relation)):
            return [law.at(kept)], [_renamed(part, moved) for part in parts]
    return None


def _renamed(row: Row, letters: dict[str, Row]) -> Row:
    def renamed(item: Syntax) -> Syntax:
        if item.latex in letters:
            return letters[item.latex][0]
        if isinstance(item, Scripted) and not item.below:
            return replace(item, base=renamed(item.base))
        if isinstance(item, Command):
            return replace(item, operands=tuple(_renamed(inner, letters) for inner in item.rows))
        return replace(item, items=_renamed(item.items, letters)) if isinstance(item, Group) else item

    return tuple(map(renamed, row))


def is_variable(row: Row) -> bool:
    return len(row) == 1 and isinstance(core(row[0]), Letter) and not has(scripted(row[0]).below, ":<")


def _is_given_elsewhere(state: State, law: Law) -> bool:
    """In `E_{p(u)}` after `u ~ N(0, 1)`, p only refers to that statement."""
    distributed = {key.name for key in state.lexicon.distributed | state.evidence.distributed}
    is_open = not law.is_named and law.label not in state.laws.meanings
    return is_open and any(core(variable[0]).latex in distributed for variable in law.variables)


def _completed(state: State, draw: Draw, operand: Row) -> list[Law] | None:
    known = state.laws
    law, variables = draw.law, draw.variables
    if law is None and known.is_measure(variables[0][0]):
        law, variables = Law(variables[0][0]), ()
    elif law is None:  # A lone variable has the one distribution that other subscripts give it.
        others = {other.law: None for other in known.drawn if other.law and other.variables == variables}
        law = next(iter(others)) if len(others) == 1 else None
    if law is None or (word(law.head) and not law.is_named and not has(law.inside, (r"\dots",))):
        return None
    if not variables:
        whole = usual_form(state, law, operand)
        if whole and any(_is_averaged_elsewhere(state, name) for name in letters(whole.given)):
            state.doubt("random", f"{law.head.latex} may average over what it is given too")
        return [whole] if whole else None
    if has(law.inside, (r"\dots",)) and not has(law.inside, "|;") and not law.is_named:
        return None
    if len(variables) > 1 and (law.is_named or len(set(map(stem, variables))) == 1):
        each = [_at(state, law, (variable,), operand) for variable in variables]  # Independent copies.
        return [one for one in each if one] if all(each) else None
    return [found] if (found := _at(state, law, variables, operand)) else None


def _is_averaged_elsewhere(state: State, name: str) -> bool:
    known = state.laws
    drawn = (spelled(variable) for draw in known.drawn for variable in draw.variables)
    return name not in state.bound and (name in known.sums or name in known.integrated or name in drawn)


def _at(state: State, law: Law, variables: tuple[Row, ...], operand: Row) -> Law | None:
    own = set(map(stem, law.variables))
    if law.is_named or own == set(map(stem, variables)):
        return law.at(variables) if own != set(map(spelled, variables)) else law
    if own and not own.isdisjoint(map(stem, variables)):
        return law if own < set(map(stem, variables)) and not law.given else None
    if own:  # As `a ~ pi(s)`: the bracket holds what is given.
        if law.given or not any(call.given for call in state.laws.calls.get(law.label, ())):
            state.doubt("other", f"{spelled(law.row)} is taken for a conditional distribution")
        return None if law.given else Law(law.head, (Mark(law.head.token, "|"), *law.inside)).at(variables)
    if law.given:
        return law.at(variables)
    return usual_form(state, law, operand, variables)


def usual_form(state: State, law: Law, near: Row, variables: tuple[Row, ...] = ()) -> Law | None:
    """A bare q with the arguments that it has in `near`, in the relation or, failing those, in the scope."""
    known = state.laws
    calls = _calls(state, law)
    if variables:
        exact = [call for call in calls if set(call.variables) == set(variables)]
        alike = [call for call in calls if set(map(stem, call.variables)) == set(map(stem, variables))]
        calls = exact or [call.at(variables) for call in alike]
        if not exact and any(call.given for call in _calls(state, law)):
            state.doubt("other", f"what {law.head.latex} is given is not stated")
        others = {draw.variables for draw in known.drawn if draw.law == law and draw.variables != variables}
        if any(len(other) == len(variables) and stem(other[0]) != stem(variables[0]) for other in others):
            state.doubt("other", f"{law.head.latex} may be one distribution of two variables")
    for row in (near, state.relation):
        shown = {Law(a, core(b).rows[0]) for one in walk(row) for a, b in pairwise(one) if opener(b)}
        if nearer := [call for call in calls if call in shown]:
            calls = nearer
            break
    if not calls:
        variables = variables or _likely_variables(state, law, near)
        return law.at(variables) if variables else None
    options = {spelled(call.row): call for call in sorted(calls, key=lambda call: -len(call.variables))}
    if len(options) > 1:
        state.doubt("other", f"{law.head.latex} may be any of {', '.join(options)}")
    return options[state.ask(f"{law.head.latex} among {', '.join(options)}", *options)]


def _calls(state: State, law: Law) -> list[Law]:
    """A distribution P may have the density p."""
    calls = state.laws.calls
    found = calls.get(law.label) or (calls.get(law.label.lower(), []) if law.label in ("P", "Q") else [])
    if not found and law.label in ("q", r"\pi"):  # Its parameter is often left out of a subscript.
        heads = [
            each
            for each in calls.values()
            if core(each[0].head) == law.head and is_parameter(scripted(each[0].head).below)
        ]
        found = heads[0] if len(heads) == 1 else []
    return [call for call in found if call.variables and all(map(_is_argument, call.variables))]


def _is_argument(row: Row) -> bool:
    return len(row) == 1 and isinstance(core(row[0]), Letter)


def _likely_variables(state: State, law: Law, operand: Row) -> tuple[Row, ...]:
    """Of a distribution that is never called: those that a subscript gives it, or all that there are."""
    known = state.laws
    drawn = {draw.variables for draw in known.drawn if draw.law and draw.law.label == law.label}
    if len(drawn := drawn - {()}) == 1:
        return drawn.pop()
    called = {call.variables for label in known.measures for call in known.calls.get(label, ())} - {()}
    called = called or {draw.variables for draw in known.drawn if draw.law} - {()}
    if not called:
        rows = (core(b).rows[0] for row in walk(operand) for a, b in pairwise(row) if _is_call(a, b))
        called = {tuple(split(row)) for row in rows}
    only = called.pop() if len(called) == 1 else ()
    return only if len(only) == 1 and _is_argument(only[0]) else ()


def _is_call(head: Syntax, bracket: Syntax) -> bool:
    return isinstance(core(head), Letter) and opener(bracket) == "(" and not has(core(bracket).rows[0], "+-")


def spare_variable(state: State, token: Token) -> Row:
    """A letter that the scope does not use."""
    free = (name for name in _SPARE_VARIABLES if name not in state.usage.letters)
    return (Letter(token, next(free, r"\varpi")),)


def _operands_under(relation: Row, below: Row) -> Iterator[Row]:
    """One subscript has one meaning throughout a relation."""
    for row in walk(relation):
        for item, following in pairwise(row):
            if scripted(item).below == below and is_averaging(item) and opener(following):
                yield core(following).rows[0]


def _values(row: Row) -> Iterator[Scripted]:
    """The letters that are not called, with their scripts."""
    for at, item in enumerate(row):
        if not isinstance(core(item), Letter):
            yield from (value for inner in core(item).rows for value in _values(inner))
        elif at + 1 == len(row) or not _is_call(item, row[at + 1]):
            yield from [scripted(item)] * (not is_averaging(item))
        if isinstance(item, Scripted):
            yield from _values(item.above)


def _hides(state: State, operand: Row, laws: Sequence[Law]) -> bool:
    """Whether the operand may vary with what is averaged, and not show it: as a return does with a path."""
    variables = [scripted(variable[0]) for law in laws for variable in law.variables]
    own = {replace(variable, above=()) for variable in variables}
    given = {replace(value, above=()) for law in laws for value in _values(law.given)}
    values = [
        replace(value, above=()) for value in _values(with_arguments(state, operand, laws[0].variables))
    ]
    others = [value for value in values if value not in own | given]
    wholes = {_letter(variable) for variable in variables if not variable.below}
    if any(_letter(value) in wholes and _is_part(state, value, own) for value in others):
        return True
    varying = [value for value in others if _may_vary(state, value)]
    if TRAJECTORY in wholes and varying:
        return True
    if not own.isdisjoint(values) or letters(operand) & {variable.latex for variable in variables}:
        return False
    keys = frozenset(Key(value.base.latex, count) for value in others for count in (0, 1))
    if any(
        key.name in {variable.base.latex for variable in variables}
        for key in state.evidence.reach(keys) - keys
    ):
        return False
    has_call = any(_is_call(*pair) for row in walk(operand) for pair in pairwise(row))
    return bool(others) and (not has_call or bool(varying))


def _letter(item: Scripted) -> str:
    return names.letter_of(item.latex).lower()


def _may_vary(state: State, value: Scripted) -> bool:
    """A member of a family or a capital, unlike a parameter or a count."""
    if any(state.lexicon.is_index(name) or name == "t" for name in letters(value.below)):
        return True
    is_latin = not names.letter_of(value.latex).startswith("\\")
    return is_latin and names.is_capital(value.latex) and value.latex not in state.usage.limits


def _is_part(state: State, value: Scripted, variables: set[Scripted]) -> bool:
    """z_i or Z beside the variable z, unless it is read as an entry of that."""
    if not value.below:
        return not value.primes and names.is_capital(value.latex) and not names.is_bold(value.latex)
    whole = next((one.base.latex for one in variables if _letter(one) == _letter(value)), "")
    return state.lexicon.kind(Key(whole)) == "scalar" or names.is_bold(value.latex)


def _parents_first(laws: list[Law]) -> list[Law] | None:
    ordered: list[Law] = []
    while laws:
        pending = {scripted(variable[0]) for law in laws for variable in law.variables}
        ready = [law for law in laws if pending.isdisjoint(_values(law.given))]
        if not ready:
            return None
        ordered, laws = ordered + ready, [law for law in laws if law not in ready]
    return ordered


def with_arguments(state: State, row: Row, variables: tuple[Row, ...]) -> Row:
    """With each bare distribution, as in (p + q) / 2, made its density at these variables."""
    found: list[Syntax] = []
    for at, item in enumerate(row):
        is_bare = at + 1 == len(row) or opener(row[at + 1]) != "("
        if is_bare and isinstance(core(item), Letter) and state.laws.is_measure(item):
            found += (usual_form(state, Law(item), (), variables) or Law(item).at(variables)).row
        elif isinstance(item, Command):
            found.append(
                replace(item, operands=tuple(with_arguments(state, r, variables) for r in item.rows))
            )
        elif (
            isinstance(item, Group)
            and not (at and _is_call(row[at - 1], item))
            and not has(item.items, (r"\|", ","))
        ):
            found.append(replace(item, items=with_arguments(state, item.items, variables)))
        else:
            found.append(item)
    return tuple(found)


def as_densities(state: State, left: Row, right: Row) -> tuple[Row, Row]:
    """`q = N(m, s)` and `m = (p + q) / 2` are equations between densities."""
    known = state.laws
    if len(left) != 1 or not isinstance(core(left[0]), Letter):
        return left, right
    if not known.is_measure(left[0]) and Law(left[0]).label not in known.families & known.calls.keys():
        return left, right
    law, named = Law(left[0]), law_in(right)
    is_named = named is not None and named.is_named and not named.variables
    mixed = [item for row in walk(right) for item in row if state.laws.is_measure(item)]
    if not is_named and not mixed:
        return left, right
    whole = usual_form(state, law, ()) or law.at((spare_variable(state, left[0].token),))
    if named and is_named:
        return whole.row, named.at(whole.variables).row
    return whole.row, with_arguments(state, right, whole.variables)


def mean(state: State, laws: Sequence[Law], operand: Row) -> Term:
    """The operand is the second factor of the innermost body."""
    law, *inner = laws
    operand = with_arguments(state, operand, law.variables)
    if inner:
        subscript = tuple(item for other in inner for item in _drawn(other))[1:]
        operator = Scripted(law.head.token, Letter(law.head.token, "E", r"\mathbb"), subscript)
        operand = (operator, Group(law.head.token, "[", operand, "]"))
    if (counting := _counting(state, law)) is not None:
        return state.term((*counting, Group(law.head.token, "[", operand, "]")))
    return against(state, law.row, law.variables, operand, family(state, law))


def _drawn(law: Law) -> Row:
    comma = Mark(law.head.token, ",")
    return (
        *(item for variable in law.variables for item in (comma, *variable)),
        Mark(comma.token, "sim"),
        *law.row,
    )


def _counting(state: State, law: Law) -> Row | None:
    """The mean over `t ~ U(1, T)`, where t counts."""
    is_uniform = DENSITY_WORDS.get(word(law.head), getattr(core(law.head), "letter", "")) == "U"
    ends = split(law.given[1:])
    if not is_uniform or len(ends) < 2:
        return None
    variable, token = law.variables[0], law.head.token
    counts = (
        spelled(variable) in state.laws.sums
        or spelled(variable) in state.usage.in_scripts - state.laws.integrated
    )
    if not has(law.given, (r"\dots",)) and not (counts and spelled(ends[0]) == "1"):
        return None
    one = (Numeral(token, "1"),)
    count = (
        ends[-1]
        if ends[0] == one
        else (*ends[-1], Mark(token, "-"), Group(token, "(", ends[0], ")"), Mark(token, "+"), *one)
    )
    sign = Scripted(token, Mark(token, r"\sum"), (*variable, Mark(token, "="), *ends[0]), ends[-1])
    return Command(token, r"\frac", (one, count)), sign


def family(state: State, law: Law) -> Law | None:
    """The named distribution that it is, or that the scope says it is."""
    meaning = law if law.is_named else law_in(state.laws.meanings.get(law.label, ()))
    return meaning.at(law.variables) if meaning and meaning.is_named and len(law.variables) == 1 else None


def against(
    state: State, density: Row, variables: Sequence[Row], operand: Row, named: Law | None = None
) -> Term:
    """A sum where the scope sums over the variable, or the family is discrete, and otherwise an integral."""
    token, near = density[0].token, Laws((state.relation,))
    row: Row = (Group(token, "[", density, "]"), Mark(token, r"\cdot"), Group(token, "[", operand, "]"))
    for variable in reversed(variables):
        body = Group(token, "[", row, "]")
        is_near = not near.integrated.union(near.sums).isdisjoint((spelled(variable), stem(variable)))
        known = near if is_near else state.laws
        sign = known.sums.get(spelled(variable)) or known.sums.get(stem(variable))
        if sign is None or named or stem(variable) in known.integrated:
            row = (Mark(token, r"\int"), body, Letter(token, "d", "upright"), *variable)
        else:
            below = scripted(sign).below
            row = (replace(scripted(sign), below=(*variable, *below[1:])), body)
    _own_up_to_names(state, density)
    _own_up_to_parameters(state)
    subjects = len(state.subjects)
    total = state.term(row)
    if named and isinstance(total, t.Integral):
        total = _on_support(state, total, named)
    del state.subjects[subjects:]  # A constant beside the mean is not free of what is averaged.
    if isinstance(total, t.Integral):
        state.unlimited.pop(total, None)
    if named and isinstance(total, t.Integral) and not total.variable.scalar:
        give_dimension(state, total.variable.shape[0])
        if (
            total.variable.key in state.evidence.kinds
            and not state.usage.transposes | state.usage.scales_identity
        ):
            state.doubt("size", f"{total.variable.name} may be a scalar")
    return total


def _own_up_to_names(state: State, density: Row) -> None:
    """The general reader has two functions for p(x) and p(y), and one for q(x_s | x_0) and q(x_t | x_0)."""

    def outline(law: Law) -> list[str]:
        return [core(item).latex for item in law.inside]

    own = law_in(density)
    if own is None or own.is_named:
        return
    calls = state.laws.calls.get(own.label, [])
    if len({spelled(call.inside).rstrip("'") for call in calls}) > 1 and all(
        len(call.inside) == 1 for call in calls
    ):
        state.doubt("other", f"{own.head.latex} may be one distribution of two variables")
    if own.label in state.laws.meanings:
        return
    pairs = (pair for row in walk(state.relation) for pair in pairwise(row) if _is_call(*pair))
    others = (Law(head, core(bracket).rows[0]) for head, bracket in pairs)
    for other in others:
        subscripts = [[scripted(item).below for item in law.inside] for law in (own, other)]
        if (other.label, outline(other)) == (own.label, outline(own)) and subscripts[0] != subscripts[1]:
            state.doubt(
                "other", f"how {spelled(own.row)} and {spelled(other.row)} are related is not worked out"
            )
            state.guess(f"{spelled(own.row)} and {spelled(other.row)} are one function")


def _own_up_to_parameters(state: State) -> None:
    """Authors write q for q_phi. A p(z) beside p_theta is the model's prior, while theta is not varied."""
    pairs = (pair for row in walk(state.relation) for pair in pairwise(row) if _is_call(*pair))
    calls = [Law(head, core(bracket).rows[0]) for head, bracket in pairs]
    marked = [call for call in calls if is_parameter(scripted(call.head).below)]
    for bare, full in ((one, other) for one in calls for other in marked if one.head == core(other.head)):
        is_prior = (
            bare.label == "p" and not bare.given and not any(one.inside == bare.inside for one in marked)
        )
        parameter = spelled(scripted(full.head).below)
        is_varied = parameter in state.evidence.variables and any(
            has(row, (r"\nabla", r"\partial")) for row in walk(state.relation)
        )
        is_data = bare.label == "p" and state.laws.is_measure(bare.head)
        if is_varied if is_prior or (bare.label == "p" and state.laws.model) else not is_data:
            state.doubt("other", f"{bare.head.latex} may be {full.head.latex}")


def give_dimension(state: State, size: Term) -> None:
    """A named distribution of vectors is on the space that the words speak of."""
    if letter := state.said.declarations.dimension:
        state.sizes.unify(size, t.Symbol(letter))


def _on_support(state: State, total: t.Integral, named: Law) -> Term:
    with state.binding({names.canonical_name(spelled(named.variables[0])): total.variable}):
        density = state.term(named.row)
    domain = support(density) if isinstance(density, t.Density) else total.domain
    if isinstance(domain, t.Range | t.Finite):
        return t.Sum(total.body, total.variable, domain)
    if domain in (t.REALS, t.Space()) and not total.variable.scalar:
        return total
    state.unlimited.pop(total, None)
    return replace(total, domain=domain)
