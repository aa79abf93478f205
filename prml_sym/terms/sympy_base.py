"""What SymPy's functions see of a term.

Many of them convert an expression but not its variable, or the other way round, and then find no trace of the
one in the other. So a symbol is converted for whoever asks, but an elementary term only for the functions
that are known to convert all that they are given. Otherwise a term can be an operand, and raises an error if
it is looked into.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, NoReturn

import sympy

from prml_sym.terms.node import from_above

_ADVICE = "use the functions of prml_sym.script, or convert it first with .to_sympy()"
_CONVERT_ALL = frozenset(
    {
        *("__new__", "sqrt", "solve", "solveset", "integrate", "limit", "summation", "product", "simplify"),
        *("expand", "factor", "cancel", "together", "apart", "collect", "trigsimp", "series", "sympify", "N"),
    }
)


class NotAScalar(sympy.SympifyError, TypeError):  # type: ignore[misc]
    """As a SympifyError, it makes SymPy's operators leave the work to ours."""

    def __str__(self) -> str:
        return str(self.expr)


def _is_elementary(term: Any) -> bool:
    is_elementary = from_above("interop.to_sympy", "is_elementary")
    return bool(is_elementary(term))


def _called_function() -> str:
    """The function of SymPy's that the user called, behind its decorators."""
    name, frame = "", inspect.currentframe()
    while frame and (module := frame.f_globals.get("__name__", "")).startswith(("sympy.", __name__)):
        if module.startswith("sympy.") and module != "sympy.core.cache":
            name = frame.f_code.co_name
        frame = frame.f_back
    return name


def _refuse(term: Any, *_: object, **__: object) -> NoReturn:
    raise TypeError(f"SymPy cannot look into the term {term}: {_ADVICE}")


def _on_stock(method: str) -> Callable[..., Any]:
    """A method that is known to convert its arguments too."""

    def call(term: Any, *operands: Any, **options: Any) -> Any:
        if not _is_elementary(term):
            _refuse(term)
        return getattr(term.to_sympy(), method)(*operands, **options)

    return call


class SymPyBase(sympy.Expr):  # type: ignore[misc]
    __sympy__ = None  # So that `sympify` asks `_sympy_`.
    _op_priority = 100.0  # Above SymPy's own, so that `Rational(1, 2) * x` comes to us.
    is_number = False
    is_Atom = True

    args = _args = free_symbols = property(_refuse)
    _eval_derivative = _eval_subs = args_cnc = _refuse
    subs, diff, expand, series, coeff, evalf = map(
        _on_stock, ("subs", "diff", "expand", "series", "coeff", "evalf")
    )

    def _is_converted(self) -> bool:
        return type(self).__name__ in ("Symbol", "StockSymbol", "Number", "Constant") and _is_elementary(self)

    def _sympy_(self) -> Any:
        if not self.scalar:
            raise NotAScalar(f"SymPy's functions take only scalar terms, and {self} is not one: {_ADVICE}")
        is_safe = self._is_converted() or (_called_function() in _CONVERT_ALL and _is_elementary(self))
        return self.to_sympy() if is_safe else self

    @property
    def is_commutative(self) -> bool:
        """SymPy asks this of a symbol only if it failed to convert it, as it does a polynomial's variable."""
        return _refuse(self) if self._is_converted() else True

    def _hashable_content(self) -> tuple[str]:
        return (repr(self),)

    def extract_multiplicatively(self, factor: object) -> None:
        """SymPy's functions ask this of an operand, and would otherwise divide it by SymPy's I."""

    def _eval_Abs(self) -> Any:
        return abs(self)

    def _latex(self, printer: object) -> str:
        return self._repr_latex_().strip("$").removeprefix(r"\displaystyle ")  # type: ignore[no-any-return]

    def _sympystr(self, printer: object) -> str:
        return str(self)

    def _pretty(self, printer: Any) -> Any:
        return printer.emptyPrinter(str(self))

    _sympyrepr = _sympystr
