"""Faults are planted in the judge and the check of this process, and forked workers inherit them."""

import itertools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from run.texts import ALSO_RIGHT, CLAIM, RIGHT, WRONG, script

import prml_sym
from prml_sym import check as checking
from prml_sym.claims import Verdict
from prml_sym.kernel import judge
from prml_sym.latex.printing import to_latex
from prml_sym.results import Step
from prml_sym.run import guard, workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, timers and a limit on memory")
CURSED = CLAIM + "$$777 z = z 777$$"
EARLIER = "0 steps: 0 proved, 0 tested, 0 refuted, 0 given, 0 unknown"


def spin():
    for _ in itertools.count():
        pass


def spin_beyond_signals():
    signal.signal(signal.SIGPROF, signal.SIG_IGN)
    signal.setitimer(signal.ITIMER_VIRTUAL, signal.getitimer(signal.ITIMER_VIRTUAL)[0] / 50)
    spin()


FAULTS = {
    "spins": (spin, "timeout", "time limit"),
    "hangs": (spin_beyond_signals, "timeout", "time limit"),
    "dies": (lambda: os.kill(os.getpid(), signal.SIGKILL), "crashed", "died"),
    "overflows": (lambda: bytes(3 * 2**30), "crashed", "memory limit"),
    "raises": (lambda: 1 / 0, "crashed", "ZeroDivisionError"),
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
    assert ran.status == 2
    assert ran.verdicts == ["proved", "unknown", "refuted", *["proved"] * len(others)]
    assert ran.steps[1]["reason"] == reason
    assert words in ran.steps[1]["message"]
    judge.judge = sound
    assert check("post.md").verdicts == ["proved", "proved", "refuted"]


@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_in_the_check_costs_one_formula(check, write, monkeypatch, kind):
    fault, reason, words = FAULTS[kind]
    sound = checking.review

    def cursed(scope, key, judge, watch, **named):
        def watch_and_fail(item, *sign):
            watch(item, *sign)
            if item.place.line == 5 and not item.fault:
                fault()

        return sound(scope, key, judge, watch_and_fail, **named)

    monkeypatch.setattr(checking, "review", cursed)
    monkeypatch.setattr(guard, "_LEAST_SECONDS_BETWEEN_CLAIMS", 0)
    write("post.md", RIGHT, CURSED, ALSO_RIGHT)
    ran = check("post.md", "--timeout", "0.5")
    assert (ran.status, ran.verdicts) == (2, ["proved", "unknown", "proved"])
    assert ran.steps[1]["reason"] == reason
    assert words in ran.steps[1]["message"]


def test_no_step_is_lost_even_if_a_whole_scope_is(check, write, monkeypatch):
    monkeypatch.setattr(checking, "review", lambda *_, **__: 1 / 0)
    write("post.md", RIGHT, r"$$\sum_{n=1}^N 1 = N \le N + 1$$")
    ran = check("post.md")
    assert [(step["line"], step["verdict"]) for step in ran.steps] == [(2, "unknown"), *[(4, "unknown")] * 2]
    assert ran.status == 2
    assert "Traceback" not in ran.err


@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_that_does_not_recur_costs_nothing(check, write, curse_judge, kind):
    sound = judge.judge

    def once():
        judge.judge = lambda *_, **__: os._exit(1)  # Whatever this worker says from now on is no good.
        Path("met").touch()
        FAULTS[kind][0]()

    curse_judge(once)
    cursed = judge.judge
    judge.judge = lambda *rest, **named: (sound if Path("met").exists() else cursed)(*rest, **named)
    write("post.md", CURSED, WRONG)
    ran = check("post.md", "--timeout", "0.5")
    assert Path("met").exists()
    assert (ran.status, ran.verdicts) == (1, ["proved", "refuted"])


def test_a_disagreement_of_the_engines_is_a_bug(check, write, curse_judge):
    curse_judge(lambda: Verdict("unknown", "conflict", "they disagree"))
    write("post.md", CLAIM + "$$776 z + z = z + 776 z = 777 z$$")
    ran = check("post.md")
    assert (ran.status, [step["reason"] for step in ran.steps]) == (2, [None, "conflict"])


@pytest.mark.parametrize("verdict", ["proved", "refuted", "given", "unknown"])
def test_a_step_is_lost_whatever_the_check_makes_of_it(check, write, monkeypatch, verdict):
    def heedless(scope, key, judge, watch, *_, **__):
        formula = scope.items[-1]
        watch(formula)
        judge(None, "probe")
        step = Step(formula.place, "x = y", verdict, "undecided", "a hypothesis may be missing")
        return SimpleNamespace(steps=(step,), problems=())

    monkeypatch.setattr(checking, "review", heedless)
    write("post.md", RIGHT)
    ran = check("post.md")
    assert (ran.status, ran.verdicts, ran.steps[0]["reason"]) == (2, ["unknown"], "crashed")
    assert "internal error" in ran.steps[0]["message"]


def test_a_fault_that_belongs_to_no_step_is_an_error(check, write, monkeypatch):
    sound = checking.review

    def asks_first(scope, key, judge, *rest, **named):
        judge(None)
        return sound(scope, key, judge, *rest, **named)

    monkeypatch.setattr(checking, "review", asks_first)
    write("post.md", RIGHT)
    ran = check("post.md")
    assert (ran.status, ran.verdicts) == (2, ["proved"])
    assert "incomplete" in ran.err


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(workers, "_LEAST_WALL_SECONDS", 1)
    monkeypatch.setattr(workers, "_WALL_SECONDS_A_SECOND", 0)


def test_a_worker_that_sleeps_for_ever_is_ended(check, write, curse_judge, impatient):
    curse_judge(lambda: time.sleep(600))
    write("post.md", CURSED)
    ran = check("post.md")
    assert (ran.status, ran.steps[0]["reason"]) == (2, "timeout")


SUSPENDING = """
import os, signal, sys
from prml_sym.cli import main
from prml_sym.kernel import judge
from prml_sym.run import workers

def suspended(*_, **__):
    os.killpg(0, signal.SIGSTOP)
    return judge.Verdict("proved")

judge.judge = suspended
workers._LEAST_WALL_SECONDS, workers._WALL_SECONDS_A_SECOND = 1, 0
sys.exit(main(["check", "post.md", "--timeout", "0.1"]))
"""


def test_suspension_counts_against_no_limit(write):
    write("post.md", CURSED)
    process = subprocess.Popen([sys.executable, "-c", SUSPENDING], start_new_session=True)
    suspensions = 0
    while os.WIFSTOPPED(status := os.waitpid(process.pid, os.WUNTRACED)[1]):
        suspensions += 1
        time.sleep(1.5)
        os.killpg(process.pid, signal.SIGCONT)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert (process.returncode, suspensions) == (0, 1)


def test_a_lost_step_spoils_every_way_in(run, write, curse_judge):
    curse_judge(FAULTS["raises"][0])
    write("post.md", CURSED)
    assert prml_sym.check_claim("777 z = z 777").exit_status == 2
    assert run("explain", "post.md:2").status == 2
    assert run("check", "post.md", "--write-baseline", "known.json").status == 2
    assert not Path("known.json").exists()
    assert "incomplete: 1 step lost" in run("check", "post.md").out


def test_a_lost_mutant_is_not_passed_as_killed(run, write, monkeypatch):
    sound = judge.judge
    monkeypatch.setattr(
        judge,
        "judge",
        lambda claim, effort, **named: 1 / 0 if effort == "audit" else sound(claim, effort, **named),
    )
    write("square.py", script())
    ran = run("verify", "square.py", "--mutate")
    assert ran.status == 2
    assert "ZeroDivisionError" in ran.err


def test_a_traceback_is_shown_on_request(check, write, curse_judge, monkeypatch):
    write("post.md", CURSED)
    curse_judge(lambda: 1 / 0)
    monkeypatch.setenv("PRML_SYM_TRACEBACK", "1")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        check("post.md")


def test_a_worker_that_dies_in_a_script_costs_one_step(run, write, curse_judge):
    write("square.py", script(more="ex.step(777 * x, 'x 777')\nex.step(x + x, '2 x')"))
    curse_judge(FAULTS["dies"][0])
    ran = run("verify", "square.py", "--output-format", "json")
    assert (ran.status, ran.verdicts) == (2, ["proved", "proved", "unknown", "proved"])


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
    write("report", EARLIER)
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
    assert Path("report").read_text() == EARLIER + "\n"
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
