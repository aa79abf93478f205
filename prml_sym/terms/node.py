"""The immutable tree that terms, sets and facts are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, dataclass_transform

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


class Key(NamedTuple):
    """What identifies a symbol: `x`, `x_n` and `x(u)` are three unrelated objects."""

    name: str
    indices: int = 0
    arguments: int = 0


class Node:
    """Compared and hashed by structure. Building one never simplifies it and never checks its shapes."""

    field_names: ClassVar[tuple[str, ...]] = ()

    @remembered
    def field_values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in self.field_names)

    @remembered
    def _hash(self) -> int:
        return hash((type(self), self.field_values))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Node) or type(other) is not type(self):
            return False
        return self._hash == other._hash and self.field_values == other.field_values

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        # A string's hash differs between processes, so the cached one must not travel.
        return type(self), self.field_values

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.field_values))})"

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
            pending.extend(reversed(current.children))

    @remembered
    def free(self) -> frozenset[Key]:
        """The symbols that occur free, as written: definitions are not looked into."""
        return self._free()

    def _free(self) -> frozenset[Key]:
        return frozenset[Key]().union(*(child.free for child in self.children))


def _nodes_in(values: tuple[Any, ...]) -> Iterator[Node]:
    for value in values:
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from _nodes_in(value)


def _mapped(values: tuple[Any, ...], change: Callable[[Any], Any]) -> tuple[Any, ...]:
    return tuple(
        change(value)
        if isinstance(value, Node)
        else _mapped(value, change)
        if type(value) is tuple
        else value
        for value in values
    )


NodeT = TypeVar("NodeT", bound=Node)


@dataclass_transform(frozen_default=True, eq_default=False)
def node(cls: type[NodeT]) -> type[NodeT]:
    """Declare a node's fields. Only mypy sees them as frozen: SymPy caches assumptions on its objects."""
    made: Any = dataclass(eq=False, repr=False)(cls)
    cls.field_names = tuple(field.name for field in fields(made))
    return cls
