"""An editor's side of the protocol, written apart from pygls, for the tests and the benchmark."""

import itertools
import json
import queue
import re
import subprocess
import sys
import threading
from pathlib import Path

PATIENCE = 60


class Editor:
    def __init__(self, folder, *flags, capabilities=None, patience=PATIENCE):
        self._patience = patience
        self.folder = Path(folder)
        command = [sys.executable, "-m", "prml_sym", "server", *flags]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=self.folder.anchor
        )
        self.texts, self.versions, self.published = {}, {}, []
        self._numbers, self._inbox = itertools.count(), queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()
        details = {"processId": None, "rootUri": self.folder.as_uri(), "capabilities": capabilities or {}}
        self.capabilities = self.request("initialize", details)["capabilities"]
        self.notify("initialized", {})

    def _listen(self):
        while header := self.process.stdout.readline():
            length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", header)[1])
            while self.process.stdout.readline().strip():
                pass
            self._inbox.put(json.loads(self.process.stdout.read(length)))
        self._inbox.put(None)

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _wait_for(self, wanted):
        while True:
            message = self._inbox.get(timeout=self._patience)
            assert message is not None, "the server has gone"
            assert message.get("method") != "window/showMessage", message
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published.append(message["params"])
            if wanted(message):
                return message

    def notify(self, method, params=None):
        self._send({"method": method, "params": params})

    def request(self, method, params=None):
        number = next(self._numbers)
        self._send({"id": number, "method": method, "params": params})
        answer = self._wait_for(lambda message: message.get("id") == number and "method" not in message)
        assert "error" not in answer, answer
        return answer["result"]

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def _document(self, name, text):
        self.texts[name], self.versions[name] = text, self.versions.get(name, 0) + 1
        return {"uri": self.uri(name), "version": self.versions[name]}

    def open(self, name, text, language="markdown"):
        document = self._document(name, text) | {"languageId": language, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def close(self, name):
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})
        self.diagnostics(name, version=None)
        del self.texts[name]

    def position(self, name, offset):
        lines = re.split(r"\r\n?|\n", self.texts[name][:offset])
        return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}

    def offset(self, name, position):
        lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", self.texts[name])
        before = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le")
        return sum(map(len, lines[: position["line"]])) + len(before)

    def text_in(self, name, extent):
        return self.texts[name][self.offset(name, extent["start"]) : self.offset(name, extent["end"])]

    def splice(self, name, start, end, new):
        change = {
            "range": {"start": self.position(name, start), "end": self.position(name, end)},
            "text": new,
        }
        document = self._document(name, self.texts[name][:start] + new + self.texts[name][end:])
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def replace(self, name, old, new):
        start = self.texts[name].index(old)
        self.splice(name, start, start + len(old), new)

    def diagnostics(self, name, until=lambda found: True, **version):
        """The next that are published for the text as it is now."""
        wanted = (self.uri(name), version.get("version", self.versions.get(name)))

        def matches(message):
            params = message["params"] if message.get("method") == "textDocument/publishDiagnostics" else {}
            return (params.get("uri"), params.get("version")) == wanted and until(params["diagnostics"])

        return self._wait_for(matches)["params"]["diagnostics"]

    def hints(self, name):
        whole = {"start": self.position(name, 0), "end": self.position(name, len(self.texts[name]))}
        return self.request(
            "textDocument/inlayHint", {"textDocument": {"uri": self.uri(name)}, "range": whole}
        )

    def hover(self, name, at):
        position = self.position(name, self.texts[name].index(at))
        return self.request(
            "textDocument/hover", {"textDocument": {"uri": self.uri(name)}, "position": position}
        )

    def actions(self, name, at):
        position = self.position(name, self.texts[name].index(at))
        params = {"range": {"start": position, "end": position}, "context": {"diagnostics": []}}
        return self.request("textDocument/codeAction", params | {"textDocument": {"uri": self.uri(name)}})

    def apply(self, name, at, title):
        action = next(action for action in self.actions(name, at) if action["title"].startswith(title))
        [edit] = action["edit"]["changes"][self.uri(name)]
        start, end = (self.offset(name, edit["range"][edge]) for edge in ("start", "end"))
        self.splice(name, start, end, edit["newText"])

    def descendants(self, parent=None):
        """The ids of the processes under the server. It needs Linux."""
        found = []
        for file in Path("/proc").glob("[0-9]*/stat"):
            try:
                if int(file.read_text().rpartition(")")[2].split()[1]) == (parent or self.process.pid):
                    found += [int(file.parent.name), *self.descendants(int(file.parent.name))]
            except OSError:
                continue
        return found

    def quit(self):
        self.request("shutdown")
        self.notify("exit")
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdin.close()
