import pickle
from pathlib import Path

import pytest
from run.texts import ALSO_RIGHT, CLAIM, RIGHT, UNREADABLE, WRONG, script

from prml_sym.kernel import judge
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reading import read_claim
from prml_sym.run import cache, stores, verdicts, workers

DEPENDENT = "<!-- prml-sym: assume x > 0 -->\n" + CLAIM + r"$$\sqrt{x^2} = x$$"


@pytest.fixture
def judged(monkeypatch):
    """How many jobs each run sent to the workers."""
    counts, run_jobs = [], workers.run_jobs

    def counting(jobs, *rest, **named):
        counts.append(len(jobs))
        run_jobs(jobs, *rest, **named)

    monkeypatch.setattr(workers, "run_jobs", counting)
    return counts


def test_only_the_edited_section_is_judged_again(check, write, judged):
    write("post.md", "# One", RIGHT, "# Two", WRONG)
    assert check("post.md") == check("post.md")
    write("post.md", "# One", RIGHT, "# Two", ALSO_RIGHT)
    assert check("post.md").verdicts == ["proved", "proved"]
    assert judged == [2, 1]


def test_findings_follow_their_lines_to_another_file(check, run, write, judged):
    write("post.md", "# One", DEPENDENT, WRONG)
    check("post.md")
    write("moved.md", "# Preface", "Prose.", "# One", DEPENDENT, WRONG)
    cached = check("moved.md"), run("check", "moved.md")
    assert judged == [1]
    assert cached == (check("moved.md", "--no-cache"), run("check", "moved.md", "--no-cache"))
    assert [(each["path"], each["line"]) for each in cached[0].steps[0]["depends_on"]] == [("moved.md", 7)]


def test_a_changed_macro_or_setting_changes_the_verdict(check, write):
    write("post.md", CLAIM + r"$$\sqrt{x^2} = \side$$")
    verdicts = []
    for side, assumption in (("x", "x > 0"), ("-x", "x > 0"), ("-x", "x < 0")):
        write("macros.tex", rf"\newcommand{{\side}}{{{side}}}")
        write("prml-sym.toml", f"preambles = ['macros.tex']\nassumptions = ['{assumption}']")
        verdicts += check("post.md").verdicts
    assert verdicts == ["proved", "refuted", "proved"]


def test_seed_answer_key_and_engine_are_part_of_the_key(check, write, judged, monkeypatch):
    write("post.md", RIGHT)
    check("post.md")
    check("post.md", "--seed", "1")
    check("post.md", "--exercise", "7.3")
    monkeypatch.setattr(cache, "engine_version", lambda: "another")
    check("post.md")
    assert judged == [1, 1, 1, 1]


def test_a_users_script_is_run_every_time(run, write):
    write("square.py", script(more="ex.step(x + x, open('printed').read())"))
    statuses = []
    for printed in ("2 x", "3 x"):
        write("printed", printed)
        statuses.append(run("verify", "square.py").status)
    assert statuses == [0, 1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda old: old[:-9],
        lambda _: b"\xff\n\x00",
        lambda old: old.replace(b"refuted", b"unknown"),
        lambda old: old[:4096] + bytes(len(old) - 4096),
    ],
)
def test_a_damaged_entry_is_a_miss(check, write, damage):
    write("post.md", WRONG)
    first = check("post.md")
    [file] = stores.cache_folder().iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert check("post.md") == first
    write("post.md", WRONG, "A word more, so that only single claims can be recalled.")
    assert check("post.md") == first


def test_a_cache_that_cannot_be_written_is_done_without(check, write, monkeypatch):
    write("post.md", WRONG)
    monkeypatch.setenv("PRML_SYM_CACHE_DIR", "post.md")
    assert check("post.md") == check("post.md", "--no-cache")


def test_no_cache_writes_nothing(check, write):
    write("post.md", RIGHT)
    check("post.md", "--no-cache")
    assert not stores.cache_folder().exists()
    assert sorted(path.name for path in Path().iterdir()) == [".git", "post.md"]


def test_help_is_not_reused_in_another_kind_of_file(check, write):
    write("post.md", UNREADABLE)
    write("post.tex", UNREADABLE)
    check("post.md")
    assert check("post.tex") == check("post.tex", "--no-cache")


@pytest.fixture
def claims(monkeypatch, tmp_path):
    """Gives the claims that workers have judged since it was last called."""
    log, sound = tmp_path / "claims.log", judge.judge

    def logging(claim, *rest, **named):
        with log.open("a") as stream:
            print(to_latex(claim.fact), file=stream)
        return sound(claim, *rest, **named)

    def since():
        lines = log.read_text().splitlines()
        log.write_text("")
        return lines

    monkeypatch.setattr(judge, "judge", logging)
    return since


def test_an_edit_costs_only_the_step_that_it_touches(check, write, claims):
    ridge = (Path(__file__).parents[2] / "docs/examples/ridge.md").read_text()
    write("post.md", ridge, WRONG, DEPENDENT, CLAIM + "$$77 (u + v) = 77 u + 77 v$$")
    check("post.md")
    assert len(claims()) > 10
    write("post.md", ridge, WRONG, DEPENDENT, CLAIM + "$$77 (u + v) = 77 v + 77 u$$")
    cached = check("post.md")
    assert {"77" in claim for claim in claims()} == {True}
    assert cached == check("post.md", "--no-cache")


def test_a_claim_is_not_recalled_under_another_context_or_seed(check, write, claims):
    write("post.md", DEPENDENT)
    check("post.md")
    claims()
    check("post.md", "--seed", "1")
    assert claims()
    write("post.md", DEPENDENT.replace("x > 0", "x < 0"))
    assert check("post.md").verdicts == ["refuted"]


def test_a_planted_entry_runs_no_code():
    class Planted:
        def __reduce__(self):
            return Path("ran").touch, ()

    claim, learnt, store = read_claim("x = x"), {}, stores.Memory()
    kept = verdicts.Verdicts(store, "", learnt.update)
    kept.learn(claim, "full", judge.judge(claim))
    kept.flush()
    store.put(dict.fromkeys(learnt, pickle.dumps(Planted())))
    assert learnt and kept.recall(claim, "full") is None
    assert not Path("ran").exists()


def test_memory_forgets_what_was_least_recently_used():
    store = stores.Memory(capacity=25_000)
    for key in (b"a", b"b", b"a", b"c"):
        store.put({key: bytes(10_000)})
    assert [store.get(key) is not None for key in (b"a", b"b", b"c")] == [True, False, True]


def test_old_entries_leave_the_disk(monkeypatch):
    store = stores.Disk()
    store.put({b"old": b"1"})
    assert store.get(b"old") == b"1"
    later = stores.time.time() + 31 * 24 * 3600
    monkeypatch.setattr(stores.time, "time", lambda: later)
    store.put({b"new": b"2"})
    assert (store.get(b"old"), store.get(b"new")) == (None, b"2")
    store.release()
