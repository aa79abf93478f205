import compileall
import gc
from pathlib import Path

import pytest

import prml_sym


def pytest_configure(config):
    """Where Python writes no bytecode, each process that a test starts would compile the package again."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(prml_sym.__file__).parent, quiet=2)
    # As in a worker: the engines' caches are large, and looking through them for garbage is slow.
    gc.set_threshold(1_000_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def short_search(monkeypatch):
    """A search that must fail uses all its work. Nearly every true inequality is proved within this much."""
    from prml_sym.symbolic.order import order

    monkeypatch.setattr(order, "BUDGET_FOR_AN_INEQUALITY", 10_000)
