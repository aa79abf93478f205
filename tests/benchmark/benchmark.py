"""Prints prml-sym's speed in units of S, the time that `python -c "import sympy"` takes here and now.

    python tests/benchmark/benchmark.py --post POST.md --manual FOLDER/ROOT.tex --peers FOLDER \\
        --typed FOLDER/CHAPTER.tex

A row is left out if its argument is. "CPU" rows are in units of that import's processor time.
Use a quiet machine, and the Python in which prml-sym is installed.
"""

import argparse
import compileall
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import prml_sym

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "docs/examples/ridge.md"
PRML_SYM = (sys.executable, "-m", "prml_sym")
CHECK = (*PRML_SYM, "check", "--output-format", "json")
PEERS = {
    "math-verify": ["math-verify[antlr4_13_2]==0.9.0"],
    "sympy": ["sympy==1.14.0", "antlr4-python3-runtime==4.11.1"],
}
EDITS = 15
ANSWERS = {"proved": True, "tested": True, "refuted": False}
PARTS = ("help", "post", "manual", "verify", "scaling", "peers", "server")


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """The peak of the largest process."""
    output: str


def measure(*command, cwd=None):
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in (0, 1) or "Traceback" in errors.read():
            errors.seek(0)
            raise SystemExit(f"{command} ended with {process.returncode}:\n{errors.read()[-2000:]}")
        kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
        return Cost(wall, usage.ru_utime + usage.ru_stime, kilobytes / 1024, output.read())


def median_wall(repeats, *command, cwd=None):
    return statistics.median(measure(*command, cwd=cwd).wall for _ in range(repeats))


def row(work, measured, target, unit):
    print(
        f"{work:56}{measured:9.2f} {unit:3}{target:8g} {unit:3} {'' if measured <= target else 'MISSED'}",
        flush=True,
    )


def proved_equations(folder, steps):
    proved = (s for s in steps if s["verdict"] == "proved" and not s["inline"] and not s["cell"])
    return [s for s in proved if lines_of(folder, s)[s["line"] - 1][s["column"] - 1 :].startswith("=")]


def lines_of(folder, step):
    return (folder / step["path"]).read_bytes().decode().split("\n")


def wall_after_edit(folder, root, step):
    """Adds a zero to one equation, checks again, and takes the zero away."""
    file, lines = folder / step["path"], lines_of(folder, step)
    before, line = file.read_bytes(), lines[step["line"] - 1]
    lines[step["line"] - 1] = line[: step["column"]] + " 0 + " + line[step["column"] :]
    file.write_bytes("\n".join(lines).encode())
    wall = measure(*CHECK, root.name, cwd=folder).wall
    file.write_bytes(before)
    return wall


