"""One record for each standard function of scalars. It imports no mathematics, so the parser can use it."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple


class Function(NamedTuple):
    name: str
    spellings: str = ""
    """The words that are read as it, with spaces between them."""
    latex: str = ""
    """The command that prints it, if that is not its name as an operator."""
    arity: int = 1
    bare: bool = False
    """It is printed without brackets round a single symbol."""
    stock: str = ""
    """The name of SymPy's class, if that differs."""
    needs: Callable[..., tuple[Any, ...]] = lambda *operands: ()
    """The facts about its operands that are reported as conditions."""
    positive: bool = False
    meaning: Callable[..., Any] | None = None
    """Its value as a term, from `call(name, *operands)` and its operands. Without one, it is primitive, and
    has a rule in each engine."""
    activation: bool = False
    """It is one of networks, so it acts on each entry of any matrix."""


def _activation(name: str, spellings: str, meaning: Callable[..., Any]) -> Function:
    return Function(name, f"{name} {spellings}", meaning=meaning, activation=True)


_RECORDS = (
    Function("exp", "exp Exp", r"\exp", positive=True),
    Function("log", "log ln Log Ln", r"\ln", bare=True, needs=lambda x: (x > 0,)),
    Function("abs", "abs", stock="Abs"),
    Function("sign", "sign sgn"),
    Function("sin", "sin", r"\sin", bare=True),
    Function("cos", "cos", r"\cos", bare=True),
    Function("tan", "tan", r"\tan", bare=True),
    Function("arctan", "arctan atan", r"\arctan", bare=True, stock="atan"),
    Function("sinh", "sinh", r"\sinh", bare=True),
    Function("cosh", "cosh", r"\cosh", bare=True, positive=True),
    Function("tanh", "tanh", r"\tanh"),
    Function("erf", "erf"),  # The usual one, with exp(-t^2).
    Function("erfinv", "erfinv", needs=lambda x: (abs(x) < 1,)),
    Function("gamma", latex=r"\Gamma"),
    Function("digamma", "digamma"),
    Function("factorial"),  # gamma(x + 1).
    Function("binomial", arity=2),  # n(n-1)...(n-k+1)/k! for an integer k >= 0, and 0 for an integer k < 0.
    Function("max", "max", r"\max", arity=2, stock="Max"),
    Function("min", "min", r"\min", arity=2, stock="Min"),
    Function("sqrt", "sqrt", meaning=lambda call, x: x ** Fraction(1, 2)),
    Function("erfc", "erfc", positive=True, meaning=lambda call, x: 1 - call("erf", x)),
    Function("norminv", "norminv", meaning=lambda call, p: call("sqrt", 2) * call("erfinv", 2 * p - 1)),
    Function(
        "beta", arity=2, meaning=lambda call, a, b: call("gamma", a) * call("gamma", b) / call("gamma", a + b)
    ),
    Function(
        "normcdf",
        "normcdf",
        positive=True,
        meaning=lambda call, x: (1 + call("erf", x / call("sqrt", 2))) / 2,
    ),
    _activation("sigmoid", "Sigmoid sigm logistic expit", lambda call, x: 1 / (1 + call("exp", -x))),
    Function("logit", "logit Logit", meaning=lambda call, p: call("log", p / (1 - p))),
    _activation("logsigmoid", "LogSigmoid logSigmoid", lambda call, x: -call("softplus", -x)),
    _activation("relu", "ReLU ReLu Relu RELU", lambda call, x: call("max", 0, x)),
    _activation("softplus", "Softplus SoftPlus", lambda call, x: call("log", 1 + call("exp", x))),
    _activation("softsign", "Softsign SoftSign", lambda call, x: x / (1 + call("abs", x))),
    _activation("silu", "SiLU Silu swish Swish", lambda call, x: x * call("sigmoid", x)),
    _activation("gelu", "GELU GeLU Gelu", lambda call, x: x * call("normcdf", x)),
    _activation("mish", "Mish", lambda call, x: x * call("tanh", call("softplus", x))),
)
FUNCTIONS = {record.name: record for record in _RECORDS}
