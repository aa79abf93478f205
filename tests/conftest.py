import gc


def pytest_collection_finish():
    """As in a worker: the engines' caches are large, and looking through them for garbage is slow."""
    gc.freeze()
    gc.set_threshold(100_000)
