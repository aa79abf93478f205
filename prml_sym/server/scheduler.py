"""Keeps the checker at work on the newest text, drops stale work, and replaces it if it dies."""

from __future__ import annotations

import asyncio
import multiprocessing
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from prml_sym.server.buffers import Writeup
from prml_sym.server.checker import Answer, Choices, Request, Result, failure, serve

_TRIES = 2
_SECONDS_TO_DROP = 20.0
"""A checker that takes longer to let go of stale work is stuck in reading it."""
_SECONDS_FOR_ALL, _SECONDS_FOR_ANY = 2.0, 30.0


@dataclass(frozen=True, eq=False)
class Checked:
    writeup: Writeup
    result: Result


class _Checker:
    def __init__(self, choices: Choices) -> None:
        # Spawned, because this process has threads.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(theirs, choices))
        with theirs:
            self._process.start()
        self._is_ready = self._is_asked = False
        self._dropped_at: float | None = None

    async def ready(self) -> None:
        self._is_ready = self._is_ready or await self.answer() == "ready"

    def ask(self, request: Request) -> None:
        """It is idle, and so reads at once."""
        self._pipe.send(request)
        self._is_asked, self._dropped_at = True, None

    def drop(self) -> None:
        if self._is_asked and self._dropped_at is None:
            self._dropped_at = time.monotonic()
            with suppress(OSError):
                self._pipe.send(None)

    async def answer(self) -> Answer:
        """Raises EOFError or OSError if none will come."""
        while not await asyncio.to_thread(self._pipe.poll, 0.25):
            if self._dropped_at is not None and time.monotonic() - self._dropped_at > _SECONDS_TO_DROP:
                raise TimeoutError
        answer: Answer = self._pipe.recv()
        self._is_asked = isinstance(answer, Result) and not answer.is_whole
        return answer

    def end(self) -> None:
        self._process.terminate()
        self._process.join(1)
        self._process.kill()
        self._process.join()


class Scheduler:
    def __init__(self, choices: Choices, publish: Callable[[Checked], None]) -> None:
        self._choices, self._publish = choices, publish
        self._open: dict[str, Writeup] = {}
        self._checked: dict[str, Checked] = {}
        self._waiting: dict[str, None] = {}
        """The last is the most urgent."""
        self._running: str | None = None
        self._checker: _Checker | None = None
        self._task: asyncio.Task[None] | None = None
        self._news = asyncio.Event()

    def start(self) -> None:
        """Early, so that the engines load while the editor is still opening its files."""
        self._checker = self._checker or _Checker(self._choices)

    def stop(self) -> None:
        self._waiting.clear()
        if self._task:
            self._task.cancel()
        self._end_checker()

    def update(self, uri: str, writeup: Writeup | None) -> None:
        """With None, the file is closed."""
        known = writeup or self._open.get(uri)
        self._waiting.pop(uri, None)
        if writeup:
            self._open[uri] = writeup
        else:
            self._open.pop(uri, None)
            self._checked.pop(uri, None)
        if self._checker:
            self._checker.drop()
        if known:
            self.check_again(known.path)
        if writeup:
            self._waiting = {each: None for each in self._waiting if each != uri} | {uri: None}
        self._announce()

    def check_again(self, changed: Path | None = None) -> None:
        """Every open file, or those that read this one."""
        stale = (
            uri
            for uri in self._open
            if changed is None
            or uri == self._running
            or (uri in self._checked and changed in self._checked[uri].result.read)
        )
        self._waiting = dict.fromkeys(stale) | self._waiting
        if self._task is None or self._task.done():
            self._task = asyncio.ensure_future(self._work())

    async def current(self, uri: str) -> Checked | None:
        """The result for the text as it is now. A part will do if the whole is slow to come."""
        writeup, started = self._open.get(uri), time.monotonic()
        while writeup and self._open.get(uri) is writeup:
            checked = self._checked.get(uri)
            checked = checked if checked and checked.writeup is writeup else None
            left = (_SECONDS_FOR_ALL if checked else _SECONDS_FOR_ANY) - (time.monotonic() - started)
            if left <= 0 or (checked and checked.result.is_whole):
                return checked
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), left)
        return None

    def _announce(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _end_checker(self) -> None:
        if self._checker:
            self._checker.end()
        self._checker = None

    async def _work(self) -> None:
        failures = 0
        while self._waiting:
            try:
                checker = self._checker = self._checker or _Checker(self._choices)
                await checker.ready()
                if self._waiting:
                    await self._check(checker, self._waiting.popitem()[0])
                failures = 0
            except (EOFError, OSError):
                self._end_checker()
                failures += 1
                if self._running in self._open:
                    self._waiting.setdefault(self._running)
                if failures >= _TRIES and self._waiting:
                    uri, failures = self._waiting.popitem()[0], 0
                    message = "this file was not checked, because the checking process died twice"
                    self._take(uri, self._open[uri], failure(self._request(self._open[uri]), message))
            finally:
                self._running = None

    def _request(self, writeup: Writeup) -> Request:
        unsaved = {each.path: each.text for each in (*self._open.values(), writeup)}
        return Request(writeup.path, writeup.folder, unsaved, writeup.line)

    async def _check(self, checker: _Checker, uri: str) -> None:
        """If it is dropped, whatever dropped it has put it back among the waiting."""
        self._running, writeup = uri, self._open[uri]
        checker.ask(self._request(writeup))
        while isinstance(result := await checker.answer(), Result):
            self._take(uri, writeup, result)
            if result.is_whole:
                return

    def _take(self, uri: str, writeup: Writeup, result: Result) -> None:
        if self._open.get(uri) is writeup:
            self._checked[uri] = Checked(writeup, result)
            self._announce()
            self._publish(self._checked[uri])
