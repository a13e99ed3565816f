"""Characters, their items and their powers."""

from tablewright.games.survival.book.vocabulary import SKILLS
from tablewright.games.survival.glossary import charts
from tablewright.games.survival.glossary.rulings import ruled
from tablewright.kernel.glossary import Ruling, Term, Topic, keeping_a_table
from tablewright.phrase import Phrase, _

ITEMS = Topic(
    _("Items and crafting"),
    (
        Term(
            _("Items"),
            _(
                "An item has a normal price and a quality. Quality changes what it costs, and gives an "
                "advantage or a disadvantage to tests that use it."
            ),
            play="item Ruth Rope --price 5; trade Ruth Rope --to Ivo",
            also="quality, price, money, inventory, trade, buying",
            charts=(charts.GRADES,),
            rulings=ruled("wear full-repair loot"),
        ),
        Term(
            _("Superior quality"),
            _("A fine item. It gives an advantage, and costs ten times as much."),
            play="item Ruth Lockpicks --quality superior --price 10",
            also="superior",
        ),
        Term(
            _("Normal quality"),
            _("An ordinary item, at the ordinary price. It neither helps nor hinders."),
            play="item Ruth Lockpicks --quality normal --price 10",
            also="normal, normal price",
        ),
        Term(
            _("Inferior quality"),
            _("A shoddy item. It gives a disadvantage, and costs half as much."),
            play="item Ruth Lockpicks --quality inferior --price 10",
            also="inferior",
        ),
        Term(
            _("Wear"),
            _("A catastrophe can jam a weapon, worsen an item by a grade, or leave it about to break."),
            given="attack Ruth Raider --kept 1",
            play="effect jam; act Ruth unjam",
            also="broken, jam, unjam, clear a jam, degrade, item condition",
            rulings=ruled("wear full-repair jam-cost"),
        ),
        Term(
            _("Crafting"),
            _(
                "Test Knowledge or Technicals against a tenth of the item's normal price, and at least 1. "
                "The work needs a suitable kit and uses up Scraps. It takes an hour for a simple object, "
                "and ten for a complex one."
            ),
            play="craft Ruth create Lantern --price 20",
            also="craft, simple objects, complex objects",
            lists=charts.labels_of(["craft"], 1) + charts.labels_of(["craft"], -1),
            charts=(charts.CRAFTING, charts.circumstances("craft")),
            rulings=ruled("failed-crafting crafting-waste rounding"),
        ),
        Term(
            _("Tools"),
            _(
                "Crafting calls for the kit that suits the job. A superior one gives an advantage, and "
                "making do without gives a disadvantage."
            ),
            given='item Ruth "Tool kit"',
            play='craft Ruth create Lantern --price 20 --tool "Tool kit"',
            also="kit",
            rulings=(Ruling(_("With no tool kit on the sheet, the tools count as improvised.")),),
        ),
        Term(
            _("Create"),
            _("Making a new item uses twice its normal price in Scraps."),
            play="craft Ruth create Lantern --price 20",
            rulings=ruled("failed-crafting"),
        ),
        Term(
            _("Repair"),
            _("Mending an item uses its normal price in Scraps."),
            given="item Ruth Flashlight --quality broken",
            play="craft Ruth repair Flashlight",
            rulings=ruled("wear full-repair failed-crafting"),
        ),
        Term(
            _("Upgrade"),
            _("Improving an item uses ten times its normal price in Scraps."),
            play="craft Ruth upgrade Flashlight",
            rulings=(Ruling(_("It raises one item by one grade.")), *ruled("failed-crafting")),
        ),
        Term(
            _("Dismantling"),
            _(
                "Taking an item apart is a crafting test like the others. A success turns it into Scraps "
                "worth half its normal price."
            ),
            play="craft Ruth dismantle Flashlight",
            also="dismantle",
            rulings=ruled("dismantle-scraps failed-crafting"),
        ),
        Term(
            _("Scraps"),
            _(
                "Salvaged parts, counted as one number. Crafting spends them, and dismantling brings some "
                "back."
            ),
            play="adjust Ruth --scraps 10",
            rulings=ruled("loot"),
        ),
    ),
)


def _cost(cost: str, name: Phrase, text: Phrase, also: str = "") -> Term:
    return Term(
        name,
        text,
        play=f"power Ivo Spark --level 2 --cost {cost} --kept 6",
        also=also,
        rulings=ruled("powers-work stain" if cost == "staining" else "powers-work"),
    )


POWERS = Topic(
    _("Powers"),
    (
        Term(
            _("Powers cost"),
            _(
                "Using a power is followed by a test of Mastery Level against the level that was used. A "
                "failure brings that power's cost: blood, draining, staining or struggling. A permanent "
                "power needs no test."
            ),
            play="set-power Ivo Spark --level 2 --cost draining; power Ivo Spark",
            also="powers, power level, permanent power, cost, magic",
            rulings=ruled("powers-work"),
        ),
        _cost(
            "blood",
            _("Blood"),
            _(
                "The power needs the user's own blood, usually drawn with a knife. If the Mastery test "
                "fails, the cut is a real wound, at a place that they choose."
            ),
        ),
        _cost(
            "draining",
            _("Draining"),
            _(
                "The power feeds on the user. Each failed Mastery test takes them a step further: "
                "Exhausted, then Privation, then Unconscious."
            ),
        ),
        _cost(
            "staining",
            _("Staining"),
            _(
                "The power fouls its surroundings. A failed Mastery test adds a level of stain to "
                "everything within 10 meters, which lasts until the day ends."
            ),
            "stain, stain level",
        ),
        _cost(
            "struggling",
            _("Struggling"),
            _("The power is hard to control. It works only if the Mastery test succeeds."),
        ),
    ),
)


