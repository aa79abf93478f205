"""The Language Server Protocol, on standard input and output."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument

from prml_sym.documents.files import real
from prml_sym.documents.formats import format_of
from prml_sym.server import features
from prml_sym.server.buffers import Buffer, Writeup
from prml_sym.server.checker import Choices
from prml_sym.server.scheduler import Checked, Scheduler

_ENDINGS = {"latex": ".tex", "tex": ".tex", "rst": ".rst", "restructuredtext": ".rst", "mdx": ".mdx"}
_MARKDOWN_CELLS = lsp.NotebookDocumentSyncOptions(
    [lsp.NotebookDocumentFilterWithNotebook("jupyter-notebook")], save=True
)


class _Unkept(TextDocument):
    """In place of pygls's copy of a text, which miscounts lines and then alters a change to fit them."""

    def apply_change(self, change: lsp.TextDocumentContentChangeEvent) -> None:
        pass


class _Session:
    def __init__(self, choices: Choices) -> None:
        self.server = LanguageServer("prml-sym", version("prml-sym"), notebook_document_sync=_MARKDOWN_CELLS)
        self.scheduler = Scheduler(choices, self._publish)
        self.was_shut_down = False
        self._buffers: dict[str, Buffer] = {}
        self._paths: dict[str, Path] = {}
        self._notebook_of: dict[str, str] = {}
        quick_fixes = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix])
        for method, handler, options in (
            (lsp.INITIALIZED, lambda _: self.scheduler.start(), None),
            (lsp.SHUTDOWN, self._shut_down, None),
            (lsp.TEXT_DOCUMENT_DID_OPEN, self._open, None),
            (lsp.TEXT_DOCUMENT_DID_CHANGE, self._change, None),
            (lsp.TEXT_DOCUMENT_DID_CLOSE, self._close, None),
            (lsp.TEXT_DOCUMENT_DID_SAVE, lambda _: self.scheduler.check_again(), None),
            (lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda _: self.scheduler.check_again(), None),
            (lsp.NOTEBOOK_DOCUMENT_DID_OPEN, self._open_notebook, None),
            (lsp.NOTEBOOK_DOCUMENT_DID_CHANGE, self._change_notebook, None),
            (lsp.NOTEBOOK_DOCUMENT_DID_CLOSE, self._close_notebook, None),
            (lsp.NOTEBOOK_DOCUMENT_DID_SAVE, lambda _: self.scheduler.check_again(), None),
            (lsp.TEXT_DOCUMENT_INLAY_HINT, self._inlay_hints, None),
            (lsp.TEXT_DOCUMENT_HOVER, self._hover, None),
            (lsp.TEXT_DOCUMENT_CODE_ACTION, self._code_actions, quick_fixes),
        ):
            self.server.feature(method, options)(partial(handler))  # pygls sets attributes on a handler.

    def _shut_down(self, _: None) -> None:
        self.was_shut_down = True
        self.scheduler.stop()

    def _folders(self) -> list[Path]:
        workspace = self.server.workspace
        paths = (
            to_fs_path(uri)
            for uri in (*(each.uri for each in workspace.folders.values()), workspace.root_uri)
            if uri
        )
        return [real(Path(path)) for path in paths if path]

    def _path(self, uri: str, ending: str) -> Path:
        """A text that has no file is taken to be in the workspace."""
        if uri.startswith("file:") and (path := to_fs_path(uri)):
            return real(Path(path))
        name = f"untitled-{hashlib.sha256(ascii(uri).encode()).hexdigest()[:8]}{ending}"
        return (*self._folders(), Path.cwd())[0] / name

    def _update(self, uri: str, buffers: dict[int | None, Buffer], line: int = 1) -> None:
        path = self._paths[uri]
        holders = (folder for folder in (*self._folders(), *path.parents) if path.is_relative_to(folder))
        folder = next(folder for folder in holders if folder.is_dir())
        self.scheduler.update(uri, Writeup(path, folder, buffers, line) if buffers else None)

    def _add(self, item: lsp.TextDocumentItem, is_notebook: bool = False) -> None:
        codec = self.server.workspace.position_codec
        self._buffers[item.uri] = Buffer(item.uri, item.version, item.text, codec, is_notebook)
        self.server.workspace.text_documents[unquote(item.uri)] = _Unkept(item.uri, "")

    def _edit(
        self,
        document: lsp.VersionedTextDocumentIdentifier,
        changes: Sequence[lsp.TextDocumentContentChangeEvent],
    ) -> None:
        if buffer := self._buffers.get(document.uri):
            self._buffers[document.uri] = buffer.changed(document.version, changes)

    def _forget(self, uri: str) -> None:
        self._notebook_of.pop(uri, None)
        if self._buffers.pop(uri, None):
            self.server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))

    def _open(self, params: lsp.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        path = self._paths[item.uri] = self._path(item.uri, _ENDINGS.get(item.language_id, ".md"))
        self._add(item, format_of(path) == "notebook")
        self._update(item.uri, {None: self._buffers[item.uri]})

    def _change(self, params: lsp.DidChangeTextDocumentParams) -> None:
        if (uri := params.text_document.uri) in self._paths:
            self._edit(params.text_document, params.content_changes)
            partial_changes = (
                each
                for each in params.content_changes
                if isinstance(each, lsp.TextDocumentContentChangePartial)
            )
            line = next((each.range.start.line for each in partial_changes), 0)
            self._update(uri, {None: self._buffers[uri]}, line + 1)

    def _close(self, params: lsp.DidCloseTextDocumentParams) -> None:
        self._paths.pop(params.text_document.uri, None)
        self.scheduler.update(params.text_document.uri, None)
        self._forget(params.text_document.uri)

    def _open_notebook(self, params: lsp.DidOpenNotebookDocumentParams) -> None:
        uri = params.notebook_document.uri
        path = self._path(uri, ".ipynb")
        self._paths[uri] = path if format_of(path) == "notebook" else path.with_name(f"{path.name}.ipynb")
        for item in params.cell_text_documents:
            self._add(item)
        self._update_notebook(uri)

    def _change_notebook(self, params: lsp.DidChangeNotebookDocumentParams) -> None:
        if (cells := params.change.cells) is None or params.notebook_document.uri not in self._paths:
            return
        for closed in cells.structure and cells.structure.did_close or ():
            self._forget(closed.uri)
        for item in cells.structure and cells.structure.did_open or ():
            self._add(item)
        for content in cells.text_content or ():
            self._edit(content.document, content.changes)
        self._update_notebook(params.notebook_document.uri)

    def _update_notebook(self, uri: str) -> None:
        notebook = self.server.workspace.get_notebook_document(notebook_uri=uri)
        buffers: dict[int | None, Buffer] = {
            number: self._buffers[cell.document]
            for number, cell in enumerate(notebook.cells if notebook else (), 1)
            if cell.kind == lsp.NotebookCellKind.Markup and cell.document in self._buffers
        }
        self._notebook_of |= {buffer.uri: uri for buffer in buffers.values()}
        self._update(uri, buffers)

    def _close_notebook(self, params: lsp.DidCloseNotebookDocumentParams) -> None:
        self._paths.pop(params.notebook_document.uri, None)
        self.scheduler.update(params.notebook_document.uri, None)
        for cell in params.cell_text_documents:
            self._forget(cell.uri)

    def _publish(self, checked: Checked) -> None:
        for buffer in checked.writeup.buffers.values():
            found = features.diagnostics(checked, buffer)
            self.server.text_document_publish_diagnostics(
                lsp.PublishDiagnosticsParams(buffer.uri, found, buffer.version)
            )
        workspace = self.server.client_capabilities.workspace
        if workspace and workspace.inlay_hint and workspace.inlay_hint.refresh_support:
            self.server.workspace_inlay_hint_refresh(None)

    async def _current(self, uri: str) -> tuple[Checked, Buffer] | None:
        checked = await self.scheduler.current(self._notebook_of.get(uri, uri))
        buffers = checked.writeup.buffers.values() if checked else ()
        return next(((checked, buffer) for buffer in buffers if checked and buffer.uri == uri), None)

    async def _inlay_hints(self, params: lsp.InlayHintParams) -> list[lsp.InlayHint] | None:
        current = await self._current(params.text_document.uri)
        return list(features.inlay_hints(*current, params.range)) if current else None

    async def _hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        able = self.server.client_capabilities.text_document
        markdown = lsp.MarkupKind.Markdown in (able and able.hover and able.hover.content_format or ())
        current = await self._current(params.text_document.uri)
        return features.hover(*current, params.position, markdown=markdown) if current else None

    async def _code_actions(self, params: lsp.CodeActionParams) -> Sequence[lsp.CodeAction] | None:
        only = params.context.only
        if only and lsp.CodeActionKind.QuickFix not in only:
            return None  # An editor asks for other kinds before it saves, and must not be kept waiting.
        current = await self._current(params.text_document.uri)
        return features.code_actions(*current, params.range) if current else None


def serve(choices: Choices) -> int:
    """The protocol asks for status 1 if the editor leaves without a `shutdown`."""
    session = _Session(choices)
    try:
        session.server.start_io()
    finally:
        session.scheduler.stop()
    return 0 if session.was_shut_down else 1
