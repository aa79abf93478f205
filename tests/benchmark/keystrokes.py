"""The language server under a typist. It needs Linux, where /proc gives each process's time and memory."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from server.editor import Editor  # noqa: E402


class Keystroke(NamedTuple):
    wall: float
    cpu: float
    """Of the server, its checker and the workers."""


def of_each_process(editor, file):
    while True:
        assert editor.process.poll() is None, "the server has gone"
        with suppress(OSError):  # A worker ended meanwhile, and its parent now has its time.
            pids = (editor.process.pid, *editor.descendants())
            return [Path(f"/proc/{pid}/{file}").read_text() for pid in pids]


def cpu_seconds(editor):
    fields = (text.rpartition(")")[2].split()[11:15] for text in of_each_process(editor, "stat"))
    return sum(int(ticks) for each in fields for ticks in each) / os.sysconf("SC_CLK_TCK")


def megabytes(editor):
    pages = sum(int(text.split()[1]) for text in of_each_process(editor, "statm"))
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


class Typist:
    def __init__(self, folder, name, signs):
        """`signs` are the line and column of each equation to edit."""
        self.editor, self.name = Editor(folder, patience=3600), name
        text = (folder / name).read_text("utf-8")
        lines = text.split("\n")
        self.offsets = [sum(len(each) + 1 for each in lines[: line - 1]) + column for line, column in signs]
        self.editor.open(name, text)
        self.editor.diagnostics(name)
        while self.is_working():  # The first diagnostics may be of a part only.
            continue

    def is_working(self):
        before = cpu_seconds(self.editor)
        time.sleep(1)
        return cpu_seconds(self.editor) != before

    def type(self, offset, text):
        """Puts the text in, waits for the diagnostics, and takes it out again."""
        editor = self.editor
        cpu, started = cpu_seconds(editor), time.perf_counter()
        editor.splice(self.name, offset, offset, text)
        editor.diagnostics(self.name)
        wall = time.perf_counter() - started
        cost = Keystroke(wall, cpu_seconds(editor) - cpu)
        editor.splice(self.name, offset, offset + len(text), "")
        editor.diagnostics(self.name)
        editor.published.clear()
        return cost

    def keystrokes(self, count):
        """A digit after an equals sign makes a slip, with its search for a mend: the dearest kind of edit."""
        spread = [self.offsets[len(self.offsets) * (2 * n + 1) // (2 * count)] for n in range(count)]
        return [self.type(offset, str(2 + number % 8)) for number, offset in enumerate(spread)]

    def memory(self, edits):
        """After a tenth of the edits, and after all. Each is new, so that no cache is spared."""
        sizes = []
        for number in range(edits):
            offset, text = self.offsets[number % len(self.offsets)], f" {number} - {number} + "
            self.editor.splice(self.name, offset, offset, text)
            self.editor.diagnostics(self.name)
            self.editor.splice(self.name, offset, offset + len(text), "")
            if number + 1 in (edits // 10, edits):
                self.editor.diagnostics(self.name)
                sizes.append(megabytes(self.editor))
        return sizes
