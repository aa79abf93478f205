"""An output replaces only an earlier output of its kind. `released` holds what version 0.1.0 wrote."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from run.texts import RIGHT, UNREADABLE, WRONG, script

from prml_sym.cli import FORMATS

RELEASED = Path(__file__).parent / "released"
WRITERS = [
    ("check", "post.md", "-o"),
    ("check", "post.md", "--output-format", "json", "-o"),
    ("check", "post.md", "--write-baseline"),
    ("verify", "square.py", "-o"),
]
PRECIOUS = [
    RIGHT.encode(),
    b'{"name": "site", "version": 1}',
    b"\xff\xfe\x00\x01",
    b"My notes on this run:\n\n" + (RELEASED / "report.full").read_bytes(),
    b'{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "other"}}}]}',
    b'<?xml version="1.0" encoding="utf-8"?>\n<testsuites name="pytest"/>',
]
posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes and /dev")


@pytest.fixture(autouse=True)
def inputs(write):
    write("post.md", RIGHT, WRONG, UNREADABLE)
    write("square.py", script())


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("content", PRECIOUS, ids=range(len(PRECIOUS)))
@pytest.mark.parametrize("writer", WRITERS, ids=" ".join)
@pytest.mark.parametrize("name", ["mine.json", "link"])
def test_nothing_else_is_overwritten(run, writer, content, name):
    Path("mine.json").write_bytes(content)
    Path("link").symlink_to("mine.json")
    before = files()
    ran = run(*writer, name)
    assert (ran.status, files()) == (2, before)
    assert "will not be overwritten" in ran.err


@pytest.mark.parametrize("content", [b"", b"\xff", (RELEASED / "report.full").read_bytes()], ids=range(3))
@pytest.mark.parametrize("reading", [["l.md"], ["."], ["post.md", "--preamble", "l.md"]], ids=" ".join)
def test_an_input_is_never_overwritten(run, content, reading):
    Path("l.md").write_bytes(content)
    ran = run("check", *reading, "-o", "./l.md")
    assert (ran.status, Path("l.md").read_bytes()) == (2, content)
    assert "an input" in ran.err


@pytest.mark.parametrize(
    "flags",
    [
        ["--write-baseline", "new.json", "-o", "square.py"],
        ["--write-baseline", "new.json", "-o", "new.json"],
        ["--write-baseline", "new.json", "-o", ".git"],
        ["--write-baseline", "report.json"],
        ["--write-baseline", ""],
        ["-o", "baseline.json"],
        ["-o", "loop"],
    ],
    ids=" ".join,
)
def test_a_refusal_writes_nothing_at_all(run, flags):
    for name in ("report.json", "baseline.json"):
        shutil.copy(RELEASED / name, name)
    Path("loop").symlink_to("loop")
    before = files()
    ran = run("check", "post.md", *flags)
    assert (ran.status, files()) == (2, before)
    assert "internal" not in ran.err


@pytest.mark.parametrize("form", FORMATS)
def test_a_report_replaces_an_empty_file_and_any_earlier_report(run, form):
    arguments = ("check", "post.md", "--verbose", "--output-format", form, "-o", "report")
    Path("report").touch()
    assert run(*arguments).status == 1
    fresh = Path("report").read_bytes()
    for earlier in (fresh, fresh.replace(b"\n", b"\r\n"), *map(Path.read_bytes, RELEASED.glob("report.*"))):
        Path("report").write_bytes(earlier)
        assert (run(*arguments).status, Path("report").read_bytes()) == (1, fresh)


def test_a_link_is_written_through(run):
    Path("out").mkdir()
    Path("latest").symlink_to("out/report")
    for _ in range(2):
        assert run("check", "post.md", "-o", "latest").status == 1
    assert Path("latest").is_symlink()
    assert os.listdir("out") == ["report"]


@posix
def test_a_pipe_is_written_to_and_not_read(run):
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as threads:
        received = threads.submit(Path("pipe").read_text)
        assert run("check", "post.md", "--output-format", "json", "-o", "pipe").status == 1
    assert len(json.loads(received.result())["steps"]) == 3
    assert run("check", "post.md", "-o", os.devnull).status == 1


@posix
def test_standard_output_that_leads_to_a_log_is_added_to():
    with open("log", "w") as log:
        print("Earlier.", file=log, flush=True)
        command = [sys.executable, "-m", "prml_sym", "check", "post.md", "-o", "/dev/stdout"]
        assert subprocess.run(command, stdout=log, stderr=log).returncode == 1
    assert Path("log").read_text().startswith("Earlier.\nerror[")
