"""Runs in a peer's own environment: `peer.py NAME PAIRS.json` prints, for each pair, whether it is equal.

An answer is null where the peer could not read a side, raised, or ran out of time.
"""

import json
import signal
import sys
from pathlib import Path

SECONDS = 5  # Math-Verify's own default.


def by_math_verify(left, right):
    from math_verify import parse, verify

    sides = [parse(f"${side}$") for side in (left, right)]
    read = all(side and not isinstance(side[0], str) for side in sides)
    equal = verify(*sides)
    return equal if equal or read else None


def by_sympy(left, right):
    from sympy import simplify
    from sympy.parsing.latex import parse_latex

    def give_up(*_):
        raise TimeoutError

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(SECONDS)
    try:
        return simplify(parse_latex(left) - parse_latex(right)) == 0
    except Exception:
        return None
    finally:
        signal.alarm(0)


if __name__ == "__main__":
    compare = {"math-verify": by_math_verify, "sympy": by_sympy}[sys.argv[1]]
    if not compare("x + x", "2 x"):
        raise RuntimeError(f"{sys.argv[1]} does not work in this environment")
    print(json.dumps([compare(*pair) for pair in json.loads(Path(sys.argv[2]).read_text())]))
