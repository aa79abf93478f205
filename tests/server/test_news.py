from prml_sym.results import Place, Step
from prml_sym.run.jobs import Findings
from prml_sym.server import news

RIGHT, OLD, NEW, LATE = (
    Step(Place("a.md", line), latex, verdict)
    for line, latex, verdict in [
        (5, "r", "proved"),
        (6, "o", "refuted"),
        (2, "n", "refuted"),
        (9, "l", "refuted"),
    ]
)


def test_only_a_new_slip_or_a_long_wait_is_worth_a_part(monkeypatch):
    now = [1.0]
    monkeypatch.setattr(news.time, "monotonic", lambda: now[0])
    due = news.News("a.md", 5, news.slips_in([RIGHT, OLD])).is_due
    assert not due({}, {0: [RIGHT, OLD]})
    assert not due({}, {0: [NEW]})
    assert due({}, {0: [NEW, RIGHT]})
    assert not due({0: Findings((NEW, RIGHT, OLD))}, {1: [LATE]})
    now[0] += 0.5
    assert due({0: Findings()}, {1: [LATE]})
    now[0] += 2
    assert due({0: Findings(), 1: Findings((LATE,))}, {})
