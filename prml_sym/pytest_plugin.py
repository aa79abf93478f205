"""pytest's entry point. It adds its options, and loads nothing else until one of them is used."""

from __future__ import annotations

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("prml-sym").addoption(
        "--prml-sym",
        action="store_true",
        help="also collect the derivation scripts and write-ups among the test paths, as one test a step",
    )
    parser.addini("prml_sym_scripts", "files and folders of derivation scripts to collect", type="paths")
    parser.addini("prml_sym_writeups", "files and folders of write-ups to collect", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    if (
        config.getoption("prml_sym")
        or config.getini("prml_sym_scripts")
        or config.getini("prml_sym_writeups")
    ):
        from prml_sym.run.collecting import Collection

        config.pluginmanager.register(Collection(config), "prml-sym-collection")
