import re

from tablewright.present.rules import survival
from tablewright.present.rules.search import glossary_of
from tests.support.site import words


def test_anyone_can_print_blank_sheets_and_references(site):
    reader = site.stranger()
    assert "Disabilities" in reader.read("/paper/chassis/sheet")
    assert "torso (critical)" in reader.read("/paper/survival/sheet")
    assert "Outcomes of 1D12" in reader.read("/paper/chassis/reference")
    assert "Metal beam 16 6" in words(reader.read("/paper/survival/reference"))


def test_a_sheet_has_the_tables_own_questions_and_the_characters_answers(gm, ana):
    gm.do("question", question="debt", text="Whom do they owe?")
    ana.do("fill", character="Ruth", past="<b>Jailed</b>")
    gm.do("adjust", character="Ruth", emphasis="7")
    filled, blank = words(ana.read("/paper/sheet")), words(ana.read("/paper/sheet", blank=1))
    assert all(text in filled for text in ("Ruth", "Emphasis 7", "<b>Jailed</b>", "Whom do they owe?"))
    assert "Whom do they owe?" in blank
    assert "Ruth" not in blank


def test_a_player_prints_only_their_own_characters(site, gm, ana):
    gm.do("add-character", name="Assassin", npc="true", hidden="true")
    link = re.search(r'href="[^"]*(/paper/sheet\?[^"]+)"[^>]*>Assassin', gm.read("/dialog/print"))[1]
    assert "Assassin" in gm.get(gm.root + link).text
    assert "Assassin" not in ana.read("/dialog/print") + ana.read("/paper/sheet")
    hidden, absent = (ana.get(ana.root + each) for each in (link, "/paper/sheet?character=nobody"))
    assert (hidden.status_code, hidden.text) == (403, absent.text)
    assert site.stranger().get(f"{ana.root}/paper/sheet").status_code == 403


def test_the_chassis_reference_is_worked_out_for_the_tables_base_roll(gm):
    gm.do("settings", base="2D6+", off="leveling")
    page = words(gm.read("/paper/reference"))
    # Of the 36 throws of 2D6, six make 7, and fourteen make 8 to 11.
    assert "Neutral 7 16.67%" in page
    assert "Success 8 to 11 38.89%" in page
    assert "3 A reroll A forced reroll 6 A success" in page
    assert "Overexerting." in page
    assert "Unleveling." not in page


def test_a_base_roll_with_costly_odds_still_has_a_reference(gm):
    assert gm.do("settings", base="100D1000*").status_code != 500
    assert gm.do("settings", base="100D10000+").status_code == 204
    assert "What points buy" in gm.read("/paper/reference")


def test_survivals_paper_follows_the_tables_settings(site):
    gm = site.gm(site.club.create("Pharmacy", "survival", {}))
    gm.do("setting", setting="metal-beam", value="8")
    gm.do("setting", setting="skills", value="Driving", add="true")
    gm.do("define-task", name="Fishing", skill="Survival", difficulty="5")
    gm.do("add-character", name="Ivo", skills="Driving=4")
    reference = words(gm.read("/paper/reference"))
    assert "Metal beam 16 8" in reference
    assert "Fishing Survival against 5 (this table's choice)" in reference
    assert "Driving 4" in words(gm.read("/paper/sheet"))


def test_the_rules_that_survivals_reference_quotes_all_exist():
    assert set(survival._IN_BRIEF.split()) <= {term.slug for term in glossary_of("survival")}
