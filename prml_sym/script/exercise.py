"""A derivation under construction: each method adds lines, with just what is known at each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, overload

from prml_sym.claims import AnswerKey, Claim, Context, Lemma, Premise, Stage
from prml_sym.interop.scopes import Scope
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.script.lines import Derivation, Line, Role, calling_place
from prml_sym.script.mathematics import Eq, of_scalars, stationary, subs
from prml_sym.script.symbols import Declarations, Family, handle
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node
from prml_sym.terms.nodes import Fact, Operand, Relation, Symbol, Term, as_fact, as_facts
from prml_sym.terms.queries import (
    as_definition,
    core,
    free_indices,
    is_plain,
    is_symbol,
    is_zero,
    unquantified,
)
from prml_sym.terms.reducible import Reducible
from prml_sym.terms.substitution import definitions_used, expand, substitute

if TYPE_CHECKING:
    from prml_sym.report.model import Report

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
        self,
        name: str,
        body: Operand,
        *,
        of: Sequence[Symbol] = (),
        given: Sequence[Symbol] = (),
        tag: str | None = None,
        why: str = "",
    ) -> Any:
        """A new name, as in `Declarations`. Inside `suppose`, a defined name may get a new, local meaning."""
        term = self._term(body)
        definition = t.Definition(self._head(name, term.shape, (*of, *given)), term)
        head = definition.head
        if stray := self._free_indices(definition):
            raise ValueError(f"the index {to_latex(stray[0])} is free in the definition of {to_latex(head)}")
        if self.heads.get(head.key) == head and self._was_defined(head):
            self._reject_dependants(head)
        else:
            self._declare(head)
        if given:
            self.conditions[head.key] = len(given)
        self._state(definition, tag, why)
        return handle(head)

    def _state(self, definition: t.Definition, tag: str | None = None, why: str = "") -> None:
        self._add("definition", definition, tag, why)
        self._known = self._known.extended(definition)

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
        for each in (
            part for fact in facts for part in ([fact] if isinstance(fact, str) else as_facts(fact))
        ):
            fact = self._for_all_stock_indices(self._closed(self._fact(each)))
            self._add("cited" if cite else "assumption", fact, tag, why, source=cite)
            self._known = self._known.extended(fact)
            tag, why = None, ""

    def random(self, *what: t.Density | Symbol | Family, iid: bool = False, why: str = "") -> None:
        """`random(Normal(x[n], mu, v))` gives independent variables their densities.

        `random(x, y)` gives symbols one arbitrary joint distribution, independent of all others.
        """
        symbols = [each.head if isinstance(each, Family) else self._term(each) for each in what]
        facts: list[Fact] = [t.Distributed(each) for each in symbols if isinstance(each, t.Density)]
        if joint := tuple(symbol for symbol in symbols if isinstance(symbol, Symbol)):
            facts.append(t.Random(joint, iid))
        self.assume(*facts, why=why)

    def cite(self, theorem: str, fact: Fact | str, *, tag: str | None = None, why: str = "") -> Fact:
        """A theorem that later proofs may use. It is not proved, but a counterexample refutes it."""
        cited = self._fact(fact)
        line = self._add("cited", cited, tag, why, theorem=True, source=theorem)
        self._remember(cited, (Claim(cited, line.context),), cited=True)
        return cited

    @contextmanager
    def suppose(self, *facts: Fact | str, fix: Sequence[Symbol] = (), why: str = "") -> Iterator[None]:
        """Hypotheses, definitions and results end with the block. An index in `fix` is one chosen value."""
        fix = [self._index(index) for index in fix]
        facts = tuple(
            part
            for fact in facts
            for part in ([fact] if isinstance(fact, str) else map(self.own, as_facts(fact)))
        )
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
        printed: Printed | None = None,
        *,
        tag: str | None = None,
        why: str = "",
        using: Using = None,
    ) -> Relation:
        """The term that a move built equals the printed result: LaTeX, a term, or else computed."""
        left = self._term(derived)
        if printed is None:
            from prml_sym.script.computing import computed  # Loading a script need not load the engines.

            printed = computed(left, self._context(left))
        right, unreadable = self._read(printed, left)
        equation = Eq(left, right)
        self._claim(equation, tag, why, using, unreadable=unreadable)
        return equation

    @overload
    def show(
        self, fact: Relation, *, tag: str | None = ..., why: str = ..., using: Using = ...
    ) -> Relation: ...
    @overload
    def show(
        self, fact: Fact | str, *, tag: str | None = ..., why: str = ..., using: Using = ...
    ) -> Fact: ...
    def show(self, fact: Fact | str, *, tag: str | None = None, why: str = "", using: Using = None) -> Fact:
        """Any other fact: an inequality, definiteness, proportionality."""
        try:
            shown, unreadable = self._fact(fact), None
        except Unreadable as error:
            shown, unreadable = Eq(0, 0), f"{error.message}, in {fact}"
        self._claim(shown, tag, why, using, unreadable=unreadable)
        return shown

    def solve(
        self,
        equation: Fact,
        unknown: Term,
        printed: Printed | None = None,
        *,
        tag: str | None = None,
        why: str = "",
    ) -> Relation:
        """Impose an equation from here on, and show that it forces `unknown` to be the printed result."""
        equation, unknown = self._fact(equation), self._term(unknown)
        printed = self._solution(equation, unknown) if printed is None else printed
        self.assume(equation, why=why or _setting_to_zero(equation))
        words = f"Solve for ${to_latex(unknown)}$." if is_symbol(core(unknown)) else "Hence"
        return self.step(unknown, printed, tag=tag, why=words)

    def _solution(self, equation: Fact, unknown: Term) -> Term:
        from prml_sym.script.solving import solution  # Loading a script need not load the engines.

        return solution(self._closed(equation), unknown, self._context(equation, unknown))

    def maximise(
        self, objective: Term, variable: Symbol, printed: Printed | None = None, *, tag: str | None = None
    ) -> Relation:
        """The printed point is the only stationary point, imposed from here on, and a global maximum."""
        return self._optimise(objective, variable, printed, tag, "<=")

    def minimise(
        self, objective: Term, variable: Symbol, printed: Printed | None = None, *, tag: str | None = None
    ) -> Relation:
        return self._optimise(objective, variable, printed, tag, ">=")

    def _optimise(
        self, objective: Term, variable: Any, printed: Printed | None, tag: str | None, sign: t.Comparison
    ) -> Relation:
        objective, variable = self._term(objective), self._term(variable)
        condition = stationary(objective, variable)
        printed = self._solution(condition, variable) if printed is None else printed
        best, unreadable = self._read(printed, variable)
        if not unreadable and variable.key in expand(best, self._known.definitions).free:
            raise ValueError(f"the optimum of {to_latex(variable)} may not mention {to_latex(variable)}")
        kind = "maximum" if sign == "<=" else "minimum"
        why = f"This is the {kind}, since for every ${to_latex(variable)}$,"
        bound = Relation(sign, objective, subs(objective, {variable: best}))
        # The bound is claimed before the point is imposed, or it would say nothing; but it is told last.
        self._claim(bound, None, why, None, unreadable=unreadable)
        position = len(self.lines) - 1
        result = self.solve(condition, variable, printed, tag=tag)
        self.lines.append(self.lines.pop(position))
        return result

    @overload
    def induction(
        self, fact: Relation, index: Symbol, *, tag: str | None = ..., why: str = ...
    ) -> Relation: ...
    @overload
    def induction(self, fact: Fact, index: Symbol, *, tag: str | None = ..., why: str = ...) -> Fact: ...
    def induction(self, fact: Fact, index: Symbol, *, tag: str | None = None, why: str = "") -> Fact:
        """`fact` holds over the whole range of `index`: at its start, and after each value where it does."""
        fact, index = self._fact(fact), self._index(index)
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
        self._add("sufficient", fact, tag, why, goal=self._fact(goal))

    def free_of(
        self, result: Relation, symbol: Symbol | Family, *, but_inside: Sequence[Symbol | Family] = ()
    ) -> None:
        """The right side of an earlier step mentions `symbol` only inside the given definitions."""
        head, *allowed = (self._symbol(each) for each in (symbol, *but_inside))
        opened = [d for d in self._known.definitions if d.head.key not in {each.key for each in allowed}]
        where = " except inside " + ", ".join(f"${to_latex(each)}$" for each in allowed) if allowed else ""
        occurs = head.key in expand(result.right, opened).free
        defect = f"{to_latex(head)} still occurs on the right" if occurs else None
        self._claim(
            result, None, f"The right side is free of ${to_latex(head)}${where}.", None, defect=defect
        )

    def verify(self, *, seed: int = 0, timeout: float | None = None) -> Report:
        """Judges the lines so far, as `prml-sym verify` would."""
        from prml_sym.run.verifying import verify_derivation

        return verify_derivation(self.derivation(), seed, timeout)

    # For a claim that stands alone

    def inherit(self, scope: Scope) -> None:
        """Take over another exercise's symbols and definitions."""
        for head in scope.heads.values():
            self._declare(head, scope.domains[head.key])
        self.ranges, self.origins = dict(scope.ranges), dict(scope.origins)
        self._known = scope.declared_context()

    def define_by(self, equation: Fact | str) -> None:
        """The equation's left side, which may have been used but not yet defined, stands for its right."""
        definition: t.Definition | None = None
        if isinstance(equation, str):
            definition = self._notation.define(equation)
        elif isinstance(fact := self._fact(equation), Relation) and fact.sign == "=":
            definition = as_definition(fact.left, fact.right)
        if definition is None:
            raise ValueError(f"{equation} is no definition: write Eq(f(x), ...), with no f on the right")
        self._state(definition)

    # For readers of the finished script

    def declared_context(self) -> Context:
        return Context(self._known.definitions, tuple(f for f in self.properties if f not in self._lapsed))

    def derivation(self, is_wanted: Callable[[Line], bool] = lambda line: True) -> Derivation:
        return Derivation(self.id, tuple(filter(is_wanted, self.lines)), self.properties)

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
            return self._term(printed), None
        try:
            return self._notation.term(printed, like=like.shape), None
        except Unreadable as error:
            return like, f"{error.message}, in {printed}"

    def _fact(self, fact: object) -> Fact:
        if isinstance(fact, str):
            return self._notation.fact(fact)
        return self.own(as_fact(fact))

    def _symbol(self, value: object) -> Symbol:
        symbol = value.head if isinstance(value, Family) else self._term(value)
        if not isinstance(symbol, Symbol):
            raise TypeError(f"{symbol} is not a symbol")
        return symbol

    def _index(self, value: object) -> Symbol:
        if (index := self._symbol(value)) not in self.ranges:
            raise TypeError(
                f"{index} has no range: declare it with ex.indices, or as SymPy's Idx with limits"
            )
        return index

    def _hypotheses(self) -> tuple[Fact, ...]:
        return (*(fact for fact in self.properties if fact not in self._lapsed), *self._known.assumptions)

    def _free_indices(self, tree: Node) -> list[Symbol]:
        return [index for index in self.ranges if index.key in tree.free and index not in self._fixed]

    def _closed(self, fact: Fact) -> Fact:
        for index in () if isinstance(fact, t.Random) else reversed(self._free_indices(fact)):
            fact = t.ForAll(fact, index, self.ranges[index])
        return fact

    def _for_all_stock_indices(self, fact: Fact) -> Fact:
        """One of SymPy's symbols is an index if it stands as one, is no limit, and has not been chosen."""
        chosen = self.limits.union(*(earlier.free for earlier in self._known.assumptions))
        chosen.update(index.key for index in self.ranges)
        for key in (
            () if isinstance(fact, t.Random) else sorted(free_indices(fact) & self.origins.keys() - chosen)
        ):
            if is_plain(self.heads[key]):
                domain = self.domains[key]
                fact = t.ForAll(fact, self.heads[key], domain if isinstance(domain, t.Range) else t.INTEGERS)
        return fact

    def _context(self, *trees: Node | None) -> Context:
        """What is known now, with the ranges of the trees' free indices."""
        ranged = (tree for tree in trees if tree is not None and not isinstance(tree, t.Random))
        members = (t.Member(i, self.ranges[i]) for tree in ranged for i in self._free_indices(tree))
        return replace(self._known, assumptions=self._hypotheses()).extended(*members)

    def _claim(self, fact: Fact, tag: str | None, why: str, using: Using, **flaws: str | None) -> Claim:
        line = self._add("derived", fact, tag, why, using, **flaws)
        claim = Claim(fact, line.context)
        if not any(flaws.values()):
            self._remember(fact, (claim,))
        return claim

    def _remember(self, fact: Fact, obligations: tuple[Claim, ...], cited: bool = False) -> None:
        if not isinstance(fact, t.UpTo | Reducible):
            lemma = Lemma(self._closed(fact), obligations, cited=cited)
            self._known = replace(self._known, lemmas=(*self._known.lemmas, lemma))

    def _add(
        self, role: Role, statement: Premise, tag: str | None, why: str, using: Using = None, **more: Any
    ) -> Line:
        for part in statement.walk():
            if isinstance(part, t.Call):  # `abs` and SymPy's own functions do not pass through ours.
                of_scalars(part)
        context = self._context(statement, more.get("goal"))
        if using is not None:
            context = replace(context, lemmas=self._lemmas(using))
        count = 1 + sum(line.role == role for line in self.lines)
        name = tag if tag and all(line.name != tag for line in self.lines) else f"{role}{count}"
        place, blocks = calling_place(self._home), tuple(self._blocks)
        self.lines.append(Line(role, statement, context, place, name, tag, why.strip(), blocks, **more))
        return self.lines[-1]

    def _lemmas(self, facts: Sequence[Fact]) -> tuple[Lemma, ...]:
        # A result for all values of an index may be named inside a block that fixes it.
        known = {unquantified(lemma.fact): lemma for lemma in self._known.lemmas}
        known |= {lemma.fact: lemma for lemma in self._known.lemmas}
        facts = [self._fact(fact) for fact in facts]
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


def _setting_to_zero(fact: Fact) -> str:
    if isinstance(fact, Relation) and isinstance(fact.left, t.Derivative) and is_zero(fact.right):
        return f"Set the derivative by ${to_latex(fact.left.variable)}$ to zero."
    return ""
