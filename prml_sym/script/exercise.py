"""A derivation under construction: each method adds lines, with just what is known at each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from prml_sym.claims import AnswerKey, Claim, Context, Lemma, Premise, Stage
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.script.lines import Line, Role, calling_place
from prml_sym.script.mathematics import Eq, of_scalars, stationary, subs
from prml_sym.script.symbols import Declarations, Family, handle
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node
from prml_sym.terms.nodes import Fact, Operand, Relation, Symbol, Term, as_term
from prml_sym.terms.substitution import definitions_used, expand, substitute

Printed = str | Operand
Using = Sequence[Fact] | None


class Exercise(Declarations):
    """One derivation. `tag` numbers a line, and `why` is its justification, with mathematics between $ signs.

    A step may use the definitions, the hypotheses in force and the earlier results. `using` narrows the
    results to those listed, which spares the prover a search.
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self.id = ""
        self.title = title
        self.statement = ""
        self.lines: list[Line] = []
        self._known = Context()
        self._fixed: tuple[Symbol, ...] = ()
        self._blocks: list[int] = []
        self._lapsed: set[Fact] = set()

    # What is given

    def define(
        self, name: str, body: Operand, *, of: Sequence[Symbol] = (), tag: str | None = None, why: str = ""
    ) -> Any:
        """A new name, as in `Declarations`. Inside `suppose`, a defined name may get a new, local meaning."""
        term = as_term(body)
        definition = t.Definition(self._head(name, term.shape, of), term)
        head = definition.head
        if stray := self._free_indices(definition):
            raise ValueError(f"the index {to_latex(stray[0])} is free in the definition of {to_latex(head)}")
        if self.heads.get(head.key) == head and self._was_defined(head):
            self._reject_dependants(head)
        else:
            self._declare(head)
        self._add("definition", definition, tag, why)
        self._known = self._known.extended(definition)
        return handle(head)

    def _was_defined(self, head: Symbol) -> bool:
        return any(
            isinstance(line.statement, t.Definition) and line.statement.head == head for line in self.lines
        )

    def _reject_dependants(self, head: Symbol) -> None:
        """What was said of a name's old meaning must not pass to its new one, unless a block varies it."""
        known = self._known
        for premise in (*self._hypotheses(), *(() if self._blocks else known.definitions)):
            if any(
                head.key in part.free for part in (premise, *definitions_used([premise], known.definitions))
            ):
                raise ValueError(f"{to_latex(head)} cannot be defined again: {to_latex(premise)} rests on it")

    def assume(
        self, *facts: Fact | str, tag: str | None = None, why: str = "", cite: str | None = None
    ) -> None:
        """Hypotheses, to the end of the script or block. `cite` names a theorem that says they hold here."""
        for each in facts:
            fact = self._closed(self._fact(each))
            self._add("cited" if cite else "assumption", fact, tag, _cited(cite, why) if cite else why)
            self._known = self._known.extended(fact)
            tag, why = None, ""

    def random(self, *what: t.Density | Symbol | Family, iid: bool = False, why: str = "") -> None:
        """`random(Normal(x[n], mu, v))` gives independent variables their densities.

        `random(x, y)` gives symbols one arbitrary joint distribution, independent of all others.
        """
        facts: list[Fact] = [t.Distributed(each) for each in what if isinstance(each, t.Density)]
        symbols = [each.head if isinstance(each, Family) else each for each in what]
        if joint := tuple(symbol for symbol in symbols if isinstance(symbol, Symbol)):
            facts.append(t.Random(joint, iid))
        self.assume(*facts, why=why)

    def cite(self, theorem: str, fact: Fact | str, *, tag: str | None = None, why: str = "") -> Fact:
        """A theorem that later proofs may use. It is not proved, but a counterexample refutes it."""
        cited = self._fact(fact)
        line = self._add("cited", cited, tag, _cited(theorem, why), theorem=True)
        self._remember(cited, (Claim(cited, line.context),), cited=True)
        return cited

    @contextmanager
    def suppose(self, *facts: Fact | str, fix: Sequence[Symbol] = (), why: str = "") -> Iterator[None]:
        """Hypotheses, definitions and results end with the block. An index in `fix` is one chosen value."""
        outside = self._known, self._fixed
        declared = set(self.properties)
        self._blocks.append(len(self.lines))
        try:
            self._fixed += tuple(fix)
            self._known = self._known.extended(*(t.Member(index, self.ranges[index]) for index in fix))
            self.assume(*facts, why=why)
            yield
        finally:
            self._blocks.pop()
            self._lapsed.update(
                fact for fact in self.properties if fact not in declared and _binds_others(fact)
            )
            self._known, self._fixed = outside

    # What is claimed

    def step(
        self,
        derived: Operand,
        printed: Printed,
        *,
        tag: str | None = None,
        why: str = "",
        using: Using = None,
    ) -> Relation:
        """The term that a move built equals the printed result, given as LaTeX or as a term."""
        left = as_term(derived)
        right, unreadable = self._read(printed, left)
        equation = Eq(left, right)
        self._claim(equation, tag, why, using, unreadable=unreadable)
        return equation

    def show(self, fact: Fact | str, *, tag: str | None = None, why: str = "", using: Using = None) -> Fact:
        """Any other fact: an inequality, definiteness, proportionality."""
        try:
            shown, unreadable = self._fact(fact), None
        except Unreadable as error:
            shown, unreadable = Eq(0, 0), f"{error.message}, in {fact}"
        self._claim(shown, tag, why, using, unreadable=unreadable)
        return shown

    def solve(
        self, equation: Fact, unknown: Term, printed: Printed, *, tag: str | None = None, why: str = ""
    ) -> Relation:
        """Impose an equation from here on, and show that it forces `unknown` to be the printed result."""
        self.assume(equation, why=why or ("Set the derivative to zero." if _is_stationary(equation) else ""))
        return self.step(unknown, printed, tag=tag, why=f"Solve for ${to_latex(unknown)}$.")

    def maximise(
        self, objective: Term, variable: Symbol, printed: Printed, *, tag: str | None = None
    ) -> Relation:
        """The printed point is a global maximum and the only stationary point, imposed from here on."""
        return self._optimise(objective, variable, printed, tag, "<=")

    def minimise(
        self, objective: Term, variable: Symbol, printed: Printed, *, tag: str | None = None
    ) -> Relation:
        return self._optimise(objective, variable, printed, tag, ">=")

    def _optimise(
        self, objective: Term, variable: Symbol, printed: Printed, tag: str | None, sign: t.Comparison
    ) -> Relation:
        best, unreadable = self._read(printed, variable)
        if not unreadable and variable.key in expand(best, self._known.definitions).free:
            raise ValueError(f"the optimum of {to_latex(variable)} may not mention {to_latex(variable)}")
        why = f"No value of ${to_latex(variable)}$ gives {'more' if sign == '<=' else 'less'} than this one."
        bound = Relation(sign, objective, subs(objective, {variable: best}))
        self._claim(bound, None, why, None, unreadable=unreadable)
        return self.solve(stationary(objective, variable), variable, printed, tag=tag)

    def induction(self, fact: Fact, index: Symbol, *, tag: str | None = None, why: str = "") -> Fact:
        """`fact` holds over the whole range of `index`: at its start, and after each value where it does."""
        if index in self._fixed:
            raise ValueError(f"{to_latex(index)} is fixed here, so no induction can run over it")
        span, name = self.ranges[index], to_latex(index)
        base = self._claim(
            substitute(fact, {index: span.lower}), None, f"{why} Induction on ${name}$ starts here.", None
        )
        with self.suppose(fact, fix=[index], why=f"Suppose that it holds at some ${name}$."):
            if span.upper != t.INFINITY:
                self._known = self._known.extended(index < span.upper)
            why = f"Then it holds at ${name} + 1$, and so at every ${name}$."
            onward = self._claim(substitute(fact, {index: index + 1}), tag, why, None)
        self._remember(fact, (base, onward))
        return fact

    def suffices(self, choice: Fact | str, goal: Fact, *, tag: str | None = None, why: str = "") -> None:
        """Making this choice is enough for `goal`. It says nothing of whether the choice is necessary."""
        fact = self._closed(self._fact(choice))
        self._add("sufficient", fact, tag, why, goal=goal)

    def free_of(
        self, result: Relation, symbol: Symbol | Family, *, but_inside: Sequence[Symbol | Family] = ()
    ) -> None:
        """The right side of an earlier step mentions `symbol` only inside the given definitions."""
        head, *allowed = (each.head if isinstance(each, Family) else each for each in (symbol, *but_inside))
        opened = [d for d in self._known.definitions if d.head.key not in {each.key for each in allowed}]
        where = " except inside " + ", ".join(f"${to_latex(each)}$" for each in allowed) if allowed else ""
        occurs = head.key in expand(result.right, opened).free
        defect = f"{to_latex(head)} still occurs on the right" if occurs else None
        self._claim(
            result, None, f"The right side is free of ${to_latex(head)}${where}.", None, defect=defect
        )

    # For readers of the finished script

    def answer_key(self) -> AnswerKey:
        lines = (line for line in self.lines if line.unreadable is None)
        stages = tuple(Stage(line.role, line.statement, line.context, line.tag, line.goal) for line in lines)
        return AnswerKey(self.id, tuple(self.heads.values()), stages)

    def _repr_markdown_(self) -> str:
        from prml_sym.script.export.typesetting import typeset

        return typeset([self], "markdown")

    # Bookkeeping

    def _read(self, printed: Printed, like: Term) -> tuple[Term, str | None]:
        """An unreadable result is reported on its line, and the script goes on with `like` in its place."""
        if not isinstance(printed, str):
            return as_term(printed), None
        try:
            return self._notation.term(printed, like=like.shape), None
        except Unreadable as error:
            return like, f"{error.message}, in {printed}"

    def _fact(self, fact: object) -> Fact:
        if isinstance(fact, str):
            return self._notation.fact(fact)
        if not isinstance(fact, Fact):
            raise TypeError(f"{fact!r} is not a fact: write an equation as Eq(left, right), not with ==")
        return fact

    def _hypotheses(self) -> tuple[Fact, ...]:
        return (*(fact for fact in self.properties if fact not in self._lapsed), *self._known.assumptions)

    def _free_indices(self, tree: Node) -> list[Symbol]:
        return [index for index in self.ranges if index.key in tree.free and index not in self._fixed]

    def _closed(self, fact: Fact) -> Fact:
        for index in () if isinstance(fact, t.Random) else reversed(self._free_indices(fact)):
            fact = t.ForAll(fact, index, self.ranges[index])
        return fact

    def _claim(self, fact: Fact, tag: str | None, why: str, using: Using, **flaws: str | None) -> Claim:
        line = self._add("derived", fact, tag, why, using, **flaws)
        claim = Claim(fact, line.context)
        if not any(flaws.values()):
            self._remember(fact, (claim,))
        return claim

    def _remember(self, fact: Fact, obligations: tuple[Claim, ...], cited: bool = False) -> None:
        if not isinstance(fact, t.UpTo):
            lemma = Lemma(self._closed(fact), obligations, cited=cited)
            self._known = replace(self._known, lemmas=(*self._known.lemmas, lemma))

    def _add(
        self, role: Role, statement: Premise, tag: str | None, why: str, using: Using = None, **more: Any
    ) -> Line:
        for part in statement.walk():
            if isinstance(part, t.Call):  # `abs` and SymPy's own functions do not pass through ours.
                of_scalars(part)
        free = [
            i for part in (statement, more.get("goal")) if part is not None for i in self._free_indices(part)
        ]
        ranged = () if isinstance(statement, t.Random) else (t.Member(i, self.ranges[i]) for i in free)
        context = replace(self._known, assumptions=self._hypotheses()).extended(*ranged)
        if using is not None:
            context = replace(context, lemmas=self._lemmas(using))
        count = 1 + sum(line.role == role for line in self.lines)
        name = tag if tag and all(line.name != tag for line in self.lines) else f"{role}{count}"
        place, blocks = calling_place(), tuple(self._blocks)
        self.lines.append(Line(role, statement, context, place, name, tag, why.strip(), blocks, **more))
        return self.lines[-1]

    def _lemmas(self, facts: Sequence[Fact]) -> tuple[Lemma, ...]:
        known = {lemma.fact: lemma for lemma in self._known.lemmas}
        for fact in facts:
            if self._closed(fact) not in known and fact not in known:
                raise ValueError(f"{to_latex(fact)} is not an earlier result that is in force here")
        return tuple(replace(known.get(self._closed(fact)) or known[fact], named=True) for fact in facts)


def _binds_others(declared: Fact) -> bool:
    """To declare y within (0, x) is also to assume that x is positive."""
    match declared:
        case t.ForAll(body):
            return _binds_others(body)
        case t.Member(_, domain):
            return bool(domain.free)
    return False


def _cited(theorem: str, why: str) -> str:
    return f"Cited: {theorem}. {why}"


def _is_stationary(fact: Fact) -> bool:
    return (
        isinstance(fact, Relation)
        and isinstance(fact.left, t.Derivative)
        and not fact.right.free - fact.left.free
    )
