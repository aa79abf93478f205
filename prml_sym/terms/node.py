"""The immutable tree that terms, sets and facts are made of."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterator
from dataclasses import MISSING, dataclass, fields
from functools import lru_cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, dataclass_transform

ValueT = TypeVar("ValueT")


class remembered(Generic[ValueT]):
    """`functools.cached_property` without the lock that makes it several times slower in Python 3.11."""

    def __init__(self, compute: Callable[[Any], ValueT]) -> None:
        self.compute = compute

    def __get__(self, instance: object, owner: object = None) -> ValueT:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value


def from_above(module: str, name: str) -> Callable[..., Any]:
    """For what users call on a node, such as `to_sympy`. The engines never do, so it is loaded late."""
    function: Callable[..., Any] = getattr(import_module(f"prml_sym.{module}"), name)
    return function


class Key(NamedTuple):
    """What identifies a symbol: `x`, `x_n` and `x(u)` are three unrelated objects."""

    name: str
    indices: int = 0
    arguments: int = 0


_NO_KEYS: frozenset[Key] = frozenset()


class Node:
    """Building one never simplifies it and never checks its shapes.

    Nodes of equal structure are one object. So comparing and hashing cost nothing, and what is worked out
    about a part serves every tree that has it.
    """

    field_names: ClassVar[tuple[str, ...]] = ()
    field_defaults: ClassVar[dict[str, Any]] = {}
    if TYPE_CHECKING:

        @property
        def field_values(self) -> tuple[Any, ...]: ...

    def __new__(cls, *values: Any, **named: Any) -> Self:
        if named or len(values) != len(cls.field_names):
            values = _all_fields(cls, values, named)
        identity = (cls, values)
        found = _LIVING.get(identity)
        made: Any = None if found is None else found()
        if made is None:
            made = cls._blank()
            made.__dict__.update(zip(cls.field_names, values, strict=True), field_values=values)
            _LIVING[identity] = weakref.ref(made, partial(_LIVING.pop, identity))
        return made  # type: ignore[no-any-return]

    @classmethod
    def _blank(cls) -> Self:
        return object.__new__(cls)

    # In place of SymPy's, which a term would inherit.
    __hash__, __eq__, __ne__ = object.__hash__, object.__eq__, object.__ne__

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return type(self), self.field_values

    def __repr__(self) -> str:
        """Its whole structure, so it tells any two nodes apart."""
        return f"{type(self).__name__}({', '.join(map(repr, self.field_values))})"

    def __str__(self) -> str:
        """For people: it leaves out shapes and fonts, so two nodes may look alike."""
        as_text = from_above("interop.text", "as_text")
        return str(as_text(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_latex_(self) -> str:
        to_latex = from_above("latex.printing", "to_latex")
        return rf"$\displaystyle {to_latex(self)}$"

    def to_sympy(self) -> Any:
        """The same in stock SymPy, or a TypeError if SymPy has nothing that means the same."""
        to_sympy = from_above("interop.to_sympy", "to_sympy")
        return to_sympy(self)

    def shape_demands(self) -> list[tuple[Any, Any]]:
        """Pairs of shapes that must be equal, for a node that `shapes` does not list."""
        return []

    def to_latex(self, show: Callable[[Node], str]) -> str:
        """For a node that the printer does not list. A term's text must hold together like f(x)."""
        raise TypeError(f"no LaTeX for {type(self).__name__}")

    @remembered
    def children(self) -> tuple[Node, ...]:
        """Every node held in a field, the sizes in a shape included."""
        return tuple(_nodes_in(self.field_values))

    def map(self, change: Callable[[Any], Any]) -> Self:
        """The same kind of node over changed children. It knows nothing of binders."""
        values = _mapped(self.field_values, change)
        return self if values == self.field_values else type(self)(*values)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, parents first."""
        pending: list[Node] = [self]
        while pending:
            current = pending.pop()
            yield current
            pending += current.children[::-1]

    @remembered
    def free(self) -> frozenset[Key]:
        """The symbols that occur free, as written: definitions are not looked into."""
        return self._free()

    def _free(self) -> frozenset[Key]:
        return _NO_KEYS.union(*[child.free for child in self.children])


@lru_cache(maxsize=4096)
def distinct_parts(tree: Node) -> tuple[Node, ...]:
    """What `walk` gives, without repeats, which in most trees are most of it."""
    found: dict[Node, None] = {}
    pending = [tree]
    while pending:
        if (current := pending.pop()) not in found:
            found[current] = None
            pending += current.children[::-1]
    return tuple(found)


_LIVING: dict[tuple[type, tuple[Any, ...]], weakref.ref[Node]] = {}
"""Not a WeakValueDictionary, whose callback is Python code and would swallow a time limit's exception."""


def _all_fields(cls: type[Node], values: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
    missing = len(cls.field_names) - len(values)
    if not named and 0 < missing <= len(cls.field_defaults):
        return values + tuple(cls.field_defaults.values())[-missing:]
    given = cls.field_defaults | dict(zip(cls.field_names, values, strict=False)) | named
    if len(given) != len(cls.field_names) or len(values) + len(named) > len(given):
        raise TypeError(f"{cls.__name__} takes {', '.join(cls.field_names)}")
    return tuple([given[name] for name in cls.field_names])


def _nodes_in(values: tuple[Any, ...]) -> list[Node]:
    found = []
    for value in values:
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, tuple):
            found += _nodes_in(value)
    return found


def _mapped(values: tuple[Any, ...], change: Callable[[Any], Any]) -> tuple[Any, ...]:
    changed = []
    for value in values:
        if isinstance(value, Node):
            value = change(value)
        elif type(value) is tuple and value:
            value = _mapped(value, change)
        changed.append(value)
    return tuple(changed)


NodeT = TypeVar("NodeT", bound=Node)


@dataclass_transform(frozen_default=True, eq_default=False)
def node(cls: type[NodeT]) -> type[NodeT]:
    """Declare a node's fields. Only mypy sees them as frozen: SymPy caches assumptions on its objects."""
    made: Any = dataclass(init=False, eq=False, repr=False)(cls)
    cls.field_names = tuple(field.name for field in fields(made))
    cls.field_defaults = {field.name: field.default for field in fields(made) if field.default is not MISSING}
    return cls
