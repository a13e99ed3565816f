import random
from contextlib import suppress
from io import BytesIO

import pytest

from tablewright.kernel.record import Character
from tablewright.present.narration import entry_document
from tablewright.randomness import RandomDice
from tablewright.refusal import Refusal
from tablewright.table.archive import export_archive, import_archive
from tablewright.table.sheet_file import export_sheet, import_sheet
from tests.support.machine import invent_args
from tests.support.sitting import Sitting


def played_at_random(game, seed):
    sitting, chance, dice = Sitting(game), random.Random(seed), RandomDice(seed)
    for line in ("add-character Ruth", "add-character Cole", "add-character Baron --npc"):
        sitting.do(line)
    for _turn in range(200):
        view = sitting.view()
        # A sheet leaves out what the table gives by default, so the defaults stay as they are.
        command = chance.choice([each for each in view.game.commands.values() if each.word != "setting"])
        with suppress(Refusal):
            sitting.table.do(
                view.seat, command.word, invent_args(chance, view, command, {}, (), {}), dice=dice
            )
    assert len(sitting.log()) > 20
    return sitting


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["chassis", "survival"])
def test_whatever_was_played_its_archive_and_its_sheets_come_back_equal(game, seed):
    sitting = played_at_random(game, seed)
    gm = sitting.table.seat_as()
    copy = import_archive(sitting.club, BytesIO("".join(export_archive(sitting.table, gm)).encode()), "Copy")
    assert copy.history.head() == sitting.table.history.head()
    assert [entry_document(entry) for entry in copy.log(gm)] == sitting.log()
    for character in sitting.state.all(Character):
        sheet, other = export_sheet(sitting.view(), character.id), Sitting(game)
        import_sheet(other.table, gm, BytesIO(sheet.encode()))
        assert export_sheet(other.view(), character.name) == sheet
