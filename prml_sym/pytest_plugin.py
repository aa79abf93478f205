"""pytest's entry point. It adds its options, and loads nothing else until one of them is used."""

from __future__ import annotations

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("prml-sym").addoption(
        "--prml-sym",
        action="store_true",
        help="also collect the derivation scripts and write-ups among the test paths, as one test a step",
    )
    # Every pytest that is installed beside us runs this, and the type "paths" came only with pytest 7.
    parser.addini("prml_sym_scripts", "files and folders of derivation scripts to collect", type="args")
    parser.addini("prml_sym_writeups", "files and folders of write-ups to collect", type="args")


def pytest_configure(config: pytest.Config) -> None:
    if (
        config.getoption("prml_sym")
        or config.getini("prml_sym_scripts")
        or config.getini("prml_sym_writeups")
    ):
        if not hasattr(pytest, "version_tuple"):
            raise pytest.UsageError(f"prml-sym needs pytest 7 or later, and this is {pytest.__version__}")
        from prml_sym.run.pytest_session import Session

        config.pluginmanager.register(Session(config), "prml-sym-collection")
