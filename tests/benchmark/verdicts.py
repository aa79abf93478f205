"""`verdicts.py CASES.json` prints each case's verdict. Like a peer, it looks for no mend."""

import json
import sys
from pathlib import Path

from prml_sym.kernel.judge import judge
from prml_sym.latex.reading import read_claim

if __name__ == "__main__":
    cases = json.loads(Path(sys.argv[1]).read_text())
    print(json.dumps([judge(read_claim(case["claim"], case["given"])).outcome for case in cases]))
