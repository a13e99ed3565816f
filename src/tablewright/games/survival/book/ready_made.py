"""Characters to pick up and play. They are ours: the screen has none."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tablewright.phrase import Phrase, _

_SPREAD = (6, 5, 5, 3, 3, 3, 2, 2, 2, 2)


@dataclass(frozen=True, slots=True)
class ReadyMade:
    title: Phrase
    # Best first.
    best: str
    items: Mapping[str, str]
    armor: int = 0
    powers: Mapping[str, str] = field(default_factory=dict)

    @property
    def skills(self) -> dict[str, int]:
        return dict(zip(self.best.split(", "), _SPREAD, strict=True))


READY_MADE: Mapping[str, ReadyMade] = {
    "fixer": ReadyMade(
        _("Fixer: quick with a pistol, quicker with a deal"),
        "Small Arms, Persuade, Sleight of Hand, Acrobatics, Stealth, Investigation,"
        " Athletics, Knowledge, Muscular, Survival",
        {"Pistol": "1, Small Arms, magazine 8, spare 16, price 40", "Flashlight": "1, tool, price 5"},
    ),
    "bruiser": ReadyMade(
        _("Bruiser: opens doors and ends arguments"),
        "Brutal Fighting, Muscular, Survival, Athletics, Long Arms, Technicals,"
        " Acrobatics, Investigation, Persuade, Sleight of Hand",
        {
            "Crowbar": "1, Brutal Fighting, price 10",
            "Torch": "1, tool, price 2",
            "Grenade": "1, grenade, price 30",
        },
        armor=1,
    ),
    "medic": ReadyMade(
        _("Medic: steady hands, and a gift that takes its toll"),
        "Medicine, Knowledge, Investigation, Mastery Level, Persuade, Sleight of Hand,"
        " Acrobatics, Finesse Fighting, Muscular, Stealth",
        {
            "Scalpel": "1, Finesse Fighting, price 5",
            "First aid kit": "1, first-aid-kit, price 15",
            "Surgery kit": "1, surgery-kit, price 50",
        },
        powers={"Still the pain": "2, draining healing"},
    ),
    "scout": ReadyMade(
        _("Scout: finds the way, and supper"),
        "Survival, Long Arms, Stealth, Acrobatics, Athletics, Investigation,"
        " Finesse Fighting, Medicine, Muscular, Sleight of Hand",
        {
            "Bow": "1, Long Arms, magazine 1, spare 11, arrows, price 25",
            "Knife": "1, Finesse Fighting, price 5",
            "Rope": "1, tool, price 5",
        },
    ),
    "tinker": ReadyMade(
        _("Tinker: sees parts where others see ruins"),
        "Technicals, Knowledge, Long Arms, Investigation, Muscular, Sleight of Hand,"
        " Acrobatics, Athletics, Brutal Fighting, Survival",
        {"Carbine": "1, Long Arms, magazine 30, spare 30, price 80", "Tool kit": "1, crafting-kit, price 20"},
    ),
    "touched": ReadyMade(
        _("Touched: came back from the stain, and brought some along"),
        "Mastery Level, Finesse Fighting, Acrobatics, Knowledge, Stealth, Persuade,"
        " Athletics, Investigation, Muscular, Survival",
        {"Sickle": "1, Finesse Fighting, price 8"},
        powers={"Wither": "3, staining", "Red thread": "2, blood", "Night eyes": "1, permanent"},
    ),
}
