from run.texts import RIGHT, WRONG

from prml_sym.run import serving, workers


def test_a_full_worker_is_replaced_and_the_report_is_the_same(check, write, monkeypatch):
    started, start = [], workers._Worker
    monkeypatch.setattr(workers, "_Worker", lambda *given: started.append(given) or start(*given))
    write("post.md", "# One", RIGHT, "# Two", WRONG)
    usual = check("post.md", "--no-cache", "--jobs", "1")
    assert (usual.verdicts, len(started)) == (["proved", "refuted"], 1)
    monkeypatch.setattr(serving, "_OBJECTS_AT_RETIREMENT", -1)
    assert (check("post.md", "--no-cache", "--jobs", "1"), len(started)) == (usual, 3)
