from pathlib import Path

import pytest

from prml_sym.documents.project import Options, read_writeups


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "secret.tex").write_text("$secret = 1$")
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")

    def read(files, *paths, **options):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_writeups([Path(path) for path in paths or (".",)], Options(**options))

    return read
