"""Characters to pick up and play, three for each of four frames."""

from dataclasses import dataclass

from tablewright.phrase import Words, _

_WESTERN = _("Western")
_FANTASY = _("Medieval fantasy")
_SPACE = _("Space opera")
_WASTELAND = _("After the collapse")


@dataclass(frozen=True, slots=True)
class ReadyMade:
    """Its answers become the player's own text, so they are not translated."""

    name: str
    frame: Words
    archetype: str
    quote: str
    appearance: str
    attitude: str
    past: str
    future: str
    ability: tuple[str, ...]
    disability: tuple[str, ...]


# fmt: off
_ALL = (
    ReadyMade(
        "Odessa Pike", _WESTERN, "Riverboat gambler", "The deck owes me one",
        "Green silk waistcoat, ink on her cuffs", "Unhurried", "Won a town at cards and lost it by dawn",
        "Buy back her mother's ferry",
        ("Reads a face like a newspaper", "Derringer up the sleeve", "Quick fingers"),
        ("Cannot refuse a wager", "Wanted in three counties"),
    ),
    ReadyMade(
        "Amos Tell", _WESTERN, "Retired marshal", "I asked nicely once",
        "Grey moustache, a pale patch where the star was", "Dogged", "Hanged the wrong man",
        "Find the right one",
        ("Steady with a rifle", "Tracks over bare rock", "Every sheriff owes him"),
        ("Failing eyes at dusk", "Keeps his word at any price"),
    ),
    ReadyMade(
        "Juniper Roe", _WESTERN, "Railroad blaster", "Stand a little further back",
        "No eyebrows, a big grin", "Cheerful", "Dug herself out of Tunnel Nine",
        "Make the company pay the widows",
        ("A satchel of dynamite", "Knows where a thing will break", "Drives any engine"),
        ("Half deaf", "Dreads tight places"),
    ),
    ReadyMade(
        "Brannoch", _FANTASY, "Dwarf bridge warden", "Not while I am standing",
        "Broad as a door, with keys plaited in his beard", "Blunt", "Held a bridge for a king who never came",
        "Build something that outlasts him",
        ("Tower shield", "Reads stonework", "Never tires"),
        ("Sinks like an anvil", "Slow to forgive"),
    ),
    ReadyMade(
        "Isaude", _FANTASY, "Hedge witch", "Everything is a remedy for something",
        "A cloak full of burrs and small bottles", "Nosy", "Traded her shadow for a child's life",
        "Win her shadow back",
        ("Calls up fog", "Mends wounds with herbs", "A crow that spies for her"),
        ("Iron burns her", "Villagers distrust her"),
    ),
    ReadyMade(
        "Fenn Underbough", _FANTASY, "Goblin locksmith", "It was open when I got here",
        "Small, neat, and jingling faintly", "Eager to please", "Made the lock on the royal vault",
        "Be admitted to the guild",
        ("Opens any lock, given time", "Sees in the dark", "Fits through gaps"),
        ("Pockets shiny things", "Feeble in a brawl"),
    ),
    ReadyMade(
        "Sabe Okoro", _SPACE, "Blockade runner", "That gap is wider than it looks",
        "A flight jacket with four navies' patches", "Cocky", "Deserted with the admiral's yacht",
        "Fly her family off a besieged moon",
        ("Pilots by instinct", "Friends in every dock", "Fast on the draw"),
        ("Deep in debt", "Clumsy in full gravity"),
    ),
    ReadyMade(
        "Ledger-9", _SPACE, "Freed accounting robot", "Let us look at the figures",
        "Dented brass, with one new arm", "Scrupulous", "Audited its owner into prison",
        "Be recognised as a person",
        ("Talks to any computer", "Needs no air", "Forgets nothing"),
        ("Takes everything literally", "Worn-out battery"),
    ),
    ReadyMade(
        "Thessil", _SPACE, "Alien envoy", "We can all leave this room alive",
        "Tall and translucent, with slow lights under the skin", "Patient", "Signed the treaty that failed",
        "End the war that followed",
        ("Senses moods", "Speaks forty languages", "Diplomatic papers"),
        ("Glows when lying", "Sworn never to kill"),
    ),
    ReadyMade(
        "Marrow", _WASTELAND, "Convoy mechanic", "It will hold until it doesn't",
        "Welding goggles and a belt of odd spanners", "Gloomy", "Was the only one to walk away from a convoy",
        "Reach the sea",
        ("Mends anything with scrap", "An armoured tow truck", "Smells fuel a mile off"),
        ("A dust cough", "Hoards junk"),
    ),
    ReadyMade(
        "Doc Linnet", _WASTELAND, "Vet turned surgeon", "You are not so different from a horse",
        "A spotless apron over rags", "Brisk", "Chose who got the last of the medicine",
        "Teach someone to replace her",
        ("Field surgery", "Calms any animal", "Welcome in every camp"),
        ("Barely sleeps", "Cannot leave the hurt behind"),
    ),
    ReadyMade(
        "Kite", _WASTELAND, "Rooftop courier", "The ground is for other people",
        "Sixteen, sunburnt and wrapped in old flags", "Restless", "Read a letter that was not for them",
        "Find the town that the letter spoke of",
        ("Climbs like a lizard", "Knows the ruins by heart", "Deadly with a sling"),
        ("Nobody takes a kid seriously", "Afraid of deep water"),
    ),
)
# fmt: on

READY_MADE = {each.name: each for each in _ALL}
