import compileall
import gc
from pathlib import Path

import prml_sym


def pytest_configure(config):
    """Where Python writes no bytecode, each process that a test starts would compile the package again."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(prml_sym.__file__).parent, quiet=2)
    # As in a worker: the engines' caches are large, and looking through them for garbage is slow.
    gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()
