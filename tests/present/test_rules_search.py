import pytest

from tablewright.games.chassis.book.settings import QUESTIONS, optional_rules
from tablewright.games.survival.book.task_list import MATERIALS, TASKS
from tablewright.games.survival.book.titles import HAZARDS, MANEUVERS
from tablewright.games.survival.book.vocabulary import SKILLS, STATES
from tablewright.games.survival.combat.action_list import ACTIONS
from tablewright.present import translation
from tablewright.present.rules import search as rules_search
from tablewright.present.rules.search import Fit, glossary_of, look_up, search
from tablewright.refusal import Unreadable
from tablewright.table.catalog import GAMES

# As each book spells them, misprints included.
PRINTED = {
    "chassis": """
        Single rolls (D); Multiplied rolls (D*); Higher rolls (D>); Unitary rolls (D∅); Summative rolls (D+);
        Divided rolls (D÷); Lower rolls (D<); Binary rolls (D^o); Subtracted rolls (D-);
        Undivided rolls (D÷÷); Center rolls (D<>); Ternary rolls (DΔ); Retracted rolls (D±);
        Numerator rolls (D%); Mixed rolls (D&); Quaternary rolls (D□); Basics; Qualitative; Quantitative;
        Atypical; Remodifier; Extramodifier; Metamodifier; Desmodifier; Ambimodifier; Transmodifier; Success;
        Critical (optional); Failure; Fumble; Neutral; Hyperbole; Tiebreaker; Check; Competition;
        Extreme degree; Types of degrees; Damage; Range; Duration; Modification; Reservation;
        Competition degree; Categories of degree; Semi-degree; Super-degree; Provisional reserves;
        Temporary reserves; Counters; Stress points; Stress acquisition; Stress utilization; Emphasis points;
        Emphasis acquisition; Emphasis utilization; 1 Character creation; 7 Faculties; Prerogatives;
        Generalities; Base roll; Game tests; Qualifying / Disqualifying; Risking / Securing; Unleveling;
        Stunned; Wounded; Semi-success; Semi-failure; Null-even; Nuances
    """,
    "survival": """
        The basics; Rounding; Round; Encounter; Scene; Chapter; Story; Downtime; Raising Moral; Close Range;
        Short Range (near); Long range (far); Very Easy; Multiple opponents Diff.; Advantages; Disadvantages;
        Melee Combat; Except. Effects; Catast. Effects; Group Test; Extended Test; Repeating a Test;
        Learn from Test; Initiative and Turn Order; Sleight of Hands; Ambush; Movements; Power Move;
        Quick Move; Moving through ally; Moving through opponent; Repelling; Unarmed; Close Combat Maneuver;
        Reloading Weapon; Help and assist; Use a skill; Access item; Extinguish Fire;
        Draw item or ready weapon; Drop Prone or Get Cover; Off-Hand Attack; Pickup or Drop an Object;
        Backstabbing; Call Shot; Coup de Grâce; Explosive; Grenade Mechanics; Optional Grenade Scattering;
        Firing Modes; Burst; Full Auto; Getting Cover; Human Shield; Falling; Poison, Toxin and Addiction;
        Non-Lethal Damage; Resting and Natural Recovery; First Aid and Surgery; Stabilizing Dying Character;
        Commanding; Combat Order; Crafting...; Tools; Create; Repair; Upgrade; Concealing Objects;
        Destroying Structures; Negotiating Price; Refining Monster; Setting Trap; Camping Activities;
        Powers cost; Blood; Draining; Staining; Struggling; Superior Quality; Normal; Inferior
    """,
}
PLAYED = {
    "chassis": [*optional_rules(), *QUESTIONS],
    "survival": [*SKILLS, *STATES, *HAZARDS, *MANEUVERS, *TASKS, *ACTIONS, *MATERIALS],
}


def best(typed, game):
    return look_up(typed, [game])[0]


@pytest.mark.parametrize("game", GAMES)
def test_the_books_headings_and_the_games_own_words_are_known_by_name(game):
    names = [*PRINTED[game].split(";"), *PLAYED[game]]
    assert [name for name in names if best(name.upper(), game).fit > Fit.LISTED] == []


@pytest.mark.parametrize("game", GAMES)
def test_each_term_is_found_by_its_own_name_and_has_a_link_of_its_own(game):
    terms = list(glossary_of(game))
    assert [term.name for term in terms if best(str(term.name), game).term is not term] == []
    assert len({term.slug for term in terms}) == len(terms)


def test_only_pure_narration_has_no_command():
    assert [term.slug for game in GAMES for term in glossary_of(game) if not term.commands] == [
        "chassis",
        "licence",
    ]


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("chassis", "  OVEREXÉRTING ", "overexerting"),
        ("chassis", "overexert", "overexerting"),
        ("chassis", "overexcerting", "overexerting"),
        ("chassis", "ability", "abilities"),
        ("chassis", "fumbles", "fumble"),
        ("chassis", "fubmle", "fumble"),
        ("chassis", "semidegree", "semi-degree"),
        ("chassis", "stress", "stress-points"),
        ("chassis", "D-", "subtracted-roll"),
        ("chassis", "d÷÷", "undivided-roll"),
        ("chassis", "What is a nuance?", "nuance"),
        ("survival", "coup de grace", "coup-de-grace"),
        ("survival", "grapling", "grapple"),
        ("survival", "stabilising", "stabilizing"),
        ("survival", "concrete", "destroying-structures"),
        ("survival", "cover", "getting-cover"),
        ("survival", "fog", "disadvantages"),
        ("survival", "place-wound", "wounds"),
    ],
)
def test_a_term_is_found_however_it_is_typed(game, typed, meant):
    assert best(typed, game).term.slug == meant


@pytest.mark.parametrize("typed", ["xyzzy", "flux capacitor", "???", "q", "(", "z" * 100_000])
def test_nonsense_is_not_taken_for_a_term(typed):
    with pytest.raises(Unreadable, match="No rule is called"):
        look_up(typed, GAMES)


def test_a_search_also_finds_the_terms_that_mention_a_word():
    found = [hit.term.slug for hit in search("privation", ["survival"])]
    assert found[0] == "privation"
    assert {"choke", "cold", "asphyxia", "draining"} <= set(found)


def test_a_term_is_found_by_its_translated_name(monkeypatch):
    spanish = {"Overexerting": "Sobreesfuerzo ímprobo"}

    def translator(language):
        return lambda text, plural, count: spanish.get(text, text) if language == "es" else text

    monkeypatch.setattr(translation, "translator", translator)
    monkeypatch.setattr(rules_search, "_index", rules_search._index.__wrapped__)
    monkeypatch.setattr(rules_search, "_prose", rules_search._prose.__wrapped__)
    assert best("sobreesfuerzo improbo", "chassis").term.slug == "overexerting"


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("survival", "trepando", "climbing"),
        ("survival", "reparado", "repair"),
        ("chassis", "pifias", "fumble"),
        ("chassis", "pfiia", "fumble"),
    ],
)
def test_a_spanish_term_is_found_in_another_form_or_with_a_slip(game, typed, meant):
    assert look_up(typed, [game], "es")[0].term.slug == meant
