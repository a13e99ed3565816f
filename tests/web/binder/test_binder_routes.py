import json
import re

import pytest

from tests.support.site import words


@pytest.fixture
def table(site):
    return site.club.create("Heist", "chassis")


def test_a_card_that_changed_after_its_preview_is_not_revealed(site, table):
    gm, seat = site.gm(table), table.seat_as()
    card = table.binder.add(seat, "Vault", "Steel. %%Tin.%%")
    version = re.search(r'name="version" value="(\d+)"', gm.read(f"/binder/reveal/{card.id}"))[1]
    table.binder.edit(seat, card.id, 1, text="Steel. Tin.")
    reply = gm.post(f"{gm.root}/binder/reveal/{card.id}", data={"everyone": "true", "version": version})
    assert (reply.status_code, "Read it again" in reply.text) == (409, True)
    assert table.binder.open(seat, card.id).audience is None


def test_a_full_binder_keeps_the_newest_and_the_nearest_at_hand_and_lists_a_part(site, table):
    seat, clue = table.seat_as(), "---\nkind: thing\n---\n"
    with table.binder.changing(seat) as writer:
        writer.add("Well", "---\nkind: scene\n---\nSee [[Clue 7]].", "Act 2")
        writer.add("Yarn", clue, "Act 2/Clues")
        for n in range(100):
            writer.add(f"Clue {n}", clue, "Act 1")
        writer.add("Zither", clue)
    table.do(seat, "start-scene", {"card": "Well"})
    gm = site.gm(table)
    at_hand = words(gm.read("/binder/at-hand"))
    assert re.search("In this scene Well .*Clue 7 Clues and things .*Clue 99 Yarn Zither .* 89 more", at_hand)
    listed = words(gm.read("/binder/list", opened="act 1"))
    assert "Clue 9 Clue 10" in listed
    assert "Clue 59 40 more cards" in listed


@pytest.mark.parametrize(
    "odd", ["\ud800", "\0", "x" * 200_001, "../..", "9" * 30], ids=lambda odd: ascii(odd[:5])
)
def test_odd_input_is_answered_and_never_breaks_the_server(site, table, odd):
    gm = site.gm(table)
    id = table.binder.add(table.seat_as(), "Vault", "Steel.", "Bank").id
    root, typed = f"{gm.root}/binder", odd[:600].encode(errors="replace").decode()
    replies = [
        gm.post(
            f"{root}/{path}",
            content=json.dumps({"card": card, "version": 1, "title": "Vault", "text": "", field: odd}),
            headers={"content-type": "application/json"},
        )
        for path in ("preview", "save")
        for card in ("", id)
        for field in ("card", "version", "title", "folder", "text")
    ]
    fields = dict.fromkeys(("q", "only", "path", "kind", "to", "from", "number", "version", "opened"), typed)
    for path in ("list", "titles", "new", "folder", "at-hand", f"reveal/{id}", f"card/{id}/versions"):
        replies.append(gm.get(f"{root}/{path}", params=fields))
    fields |= {"task": typed, "lead": typed}
    for path in (
        *("folder", "folder/kind", "lead"),
        f"reveal/{id}",
        *(f"card/{id}/{act}" for act in ("move", "bring-back", "take-back", "kind", "tick")),
    ):
        replies.append(gm.post(f"{root}/{path}", data=fields))
    assert [reply.url for reply in replies if reply.status_code >= 500] == []


def test_notes_get_a_kind_and_keep_the_rest_of_their_text(site, table):
    gm, seat = site.gm(table), table.seat_as()
    table.binder.add(seat, "Quill", "---\ntags: [npc] # old\n---\nShe limps.", "NPCs/Town")
    table.binder.add(seat, "Inn", "---\nKind: place\n---\nTar.", "NPCs")
    table.binder.add(seat, "Job", "A train.")
    gm.post(f"{gm.root}/binder/folder/kind", data={"path": "npcs", "kind": "person"})
    assert [card.kind for card in table.binder.headings(seat)] == ["place", "", "person"]
    gm.post(f"{gm.root}/binder/card/Inn/kind", data={"kind": "scene"})
    assert [table.binder.open(seat, title).text for title in ("Quill", "Inn")] == [
        "---\ntags: [npc] # old\nkind: person\n---\nShe limps.",
        "---\nKind: scene\n---\nTar.",
    ]


def test_a_tap_ticks_the_task_that_was_tapped_and_no_text_that_looks_like_one(site, table):
    gm, seat = site.gm(table), table.seat_as()
    text = (
        "---\ntags: [a]\n---\n```\n- [ ] code\n```\nSee [x] here.\n\n> [!secret]\n> - [{}] one\n\n1. [{}]\r\n"
    )
    card = table.binder.add(seat, "Plan", text.format("x", " "))
    boxes = re.findall(r'name="task" value="(\d)" aria-pressed="(\w+)"', gm.read(f"/binder/card/{card.id}"))
    assert boxes == [("0", "true"), ("1", "false")]
    for version, task, status, marks in ((1, 1, 204, "xx"), (1, 0, 409, "xx"), (2, 0, 204, " x")):
        reply = gm.post(f"{gm.root}/binder/card/{card.id}/tick", data={"version": version, "task": task})
        assert (reply.status_code, table.binder.open(seat, card.id).text) == (status, text.format(*marks))


def test_leads_are_added_one_by_one_and_found_by_the_pages_title_in_spanish(site, table):
    gm = site.gm(table)
    for lead in ("Ask Quill", "The  ticket", "The ticket", "%%Mine%%"):
        gm.post(f"{gm.root}/binder/lead", data={"lead": lead})
    assert table.binder.open(table.seat_as(), "party").text == "- [ ] Ask Quill\n- [ ] The ticket\n"
    assert "Leads" in words(gm.read("/search", q="cabos sueltos"))