def _skill(name: str, text: Phrase, also: str = "") -> Term:
    return Term(SKILLS[name], text, play=f'test Ruth "{name}" --difficulty 2', also=also)


CHARACTERS = Topic(
    _("Characters and the table"),
    (
        Term(
            _("Characters"),
            _(
                "A sheet has skill ratings, Armor, wound slots, conditions, learning boxes, items and "
                "perhaps powers. The screen has no rules for making one, so take a ready-made character of "
                "ours, or type in any numbers."
            ),
            play="add-character Mara --skill Persuade=5; edit-character Mara --armor 1; remove Mara",
            also="character creation, sheet, protagonist",
            rulings=ruled("creation skills"),
        ),
        Term(
            _("Foes"),
            _(
                "Characters whom the GM runs. A name and one rating are enough, for one foe or a whole "
                "mob, and they can stay out of sight until they appear."
            ),
            play="add-foe Rat --rating 0 --count 4; hide Raider; unhide Raider",
            also="NPC, antagonist, opponent, minion, boss, mob",
            rulings=ruled(
                "npc-statistics minion-wounds regular-slots regular-critical-slots npc-attacks npc-wounds"
            ),
        ),
        Term(
            _("Secret sheets"),
            _(
                "Players see an NPC's name, wounds and conditions. The GM reveals the rest part by part. A "
                "fight reveals the foes' fighting ratings, unless the GM keeps them secret. A roll against a "
                "secret rating shows no odds, and only the die that counts."
            ),
            play="reveal-sheet Raider --part gear",
            also="secret rating, NPC sheet",
        ),
        Term(
            _("Requests to the GM"),
            _(
                "A player asks before a task that takes everybody's time, an ambush, clearing a condition "
                "that was imposed, mending an item by hand, or changing wound slots while wounded. The GM "
                "grants the request or says no."
            ),
            given="condition Ruth restrained; condition Ruth restrained --off --as Ruth",
            play="approve; task Ruth travel 8 --as Ruth; deny",
            also="request, permission, grant",
        ),
        Term(
            _("Skills"),
            _(
                "What a character is good at, each with a rating to set against difficulties. The table "
                "has those that the screen mentions, and the GM can add more."
            ),
            play="setting skills Driving --add; adjust Ruth --skill Driving=+2",
            rulings=ruled("skills creation"),
        ),
        _skill(
            "Acrobatics",
            _(
                "Agility. It dodges Finesse Fighting and Small Arms, slips past foes, keeps its feet on "
                "ice and leaps clear of traps."
            ),
        ),
        _skill("Athletics", _("Stamina and strength in motion, for climbing and for holding your breath.")),
        _skill("Brutal Fighting", _("Close combat by force. The target resists with Muscular plus Armor.")),
        _skill(
            "Finesse Fighting", _("Close combat by speed and precision. The target dodges with Acrobatics.")
        ),
        _skill(
            "Investigation",
            _("Noticing things. It opposes ambushes, hiding, concealed objects, pickpockets and traps."),
        ),
        _skill("Knowledge", _("Learning, for crafting and for refining monsters.")),
        _skill(
            "Long Arms",
            _("Shooting with rifles and their like. The target resists with Muscular plus Armor."),
        ),
        _skill("Medicine", _("First aid, surgery and moving the dying.")),
        _skill(
            "Muscular",
            _(
                "Toughness. It withstands heavy attacks, falls and poison, wrestles in a grapple and heals "
                "with rest."
            ),
        ),
        _skill("Persuade", _("Winning people over, and haggling.")),
        _skill(
            "Sleight of Hand",
            _("Quick fingers, for initiative, picking pockets and concealing objects."),
            "sleight of hands",
        ),
        _skill("Small Arms", _("Shooting with handguns and their like. The target dodges with Acrobatics.")),
        _skill("Stealth", _("Going unnoticed, for hiding and for ambushes.")),
        _skill(
            "Survival",
            _(
                "Living off the land: foraging, scavenging, lighting fires and setting traps. It is also "
                "our name for this game."
            ),
        ),
        _skill("Technicals", _("Working with tools and machines, for crafting.")),
        _skill(
            "Mastery Level",
            _("Control over one's powers. It is tested after each use, to escape the cost."),
            "mastery",
        ),
        Term(
            _("House rules"),
            _(
                "The screen leaves much unsaid. Our answers are marked as ours or as inferred, and those "
                "with a value are settings that the GM can change to match the full book. The GM can also "
                "add --override to a command that a rule forbids, and drop any question that is waiting."
            ),
            given="ask Stealth Ivo",
            play="setting stacking-cap 1; dismiss q1",
            also="settings, rulings, override, GM, game master",
        ),
        *keeping_a_table(),
    ),
)
