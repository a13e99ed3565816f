import re

import pytest

from tablewright.present.rules.search import glossary_of
from tablewright.table.catalog import GAMES
from tests.support.site import words


@pytest.mark.parametrize("game", GAMES)
def test_anyone_can_read_a_games_rules_and_link_to_each_term(site, game):
    response = site.stranger().get(f"/rules/{game}")
    ids = re.findall(r' id="([^"]+)"', response.text)
    assert {term.slug for term in glossary_of(game)} <= set(ids)
    assert len(ids) == len(set(ids))
    assert "unofficial" in response.text
    assert response.num_bytes_downloaded < 45_000


def test_a_search_works_without_scripts_and_keeps_what_was_typed_as_text(site):
    reader = site.stranger()
    assert "Overexerting Chassis Micro Points are spent" in words(reader.read("/rules", q="overexcerting"))
    assert "<script>alert" not in reader.read("/rules/survival", q="<script>alert(1)</script>")
    assert reader.get("/rules/chess").status_code == reader.get("/paper/chess/sheet").status_code == 404
