import json
from pathlib import Path
from typing import NamedTuple

import pytest

from prml_sym.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def steps(self):
        return json.loads(self.out)["steps"]

    @property
    def verdicts(self):
        return [step["verdict"] for step in self.steps]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty repository as the working directory, with a cache of its own beside it."""
    folder = tmp_path / "project"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PRML_SYM_CACHE_DIR", str(tmp_path / "cache"))
    for name in ("PRML_SYM_TRACEBACK", "FORCE_COLOR", "NO_COLOR", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def write():
    def write(name, *paragraphs):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("\n\n".join(paragraphs) + "\n", "utf-8")

    return write


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as leaving:
            status = leaving.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def check(run):
    return lambda *arguments: run("check", "--output-format", "json", *arguments)
