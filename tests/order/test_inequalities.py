import pytest
from order.inequalities import FALSE, TRUE, claim

from prml_sym.claims import NoProof, Proof
from prml_sym.symbolic import prove


@pytest.mark.parametrize("name", TRUE)
def test_a_true_inequality_is_proved(name):
    assert isinstance(prove(claim(*TRUE[name])), Proof)


@pytest.mark.parametrize("name", FALSE)
def test_a_near_miss_is_not_proved(name, short_search):
    assert isinstance(prove(claim(*FALSE[name])), NoProof)
