import pytest
from order.inequalities import FALSE, TRUE, claim

from prml_sym.claims import NoProof, Proof
from prml_sym.symbolic import prove
from prml_sym.symbolic.order import order


@pytest.mark.parametrize("name", TRUE)
def test_a_true_inequality_is_proved(name):
    assert isinstance(prove(claim(*TRUE[name])), Proof)


@pytest.mark.parametrize("name", FALSE)
def test_a_near_miss_is_not_proved(name, monkeypatch):
    # A search that must fail uses all its work. Nearly every true twin is proved within this much.
    monkeypatch.setattr(order, "BUDGET_FOR_AN_INEQUALITY", 10_000)
    assert isinstance(prove(claim(*FALSE[name])), NoProof)
