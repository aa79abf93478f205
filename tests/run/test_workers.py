from contextlib import closing

from run.texts import RIGHT, WRONG, script

from prml_sym.run import serving, workers
from prml_sym.run.execution import Execution
from prml_sym.run.verifying import find_scripts, verify


def test_a_full_worker_is_replaced_and_the_report_is_the_same(check, write, monkeypatch):
    started, start = [], workers._Worker
    monkeypatch.setattr(workers, "_Worker", lambda *given: started.append(given) or start(*given))
    write("post.md", "# One", RIGHT, "# Two", WRONG)
    usual = check("post.md", "--no-cache", "--jobs", "1")
    assert (usual.verdicts, len(started)) == (["proved", "refuted"], 1)
    monkeypatch.setattr(serving, "_OBJECTS_AT_RETIREMENT", -1)
    assert (check("post.md", "--no-cache", "--jobs", "1"), len(started)) == (usual, 3)


def test_a_worker_on_standby_serves_the_next_run_unless_it_met_a_setback(write, monkeypatch):
    started, start = [], workers._Worker
    monkeypatch.setattr(workers, "_Worker", lambda *given: started.append(given) or start(*given))
    write("right.py", script())
    write("wrong.py", script(printed="x"))
    write("dying.py", script(more="import os; os._exit(1)"))
    with closing(workers.Standby()) as standby:

        def status(name):
            return verify(find_scripts([name]), Execution(standby=standby)).exit_status

        assert (status("right.py"), status("wrong.py"), len(started)) == (0, 1, 1)
        assert (status("dying.py"), status("right.py")) == (2, 0)
    assert not standby.idle
