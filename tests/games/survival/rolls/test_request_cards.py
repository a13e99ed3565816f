import pytest

from tests.support.sitting import Sitting


def _card(sitting):
    [grant] = (offer for offer in sitting.view(None).offers() if offer.command.word == "approve")
    return str(grant.label)


@pytest.mark.parametrize("asked", ["task Ann forage 2", "rest Ann --hours 2"])
def test_a_request_names_the_harm_that_granting_it_now_would_bring(asked):
    sitting = Sitting("survival", "")
    for line in ("add-character Ann", "add-character Bo", "add-character Cy", "hazard cold Bo"):
        sitting.do(line)
    sitting.do(f"{asked} --as Ann")
    assert "Bo" in _card(sitting)
    sitting.do("hazard cold Bo --off")
    assert "Bo" not in _card(sitting)
    sitting.do("hazard cold Cy")
    assert "Cy" in _card(sitting)
