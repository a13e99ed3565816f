"""The Pharmacy's skirmish, as the GM and a player see it."""


def skirmish(club):
    """Returns the table, the GM's seat and the seats of Mara and Bo."""
    table = club.create("The Pharmacy", "survival")
    gm = table.seat_as()
    seats = {}
    for number, (name, ready) in enumerate({"Mara": "fixer", "Bo": "bruiser", "Ivy": "medic"}.items(), 1):
        seats[name], _link = table.seating.admit(f"Player {number}", "player")
        table.do(seats[name], "add-character", {"name": name, "ready_made": ready})
    mara, bo = seats["Mara"], seats["Bo"]
    for seat, word, args in [
        (gm, "zones", {"names": ["Street", "Shop", "Storeroom"]}),
        (gm, "add-foe", {"name": "Raider", "count": 4, "zone": "Street"}),
        (gm, "add-foe", {"name": "Stained hound", "tier": "boss", "zone": "Storeroom", "hidden": True}),
        (gm, "adjust", {"character": "Ivy", "zone": "Shop"}),
        (gm, "circumstance", {"circumstance": "darkness"}),
        (gm, "initiative", {"kept": [14, 4, 11]}),
        (mara, "attack", {"character": "Mara", "targets": ["Raider 1"], "faces": [13]}),
        (gm, "attack", {"character": "Raider 2", "targets": ["Bo"]}),
        (bo, "answer", {"character": "Bo", "faces": [3, 8, 6]}),
        (bo, "place-wound", {"character": "Bo", "location": "left arm"}),
    ]:
        table.do(seat, word, args)
    return table, gm, mara, bo


def scenes(studio):
    table, gm, mara, bo = skirmish(studio.club)
    table.do(gm, "advance", {"unit": "round"})
    table.do(bo, "attack", {"character": "Bo", "targets": ["Raider 4"], "faces": [9]})
    studio.save(studio.open(table, mara), "survival-phone")
    table.do(gm, "attack", {"character": "Raider 3", "targets": ["Bo"]})
    table.do(bo, "answer", {"character": "Bo", "faces": [2, 9, 5]})
    studio.save(studio.open(table, bo), "survival-wound")
    screen = studio.open(table, gm)
    screen.keyboard.press("1")
    screen.wait_for_selector("#ask .asks-skill small")
    studio.save(screen, "survival-gm")
