"""The commands in the pre-commit hook and the GitHub Action, run as those hosts run them."""

import os
import re
import shutil
import subprocess
import sysconfig
import textwrap
from pathlib import Path

import pytest
from run.texts import RIGHT, WRONG

TOP = Path(__file__).parents[2]


def test_the_hook_passes_prose_and_fails_a_slip(run, write):
    _, *arguments = re.search("entry: (.*)", (TOP / ".pre-commit-hooks.yaml").read_text())[1].split()
    write("README.md", "Only prose.")
    write("post.md", WRONG)
    assert run(*arguments, "README.md").status == 0
    assert run(*arguments, "README.md", "post.md").status == 1


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(("paths", "status"), [("my notes\n$(touch ran).md\n", 0), ("", 1)])
def test_the_action_takes_its_inputs_as_text(write, tmp_path, paths, status):
    step = textwrap.dedent((TOP / "action.yml").read_text().rpartition("run: |\n")[2])
    (tmp_path / "prml-sym").mkdir()
    (tmp_path / "prml-sym" / "bin").symlink_to(sysconfig.get_path("scripts"))
    for name, text in (("my notes/post.md", RIGHT), ("$(touch ran).md", RIGHT), ("wrong.md", WRONG)):
        write(name, text)
    variables = os.environ | {"RUNNER_TEMP": str(tmp_path), "PATHS": paths, "ARGS": "--jobs 1 --strict"}
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", step], env=variables, capture_output=True, text=True
    )
    assert done.returncode == status
    assert done.stdout.count("::error file=wrong.md,line=2") == status
    assert "2 proved" in done.stdout
    assert not Path("ran").exists()
