"""A busy table of each game, where every name is as long as people's names get."""

from tests.support.sitting import Sitting

HERO = "Wilhelmina Featherstonehaugh"
_FRIEND = "Bartholomew Oyelaran-Whitcombe"
_FOE = "Generalissimo Maximiliano"
_PLAY = {
    "chassis": f"""
        add-character '{HERO}' --archetype 'Disreputable cartographer' --ability Ventriloquism --emphasis 9
        add-character '{_FRIEND}' --archetype 'Gentleman photographer' --disability Claustrophobia --stress 4
        label '{_FRIEND}' Discombobulated
        grant '{HERO}' die
        check '{_FRIEND}' --covered --label 'Counterfeit documents' --total 3
        fight --label 'Confrontation at Constantinople' --foe '{_FOE}=36' --foe Quartermaster=minion
        check '{_FRIEND}' --total 9
        check '{HERO}' --total 4
        ask '{_FRIEND}'
    """,
    "survival": f"""
        add-character '{HERO}' --ready-made medic --item Grenade=1 --item 'Carbine=1, Long Arms, magazine 30'
        add-character '{_FRIEND}' --ready-made bruiser
        zones 'Pharmaceutical warehouse' Underpass
        add-foe '{_FOE}' --count 2 --tier boss
        circumstance darkness
        extended 'Barricading the greenhouse' --successes 4 --intervals 3
        initiative --kept 12,12
        adjust '{_FRIEND}' --wound 'left arm'
        attack '{_FRIEND}' '{_FOE} 1' --kept 14
    """,
}


def busy_table(club, game):
    """The table, and the seat of the hero's player."""
    sitting = Sitting(game)
    sitting.table = table = club.create(f"The Transcontinental {game.title()}", game)
    for line in _PLAY[game].strip().splitlines():
        table.do(*sitting.read(line))
    seat, _link = table.seating.admit("Konstantina Papadopoulou", "player")
    table.do(seat, "claim", {"character": HERO})
    return table, seat
