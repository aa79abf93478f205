"""The cache of single claims, as a worker sees it. The judge is pure, so a claim is its own key.

A worker reads the store itself, and hands what it learns to its parent as it goes. So the work is kept even
if the worker is ended in the middle of its job.
"""

from __future__ import annotations

import hashlib
import io
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

from prml_sym.claims import Claim, Counterexample, Effort, Lemma, Verdict
from prml_sym.run.stores import Store
from prml_sym.terms.node import Key, Node

_SECONDS_BETWEEN_BATCHES = 0.2
_CANNOT_BE_KEPT = (TypeError, RecursionError, pickle.PickleError)
"""Such a claim is judged each time. The cache must not change a report."""
_DIGESTS: WeakKeyDictionary[Lemma, bytes] = WeakKeyDictionary()


def digest(value: Any) -> bytes:
    """The same for equal structures in any process. A node remembers its own, and so does a lemma."""
    if isinstance(value, Node):
        if (known := value.__dict__.get("_digest")) is None:
            known = value.__dict__["_digest"] = _combined(type(value), value.field_values)
        return bytes(known)
    if isinstance(value, tuple):
        return _combined(tuple, value)
    if isinstance(value, frozenset):
        return _combined(frozenset, sorted(map(digest, value)))
    if isinstance(value, Lemma) and value in _DIGESTS:
        return _DIGESTS[value]
    if is_dataclass(value):
        made = _combined(type(value), [getattr(value, field.name) for field in fields(value)])
        return _DIGESTS.setdefault(value, made) if isinstance(value, Lemma) else made
    if isinstance(value, int | Fraction):  # In hexadecimal, since Python prints no very long decimal.
        value = [hex(value.numerator), hex(value.denominator)]
    elif not isinstance(value, str | bytes | None):
        raise TypeError(f"a claim holds a {type(value).__name__}, which has no digest")
    return hashlib.blake2b(ascii(value).encode(), digest_size=16).digest()


def _combined(kind: type, parts: Any) -> bytes:
    name = f"{kind.__module__}.{kind.__qualname__}\0".encode()
    return hashlib.blake2b(name + b"".join(map(digest, parts)), digest_size=16).digest()


class _VerdictUnpickler(pickle.Unpickler):
    """It builds only the parts of a verdict, so that a cache from elsewhere can run no code."""

    def find_class(self, module: str, name: str) -> type:
        found = vars(sys.modules[module]).get(name) if module in sys.modules else None
        if isinstance(found, type) and issubclass(found, Node | Key | Verdict | Counterexample | Fraction):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a verdict")


class Verdicts:
    def __init__(self, store: Store, salt: str, hand_over: Callable[[dict[bytes, bytes]], None]) -> None:
        """`salt` stands for all else that a verdict depends on."""
        self._store, self._salt, self._hand_over = store, salt, hand_over
        self._learnt: dict[bytes, bytes] = {}
        self._handed_at = time.monotonic()

    def recall(self, claim: Claim, effort: Effort) -> Verdict | None:
        with suppress(*_CANNOT_BE_KEPT):
            kept = self._store.get(digest((claim, effort, self._salt)))
            verdict = _VerdictUnpickler(io.BytesIO(kept)).load() if kept else None
            return verdict if isinstance(verdict, Verdict) else None
        return None

    def learn(self, claim: Claim, effort: Effort, verdict: Verdict) -> None:
        with suppress(*_CANNOT_BE_KEPT):
            self._learnt[digest((claim, effort, self._salt))] = pickle.dumps(verdict)
        if time.monotonic() - self._handed_at > _SECONDS_BETWEEN_BATCHES:
            self.flush()

    def flush(self) -> None:
        if self._learnt:
            self._hand_over(self._learnt)
        self._learnt, self._handed_at = {}, time.monotonic()
