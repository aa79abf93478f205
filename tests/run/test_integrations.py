"""The commands in the pre-commit hook and the GitHub Action, run as those hosts run them."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
import yaml
from run.texts import RIGHT, WRONG

from prml_sym.documents.formats import WRITEUPS

TOP = Path(__file__).parents[2]
ACTION = yaml.safe_load((TOP / "action.yml").read_text())["runs"]["steps"]


def test_the_hook_passes_prose_and_fails_a_slip(run, write):
    _, *arguments = re.search("entry: (.*)", (TOP / ".pre-commit-hooks.yaml").read_text())[1].split()
    write("README.md", "Only prose.")
    write("post.md", WRONG)
    assert run(*arguments, "README.md").status == 0
    assert run(*arguments, "README.md", "post.md").status == 1


def test_the_hook_is_called_for_every_format():
    [hook] = yaml.safe_load((TOP / ".pre-commit-hooks.yaml").read_text())
    assert all(re.search(hook["files"], f"post{ending}") for ending in (*WRITEUPS, ".Rmd"))


@pytest.fixture
def act(tmp_path):
    if not shutil.which("bash"):
        pytest.skip("needs bash")
    [step] = (step["run"] for step in ACTION if step.get("id") == "check")
    (tmp_path / "prml-sym").mkdir()
    (tmp_path / "prml-sym" / "bin").symlink_to(sysconfig.get_path("scripts"))

    def act(**inputs):
        variables = os.environ | {"RUNNER_TEMP": str(tmp_path), "ARGS": "--jobs 1 --strict", **inputs}
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", step], env=variables, capture_output=True, text=True
        )

    return act


@pytest.mark.parametrize(("paths", "status"), [("my notes\n$(touch ran).md\n", 0), ("", 1)])
def test_the_action_takes_its_inputs_as_text(write, act, paths, status):
    for name, text in (("my notes/post.md", RIGHT), ("$(touch ran).md", RIGHT), ("wrong.md", WRONG)):
        write(name, text)
    done = act(PATHS=paths, SARIF="false")
    assert done.returncode == status
    assert done.stdout.count("::error file=wrong.md,line=2") == status
    assert "2 proved" in done.stdout
    assert not Path("ran").exists()


def test_the_action_has_sarif_to_upload_when_there_is_a_finding(write, act):
    write("wrong.md", WRONG)
    assert act(PATHS="", SARIF="true", GITHUB_OUTPUT="outputs").returncode == 1
    file = Path(Path("outputs").read_text().strip().removeprefix("sarif="))
    assert len(json.loads(file.read_text())["runs"][0]["results"]) == 1
    assert "!cancelled()" in ACTION[-1]["if"]