def time_manual(root, scratch, unit, repeats):
    copy = shutil.copytree(root.parent, scratch / "manual", copy_function=shutil.copyfile)
    for folder in (copy, *filter(Path.is_dir, copy.rglob("*"))):
        folder.chmod(0o755)
    cold = measure(*CHECK, root.name, cwd=copy)
    row("The manual, no cache", cold.wall / unit, 100, "S")
    row("  its largest process", cold.megabytes, 500, "MB")
    row("The same, unchanged, cached", median_wall(repeats, *CHECK, root.name, cwd=copy) / unit, 2, "S")
    equations = proved_equations(copy, json.loads(cold.output)["steps"])
    spread = [equations[len(equations) * (2 * n + 1) // (2 * EDITS)] for n in range(EDITS)]
    walls = [wall_after_edit(copy, root, step) for step in spread]
    row(f"The same after editing one equation: median of {EDITS}", statistics.median(walls) / unit, 2, "S")
    row("  the slowest of those", max(walls) / unit, 5, "S")


def time_server(folder, file, wall_unit, cpu_unit, keystrokes, edits):
    """The file is opened in the project `folder`. Its edits are never saved."""
    from keystrokes import Typist

    path = file.relative_to(folder).as_posix()
    steps = json.loads(measure(*CHECK, path, cwd=folder).output)["steps"]
    own = [s for s in proved_equations(folder, steps) if s["path"] == path]
    typist = Typist(folder, path, [(step["line"], step["column"]) for step in own])
    costs = typist.keystrokes(keystrokes)
    walls, cpus = zip(*costs, strict=True)
    for name, times, unit in (("", walls, wall_unit), (", CPU", cpus, cpu_unit)):
        row(
            f"Keystroke to diagnostic in {file.name[:18]}{name}: median",
            statistics.median(times) / unit,
            0.5,
            "S",
        )
        row("  95th centile", statistics.quantiles(times, n=20, method="inclusive")[-1] / unit, 3, "S")
    if edits:
        early, late = typist.memory(edits)
        row(f"Server's memory, edit {edits} over edit {edits // 10} ({early:.0f} MB)", late / early, 1.1, "x")
    typist.editor.quit()


def time_verify(unit):
    cost = measure(*PRML_SYM, "verify", "--no-cache", "--output-format", "json")
    scripts = len({step["exercise"] for step in json.loads(cost.output)["steps"]})
    row(f"verify, no cache, for each of {scripts} scripts", cost.wall / unit / scripts, 1, "S")


def passage(number):
    """Three displays that differ with `number`, so that no verdict can be reused."""
    k, f = number + 2, f"f_{{{number}}}"
    return (
        f"Define\n\n$${f}(x) = (x + {k})^2.$$\n\n"
        f"Then\n\n$${f}(x) - {k * k} = x^2 + {2 * k} x = x (x + {2 * k})$$\n\n"
        f"and\n\n$$\\sum_{{n=1}}^N {k} (a_n + b_n) = {k} \\sum_{{n=1}}^N a_n + {k} \\sum_{{n=1}}^N b_n.$$\n\n"
    )


def time_scaling(scratch, passages=30):
    for name, heading in (("the sections", "## Part {}\n\n"), ("one section", "")):
        costs = []
        for count in (passages, 10 * passages):
            text = "".join(heading.format(number) + passage(number) for number in range(count))
            (scratch / "long.md").write_text(text, "utf-8")
            costs.append(measure(*CHECK, "long.md", "--no-cache", cwd=scratch))
        row(f"Ten times as long, as {name}: time", costs[1].wall / costs[0].wall, 12, "x")
        row(f"Ten times as long, as {name}: memory", costs[1].megabytes / costs[0].megabytes, 12, "x")


def sides_of(relation):
    """The two sides of an equation, or None for any other relation."""
    depth = 0
    for found in re.finditer(r"\\[a-zA-Z]+|\\.|.", relation):
        depth += (found[0] in "{(") - (found[0] in "})")
        if found[0] == "=" and depth == 0:
            return relation[: found.start()].strip(), relation[found.end() :].strip()
    return None


def plain_equalities():
    """The cases that need no definition, assumed equation or distribution."""
    texts = ((HERE.parent / "data" / name).read_text("utf-8") for name in ("book.jsonl", "slips.jsonl"))
    cases = [json.loads(line) for text in texts for line in text.splitlines()]
    return [
        case
        for case in cases
        if sides_of(case["claim"]) and not any(sides_of(given) or r"\sim" in given for given in case["given"])
    ]


def our_answers(cases, scratch):
    folder = scratch / "cases"
    folder.mkdir()
    for number, case in enumerate(cases):
        directives = [f"<!-- prml-sym: {text} -->" for text in (*case["given"], "claim")]
        (folder / f"{number}.md").write_text("\n".join([*directives, "", "$$", case["claim"], "$$"]), "utf-8")
    cost = measure(*CHECK, ".", "--no-cache", "--jobs", "1", cwd=folder)
    verdicts = {step["path"]: step["verdict"] for step in json.loads(cost.output)["steps"]}
    return [ANSWERS.get(verdicts.get(f"{number}.md")) for number in range(len(cases))], cost.cpu


def our_verdicts(cases, scratch):
    (scratch / "cases.json").write_text(json.dumps(cases))
    cost = measure(sys.executable, HERE / "verdicts.py", scratch / "cases.json")
    return [ANSWERS.get(verdict) for verdict in json.loads(cost.output)], cost.cpu


def peer_answers(peer, environments, cases, scratch):
    python = environments.resolve() / peer / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", environments / peer], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS[peer]], check=True)
    (scratch / "pairs.json").write_text(json.dumps([sides_of(case["claim"]) for case in cases]))
    cost = measure(python, HERE / "peer.py", peer, scratch / "pairs.json")
    return json.loads(cost.output), cost.cpu


def compare_with_peers(environments, scratch, most):
    cases = plain_equalities()[:most]
    results = {peer: peer_answers(peer, environments, cases, scratch) for peer in PEERS}
    results |= {"verdicts": our_verdicts(cases, scratch), "check": our_answers(cases, scratch)}
    for name, work in (("verdicts", "verdicts alone"), ("check", "check, with mends")):
        row(
            f"Equalities, over Math-Verify's CPU: {work}",
            results[name][1] / results["math-verify"][1],
            0.5,
            "x",
        )
    true = sum(case["holds"] for case in cases)
    print(f"\nOf {true} true and {len(cases) - true} false equalities (CPU time includes starting up):")
    columns = ("true accepted", "false rejected", "false accepted", "true rejected", "no answer", "ms each")
    print(f"{'':12}" + "".join(f"{column:>16}" for column in columns))
    for name, (answers, cpu) in results.items():
        counts = Counter((case["holds"], answer) for case, answer in zip(cases, answers, strict=True))
        right, wrong = (counts[True, True], counts[False, False]), (counts[False, True], counts[True, False])
        figures = (*right, *wrong, answers.count(None), round(1000 * cpu / len(cases)))
        print(f"{name:12}" + "".join(f"{figure:16}" for figure in figures))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--post", type=Path, help="one blog post")
    parser.add_argument("--post-exercise", help="its exercise, if no heading gives it")
    parser.add_argument("--manual", type=Path, help="the root file of a solution manual")
    parser.add_argument("--peers", type=Path, help="a folder for the peers' virtual environments")
    parser.add_argument(
        "--typed", type=Path, nargs="+", default=[], help="more write-ups to edit in the server"
    )
    parser.add_argument("--keystrokes", type=int, default=40, help="timed in each write-up")
    parser.add_argument("--edits", type=int, default=1000, help="of an example, for the server's memory")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--repeats", type=int, default=5, help="of each short run; the median counts")
    parser.add_argument("--most-cases", type=int, help="compare with the peers on only so many")
    flags = parser.parse_args()
    compileall.compile_dir(Path(prml_sym.__file__).parent, quiet=1)  # As pip does, unless it is editable.
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["PRML_SYM_CACHE_DIR"] = str(scratch / "cache")
        unit = median_wall(flags.repeats, sys.executable, "-c", "import sympy")
        print(f"S = {unit:.3f} s, on {os.cpu_count()} cores\n{'':56}{'measured':>13}{'target':>12}")
        cpu = statistics.median(measure(sys.executable, "-c", "import sympy").cpu for _ in range(3))
        if "help" in flags.only:
            row("--help", median_wall(flags.repeats, *PRML_SYM, "--help") / unit, 0.4, "S")
        if "post" in flags.only and flags.post:
            exercise = ("--exercise", flags.post_exercise) if flags.post_exercise else ()
            wall = median_wall(flags.repeats, *CHECK, flags.post, "--no-cache", *exercise)
            row("One blog post, no cache", wall / unit, 2.5, "S")
        if "manual" in flags.only and flags.manual:
            time_manual(flags.manual, scratch, unit, flags.repeats)
        if "server" in flags.only:
            time_server(EXAMPLE.parent, EXAMPLE, unit, cpu, flags.keystrokes, flags.edits)
            for file in map(Path.resolve, flags.typed):
                book = flags.manual and flags.manual.resolve().parent
                folder = book if book and file.is_relative_to(book) else file.parent
                time_server(folder, file, unit, cpu, flags.keystrokes, 0)
        if "verify" in flags.only:
            time_verify(unit)
        if "scaling" in flags.only:
            time_scaling(scratch)
        if "peers" in flags.only and flags.peers:
            compare_with_peers(flags.peers, scratch, flags.most_cases)


if __name__ == "__main__":
    main()
