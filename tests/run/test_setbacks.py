"""Faults are planted in the judge and the referee of this process, and forked workers inherit them."""

import itertools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from run.texts import ALSO_RIGHT, CLAIM, RIGHT, WRONG, script

from prml_sym import referee
from prml_sym.kernel import judge
from prml_sym.latex.printing import to_latex
from prml_sym.run import guard

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, timers and a limit on memory")
CURSED = CLAIM + "$$777 z = z 777$$"


def spin():
    for _ in itertools.count():
        pass


def spin_beyond_signals():
    signal.signal(signal.SIGPROF, signal.SIG_IGN)
    signal.setitimer(signal.ITIMER_REAL, signal.getitimer(signal.ITIMER_REAL)[0] / 50)
    time.sleep(60)


FAULTS = {
    "spins": (spin, "timeout", "time limit"),
    "hangs": (spin_beyond_signals, "timeout", "time limit"),
    "dies": (lambda: os.kill(os.getpid(), signal.SIGKILL), "unsupported", "died"),
    "overflows": (lambda: bytes(3 * 2**30), "unsupported", "memory limit"),
    "raises": (lambda: 1 / 0, "unsupported", "ZeroDivisionError"),
}


@pytest.fixture
def curse_judge(monkeypatch):
    def curse(fault):
        sound = judge.judge

        def cursed(claim, *rest, **named):
            return fault() if "777" in to_latex(claim.fact) else sound(claim, *rest, **named)

        monkeypatch.setattr(judge, "judge", cursed)

    return curse


@pytest.mark.parametrize("others", [[], ["other.md"]], ids=["alone", "pool"])
@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_in_the_judge_costs_one_step_and_is_not_cached(check, write, curse_judge, kind, others):
    fault, reason, words = FAULTS[kind]
    write("post.md", RIGHT, CURSED, WRONG)
    write("other.md", ALSO_RIGHT)
    sound = judge.judge
    curse_judge(fault)
    ran = check("post.md", *others, "--timeout", "0.5")
    assert ran.verdicts == ["proved", "unknown", "refuted", *["proved"] * len(others)]
    assert ran.steps[1]["reason"] == reason
    assert words in ran.steps[1]["message"]
    judge.judge = sound
    assert check("post.md").verdicts == ["proved", "proved", "refuted"]


@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_in_the_referee_costs_one_formula(check, write, monkeypatch, kind):
    fault, reason, words = FAULTS[kind]
    sound = referee.review

    def cursed(scope, key, judge, watch):
        def watch_and_fail(item):
            watch(item)
            if item.place.line == 5 and not item.fault:
                fault()

        return sound(scope, key, judge, watch_and_fail)

    monkeypatch.setattr(referee, "review", cursed)
    monkeypatch.setattr(guard, "_LEAST_SECONDS_BETWEEN_CLAIMS", 0)
    write("post.md", RIGHT, CURSED, ALSO_RIGHT)
    ran = check("post.md", "--timeout", "0.5")
    assert ran.verdicts == ["proved", "unknown", "proved"]
    assert ran.steps[1]["reason"] == reason
    assert words in ran.steps[1]["message"]


def test_no_step_is_lost_even_if_a_whole_scope_is(check, write, monkeypatch):
    monkeypatch.setattr(referee, "review", lambda *_: 1 / 0)
    write("post.md", RIGHT, r"$$\sum_{n=1}^N 1 = N \le N + 1$$")
    ran = check("post.md")
    assert [(step["line"], step["verdict"]) for step in ran.steps] == [(2, "unknown"), *[(4, "unknown")] * 2]
    assert "Traceback" not in ran.err


def test_a_traceback_is_shown_on_request(check, write, curse_judge, monkeypatch):
    write("post.md", CURSED)
    curse_judge(lambda: 1 / 0)
    monkeypatch.setenv("PRML_SYM_TRACEBACK", "1")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        check("post.md")


def test_a_worker_that_dies_in_a_script_costs_one_step(run, write, curse_judge):
    write("square.py", script(more="ex.step(777 * x, 'x 777')\nex.step(x + x, '2 x')"))
    curse_judge(FAULTS["dies"][0])
    assert run("verify", "square.py", "--output-format", "json").verdicts == [
        "proved",
        "proved",
        "unknown",
        "proved",
    ]


def test_a_script_that_ends_its_process_costs_only_itself(run, write):
    write("a.py", script(more="import os; os._exit(3)"))
    write("b.py", script())
    ran = run("verify", ".", "--output-format", "json")
    assert (ran.status, ran.verdicts) == (2, ["proved", "proved"])
    assert "a.py" in ran.err


@pytest.mark.parametrize("scripts", [1, 2], ids=["alone", "pool"])
def test_ctrl_c_leaves_no_process_and_no_half_written_report(write, scripts):
    for number in range(scripts):
        write(f"slow{number}.py", script(more="import time; print('started', flush=True); time.sleep(60)"))
    write("report", "Earlier.")
    process = subprocess.Popen(
        [sys.executable, "-m", "prml_sym", "verify", ".", "--output-file", "report"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert process.stderr.readline().startswith(b"started")
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate(timeout=15)
    assert process.returncode == 130
    assert b"Traceback" not in errors
    assert Path("report").read_text() == "Earlier.\n"
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
