"""Characters to pick up and play, three for each of four frames."""

from dataclasses import dataclass

from tablewright.phrase import Words, _

_WESTERN = _("Western")
_FANTASY = _("Medieval fantasy")
_SPACE = _("Space opera")
_WASTELAND = _("After the collapse")


@dataclass(frozen=True, slots=True)
class ReadyMade:
    """Its answers become the player's own text, in the language in which they were picked."""

    name: str
    frame: Words
    archetype: Words
    quote: Words
    appearance: Words
    attitude: Words
    past: Words
    future: Words
    ability: tuple[Words, ...]
    disability: tuple[Words, ...]


# fmt: off
_ALL = (
    ReadyMade(
        "Odessa Pike", _WESTERN, _("Riverboat gambler"), _("The deck owes me one"),
        _("Green silk waistcoat, ink on her cuffs"), _("Unhurried"),
        _("Won a town at cards and lost it by dawn"), _("Buy back her mother's ferry"),
        (_("Reads a face like a newspaper"), _("Derringer up the sleeve"), _("Quick fingers")),
        (_("Cannot refuse a wager"), _("Wanted in three counties")),
    ),
    ReadyMade(
        "Amos Tell", _WESTERN, _("Retired marshal"), _("I asked nicely once"),
        _("Grey moustache, a pale patch where the star was"), _("Dogged"), _("Hanged the wrong man"),
        _("Find the right one"),
        (_("Steady with a rifle"), _("Tracks over bare rock"), _("Every sheriff owes him")),
        (_("Failing eyes at dusk"), _("Keeps his word at any price")),
    ),
    ReadyMade(
        "Juniper Roe", _WESTERN, _("Railroad blaster"), _("Stand a little further back"),
        _("No eyebrows, a big grin"), _("Cheerful"), _("Dug herself out of Tunnel Nine"),
        _("Make the company pay the widows"),
        (_("A satchel of dynamite"), _("Knows where a thing will break"), _("Drives any engine")),
        (_("Half deaf"), _("Dreads tight places")),
    ),
    ReadyMade(
        "Brannoch", _FANTASY, _("Dwarf bridge warden"), _("Not while I am standing"),
        _("Broad as a door, with keys plaited in his beard"), _("Blunt"),
        _("Held a bridge for a king who never came"), _("Build something that outlasts him"),
        (_("Tower shield"), _("Reads stonework"), _("Never tires")),
        (_("Sinks like an anvil"), _("Slow to forgive")),
    ),
    ReadyMade(
        "Isaude", _FANTASY, _("Hedge witch"), _("Everything is a remedy for something"),
        _("A cloak full of burrs and small bottles"), _("Nosy"), _("Traded her shadow for a child's life"),
        _("Win her shadow back"),
        (_("Calls up fog"), _("Mends wounds with herbs"), _("A crow that spies for her")),
        (_("Iron burns her"), _("Villagers distrust her")),
    ),
    ReadyMade(
        "Fenn Underbough", _FANTASY, _("Goblin locksmith"), _("It was open when I got here"),
        _("Small, neat, and jingling faintly"), _("Eager to please"), _("Made the lock on the royal vault"),
        _("Be admitted to the guild"),
        (_("Opens any lock, given time"), _("Sees in the dark"), _("Fits through gaps")),
        (_("Pockets shiny things"), _("Feeble in a brawl")),
    ),
    ReadyMade(
        "Sabe Okoro", _SPACE, _("Blockade runner"), _("That gap is wider than it looks"),
        _("A flight jacket with four navies' patches"), _("Cocky"), _("Deserted with the admiral's yacht"),
        _("Fly her family off a besieged moon"),
        (_("Pilots by instinct"), _("Friends in every dock"), _("Fast on the draw")),
        (_("Deep in debt"), _("Clumsy in full gravity")),
    ),
    ReadyMade(
        "Ledger-9", _SPACE, _("Freed accounting robot"), _("Let us look at the figures"),
        _("Dented brass, with one new arm"), _("Scrupulous"), _("Audited its owner into prison"),
        _("Be recognised as a person"),
        (_("Talks to any computer"), _("Needs no air"), _("Forgets nothing")),
        (_("Takes everything literally"), _("Worn-out battery")),
    ),
    ReadyMade(
        "Thessil", _SPACE, _("Alien envoy"), _("We can all leave this room alive"),
        _("Tall and translucent, with slow lights under the skin"), _("Patient"),
        _("Signed the treaty that failed"), _("End the war that followed"),
        (_("Senses moods"), _("Speaks forty languages"), _("Diplomatic papers")),
        (_("Glows when lying"), _("Sworn never to kill")),
    ),
    ReadyMade(
        "Marrow", _WASTELAND, _("Convoy mechanic"), _("It will hold until it doesn't"),
        _("Welding goggles and a belt of odd spanners"), _("Gloomy"),
        _("Was the only one to walk away from a convoy"), _("Reach the sea"),
        (_("Mends anything with scrap"), _("An armoured tow truck"), _("Smells fuel a mile off")),
        (_("A dust cough"), _("Hoards junk")),
    ),
    ReadyMade(
        "Doc Linnet", _WASTELAND, _("Vet turned surgeon"), _("You are not so different from a horse"),
        _("A spotless apron over rags"), _("Brisk"), _("Chose who got the last of the medicine"),
        _("Teach someone to replace her"),
        (_("Field surgery"), _("Calms any animal"), _("Welcome in every camp")),
        (_("Barely sleeps"), _("Cannot leave the hurt behind")),
    ),
    ReadyMade(
        "Kite", _WASTELAND, _("Rooftop courier"), _("The ground is for other people"),
        _("Sixteen, sunburnt and wrapped in old flags"), _("Restless"),
        _("Read a letter that was not for them"), _("Find the town that the letter spoke of"),
        (_("Climbs like a lizard"), _("Knows the ruins by heart"), _("Deadly with a sling")),
        (_("Nobody takes a kid seriously"), _("Afraid of deep water")),
    ),
)
# fmt: on

READY_MADE = {each.name: each for each in _ALL}
