"""The Markdown cells of a Jupyter notebook. Code and outputs are never looked at."""

from __future__ import annotations

import json
import re

from prml_sym.documents.files import Unreadable
from prml_sym.documents.source import Source
from prml_sym.input_limits import FILE_SIZE


def markdown_cells(text: str, path: str) -> list[Source]:
    """Cells are numbered from 1, code cells included."""
    try:
        cells = [(cell["cell_type"], "".join(cell.get("source", ""))) for cell in json.loads(text)["cells"]]
    except json.JSONDecodeError as error:
        raise Unreadable(f"this notebook is not valid JSON: {error.msg}", error.lineno) from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        raise Unreadable("this is not a Jupyter notebook of format 4, with a list of cells") from None
    sources = [
        Source(re.sub("[\ud800-\udfff]", "\ufffd", re.sub(r"\r\n?", "\n", source)), path, number)
        for number, (kind, source) in enumerate(cells, 1)
        if kind == "markdown"
    ]
    if sum(len(source.text) for source in sources) > FILE_SIZE.most:
        raise Unreadable(f"the text of this notebook is {FILE_SIZE.message}")
    return sources
