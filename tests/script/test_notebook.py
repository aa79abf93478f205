"""The example notebook, in a real kernel."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[2] / "docs" / "examples" / "derive.ipynb"


def test_the_notebook_derives_ridge_regression(tmp_path):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": str(tmp_path)}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    gradient, _, weights, report, line, slip = (each.data for each in outputs if "data" in each)
    assert gradient["text/plain"] == "diff(E(w), w) = Phi.T*(Phi*w - t) + lambda*w"
    assert r"^{-1} \boldsymbol{\Phi}^{\mathrm{T}} \mathbf{t}" in weights["text/latex"]
    assert "4 proved, 0 tested, 0 refuted" in report["text/html"]
    assert "".join(line["text/plain"].split()) == "Matrix([[1],[4/3]])"
    assert "1 refuted" in slip["text/plain"]
