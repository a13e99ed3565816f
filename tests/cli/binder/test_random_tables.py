from collections import Counter

from tests.support.command_line import ask, refused, run


def write(title, *rows, roll="d6", table="train"):
    text = f"| {roll} | Result |\n|-|-|\n" + "".join(f"| {row} |\n" for row in rows)
    run(f"binder {table} write", title, "-", stdin=text)


def test_a_result_rolls_its_dice_and_its_links_in_the_order_of_its_words(train):
    write("Road", "2-6 | Nobody", "7-12 | 1d4+1 thieves with [[loot]], near [[Mill]] %%spies%%", roll="2d6")
    write("Loot", "1-5 | 2d6×10 coins", "6 | [[Loot]] and [[Loot]]")
    rolled = ask("binder train roll road --faces 3,4,2,6,1,1,2,5,6,6")
    assert rolled["result"] == "3 thieves with 30 coins and 120 coins, near Mill [secret: spies]"
    log = run("log train --as Ruth")
    assert "Rolled 7 on a table: 3 thieves with 30 coins and 120 coins, near Mill." in log
    assert not {"Road", "Loot", "spies"} & set(log.replace(":", " ").split())


def test_real_dice_may_stop_after_any_whole_roll(train):
    write("Road", "2-6 | Nobody", "7-12 | 2d4+10 thieves with [[Loot]]", roll="2d6")
    write("Loot", "1-6 | a rope")
    rolled = ask("binder train roll Road --faces 3,4")
    assert rolled["total"] == 7 and rolled["result"] in [f"{n} thieves with a rope" for n in range(12, 19)]
    assert ask("binder train roll Road --faces 3,4,1,2")["result"] == "13 thieves with a rope"
    for faces in ("3", "3,4,1"):
        assert "Too few faces" in refused("binder train roll Road --faces", faces)
    assert "Too few faces" in refused("do train roll-table Road --faces 3,4")


def test_an_embed_or_a_link_to_a_block_leads_to_a_table_and_a_heading_is_told_to_no_player(train):
    run("binder train write Loot -", stdin="# Hoard\n## Coins\n| d2 | R |\n|-|-|\n| 1-2 | gold |\n\n^a1")
    write(
        "Road",
        "1 | ![[Loot]]",
        "2 | [[Loot#^a1]]",
        "3 | [[Loot#Hoard]]",
        "4 | [[Loot#Hoard#Coins]]",
        "5 | [[Loot#Curses|a box]]",
        roll="d5",
    )
    assert [ask(f"binder train roll Road --faces {n}")["result"] for n in range(1, 5)] == ["gold"] * 4
    assert "no table called “Curses”" in refused("binder train roll Road --faces 5")
    for title in ("Loot", "Road"):
        run("binder train reveal", title)
    assert ask("binder train roll Road --faces 5 --as Ruth")["result"] == "a box"


def test_a_list_goes_on_past_a_secret_or_a_change_of_bullet(train):
    text = "---\nkind: table\n---\n- Rain\n* Hail\n\n> [!secret] Omens\n> - Frogs\n\n- Snow\n"
    run("binder train write Sky -", stdin=text)
    tables = ask("binder train tables Sky")["tables"]
    assert [[row["results"][0] for row in each["rows"]] for each in tables] == [
        ["Rain", "Hail", "Snow"],
        ["Frogs"],
    ]


def test_an_address_in_a_result_is_not_rolled(train):
    write("Help", "1-6 | https://example.org/1d6")
    assert ask("binder train roll Help --faces 1")["result"] == "https://example.org/1d6"


def test_links_that_never_end_are_refused_and_nothing_is_logged(train):
    write("Hen", "1-6 | [[Egg]]")
    write("Egg", "1-6 | [[Hen]]")
    write("Stairs", "1-5 | [[Stairs]]", "6 | The top")
    before = run("log train")
    assert "Hen → Egg → Hen" in refused("binder train roll Hen")
    assert "10 tables deep" in refused("binder train roll Stairs --faces", ",".join("1" * 12))
    assert run("log train") == before
    assert ask("binder train roll Stairs --faces 1,2,6")["result"] == "The top"


def test_a_gap_or_an_overlap_is_refused_only_when_the_dice_land_on_it(train):
    write("Sky", "1-3 | Rain", "3-5 | Sun")
    assert "several rows have it: 1-3, 3-5" in refused("binder train roll Sky --faces 3")
    assert "no row has it" in refused("binder train roll Sky --faces 6")
    assert (
        "overlap at 3. There is a gap: no row has 6." in ask("binder train roll Sky --faces 4")["faults"][0]
    )


def test_a_player_rolls_only_on_what_is_revealed(train):
    run("binder train paste Sky", stdin="1-3 Rain\n4-6 [[Storms]]")
    write("Storms", "1-6 | Hail")
    assert "no card called" in refused("binder train roll Sky --as Ruth")
    run("binder train reveal Sky")
    assert ask("binder train roll Sky --as Ruth --faces 5")["result"] == "Storms"
    assert ask("binder train roll Sky --faces 5,1")["result"] == "Hail"
    assert [row["chance"] for row in ask("binder train tables Sky --as Ruth")["tables"][0]["rows"]] == [
        "1/2"
    ] * 2


def test_a_secret_result_can_be_shown_later_even_if_its_card_has_gone(train):
    write("Sky", "1-6 | Rain")
    run("binder train roll Sky --secret")
    run("binder train delete Sky")
    assert "Rain" not in run("log train --as Ruth")
    run("do train show-result")
    assert "Rain" in run("log train --as Ruth")


def test_the_oracle_says_yes_half_the_time(train):
    answers = Counter(
        ask(f"binder train roll oracle --as Ruth --faces {n}")["result"][:2] for n in range(1, 21)
    )
    assert answers == {"Ye": 10, "No": 10}


def test_scavenging_and_rumors_draw_on_a_table(train):
    run("new town --game survival")
    run("do town add-character Mara")
    write("Bins", "1-6 | 1d4 Scraps and a rope", table="town")
    write("Talk", "1-6 | The well is dry %%a lie%%", table="town")
    run("do town task Mara scavenge --kept 15")
    run("do town draw-find Bins --faces 1,3")
    assert "No find is waiting" in refused("do town draw-find Bins")
    run("do town task Mara rumors --kept 15")
    run("do town draw-rumor Talk")
    assert "well" not in run("log town --as Mara")
    run("do town tell-rumor")
    log = run("log town --as Mara")
    assert all(words in log for words in ("Scraps ×3", "Rope", "Mara hears a rumor: The well is dry"))
    assert "a lie" not in log
