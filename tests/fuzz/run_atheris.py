"""A long, coverage-guided run of one target: python tests/fuzz/run_atheris.py scan -max_total_time=300

It needs `pip install atheris`. Each byte picks a piece of LaTeX or Markdown, so most inputs reach deep.
"""

import sys

import atheris

with atheris.instrument_imports(include=["prml_sym"]):
    from fuzz_targets import TARGETS

target, pieces = TARGETS[sys.argv.pop(1)]


def run(data):
    text = "".join(pieces[byte % len(pieces)] for byte in data)
    try:
        target(text)
    except Exception:
        print(f"failed on {text!r}", file=sys.stderr)
        raise


atheris.Setup([sys.argv[0], "-timeout=20", "-max_len=120", "-len_control=5", *sys.argv[1:]], run)
atheris.Fuzz()
